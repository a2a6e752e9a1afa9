"""A row as cells, before anyone knows what its columns mean, and how CSV is split into them."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

NO_DELIMITER = "\x1f"  # a table of one column has none, so its commas are text
DELIMITERS = (NO_DELIMITER, ",", ";", "\t", "|")
MAX_CELL_CHARACTERS = 16 << 20  # room for a pasted picture in a column that nobody reads


class Record(NamedTuple):
    line: int  # where it starts in the file
    number: int  # the row that a spreadsheet shows it in: a cell can have several lines
    cells: list[str]  # stripped
    raw: str = ""
    broken: bool = False  # it could not be split, so it has no cells
    merged: frozenset[int] = frozenset()  # a workbook's cells that repeat a merged value
    hidden: bool = False

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def unmerged(self) -> list[str]:
        """With a value that is merged across the row only in its first cell, as in a CSV."""
        if not self.merged:
            return self.cells
        return [
            "" if index and index in self.merged and cell == self.cells[index - 1] else cell
            for index, cell in enumerate(self.cells)
        ]

    def text(self) -> str:
        return " ".join(filter(None, self.unmerged()))


def split_rows(lines: Iterable[str], delimiter: str, first_line: int = 1) -> Iterator[Record]:
    """Every row, empty ones too. A stray quote spoils its own line, and no other."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    numbered = enumerate(lines, first_line)
    taken: list[tuple[int, str]] = []
    again: list[tuple[int, str]] = []  # what a spoilt row ran on into, last line first
    number, failed_at = first_line, 0

    def feed() -> Iterator[str]:
        # A row that is still inside quotes where a spoilt one was would fail where that one did.
        # Stopping it at once keeps a file full of stray quotes from being read once for each.
        while not (taken and taken[0][0] < failed_at):
            if not (line := again.pop() if again else next(numbered, None)):
                return
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, strict=True, skipinitialspace=True
            ):
                raw = "".join(text for _, text in taken)
                yield Record(taken[0][0], number, [cell.strip() for cell in cells], raw)
                number += 1
                taken.clear()
            return
        except csv.Error:
            yield Record(taken[0][0], number, [], taken[0][1], broken=True)
            number, failed_at = number + 1, max(failed_at, taken[-1][0])
            again.extend(reversed(taken[1:]))
            taken.clear()
