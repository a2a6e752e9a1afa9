"""Finding the header of a table: under a title, over one row or two."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .cells import Record
from .column_names import NAMES, Header, key, meaning

HEADER_WITHIN_ROWS = 50
TOP_ROWS = 80  # the rest are a sample of the values
_ANY_FIELD = ("event_id", *NAMES)


class Heading(NamedTuple):
    """A reading of the top of a table."""

    headers: list[Header]
    above: list[Record]
    rows: list[Record]  # the header's own
    below: list[Record]  # the first few, as a sample

    @property
    def names(self) -> list[str]:
        """As they are shown and typed. A second column of the same name is "name#2"."""
        seen: Counter[str] = Counter()
        names = []
        for name in (header.name for header in self.headers):
            seen[name] += 1
            names.append(f"{name}#{seen[name]}" if name and seen[name] > 1 else name)
        return names

    @property
    def width(self) -> int:
        return sum(bool(header.text) for header in self.headers)

    @property
    def has_figures(self) -> bool:
        """A number or a date, as data has and a header seldom does."""
        return any(_is_figure(header.text) for header in self.headers)

    def sample(self, index: int) -> list[str]:
        return [cell for record in self.below if (cell := record.cell(index))]

    def known(self) -> set[str]:
        """Every field that it names, asked for or not. The more, the surer that it is a header."""
        return {found[0] for each in self.headers if (found := meaning(each, _ANY_FIELD))}


def headings(top: Sequence[Record], is_text: bool = False) -> Iterator[Heading]:
    """Each row at the top of a table as if it were the header, with the next if that belongs."""
    top = [record for record in top if any(record.cells)]
    for at, record in enumerate(top[:HEADER_WITHIN_ROWS]):
        cells, above, below = record.unmerged(), top[:at], top[at + 1 :]
        if is_text and _filled(cells) == 1 and _has_delimiter("".join(cells)):
            continue  # a row that was split at the wrong character
        if below and (headers := _two_rows(record, below[0])):
            yield Heading(headers, above, [record, below[0]], below[1:])
        is_title = _filled(cells) == 1 and below and _filled(below[0].unmerged()) > 2
        if not is_title:
            yield Heading([Header(cell) for cell in cells], above, [record], below)


def _two_rows(first: Record, second: Record) -> list[Header] | None:
    """The headers of both rows together, unless the first is a title or the second is data."""
    size = max(len(first.cells), len(second.cells))
    upper, lower = (
        [*row.unmerged(), *[""] * (size + 1 - len(row.cells))] for row in (first, second)
    )
    lower = ["" if cell == above else cell for above, cell in zip(upper, lower, strict=True)]
    if _filled(upper) < 2 or any(
        _is_figure(c) or re.search(r"[:：]\s*\S|[:：]$", c[:12]) for c in upper
    ):
        return None
    if any(_is_figure(cell) for cell in lower):
        return None
    pairs = [(above, below) for above, below in zip(upper, lower, strict=True) if above]
    translated = sum(_field(above) == _field(below) is not None for above, below in pairs) > 1
    remarks = all(re.fullmatch(r"([(（].*[)）])?", cell, re.DOTALL) for cell in lower)
    if translated or (remarks and (second.merged or _filled(lower) > 1)):
        return [Header(cell) for cell in upper[:size]]

    starts = [at for at in range(size) if upper[at] and lower[at]]
    groups = [at for at in starts if not upper[at + 1] and lower[at + 1]]
    spans_both_rows = len(starts) < len(pairs)
    if not groups or not (spans_both_rows or groups == starts):
        return None
    for at in starts:
        named = _field(lower[at]) or _field(upper[at] + lower[at]) or key(lower[at]) == "文字"
        if not named and _field(upper[at]) and (_field(upper[at]) == "text" or at not in groups):
            return None  # a value under its own header
    headers, group = [], ""
    for above, below in zip(upper[:size], lower, strict=False):
        group = (above or group) if below else ""
        headers.append(Header(below, group) if below else Header(above))
    return headers


def _field(cell: str) -> str | None:
    found = meaning(Header(cell), _ANY_FIELD)
    return found[0] if found else None


def _has_delimiter(cell: str) -> bool:
    return bool(re.search("[,;\t|]", re.sub(r"\(.*\)", "", cell[:200])))


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"\d[\d\s./:年月日T-]*", cell)) and not re.fullmatch(
        r"\d+[年月]", cell
    )
