"""The outbox as people see it: each send, and what it is waiting for."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from ..base.canonical import Json
from ..base.dates import log_time
from ..errors import Note
from ..log import queries
from ..log.index import Index
from ..rules.sends import (
    BY_LISTING,
    FAILED,
    NO_TICKET,
    UNKNOWN,
    WITHDRAW_TICKET,
    Send,
    Sends,
    obstacle,
)
from ..settings import Settings

_WORDED_CAUSES = (
    "unreachable timeout connection_lost reply_too_large reply_unusable listing_unsteady "
    "not_found settled cancelled http_401 http_403 http_404 http_429 ticket_gone "
    "ticket_unmarked reply_error tls_failed certificate_expired certificate_early "
    "certificate_name certificate_untrusted"
).split()
_CLOCK_SLACK = timedelta(minutes=5)  # machines that share a site never quite agree


class Entry(NamedTuple):
    send: Send
    obstacle: str | None  # why no request may leave for it now

    @property
    def needs(self) -> str | None:
        """What a person has to do: "confirmation", "approval", "resend", or nothing."""
        if self.send.settled or self.obstacle == "no_ticket_yet":
            return None  # a withdrawal follows its ticket, which is listed itself
        if self.send.status == UNKNOWN:
            return "confirmation"
        if self.obstacle:
            return "approval"
        return "resend" if self.send.status == FAILED else None

    def as_json(self) -> Json:
        standing = {"obstacle": self.obstacle, "needs": self.needs, "next": self._next_steps()}
        return self.send.as_json() | standing

    def _next_steps(self) -> list[str]:
        """What can move it on: dispatch, reconcile, resend, approve, settle or give_up."""
        send = self.send
        if self.needs is None:
            return [] if send.settled or self.obstacle else ["dispatch"]
        if send.cause in NO_TICKET and self.obstacle is None:
            return ["give_up"]
        if send.awaits_listing and self.obstacle != "target_changed":
            return ["reconcile", "settle"]
        if self.obstacle is None:
            return ["resend", "settle"]
        has_lapsed = self.obstacle in ("grant_expired", "grant_ahead", "giver_gone")
        can_follow = send.operation == WITHDRAW_TICKET and send.cleared_up_by == BY_LISTING
        if send.status != UNKNOWN or has_lapsed or can_follow:
            return ["approve", "settle"]
        return ["settle"]


class Attention(NamedTuple):
    """The sends that need a person: how many, and the first few, also as rows for --json."""

    total: int
    entries: list[Entry]
    rows: list[Json]


def cause_note(cause: str) -> Note:
    if cause in _WORDED_CAUSES:
        return Note(f"cause_{cause}")
    kind, _, code = cause.partition("_")
    if kind in ("code", "certificate"):
        return Note(f"cause_{kind}", code=code)
    status = cause.removeprefix("http_")
    return Note("cause_redirect" if status.startswith("3") else "cause_other", status=status)


def entries_of(index: Index, settings: Settings, now: datetime, event_id: str) -> list[Entry]:
    return _entries(index, settings, now, [index.sends.get(event_id) or {}])


def unsettled(index: Index, settings: Settings, now: datetime) -> list[Entry]:
    """Oldest first, and a ticket before its withdrawal."""
    entries = _entries(index, settings, now, index.sends.unsettled())
    return [entry for entry in entries if not entry.send.settled]


def needing_a_person(index: Index, settings: Settings, now: datetime, most: int) -> Attention:
    def holds(giver: str | None, target: Json) -> bool:
        return _is_target(settings, target) and index.state.site.is_reviewer(giver)

    count, events = index.sends.due(log_time(now), holds, most)
    entries = [entry for entry in _entries(index, settings, now, events) if entry.needs]
    rows = [entry.as_json() | queries.summary(index, entry.send.event_id) for entry in entries]
    return Attention(count, entries, rows)


def _is_target(settings: Settings, granted: Json) -> bool:
    return settings.dispatch is not None and settings.dispatch.is_target(granted)


def _entries(
    index: Index, settings: Settings, now: datetime, events: Iterable[Sends]
) -> list[Entry]:
    at, is_reviewer = log_time(now), index.state.site.is_reviewer
    # What is dated after this was written by a clock that ran ahead, and so were its time limits.
    latest = log_time(now + _CLOCK_SLACK)

    def entry(sends: Sends, send: Send) -> Entry:
        if send.settled:
            return Entry(send, None)
        if (send.answered_at or "") > latest:
            send = send._replace(not_before=None)
        target = send.grant["target"] if _is_target(settings, send.grant["target"]) else None
        why = obstacle(sends, send.operation, target, at, is_reviewer)
        return Entry(send, why or ("grant_ahead" if (send.granted_at or "") > latest else None))

    return [entry(sends, send) for sends in events for send in sends.values()]
