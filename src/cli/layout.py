"""Text that lines up in a terminal, Chinese included."""

from collections.abc import Sequence

from ..language.width import clip, width
from ..messages import safe

__all__ = ["bar", "clip", "safe", "table", "width"]


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    """One aligned line per row. None shows as a dash."""
    cells = [["-" if cell is None else safe(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in cells
    ]


def bar(share: float, columns: int = 30) -> str:
    """A bar for a share from 0 to 1, in ASCII so that every terminal draws it alike."""
    return "#" * max(round(share * columns), 1 if share > 0 else 0)
