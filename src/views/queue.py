"""What needs a person: hazards first, then what is overdue, then the oldest.

Open events that share a state, a label and being a hazard or not also share a time limit, so a
single moment splits them into the overdue and the rest. Each such band is one stretch of an SQL
index, already oldest first: a page is the heads of the bands merged, however long the queue is.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import merge
from itertools import islice, product
from typing import NamedTuple

from ..base.canonical import Json
from ..base.dates import log_time
from ..errors import BadInput, Note, Notify
from ..language.text import fold
from ..log.index import Index
from ..release import Release
from ..settings import TimeLimits
from ..states import OPEN

HAZARDS, OVERDUE, WAITING = TIERS = ("hazards", "overdue", "waiting")


@dataclass(frozen=True)
class Filter:
    states: Sequence[str] = OPEN
    label: str | None = None
    location: str = ""  # a part of it
    text: str = ""  # a part of it
    not_by: str | None = None  # leaves out this user's reports


class Band(NamedTuple):
    state: str
    hazard: bool
    overdue: bool
    hours: float  # the time limit
    size: int
    condition: str
    values: list[object]

    @property
    def tier(self) -> str:
        return HAZARDS if self.hazard else OVERDUE if self.overdue else WAITING


class Counts(NamedTuple):
    total: int
    hazards: int
    overdue: int  # overdue hazards included
    by_state: dict[str, int]


def limits_in_force(limits: TimeLimits, release: Release, notify: Notify) -> TimeLimits:
    """The site's limits by label, though `site.toml` may give a display name, or misspell one."""
    by_label = {}
    for typed, hours in limits.labels.items():
        try:
            by_label[release.label_called(typed)] = hours
        except BadInput as unknown:
            notify(Note("limit_label_unknown", cause=unknown.note))
            by_label[typed] = hours  # an earlier release may have had it
    return limits._replace(labels=by_label)


class Queue:
    """The open events that pass a filter. Like the index, it is good only under the lock."""

    def __init__(self, index: Index, limits: TimeLimits, now: datetime, wanted: Filter) -> None:
        self._index = index
        self._now = now
        self._bands = [band for band in self._all_bands(limits, wanted) if band.size]

    def counts(self) -> Counts:
        bands = self._bands
        return Counts(
            total=sum(band.size for band in bands),
            hazards=sum(band.size for band in bands if band.hazard),
            overdue=sum(band.size for band in bands if band.overdue),
            by_state={s: sum(band.size for band in bands if band.state == s) for s in OPEN},
        )

    def size(self, tier: str) -> int:
        return sum(band.size for band in self._bands if band.tier == tier)

    def first(self, count: int) -> list[Json]:
        rows: list[Json] = []
        for tier in TIERS:
            rows += self.oldest(tier, count - len(rows))
        return rows

    def oldest(self, tier: str, count: int) -> list[Json]:
        heads = [self._head(band, count) for band in self._bands if band.tier == tier]
        return [row for _, _, row in islice(merge(*heads), count)]

    def _head(self, band: Band, count: int) -> Iterator[tuple[str, int, Json]]:
        """The band's oldest rows, each behind what it sorts by."""
        for position, at, event_id, label, reason, location, text, user in self._index.query(
            "SELECT rowid, at, event_id, label, reason, location, text, user FROM events"
            f" INDEXED BY waiting WHERE {band.condition} ORDER BY at, rowid LIMIT ?",
            [*band.values, min(count, band.size)],
        ):
            submitted = datetime.fromisoformat(at)
            row = {
                "event_id": event_id,
                "state": band.state,
                "reason": reason,
                "label": label,
                "hazard": band.hazard,
                "overdue": band.overdue,
                "submitted_at": at,
                "submitted_by": user,
                "due_at": log_time(submitted + timedelta(hours=band.hours)),
                "waited_seconds": max(0, int((self._now - submitted).total_seconds())),
                "location": location,
                "text": text,
            }
            yield at, position, row

    def _all_bands(self, limits: TimeLimits, wanted: Filter) -> Iterator[Band]:
        tests = [*_tests(wanted)]
        for state, hazard in product(wanted.states, (True, False)):
            labels = self._labels(state, hazard) if wanted.label is None else [wanted.label]
            for label, overdue in product(labels, (True, False)):
                hours = limits.hours(label, hazard)
                cutoff = log_time(self._now - timedelta(hours=hours))
                own = {"state = ?": state, "hazard = ?": hazard, "label IS ?": label}
                own["at < ?" if overdue else "at >= ?"] = cutoff
                terms, values = zip(*own.items(), *tests, strict=True)
                condition = " AND ".join(["open", *terms])
                [(size,)] = self._index.query(
                    f"SELECT count(*) FROM events INDEXED BY waiting WHERE {condition}", values
                )
                yield Band(state, hazard, overdue, hours, size, condition, [*values])

    def _labels(self, state: str, hazard: bool) -> Iterator[str | None]:
        """One seek per label; SELECT DISTINCT would walk past every event."""
        yield None
        label = ""
        while found := self._index.query(
            "SELECT label FROM events WHERE open AND state = ? AND hazard = ? AND label > ?"
            " ORDER BY label LIMIT 1",
            [state, hazard, label],
        ):
            [(label,)] = found
            yield label


def _tests(wanted: Filter) -> Iterator[tuple[str, object]]:
    """SQL conditions, each with its value. `instr` has no wildcards, so % and _ are text."""
    if wanted.not_by is not None:
        yield "user IS NOT ?", wanted.not_by
    for column, gist_column, part in (
        ("location", "place", wanted.location),
        ("text", "gist", wanted.text),
    ):
        folded = fold(part).strip()
        words = re.findall(r"[^\W_]+", folded)[:10]
        for word in words:
            yield f"instr({gist_column}, ?)", word
        if folded and words != [folded]:  # a gist is quick to search, but has lost the punctuation
            yield f"instr(fold({column}), ?)", folded
