"""One page for the next shift: what is open, what was decided, and where the log ends."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ..base.canonical import Json
from ..base.dates import in_local_zone, log_time, parse_moment
from ..language.text import fold
from ..log import queries
from ..log.index import Index
from ..settings import TimeLimits
from .queue import TIERS, Counts, Filter, Queue


@dataclass(frozen=True)
class Section:
    count: int
    rows: Sequence[Mapping[str, object]]  # the first few of them


@dataclass(frozen=True)
class Handover:
    at: str
    since: str
    counts: Counts
    open: dict[str, Section]  # by tier of the queue
    decisions: dict[str, int]
    decided: Section
    seal: str

    def as_json(self) -> Json:
        sections = self.open | {"decided": self.decided}
        return {
            "at": self.at,
            "since": self.since,
            "open": self.counts._asdict(),
            "decisions": self.decisions,
            "counts": {name: section.count for name, section in sections.items()},
            **{name: section.rows for name, section in sections.items()},
            "seal": self.seal,
        }


def handover(
    index: Index, limits: TimeLimits, now: datetime, since: datetime, rows: int
) -> Handover:
    """Everything open counts, however old; `since` bounds only the decisions."""
    queue, start = Queue(index, limits, now, Filter()), log_time(since)
    decisions, latest = {}, list[tuple[str, bool, int, str]]()
    for decision in queries.MADE_AT:
        decisions[decision], found = queries.decided_since(index, decision, start, rows)
        latest += ((at, decision == "revoke", position, event) for at, position, event in found)
    newest = sorted(latest, reverse=True)[:rows]
    decided = [_decided_row(index, event_id, revocation) for _, revocation, _, event_id in newest]
    return Handover(
        at=log_time(now),
        since=start,
        counts=queue.counts(),
        open={tier: Section(queue.size(tier), queue.oldest(tier, rows)) for tier in TIERS},
        decisions=decisions,
        decided=Section(sum(decisions.values()), decided),
        seal=index.head.seal,
    )


def _decided_row(index: Index, event_id: str, revocation: bool) -> Json:
    event = index.known(event_id)
    submitted, *later = index.records(event)
    made = [record for record in later if "decision" in record][-1 if revocation else 0]
    return {
        "event_id": event_id,
        "number": event.number,
        "state": event.state,
        "repair": event.repair,
        "label": event.label,
        "hazard": event.hazard,
        "urgency": event.urgency,
        "urgency_cause": event.cause,
        "decision": made["decision"],
        "decided_at": made["at"],
        "decided_by": made["user"] or made["actor"],
        "note": made.get("reason"),
        "duplicate_of": made.get("duplicate_of"),
        "location": event.location,
        "text": submitted["report"]["text"],
    }


def shift_start(typed: str, now: datetime) -> datetime:
    """So long ago (8h, 2d), when the clock last showed a time (22:00), or a date and time."""
    text = fold(typed).strip()
    if hours := re.fullmatch(r"([0-9]{1,5}) ?(?:h|小时|(d|天))", text):
        return now - timedelta(hours=int(hours[1]) * (24 if hours[2] else 1))
    if re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", text):
        today = in_local_zone(now).date()
        start = parse_moment(f"{today} {text}")
        return start if start <= now else parse_moment(f"{today - timedelta(days=1)} {text}")
    return parse_moment(typed)
