"""The monthly report's questions. Each seeks in an SQL index, and none walks the whole table."""

from array import array
from sqlite3 import Row

from ..base.canonical import Json
from .chain import Head
from .index import Index
from .month_index import ENDED, FOLLOWED, minute_of

_FAULT = "SELECT rowid, seen, offsets FROM events"


def head_before(index: Index, moment: str) -> Head:
    """Where the log ended just before this time."""
    rows = index.query(
        "SELECT sequence, hash, length FROM minutes WHERE minute < ? ORDER BY minute DESC LIMIT 1",
        [minute_of(moment)],
    )
    return Head(*rows[0]) if rows else Head()


def faults(index: Index, start: str, end: str) -> list[Json]:
    """Oldest first: those seen in a period, and older ones that may have been unfinished in it."""
    rows: list[Row] = index.query(
        f"{_FAULT} INDEXED BY by_seen_month WHERE seen >= ? AND seen < ? AND repair IS NOT NULL",
        [start, end],
    )
    source = f"INDEXED BY by_ending WHERE {FOLLOWED} AND {ENDED}"
    month: str | None = start[:7]
    while month:
        rows += index.query(f"{_FAULT} {source} = ? AND seen < ?", [month, start])
        [(month,)] = index.query(f"SELECT min({ENDED}) FROM events {source} > ?", [month])
    rows.sort(key=lambda row: (row["seen"], row["rowid"]))
    return [{"seen": row["seen"], "offsets": array("q", row["offsets"])} for row in rows]


def undecided(index: Index, start: str, end: str, cut: str) -> int:
    """How many of the reports seen in a period were waiting for a decision at the cut."""
    query = (
        "SELECT count(*) FROM events INDEXED BY by_seen_month"
        " WHERE seen >= ? AND seen < ? AND at < ? AND coalesce(decided_at, '~') >= ?"
    )
    return int(index.query(query, [start, end, cut, cut])[0][0])
