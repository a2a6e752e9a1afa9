"""Earlier reports of what looks like the same fault at the same place."""

from datetime import datetime, timedelta

from ..base.canonical import Json
from ..base.dates import log_time
from ..language.similarity import likeness_test
from ..log.index import Index

REPEAT_DAYS = 30
# Only the newest reports at a place are compared, so the cost does not grow with the log.
COMPARED = 500
SHOWN = 5


def likely_duplicates(index: Index, event_id: str) -> list[Json]:
    """Those that are still open, newest first."""
    return _earlier_and_alike(index, event_id, is_open=True, since="")


def recent_repeats(index: Index, event_id: str, now: datetime) -> list[Json]:
    """Those that were reported lately and have been decided, newest first."""
    since = log_time(now - timedelta(days=REPEAT_DAYS))
    return _earlier_and_alike(index, event_id, is_open=False, since=since)


def _earlier_and_alike(index: Index, event_id: str, is_open: bool, since: str) -> list[Json]:
    [(position, place, text_gist)] = index.query(
        "SELECT rowid, place, gist FROM events WHERE event_id = ?", [event_id]
    )
    earlier = index.query(
        "SELECT event_id, state, at, text, gist FROM events"
        " WHERE place = ? AND open = ? AND rowid < ? ORDER BY rowid DESC LIMIT ?",
        [place, is_open, position, COMPARED],
    )
    is_like = likeness_test(text_gist, place)
    alike = (row for row in earlier if row["at"] >= since and is_like(row["gist"]))
    return [
        {name: row[name] for name in ("event_id", "state", "at", "text")}
        for _, row in zip(range(SHOWN), alike, strict=False)
    ]
