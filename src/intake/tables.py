"""The one reader of users' files: CSV, TSV, JSON Lines and JSON lists, as people save them."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..base.canonical import parse_json
from ..errors import BadInput, Note
from ..language.text import fold

MAX_FILE_BYTES = 1 << 30
MAX_LINE_CHARACTERS = 32 << 20  # a JSON list is often saved on one line
HEADER_WITHIN_LINES = 50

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
_NO_DELIMITER = "\x1f"  # a table of one column has none, so its commas are text
_SPREADSHEET_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Layout(NamedTuple):
    """What a person has said about a table, where its headers do not say enough.

    `as_released` reads a CSV or JSON file as the first release did: only its header names, a
    header of one line, and totals and footnotes as rows. The other fields are then not used. That
    release made ids from a digest of those rows, so this is how to recognise what it imported.
    It raises BadInput for a file that the release refused, such as any workbook.
    """

    sheet: str | None = None
    columns: Mapping[str, str] = {}  # field -> header; "A+B" joins two, and "" takes none
    keep: Sequence[str] = ()  # headers whose cells go into `Row.extra`
    saved: Path | None = None  # the folder given to `mappings.save`
    as_released: bool = False


class Skipped(NamedTuple):
    """A total, a footnote or a signature line."""

    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where it starts in the file; in a JSON list, its place in the list
    values: dict[str, str]  # stripped; empty cells are left out; a list is joined by newlines
    problem: Note | None = None
    raw: str = ""  # the row as it was written, where it could not be split into its columns
    extra: dict[str, str] = field(default_factory=dict)  # the kept cells that are not empty

    def require_readable(self) -> None:
        if self.problem:
            raise BadInput(self.problem.key, **self.problem.values)


class Table:
    """A file of rows. Each pass over it reads the file again, so memory stays flat."""

    def __init__(
        self,
        path: Path,
        required: Sequence[str],
        optional: Sequence[str] = (),
        encoding: str | None = None,
        layout: Layout = Layout(),  # noqa: B008
    ) -> None:
        self.layout = layout
        # Known after a pass:
        self.headers: list[str] = []
        self.mapping: dict[str, list[str]] = {}  # field -> the headers that it was read from
        self.title = ""  # the text above the header
        self.sheet: str | None = None
        self.skipped: list[Skipped] = []
        self.path = path
        self.required = required
        self.encoding = encoding
        self._ignored: dict[str, None] = {}
        self._columns = {
            _header_key(name): column
            for column in (*required, *optional)
            for name in (column, *COLUMN_NAMES.get(column, ()))
        }
        if "event_id" in optional or "doc_id" in required:
            row_id = "event_id" if "event_id" in optional else "doc_id"
            self._columns.update(dict.fromkeys(ROW_ID_NAMES, row_id))

    @property
    def notes(self) -> list[Note]:
        """What a pass over the rows has left out."""
        if not self._ignored:
            return []
        return [Note("table_ignored", path=self.path, columns=list(islice(self._ignored, 20)))]

    def __iter__(self) -> Iterator[Row]:
        """Every row that is not empty, bad ones too."""
        first = next((line.strip() for line in self._lines() if line.strip()), "")
        suffix = self.path.suffix.lower()
        if first == "[" or first.startswith("[{") or (suffix == ".json" and first.startswith("[")):
            rows = self._json_list()
        elif first.startswith("{") or (suffix in (".jsonl", ".ndjson") and first):
            rows = self._json_lines()
        else:
            rows = self._delimited() if first else iter(())
        found = False
        for row in rows:
            if row.values or row.problem:
                found = True
                yield self._with_required(row)
        if not found:
            raise BadInput("table_empty", path=self.path)

    def _lines(self) -> Iterator[str]:
        return read_lines(self.path, self.encoding)

    def _with_required(self, row: Row) -> Row:
        for column in self.required:
            if row.problem is None and column not in row.values:
                return Row(row.line, row.values, Note("row_blank", column=column))
        return row

    def _column(self, name: str) -> str | None:
        column = self._columns.get(name) or self._columns.get(_header_key(name))
        if column is None and name.strip():
            self._ignored[name.strip()] = None
        return column

    def _json_list(self) -> Iterator[Row]:
        try:
            items = parse_json("".join(self._lines()))
        except BadInput:
            raise
        except ValueError as error:
            raise BadInput("file_not_json", path=self.path, cause=str(error)) from None
        return (self._from_object(number, item) for number, item in enumerate(items, 1))

    def _json_lines(self) -> Iterator[Row]:
        for number, line in enumerate(self._lines(), 1):
            if line.strip():
                try:
                    yield self._from_object(number, parse_json(line.strip()))
                except ValueError as error:
                    yield Row(
                        number, {}, Note("row_not_json", cause=getattr(error, "msg", error)), line
                    )

    def _from_object(self, line: int, item: object) -> Row:
        if not isinstance(item, dict):
            return Row(line, {}, Note("row_not_object"))
        values: dict[str, str] = {}
        for name, value in item.items():
            column = self._column(name)
            if column is None or value is None:
                continue
            cell = _json_cell(column, value)
            if cell is None:
                return Row(line, values, Note("row_not_text", column=column))
            if cell and values.setdefault(column, cell) != cell:
                return Row(line, values, Note("column_twice", column=column))
        return Row(line, values, None if values else Note("row_blank", column=self.required[0]))

    def _delimited(self) -> Iterator[Row]:
        header_line, delimiter, header = self._find_header()
        columns = [self._column(name) for name in header]
        for column in columns:
            # A date and a time often stand in two columns, and are joined.
            if column not in (None, "observed_at", "date") and columns.count(column) > 1:
                cause = Note("column_twice", column=column)
                raise BadInput("at_line", path=self.path, line=header_line, cause=cause)
        lines = enumerate(islice(self._lines(), header_line, None), header_line + 1)
        for line, raw, cells in _split_rows(lines, delimiter):
            if cells is None:
                yield Row(line, {}, Note("row_not_csv"), raw)
            elif any(cells) and cells != header:  # joined exports repeat their header
                yield self._from_cells(line, columns, cells, raw)

    def _from_cells(self, line: int, columns: list[str | None], cells: list[str], raw: str) -> Row:
        values: dict[str, str] = {}
        for column, cell in zip(columns, cells, strict=False):
            if column and column in values and cell:  # the date first, then the time
                values[column] = " ".join(sorted([values[column], cell], key=lambda c: ":" in c))
            elif column and cell:
                values[column] = cell
        if any(cells[len(columns) :]):
            problem = Note("row_too_wide", cells=len(cells), columns=len(columns))
            return Row(line, values, problem, raw)
        return Row(line, values, None if values else Note("row_blank", column=self.required[0]))

    def _find_header(self) -> tuple[int, str, list[str]]:
        """The line and delimiter that name the most known columns. Titles above it are skipped."""
        best, most = None, 0
        for number, line in enumerate(islice(self._lines(), HEADER_WITHIN_LINES), 1):
            for delimiter in (_NO_DELIMITER, ",", ";", "\t", "|"):
                cells = next(
                    csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True)
                )
                known = {self._columns.get(_header_key(cell)) for cell in cells} - {None}
                if known.issuperset(self.required) and len(known) > most:
                    best, most = (number, delimiter, [cell.strip() for cell in cells]), len(known)
        if best is None:
            names = ["/".join((name, *COLUMN_NAMES.get(name, ())[:2])) for name in self.required]
            raise BadInput("table_no_header", path=self.path, columns=names)
        return best


def _split_rows(
    lines: Iterator[tuple[int, str]], delimiter: str
) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each row's line number, text and cells. A stray quote spoils its own line, and no other."""
    taken: list[tuple[int, str]] = []
    again: list[tuple[int, str]] = []  # what a spoilt row ran on into, last line first

    def feed() -> Iterator[str]:
        while numbered := again.pop() if again else next(lines, None):
            taken.append(numbered)
            yield numbered[1]

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, strict=True, skipinitialspace=True
            ):
                yield taken[0][0], "".join(text for _, text in taken), [c.strip() for c in cells]
                taken.clear()
            return
        except csv.Error:
            yield *taken[0], None
            again.extend(reversed(taken[1:]))
            taken.clear()


def read_table(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), encoding: str | None = None
) -> tuple[list[Row], list[Note]]:
    """All rows, and notes on what was ignored, for a file that is used whole or not at all."""
    table = Table(path, required, optional, encoding)
    rows = []
    for row in table:
        if row.problem:
            raise BadInput("at_line", path=path, line=row.line, cause=row.problem)
        rows.append(row)
    return rows, table.notes


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of a user's text file, each ended by a plain newline as far as it was ended."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput("file_too_large", path=path, limit=MAX_FILE_BYTES >> 20)
        if not path.is_file():
            raise BadInput("file_not_regular", path=path)
        with path.open("rb") as raw:
            if raw.read(4) in _SPREADSHEET_STARTS or path.suffix.lower() in (".xlsx", ".xls"):
                raise BadInput("file_is_spreadsheet", path=path)
        with path.open(encoding=encoding or "utf-8") as file:
            while line := file.readline(MAX_LINE_CHARACTERS + 1):
                if len(line) > MAX_LINE_CHARACTERS:
                    raise BadInput("file_line_too_long", path=path, limit=MAX_LINE_CHARACTERS)
                yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise BadInput("file_undecodable", path=path, encoding=encoding or "UTF-8") from None
    except LookupError:
        raise BadInput("encoding_unknown", encoding=encoding) from None
    except OSError as error:
        raise BadInput("file_unreadable", path=path, cause=error.strerror) from None


def _header_key(name: str) -> str:
    return "_".join(fold(name).replace("-", " ").split())


def _json_cell(column: str, value: object) -> str | None:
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
