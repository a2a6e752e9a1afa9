"""Rounds kept, missed and due. `contracts/places.md` has the definitions."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from ..base.canonical import Json
from ..base.dates import CLOCK_SLACK, log_time
from ..log import visits
from ..log.index import Index
from .every import Every
from .listed import Place, Places


class Round(NamedTuple):
    place: str
    start: str
    end: str
    kept: bool


def schedule_of(places: Places) -> list[Json]:
    """The places that need rounds, as they go on record."""
    return [
        {"name": place.name, "aliases": [*place.aliases], "every": [*place.every]}
        for place in places
        if place.every
    ]


def is_unrecorded(index: Index, places: Places) -> bool:
    """A damaged file stays off the record, lest a typing slip excuse a place from its rounds."""
    return not places.problems and schedule_of(places) != visits.last_schedule(index)


def kept_between(
    index: Index, places: Places, start: str, end: str, now: str | None = None
) -> list[Json]:
    """For each `place`, the rounds `expected`, `kept` and `missed` between two logged times.

    Give `now` if the stretch may not be over, so that rounds still to come are left out.
    """
    return tally(rounds_between(index, places, start, end, now))


def tally(rounds: Iterator[Round]) -> list[Json]:
    rows: dict[str, Json] = {}
    for place, _, _, kept in rounds:
        row = rows.setdefault(place, {"place": place, "expected": 0, "kept": 0, "missed": 0})
        row["expected"] += 1
        row["kept" if kept else "missed"] += 1
    return [*rows.values()]


def rounds_between(
    index: Index, places: Places, start: str, end: str, now: str | None = None
) -> Iterator[Round]:
    """Those that ended after `start` and by `end`, each by the schedule in force as it ended.

    Only what was logged before `end` counts, so a stretch that is over never changes. `places`
    stands in only while the stretch is still running and no schedule is on record.
    """
    is_running = now is not None and now <= end
    end, known_by = (min(end, now or end), "~") if is_running else (end, end)
    first, schedules = visits.schedules_between(index, start, known_by)
    if first is None:
        begun, schedules = "", [("", schedule_of(places))] if is_running else []
    else:  # a report is logged a moment before the schedule that it puts on record
        begun = log_time(datetime.fromisoformat(first) - CLOCK_SLACK)
    changes = [min(max(at, start), end) for at, _ in schedules[1:]]
    for (_, schedule), since, until in zip(
        schedules, [start, *changes], [*changes, end], strict=False
    ):
        for entry in schedule:
            place = Place(entry["name"], tuple(entry["aliases"]))
            yield from _at(index, place, Every(*entry["every"]), since, until, begun, known_by)


def _at(
    index: Index, place: Place, every: Every, since: str, until: str, begun: str, known_by: str
) -> Iterator[Round]:
    opening = next(every.rounds_after(since))[0]
    found = visits.between(index, place.keys, opening, until, known_by)
    if not visits.any_before(index, place.keys, opening, begun, known_by):
        since = max(since, next((seen for seen, at in found if at >= begun), until))
    seen = [*(seen for seen, _ in found), "~"]
    for start, end in takewhile(lambda span: span[1] <= until, every.rounds_after(since)):
        yield Round(place.name, start, end, seen[bisect_left(seen, start)] < end)


def standing(index: Index, place: Place, now: str) -> Json:
    """Whether the round that is running still needs its visit."""
    last = visits.latest(index, place.keys, now)
    row: Json = {"place": place.name, "every": None, "last_visit": last, "due": False, "by": None}
    if place.every:
        start, end = next(place.every.rounds_after(now))
        row |= {"every": str(place.every), "due": (last or "") < start, "by": end}
    return row
