"""Text that lines up in a terminal, Chinese included."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..language.width import clip, width
from ..messages import safe

__all__ = ["bar", "clip", "safe", "table", "width", "wrapped_row"]
# What stays on one line: a Latin word or one other character, with the punctuation around it.
_UNBROKEN = " *[（“]*(?:[!-~]+|[^ ])[，。、；：）”]*"


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    """One aligned line per row. None shows as a dash."""
    cells = [["-" if cell is None else safe(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in cells
    ]


def wrapped_row(cells: Sequence[Sequence[str]], widths: Sequence[int]) -> Iterator[str]:
    """One row of a table with fixed widths. A cell is a list of paragraphs."""
    columns = [
        [line for paragraph in cell for line in _wrap(paragraph, room)]
        for cell, room in zip(cells, widths, strict=True)
    ]
    for parts in zip_longest(*columns, fillvalue=""):
        yield "  ".join(
            p + " " * (w - width(p)) for p, w in zip(parts, widths, strict=True)
        ).rstrip()


def _wrap(text: str, room: int) -> list[str]:
    """`textwrap` counts a Chinese character as one column, and breaks only at spaces."""
    lines: list[str] = []
    for piece in re.findall(_UNBROKEN, text):
        if lines and width(lines[-1] + piece) <= room:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip())
    return lines


def bar(share: float, columns: int = 30) -> str:
    """A bar for a share from 0 to 1, in ASCII so that every terminal draws it alike."""
    return "#" * max(round(share * columns), 1 if share > 0 else 0)
