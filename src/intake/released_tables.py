"""A CSV as the first release read it. It made ids from those rows, so this must never change."""

import csv
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from ..errors import BadInput, Note
from ..language.text import fold
from .cells import DELIMITERS, Record, split_rows
from .lines import read_lines
from .rows import Row

HEADER_WITHIN_LINES = 50
_LONGEST_CELL = 131_072

# Other names for a column. Its own name always matches, in any letter case.
COLUMN_NAMES = {
    "text": ("现象", "描述", "内容", "正文", "问题", "问题描述", "description", "question"),
    "location": ("位置", "地点"),
    "observed_at": ("日期", "时间", "date", "time"),
    "date": ("日期", "时间"),
    "label": ("类别", "分类", "category"),
    "doc_id": ("条款编号", "资料编号"),
    "title": ("标题",),
    "keywords": ("关键词",),
    "policy": ("制度",),
    "valid_from": ("生效日期",),
    "valid_to": ("失效日期", "截止日期"),
}
# These name the row itself: the event in a table of reports, the entry in one of knowledge.
ROW_ID_NAMES = ("编号", "id")

FieldOf = Callable[[str], str | None]


def field_finder(required: Sequence[str], optional: Sequence[str]) -> FieldOf:
    """A function from a header, or a JSON key, to its field."""
    fields = {
        _header_key(name): column
        for column in (*required, *optional)
        for name in (column, *COLUMN_NAMES.get(column, ()))
    }
    if "event_id" in optional or "doc_id" in required:
        row_id = "event_id" if "event_id" in optional else "doc_id"
        fields.update(dict.fromkeys(ROW_ID_NAMES, row_id))
    return lambda name: fields.get(name) or fields.get(_header_key(name))


def delimited_rows(
    path: Path, encoding: str | None, required: Sequence[str], field_of: FieldOf
) -> Iterator[Row]:
    best, most = None, 0
    for number, line in enumerate(islice(read_lines(path, encoding), HEADER_WITHIN_LINES), 1):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            known = set(map(field_of, cells)) - {None}
            if known.issuperset(required) and len(known) > most:
                best, most = (number, delimiter, [cell.strip() for cell in cells]), len(known)
    if best is None:
        raise BadInput("table_headless", path=path, columns=required)
    header_line, delimiter, header = best
    columns = [field_of(name) for name in header]
    for column in columns:
        if column not in (None, "observed_at", "date") and columns.count(column) > 1:
            cause = Note("column_twice", column=column)
            raise BadInput("at_line", path=path, line=header_line, cause=cause)
    lines = islice(read_lines(path, encoding), header_line, None)
    for record in split_rows(lines, delimiter, header_line + 1, _LONGEST_CELL):
        if record.broken:
            yield Row(record.line, {}, Note("row_not_csv"), record.raw)
        elif any(record.cells) and record.cells != header:
            yield _row(record, columns, required)


def _row(record: Record, columns: list[str | None], required: Sequence[str]) -> Row:
    values: dict[str, str] = {}
    for column, cell in zip(columns, record.cells, strict=False):
        if column and column in values and cell:  # the date first, then the time
            values[column] = " ".join(sorted([values[column], cell], key=lambda c: ":" in c))
        elif column and cell:
            values[column] = cell
    if any(record.cells[len(columns) :]):
        problem = Note("row_too_wide", cells=len(record.cells), columns=len(columns))
        return Row(record.line, values, problem, record.raw)
    return Row(record.line, values, None if values else Note("row_blank", column=required[0]))


def _header_key(name: str) -> str:
    return "_".join(fold(name).replace("-", " ").split())
