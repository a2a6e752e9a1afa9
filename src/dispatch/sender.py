"""One run over the outbox: clear up what is unknown, then send what is pending."""

from collections.abc import Callable
from datetime import datetime
from itertools import count
from typing import TypeVar

from ..base.canonical import Json
from ..errors import Note, Notify, OutcomeUnknown, Progress, WriteFailed, no_progress
from ..rules.sends import (
    CANCELLED,
    DONE,
    FAILED,
    NO_TICKET,
    PENDING,
    UNKNOWN,
    WITHDRAW_TICKET,
    Send,
    blocked,
    may_follow,
)
from ..settings import DispatchSettings
from ..tickets.outbox import Entry, cause_note
from .journal import Journal
from .pacing import Halt, Pace
from .target import ListableTarget, Listed, Operation, Taken, Target, Unchecked
from .transport import RATE_LIMITED, NoConnection, Trouble

T = TypeVar("T")

# A broken target must not turn a whole outbox into sends that each need a person.
MAX_MISSES_IN_A_ROW = 5


class Sender:
    """Use it under `one_sender`. Its methods raise Halt when the rest must wait for a later run."""

    def __init__(
        self,
        journal: Journal,
        settings: DispatchSettings,
        target: Target,
        pace: Pace,
        notify: Notify,
    ) -> None:
        self._journal = journal
        self._settings = settings
        self._target = target
        self._pace = pace
        self._notify = notify
        self.changed: dict[str, Send] = {}  # by key, as this run left them
        self._unchecked: Trouble | None = None
        for entry in self._entries():
            if entry.send.not_before is not None:
                pace.hold_until(datetime.fromisoformat(entry.send.not_before))

    def run(self, progress: Progress = no_progress) -> None:
        self._look_for(self._unknown())
        idempotent = self._settings.idempotent
        self._deliver_all(
            [e for e in self._entries(UNKNOWN) if e.send.may_repeat(idempotent)], "repeat"
        )
        self._deliver_all(self._entries(PENDING), "start", progress)
        # An event that was revoked while its request was in flight now has a ticket to withdraw.
        owed = (e for e in self._entries(PENDING) if e.send.operation == WITHDRAW_TICKET)
        self._deliver_all([entry for entry in owed if entry.send.key not in self.changed], "start")
        self._halt_if_unchecked()

    def resend(self, send: Send, reason: str) -> None:
        """A reviewer's resend. The target is searched again first: it may have caught up."""
        if not self._is_ours(send):
            raise blocked(send, "target_changed")
        if send.in_doubt and not send.halfway:
            if not self._look_for([send]):
                raise Halt(Note("halt_resend_unlisted"))
            send = self.changed.get(send.key, send)
            if send.cause in NO_TICKET:
                return
        if send.status != DONE:
            # No listing shows a request that is still running, so only time can rule one out.
            if send.running_at and not send.may_repeat(self._settings.idempotent):
                self._pace.check_ended(send.running_at, self._settings.resend_after_seconds)
            self._deliver(send, "start" if send.status == PENDING else "resend", reason)
            self._halt_if_unchecked()

    def _halt_if_unchecked(self) -> None:
        if self._unchecked is not None:
            raise Halt(Note("halt_unchecked", cause=cause_note(self._unchecked.cause)))

    def sync(self, target: ListableTarget) -> None:
        """Read only: tickets that the log does not know of, and which ones are closed."""
        try:
            listing = self._read(target.tickets)
        except Trouble as trouble:
            raise Halt(Note("listing_failed", cause=cause_note(trouble.cause))) from None
        by_number = {listed.receipt["number"]: listed for listed in listing}
        marked = {key for listed in listing for key in listed.keys}
        missing = [s for s in self._openings() if s.status != DONE and s.key in marked]
        unknown = [send for send in self._unknown() if send.key not in {s.key for s in missing}]
        if not self._look_for([send for send in missing if send.cause != CANCELLED] + unknown):
            raise Halt(Note("halt_sync_unfinished"))
        changes = []
        for send in (send for send in self._openings() if send.receipt):
            number = (send.receipt or {})["number"]
            listed = by_number.get(number)
            if listed is None or send.key not in listed.keys:
                if self._is_ours(send) and not send.closed:
                    self._notify(Note("ticket_not_seen", event_id=send.event_id, number=number))
            elif listed.closed != send.closed:
                changes.append((send, listed))
        if changes:
            synced, repaired = self._journal.record_sync(changes)
            self.changed |= {send.key: send for send in synced}
            for event_id in repaired:
                self._notify(Note("ticket_counts_as_repaired", event_id=event_id))
        self._warn_of_strays(listing, self._openings())

    def _warn_of_strays(self, listing: list[Listed], sends: list[Send]) -> None:
        """Open issues that carry a send's marker, yet are not its ticket: for a person to judge."""
        by_key = {send.key: send for send in sends}
        for listed in listing:
            for send in (by_key[key] for key in listed.keys if key in by_key and not listed.closed):
                if (send.receipt or {}).get("number") != listed.receipt["number"]:
                    issue = listed.receipt | {"author": listed.author}
                    self._notify(Note("marker_elsewhere", event_id=send.event_id, **issue))

    def _entries(self, *statuses: str) -> list[Entry]:
        """Unsettled sends that were granted for this target."""
        return [
            entry
            for entry in self._journal.unsettled()
            if self._is_ours(entry.send) and (not statuses or entry.send.status in statuses)
        ]

    def _unknown(self) -> list[Send]:
        sends = (entry.send for entry in self._journal.unsettled())
        return [send for send in sends if send.status == UNKNOWN and self._may_be_here(send)]

    def _openings(self) -> list[Send]:
        return [*filter(self._may_be_here, self._journal.openings())]

    def _is_ours(self, send: Send) -> bool:
        return self._settings.is_target(send.grant["target"])

    def _may_be_here(self, send: Send) -> bool:
        """Also what was granted for another address: the repository may have been renamed."""
        return may_follow(send.grant["target"], self._settings.target)

    def _look_for(self, sends: list[Send]) -> bool:
        """Record what earlier requests left behind. False if a listing was cut short."""
        target, complete = self._target, True
        for send in sends:
            if isinstance(target, ListableTarget) and not send.halfway:
                try:
                    self._look_for_one(target, send)
                except Trouble as trouble:
                    if trouble.cause in NO_TICKET:
                        if send.status == UNKNOWN and self._is_ours(send):
                            self._record([(send, self._missed(send, trouble))])
                        continue
                    self._notify(Note("listing_failed", cause=cause_note(trouble.cause)))
                    complete = False
                    if send.operation != WITHDRAW_TICKET:  # the others share this listing
                        break
        return complete

    def _look_for_one(self, target: ListableTarget, send: Send) -> None:
        operation = self._journal.operation(send)
        found = self._read(lambda: target.find(operation), send)
        send = self.changed.get(send.key, send)
        if found is not None:
            self._record([(send, _taken(found, "find"))])
            return
        if send.operation != WITHDRAW_TICKET:  # perhaps a copy, perhaps ours under an earlier token
            self._warn_of_strays(target.tickets(), [send])
        # Not finding it says nothing of a request that went to another address.
        if send.status == UNKNOWN and not send.searched and self._is_ours(send):
            self._record([(send, {"move": "search", "status": UNKNOWN, "cause": "not_found"})])

    def _read(self, look: Callable[[], T], send: Send | None = None) -> T:
        tries = 0
        while True:
            self._pace.wait()
            try:
                return look()
            except Trouble as trouble:
                tries += 1
                if trouble.wait_seconds and send is not None and send.status == UNKNOWN:
                    self._record([(send, self._missed(send._replace(doubt=True), trouble))])
                if not self._pace.try_again(trouble, tries):
                    raise

    def _deliver_all(
        self, entries: list[Entry], move: str, progress: Progress = no_progress
    ) -> None:
        sends, misses = [entry.send for entry in entries if entry.obstacle is None], 0
        for number, send in enumerate(sends, 1):
            misses = 0 if self._deliver(send, move) else misses + 1
            progress(number, len(sends))
            if misses == MAX_MISSES_IN_A_ROW and number < len(sends):
                self._notify(Note("halt_misses", count=misses))
                return

    def _deliver(self, send: Send, move: str, reason: str | None = None) -> bool:
        """Each request is on disk before it leaves, and its answer after. False on a miss."""
        for tries in count(1):
            self._pace.wait()
            operation = self._journal.before_request(send, move, reason)
            if operation is None:
                break
            send, trouble = self._request(operation)
            if trouble is not None and not self._pace.try_again(trouble, tries):
                return False
            if send.settled:
                break
            # After a 429, or with the second half of a withdrawal to go.
            if send.status == PENDING:
                move = "start"
            elif move != "repeat" or not send.may_repeat(self._settings.idempotent):
                return False
        return True

    def _request(self, operation: Operation) -> tuple[Send, Trouble | None]:
        send, trouble = operation.send, None
        try:
            change = _taken(self._target.send(operation), "confirm")
        except Trouble as met:
            trouble, change = met, self._missed(send, met)
            if isinstance(met, Unchecked):
                self._unchecked = met
        try:
            self._record([(send, change)])
        except WriteFailed as error:
            raise OutcomeUnknown(
                "answer_not_saved", event_id=send.event_id, cause=error.note
            ) from error
        return self.changed[send.key], trouble

    def _missed(self, send: Send, trouble: Trouble) -> Json:
        """A refusal of this request says nothing about an earlier one that got no answer."""
        if trouble.cause in NO_TICKET:
            move, status = "refuse", FAILED
        elif send.doubt or not trouble.surely_not_taken:
            move, status = "lose", UNKNOWN
        elif trouble.cause == RATE_LIMITED or isinstance(trouble, NoConnection | Unchecked):
            move, status = "defer", PENDING
        else:
            move, status = "refuse", FAILED
        not_before = self._pace.not_before(trouble)
        return {"move": move, "status": status, "cause": trouble.cause, "not_before": not_before}

    def _record(self, changes: list[tuple[Send, Json]]) -> None:
        if changes:
            self.changed |= {send.key: send for send in self._journal.record(changes)}


def _taken(taken: Taken, move: str) -> Json:
    if taken.halfway:
        return {"move": "progress", "status": PENDING, "receipt": taken.receipt}
    return {"move": move, "status": DONE, "receipt": taken.receipt}
