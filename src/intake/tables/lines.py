"""The lines of a user's text file."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from ...base.office import is_office_file
from ...errors import BadInput, Note

MAX_FILE_BYTES = 1 << 30
MAX_LINE_CHARACTERS = 32 << 20  # a JSON list is often saved on one line

# Python decodes a block at a time. A mark in place of a bad byte lets us say which line has it.
_BAD_BYTE = "\udc80"
codecs.register_error("xunjian.mark", lambda error: (_BAD_BYTE, getattr(error, "end", 0)))


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of a user's text file, each ended by a plain newline as far as it was ended."""
    number = 1
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput("file_too_large", path=path, limit=MAX_FILE_BYTES >> 20)
        if not path.is_file():
            raise BadInput("file_not_regular", path=path)
        if is_office_file(path) or path.suffix.lower() in (".xlsx", ".xls"):
            raise BadInput("file_is_spreadsheet", path=path)
        with path.open(encoding=encoding or "utf-8", errors="xunjian.mark") as file:
            while line := file.readline(MAX_LINE_CHARACTERS + 1):
                if len(line) > MAX_LINE_CHARACTERS:
                    raise BadInput("file_line_too_long", path=path, limit=MAX_LINE_CHARACTERS)
                if _BAD_BYTE in line:
                    raise UnicodeError
                yield line.removeprefix("\ufeff")
                number += 1
    except UnicodeError:
        place = Note("line_of_file", path=path, line=number)
        raise BadInput("file_undecodable", path=place, encoding=encoding or "UTF-8") from None
    except LookupError:
        raise BadInput("encoding_unknown", encoding=encoding) from None
    except OSError as error:
        raise BadInput("file_unreadable", path=path, cause=error.strerror) from None
