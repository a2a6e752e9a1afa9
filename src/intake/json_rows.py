"""The objects of a JSON list or a JSON Lines file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..base.canonical import Json, parse_json
from ..errors import BadInput, Note
from .rows import Row

Item = tuple[int, Json] | Row  # an object with its line, or a row that says why there is none


def from_list(path: Path, lines: Iterable[str]) -> Iterator[Item]:
    try:
        items = parse_json("".join(lines))
    except BadInput:
        raise
    except ValueError as error:
        raise BadInput("file_not_json", path=path, cause=str(error)) from None
    return (_item(number, value) for number, value in enumerate(items, 1))


def from_lines(lines: Iterable[str]) -> Iterator[Item]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _item(number, parse_json(line.strip()))
            except ValueError as error:
                cause = getattr(error, "msg", error)
                yield Row(number, {}, Note("row_not_json", cause=cause), line)


def _item(number: int, value: object) -> Item:
    return (number, value) if isinstance(value, dict) else Row(number, {}, Note("row_not_object"))


def json_cell(column: str, value: object) -> str | None:
    """A JSON value as the text that a spreadsheet cell would hold; None if it is no such thing."""
    if column == "keywords" and isinstance(value, list) and all(type(v) is str for v in value):
        value = "\n".join(value)
    elif column != "text" and type(value) is int:
        value = str(value)
    if not isinstance(value, str):
        return None
    try:
        value.encode()
    except UnicodeEncodeError:  # JSON can spell half a character
        return None
    return value.replace("\r\n", "\n").strip()
