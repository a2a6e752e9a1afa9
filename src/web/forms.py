"""Reading a query, and a form as a browser posts it."""

from email.message import Message
from email.parser import HeaderParser
from email.utils import collapse_rfc2231_value
from typing import NamedTuple
from urllib.parse import parse_qsl

from ..errors import BadInput
from .limits import FORM_FIELDS

_PART_HEADER_BYTES = 4096


class Upload(NamedTuple):
    """`filename` is the sender's word. Never use it as a path."""

    field: str
    filename: str
    data: bytes


class Form(dict[str, str]):
    """The text fields by name, with line ends as \\n. A repeated name has its last value."""

    def __init__(self, pairs: list[tuple[str, str]], files: list[Upload]) -> None:
        self._pairs = [(name, value.replace("\r\n", "\n")) for name, value in pairs]
        super().__init__(self._pairs)
        self.files = files  # without the file inputs that were left empty

    def all(self, name: str) -> list[str]:
        return [value for each, value in self._pairs if each == name]


def parse_form(content_type: str, body: bytes) -> Form:
    header = Message()
    header["Content-Type"] = content_type
    try:
        if header.get_content_type() == "multipart/form-data":
            return _multipart(body, header.get_boundary("").encode())
        text = body.decode()
        return Form(parse_qsl(text, True, errors="strict", max_num_fields=FORM_FIELDS), [])
    except (ValueError, LookupError):
        raise BadInput("request_not_form") from None


def _multipart(body: bytes, boundary: bytes) -> Form:
    _, *parts, end = (b"\r\n" + body).split(b"\r\n--" + boundary, FORM_FIELDS + 1)
    if not boundary or not end.startswith(b"--"):
        raise ValueError("cut short, or too many parts")
    pairs, files = [], []
    for part in parts:
        if (length := part.find(b"\r\n\r\n", 0, _PART_HEADER_BYTES)) < 0:
            raise ValueError("a part's headers do not end")
        headers = HeaderParser().parsestr(part[:length].decode().lstrip())
        name = collapse_rfc2231_value(headers.get_param("name", "", "content-disposition"))
        filename, data = headers.get_filename(), part[length + 4 :]
        if filename is None:
            pairs.append((name, data.decode()))
        elif data:
            files.append(Upload(name, filename, data))
    return Form(pairs, files)
