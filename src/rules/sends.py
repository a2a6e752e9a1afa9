"""The rules of sending, with no I/O: a send's statuses, its moves, and what each move changes.

`states.apply` checks a record's author and then calls in here. Each function returns an event's
sends anew, so a record that breaks a rule changes nothing.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from ..base.canonical import Json
from ..errors import CheckFailed, Conflict, Note
from . import grants

OPEN_TICKET, WITHDRAW_TICKET = "open_ticket", "withdraw_ticket"
PENDING, UNKNOWN, DONE, FAILED = "pending", "unknown", "done", "failed"

# A kind of target (its module in dispatch/) -> how a request that got no answer is cleared up:
# by looking through the target's tickets, or by its key, if the receiver remembers keys.
BY_LISTING, BY_KEY = "listing", "key"
TARGET_KINDS = {"gitea": BY_LISTING, "webhook": BY_KEY}

# status -> next status -> the moves that lead there
TRANSITIONS: dict[str, dict[str, tuple[str, ...]]] = {
    PENDING: {
        PENDING: ("approve",),
        UNKNOWN: ("start",),
        DONE: ("find", "settle"),
        FAILED: ("cancel", "settle"),
    },
    UNKNOWN: {
        UNKNOWN: ("lose", "search", "repeat", "resend", "approve"),
        PENDING: ("defer", "progress"),
        DONE: ("confirm", "find", "settle"),
        FAILED: ("refuse", "settle"),
    },
    FAILED: {
        PENDING: ("approve", "revive"),
        UNKNOWN: ("resend", "approve"),
        DONE: ("find", "settle"),
        FAILED: ("cancel", "settle"),
    },
    DONE: {DONE: ("sync",)},
}
# A move that has a `send_changed` record -> its action in the permission matrix. An approval has
# a record of its own, and "cancel" and "revive" follow from other records.
ACTIONS = {
    "start": "dispatch",
    "repeat": "dispatch",
    "resend": "resend_send",
    "settle": "settle_send",
    **dict.fromkeys(("confirm", "progress", "defer", "refuse", "lose"), "record_send"),
    **dict.fromkeys(("find", "search", "sync"), "record_send"),
}
REQUESTS = ("start", "repeat", "resend")  # each is on disk before its request leaves
MAX_REPEATS = 10
# Causes of a `failed` that leave nothing to do.
BY_HAND, CANCELLED = "settled", "cancelled"
# Causes that end a withdrawal, whatever became of earlier requests: there is nothing to touch.
TICKET_GONE, TICKET_UNMARKED = NO_TICKET = ("ticket_gone", "ticket_unmarked")
# Causes after which the target may still be working on the request.
_STILL_RUNNING = ("timeout", "http_408", "http_409", "http_504")


class Send(NamedTuple):
    event_id: str
    operation: str
    key: str
    grant: Json
    status: str = PENDING
    cause: str | None = None  # of the status
    doubt: bool = False  # an earlier request may have been taken, whatever a later one is told
    searched: bool = False  # a full listing since the last request found no marker
    halfway: bool = False  # what must not happen twice is done; the rest is safe to repeat
    repeats: int = 0  # requests repeated since a person last asked for one
    not_before: str | None = None  # from Retry-After
    receipt: Json | None = None  # number and link
    closed: bool = False  # the ticket, when last seen
    granted_at: str | None = None
    answered_at: str | None = None  # when `not_before` was worked out
    running_at: str | None = None  # when a request that was not seen to end was last known to run

    @property
    def settled(self) -> bool:
        return self.status == DONE or (self.status == FAILED and self.cause in (BY_HAND, CANCELLED))

    @property
    def in_doubt(self) -> bool:
        """The target may have taken it. So it stays after a person gives up: they can be wrong."""
        return self.status == UNKNOWN or self.doubt

    @property
    def cleared_up_by(self) -> str:
        return TARGET_KINDS[self.grant["target"]["kind"]]

    @property
    def awaits_listing(self) -> bool:
        """Nobody may send it again before the target has been looked through."""
        unlisted = not (self.searched or self.halfway)
        return self.status == UNKNOWN and self.cleared_up_by == BY_LISTING and unlisted

    def may_repeat(self, idempotent: bool) -> bool:
        """Whether a second request cannot make a second ticket, and is still worth trying."""
        harmless = self.halfway or (idempotent and self.cleared_up_by == BY_KEY)
        return harmless and self.repeats < MAX_REPEATS

    def as_json(self) -> Json:
        shown = ("event_id", "operation", "key", "status", "cause", "receipt", "closed", "grant")
        return {name: getattr(self, name) for name in (*shown, "not_before", "halfway", "settled")}


Sends = Mapping[str, Send]  # one event's, by operation


def approved(sends: Sends, operation: str, record: Json) -> Sends:
    """After a record that holds a grant: a confirmation, a revocation or a later approval."""
    grants.check(record, operation)
    event_id, key, grant = record["event_id"], record["outbox"]["key"], record["grant"]
    if grant["target"]["kind"] not in TARGET_KINDS:
        raise CheckFailed("record_field", field="kind")
    if operation == WITHDRAW_TICKET:
        opening = sends[OPEN_TICKET]
        opened_at, target = opening.grant["target"], grant["target"]
        if key == opening.key or not (target == opened_at or may_follow(opened_at, target)):
            raise CheckFailed("grant_mismatch", event_id=event_id)
    send = sends.get(operation) or Send(event_id, operation, key, grant)
    if key != send.key:
        raise CheckFailed("grant_mismatch", event_id=event_id)
    send = on_approval(send, grant["target"], grant["content_digest"])
    return {**sends, operation: send._replace(grant=grant, repeats=0, granted_at=record["at"])}


def may_follow(granted: Json, target: Json) -> bool:
    """Whether a ticket may be looked for at another address, where its marker will tell."""
    return granted["kind"] == target["kind"] and TARGET_KINDS[target["kind"]] == BY_LISTING


def on_approval(send: Send, target: Json, content_digest: str) -> Send:
    """An approval clears no doubt: what a person gave up is unknown again at the same target."""
    if send.status != UNKNOWN and not (send.in_doubt and target == send.grant["target"]):
        return _moved(send, "approve", PENDING)._replace(cause=None, doubt=False, not_before=None)
    follows = send.operation == WITHDRAW_TICKET and target != send.grant["target"]
    if content_digest != send.grant["content_digest"] and not follows:
        raise Conflict("send_in_doubt", event_id=send.event_id)  # one key, one content
    return _moved(send, "approve", UNKNOWN)._replace(cause=None if send.settled else send.cause)


def may_exist(sends: Sends) -> bool:
    """Whether the target may hold a ticket for this event."""
    opening = sends.get(OPEN_TICKET)
    return opening is not None and (opening.status == DONE or opening.in_doubt)


def revoked(sends: Sends, record: Json) -> Sends:
    """After a revocation, which must grant the withdrawal of any ticket that may exist."""
    if may_exist(sends) != ("grant" in record):
        raise CheckFailed("grant_mismatch", event_id=record["event_id"])
    if "grant" in record:
        sends = approved(sends, WITHDRAW_TICKET, record)
    return _following_revocation(sends)


def _following_revocation(sends: Sends) -> Sends:
    """A revoked event opens no ticket, and its withdrawal is due exactly when there is one."""
    opening, withdrawal = sends[OPEN_TICKET], sends.get(WITHDRAW_TICKET)
    if not may_exist(sends):
        opening = _moved(opening, "cancel", FAILED)._replace(cause=CANCELLED)
    if withdrawal is None:
        return {OPEN_TICKET: opening}
    if opening.status == FAILED and withdrawal.status == PENDING:
        withdrawal = _moved(withdrawal, "cancel", FAILED)._replace(cause=CANCELLED)
    elif opening.status == DONE and withdrawal.cause == CANCELLED:
        withdrawal = _moved(withdrawal, "revive", PENDING)._replace(cause=None)
    return {OPEN_TICKET: opening, WITHDRAW_TICKET: withdrawal}


def obstacle(
    sends: Sends, operation: str, target: Json | None, at: str, is_reviewer: grants.IsReviewer
) -> str | None:
    """Why no request may leave for this operation now; None if one may."""
    send = sends[operation]
    if operation == OPEN_TICKET and WITHDRAW_TICKET in sends:
        return "event_revoked"
    if operation == WITHDRAW_TICKET and sends[OPEN_TICKET].status != DONE:
        return "no_ticket_yet"
    return grants.lapse(send.grant, target, at, is_reviewer)


def blocked(send: Send, why: str) -> Conflict:
    return Conflict("send_blocked", event_id=send.event_id, obstacle=Note(f"obstacle_{why}"))


def changed(sends: Sends, record: Json, is_revoked: bool, is_reviewer: grants.IsReviewer) -> Sends:
    """After a `send_changed` record."""
    operation, move = record["operation"], record["move"]
    before = sends.get(operation)
    if before is None or before.key != record["key"]:
        raise CheckFailed("send_not_granted", event_id=record["event_id"])
    if is_revoked and before.cause == CANCELLED:
        raise blocked(before, "event_revoked")
    after = _moved(before, move, record["status"])
    if move in ("resend", "settle") and not record.get("reason"):
        raise CheckFailed("record_field", field="reason")
    if move in REQUESTS:
        if why := obstacle(sends, operation, record["target"], record["at"], is_reviewer):
            raise blocked(before, why)
        after = _requested(before, record)
    elif move == "sync":
        after = after._replace(closed=record["closed"] is True)
    else:
        after = _answered(before, record)
    sends = {**sends, operation: after}
    if operation == WITHDRAW_TICKET and after.status == DONE:
        sends = {name: send._replace(closed=True) for name, send in sends.items()}
    return _following_revocation(sends) if is_revoked else sends


def _moved(send: Send, move: str, status: str) -> Send:
    if move not in TRANSITIONS[send.status].get(status, ()):
        raise Conflict("send_wrong_status", event_id=send.event_id, status=send.status, move=move)
    return send._replace(status=status)


def _requested(send: Send, record: Json) -> Send:
    """A send is `unknown` from before its request leaves, so a crash needs no record."""
    move = record["move"]
    if record["content_digest"] != send.grant["content_digest"]:
        raise CheckFailed("grant_mismatch", event_id=send.event_id)
    if (move == "resend" and send.awaits_listing) or (
        move == "repeat" and not send.may_repeat(record["idempotent"] is True)
    ):
        raise Conflict("send_unsafe", event_id=send.event_id)
    repeats = send.repeats + 1 if move == "repeat" else 0
    return send._replace(
        status=UNKNOWN,
        cause=None,
        doubt=send.in_doubt,
        searched=False,
        repeats=repeats,
        not_before=None,
        running_at=record["at"],
    )


def _answered(send: Send, record: Json) -> Send:
    """What the target, a listing or a person said of a send."""
    move, status = record["move"], record["status"]
    receipt, not_before = record.get("receipt"), record.get("not_before")
    has_no_ticket = send.operation == WITHDRAW_TICKET and record.get("cause") in NO_TICKET
    if (move in ("defer", "refuse") and send.doubt and not has_no_ticket) or (
        move == "progress" and send.operation != WITHDRAW_TICKET
    ):
        raise Conflict("send_unsafe", event_id=send.event_id)
    if (status == DONE or move == "progress") != _is_receipt(receipt):
        raise CheckFailed("record_field", field="receipt")
    if not_before is not None and datetime.fromisoformat(not_before).tzinfo is None:
        raise CheckFailed("record_field", field="not_before")
    return send._replace(
        status=status,
        cause=BY_HAND if move == "settle" else None if receipt else str(record["cause"]),
        doubt=status == UNKNOWN or (move == "settle" and status == FAILED and send.in_doubt),
        searched=move == "search",
        halfway=send.halfway or move == "progress",
        not_before=not_before,
        receipt=receipt or send.receipt,
        answered_at=record["at"],
        running_at=_running_at(send, record),
    )


def _running_at(send: Send, record: Json) -> str | None:
    """Only a request's own answer shows that it has ended: a listing or a person cannot."""
    move, cause = record["move"], record.get("cause")
    if move == "lose" and cause in _STILL_RUNNING:
        return str(record["at"])
    # A listing that is asked to wait is recorded as "lose" too.
    is_hearsay = move in ("search", "settle") or (move == "lose" and record.get("not_before"))
    return send.running_at if is_hearsay else None


def _is_receipt(value: object) -> bool:
    return (
        isinstance(value, dict)
        and value.keys() == {"number", "link"}
        and isinstance(value["number"], int | str | None)
        and isinstance(value["link"], str | None)
    )
