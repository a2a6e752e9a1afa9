"""Figures about a period's reports: how many, where, how fast, and how the model fared."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date, datetime, timedelta
from operator import attrgetter
from typing import NamedTuple

from ..base.canonical import Json
from ..base.dates import in_local_zone, log_time, parse_date_or_time, parse_moment
from ..errors import BadInput
from ..log import queries
from ..log.index import Index
from ..places.listed import Places
from ..rules import repairs as rules
from ..settings import TimeLimits
from ..states import MIDWAY, OPEN, REVOKED, SPLIT, Event
from .wording import EARLIER, OVERDUE

SUBMITTED, SEEN = TIMES = ("submitted", "seen")


class Period(NamedTuple):
    """Logged times: from `since` up to, but without, `until`."""

    since: str | None = None
    until: str | None = None
    by: str = SUBMITTED  # which of a report's two times must lie in it

    def holds(self, at: str) -> bool:
        return (self.since or "") <= at and (self.until is None or at < self.until)


def period_of(since: str | None, until: str | None, by: str = SUBMITTED) -> Period:
    """From two dates or times as a person typed them."""
    if by not in TIMES:
        raise BadInput("argument_choice", name="by", value=by, choices=TIMES)
    start, end = (None if typed is None else parse_moment(typed) for typed in (since, until))
    if end and not isinstance(parse_date_or_time(until or ""), datetime):  # a day is meant whole
        end = in_local_zone(end.replace(tzinfo=None) + timedelta(days=1))
    if start and end and start >= end:
        raise BadInput("period_backwards", since=since, until=until)
    return Period(log_time(start) if start else None, log_time(end) if end else None, by)


class Fact(NamedTuple):
    """What the figures need of one event, from the index or from a replay."""

    at: str
    state: str
    reason: str | None
    guess: str | None
    label: str | None
    hazard: bool
    decision: str | None
    decided_at: str | None
    location: str
    offset: int  # of its first record
    serious: bool = False
    dated: str | None = None  # the time that puts it in its period, if not `at`
    repair: str | None = None
    predates_repairs: bool = False
    due: str | None = None

    @property
    def routed(self) -> bool:
        return self.reason is None and self.state not in MIDWAY

    @property
    def judged(self) -> bool:
        """Whether a verdict on the model's proposal stands. Closing a duplicate, say, is none."""
        is_verdict = self.decision in ("accept", "reject", "resolve")
        return is_verdict and self.routed and self.state != REVOKED

    @property
    def overruled(self) -> bool:
        return self.judged and (self.decision == "reject" or self.label != self.guess)


_EVENT_FIELDS = Fact._fields[: Fact._fields.index("location")]
_event_fields = attrgetter(*_EVENT_FIELDS)


def fact_of(event: Event, location: str, dated: str | None = None) -> Fact:
    rest = (event.serious, dated, event.repair, event.predates_repairs, event.due)
    return Fact._make((*_event_fields(event), location, event.offsets[0], *rest))


def stored_facts(index: Index, period: Period) -> Iterator[Fact]:
    by_seen = period.by == SEEN
    rest = ("serious", "seen" if by_seen else "NULL", "repair", "predates_repairs", "due")
    columns = (*rest, *_EVENT_FIELDS, "location")
    rows = queries.submitted_between(index, columns, period.since, period.until, by_seen)
    return (Fact._make((*row[len(rest) :], *row[: len(rest)])) for row in rows)


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    @property
    def rate(self) -> float | None:
        return round(self.count / self.of, 4) if self.of else None

    def as_json(self) -> Json:
        return {"count": self.count, "of": self.of, "rate": self.rate}


@dataclass(frozen=True)
class Waits:
    """From submission to decision."""

    count: int
    late: int  # decided after their time limit
    median_seconds: int | None
    p90_seconds: int | None
    longest_seconds: int | None


@dataclass(frozen=True)
class Stats:
    events: int
    open: int  # waiting for a decision
    hazards: int
    by_day: dict[str, int]  # local days, in order; the other tallies are largest first
    by_state: dict[str, int]
    by_label: dict[str, int]  # "" where there is none
    by_location: dict[str, int]
    by_reason: dict[str, int]
    time_to_decision: Waits
    hazard_time_to_decision: Waits
    routed: Share
    unknown: Share
    overruled: Share
    repairs: dict[str, int] = field(default_factory=dict)

    def as_json(self) -> Json:
        shares = {
            name: getattr(self, name).as_json() for name in ("routed", "unknown", "overruled")
        }
        return asdict(self) | shares


def summarise(
    facts: Sequence[Fact], limits: TimeLimits, today: date = date.min, places: Places | None = None
) -> Stats:
    facts = [fact for fact in facts if fact.decision != SPLIT]  # its parts are the faults
    # No model saw an imported history, and it never waited for a decision.
    handled = [fact for fact in facts if fact.reason != "imported"]
    return Stats(
        events=len(facts),
        open=sum(fact.state in OPEN for fact in facts),
        hazards=sum(fact.hazard for fact in facts),
        by_day=_by_day(facts),
        by_state=_ranked(Counter(fact.state for fact in facts)),
        by_label=_ranked(Counter(fact.label or "" for fact in facts)),
        by_location=_by_location(facts, places or Places()),
        by_reason=_ranked(Counter(fact.reason for fact in facts if fact.reason)),
        time_to_decision=_waits(handled, limits),
        hazard_time_to_decision=_waits((fact for fact in handled if fact.hazard), limits),
        routed=Share(sum(fact.routed for fact in handled), len(handled)),
        unknown=unknown_share(handled),
        overruled=overruled_share(facts),
        repairs=_repairs(facts, today),
    )


def _repairs(facts: Sequence[Fact], today: date) -> dict[str, int]:
    """The overdue are among the `assigned` too, but the `earlier` are not among the `open`."""
    counts = Counter(EARLIER if fact.predates_repairs else fact.repair for fact in facts)
    counts[OVERDUE] = sum(rules.is_overdue(fact.repair, fact.due, today) for fact in facts)
    return {kind: counts[kind] for kind in (*rules.STATUSES, OVERDUE, EARLIER)}


def unknown_share(facts: Sequence[Fact]) -> Share:
    return Share(sum(fact.reason == "unknown" for fact in facts), len(facts))


def overruled_share(facts: Sequence[Fact]) -> Share:
    judged = [fact for fact in facts if fact.judged]
    return Share(sum(fact.overruled for fact in judged), len(judged))


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(counts.most_common())


def _by_day(facts: Sequence[Fact]) -> dict[str, int]:
    days: Counter[str] = Counter()
    for at, count in Counter(fact.dated or fact.at for fact in facts).items():
        days[in_local_zone(datetime.fromisoformat(at)).date().isoformat()] += count
    return dict(sorted(days.items()))


def _by_location(facts: Sequence[Fact], listed: Places) -> dict[str, int]:
    """A101 and ａ１０１ are one place, shown by its listed name or as it is most often spelt."""
    spellings: dict[str, str] = {}
    places: Counter[str] = Counter()
    for location, count in Counter(fact.location for fact in facts).most_common():
        places[spellings.setdefault(listed.key(location), listed.name(location))] += count
    return _ranked(places)


def _waits(facts: Iterable[Fact], limits: TimeLimits) -> Waits:
    waits, late = [], 0
    for fact in facts:
        if fact.decided_at is not None:
            waits.append(max(0, _seconds(fact.decided_at) - _seconds(fact.at)))
            # While it waited, it had the model's label.
            late += waits[-1] > 3600 * limits.hours(fact.guess, fact.hazard, fact.serious)
    waits.sort()
    ranks = (math.ceil(len(waits) * percent / 100) for percent in (50, 90, 100))
    return Waits(len(waits), late, *(waits[rank - 1] if waits else None for rank in ranks))


def _seconds(at: str) -> int:
    return int(datetime.fromisoformat(at).timestamp())
