"""A site's saved choices of columns, so that next month's file needs no --column."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...base.canonical import digest, parse_json, readable
from ...base.files import write_file
from ...errors import BadInput, WriteFailed
from .column_names import key
from .lines import read_lines


class Saved(NamedTuple):
    path: Path
    columns: dict[str, str]
    keep: list[str]


def save(
    folder: Path, headers: Sequence[str], stated: Mapping[str, str], kept: Sequence[str]
) -> Path:
    """Remember what was stated for a table that has been read, in a file for its set of headers."""
    path = _path(folder, headers)
    content = {"headers": headers, "columns": dict(stated), "keep": list(kept)}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_file(path, readable(content))
    except OSError as error:
        raise WriteFailed("columns_not_saved", path=path, cause=error.strerror) from None
    return path


def lookup(folder: Path | None, headers: Iterable[str]) -> Saved | None:
    """What was saved for a table with these headers, in any order."""
    if folder is None or not (path := _path(folder, headers)).is_file():
        return None
    try:
        content = parse_json("".join(read_lines(path)))
        saved = Saved(path, dict(content["columns"]), list(content["keep"]))
        if all(isinstance(name, str) for name in (*saved.columns.values(), *saved.keep)):
            return saved
    except (ValueError, TypeError, KeyError):
        pass
    raise BadInput("columns_saved_damaged", path=path)


def _path(folder: Path, headers: Iterable[str]) -> Path:
    return folder / f"columns-{digest(sorted(filter(None, map(key, headers))))[:12]}.json"
