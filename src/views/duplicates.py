"""Earlier reports of what looks like the same fault at the same place."""

from datetime import datetime, timedelta

from ..base.canonical import Json
from ..base.dates import log_time
from ..language.similarity import gist, likeness_test, place_key
from ..log import queries
from ..log.index import Index

REPEAT_DAYS = 30
# Only the newest reports at a place are compared, so the cost does not grow with the log.
COMPARED = 500
SHOWN = 5


def likely_duplicates(index: Index, event_id: str) -> list[Json]:
    """Those that are still open, newest first."""
    return earlier_and_alike(index, queries.summary(index, event_id) | {"event_id": event_id})


def recent_repeats(index: Index, event_id: str, now: datetime) -> list[Json]:
    """Those that were reported lately and have been decided, newest first."""
    report = queries.summary(index, event_id) | {"event_id": event_id}
    return earlier_and_alike(index, report, False, log_time(now - timedelta(days=REPEAT_DAYS)))


def earlier_and_alike(
    index: Index, report: Json, is_open: bool = True, since: str = ""
) -> list[Json]:
    place = place_key(report["location"])
    earlier = queries.earlier_at(index, place, is_open, report["event_id"], COMPARED)
    is_like = likeness_test(gist(report["text"]), place)
    alike = (row for row in earlier if row["at"] >= since and is_like(row["gist"]))
    return [
        {name: row[name] for name in ("event_id", "state", "at", "text")}
        for _, row in zip(range(SHOWN), alike, strict=False)
    ]
