"""A site's saved choices of columns, so that next month's file needs no --column."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .tables import Table


def save(folder: Path, table: "Table") -> Path:
    """Remember the columns of a table that has been read. `Layout(saved=folder)` finds them."""
    raise NotImplementedError
