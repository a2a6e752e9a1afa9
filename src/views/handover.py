"""One page for the next shift: what is open, what was decided, and where the log ends."""

from dataclasses import dataclass
from datetime import datetime

from ..base.canonical import Json
from ..base.dates import log_time
from ..log.index import Index
from ..settings import TimeLimits
from .queue import TIERS, Counts, Filter, Queue

# decision -> the column that says when it was made
_MADE_AT = dict.fromkeys(("accept", "resolve", "reject", "close"), "decided_at") | {
    "revoke": "revoked_at"
}


@dataclass(frozen=True)
class Section:
    count: int
    rows: list[Json]  # the first few of them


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
    decisions = {decision: _count(index, decision, start) for decision in _MADE_AT}
    return Handover(
        at=log_time(now),
        since=start,
        counts=queue.counts(),
        open={tier: Section(queue.size(tier), queue.oldest(tier, rows)) for tier in TIERS},
        decisions=decisions,
        decided=Section(sum(decisions.values()), _latest(index, start, rows)),
        seal=index.head.seal,
    )


def _made_since(decision: str) -> str:
    """A condition that one of the SQL indexes can answer alone."""
    kind = "" if decision == "revoke" else f"decision = '{decision}' AND "
    return f"{kind}{_MADE_AT[decision]} >= ?"


def _count(index: Index, decision: str, start: str) -> int:
    [(count,)] = index.query(f"SELECT count(*) FROM events WHERE {_made_since(decision)}", [start])
    return int(count)


def _latest(index: Index, start: str, rows: int) -> list[Json]:
    found = [
        (at, decision == "revoke", position, event_id)
        for decision, column in _MADE_AT.items()
        for at, position, event_id in index.query(
            f"SELECT {column}, rowid, event_id FROM events WHERE {_made_since(decision)}"
            f" ORDER BY {column} DESC, rowid DESC LIMIT ?",
            [start, rows],
        )
    ]
    newest = sorted(found, reverse=True)[:rows]
    return [_decided_row(index, event_id, revocation) for _, revocation, _, event_id in newest]


def _decided_row(index: Index, event_id: str, revocation: bool) -> Json:
    event = index.known(event_id)
    submitted, *later = index.records(event)
    made = [record for record in later if "decision" in record][-1 if revocation else 0]
    return {
        "event_id": event_id,
        "state": event.state,
        "label": event.label,
        "hazard": event.hazard,
        "decision": made["decision"],
        "decided_at": made["at"],
        "decided_by": made["user"] or made["actor"],
        "note": made.get("reason"),
        "duplicate_of": made.get("duplicate_of"),
        "location": submitted["report"]["location"],
        "text": submitted["report"]["text"],
    }
