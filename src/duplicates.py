"""Earlier reports of what looks like the same fault at the same place."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from .base.canonical import Json
from .base.dates import log_time
from .errors import Notify
from .language.similarity import gist, likeness_test, place_key
from .log import queries
from .log.index import Index
from .sites import Site

if TYPE_CHECKING:
    from .places.listed import Places

REPEAT_DAYS = 30
# Only the newest reports at a place are compared, so the cost does not grow with the log.
COMPARED = 500
SHOWN = 5


def listed_places(site: Site, notify: Notify) -> "Places | None":
    """None for a site without `places.csv`, which then loads no code for it."""
    if not site.places_path.exists():
        return None
    from .places.listed import places_of

    return places_of(site, notify)


def likely_duplicates(index: Index, event_id: str, places: "Places | None" = None) -> list[Json]:
    """Those that are still open, newest first."""
    report = queries.summary(index, event_id) | {"event_id": event_id}
    return earlier_and_alike(index, report, places=places)


def recent_repeats(
    index: Index, event_id: str, now: datetime, places: "Places | None" = None
) -> list[Json]:
    """Those that were reported lately and have been decided, newest first."""
    report = queries.summary(index, event_id) | {"event_id": event_id}
    return earlier_and_alike(
        index, report, False, log_time(now - timedelta(days=REPEAT_DAYS)), places
    )


def earlier_and_alike(
    index: Index,
    report: Json,
    is_open: bool = True,
    since: str = "",
    places: "Places | None" = None,
) -> list[Json]:
    listed = places.find(report["location"]) if places else None
    keys = listed.keys if listed else [place_key(report["location"])]
    found = (queries.earlier_at(index, key, is_open, report["event_id"], COMPARED) for key in keys)
    earlier = sorted((row for rows in found for row in rows), key=lambda row: -row["rowid"])
    place = " ".join([gist(report["location"]), *keys])
    is_like = likeness_test(gist(report["text"]), place)
    alike = (row for row in earlier[:COMPARED] if row["at"] >= since and is_like(row["gist"]))
    return [
        {name: row[name] for name in ("event_id", "state", "at", "text")}
        for _, row in zip(range(SHOWN), alike, strict=False)
    ]
