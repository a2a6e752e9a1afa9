"""What the sender reads from the log and writes to it. The log's lock is held only in here."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ..base.canonical import Json, digest
from ..base.locking import locked
from ..errors import Conflict, Note, WriteFailed
from ..log.index import Index
from ..log.ledger import Transaction
from ..packet import approved_action
from ..people import Caller
from ..rules.repairs import REPAIRED, UNREPAIRED
from ..rules.sends import ACTIONS, DONE, OPEN_TICKET, UNKNOWN, Send, blocked
from ..states import SYSTEM
from ..tickets import outbox
from ..workflow import Engine
from .pacing import Halt
from .target import Listed, Operation


class SenderBusy(Conflict):
    """Another sender kept the outbox for longer than the site waits for a lock."""


@contextmanager
def one_sender(engine: Engine) -> Iterator[None]:
    """Whoever holds this knows that no request of this site is in flight from a living sender."""
    site = engine.site
    path, seconds = site.folder / "dispatch.lock", site.settings.lock_timeout_seconds
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(path, seconds))
        except WriteFailed:
            raise SenderBusy("sender_busy", seconds=seconds) from None
        except OSError as error:
            raise WriteFailed("file_write_failed", path=path, cause=error.strerror) from error
        yield


def add_move(writing: Transaction, send: Send, actor: str, user: str | None, change: Json) -> Send:
    """Add a `send_changed` record, whose `move` and `status` are in `change`."""
    content = {"operation": send.operation, "key": send.key} | change
    writing.add("send_changed", send.event_id, actor, user, content)
    return _current(writing.index, send)


def _current(index: Index, send: Send) -> Send:
    return (index.sends.get(send.event_id) or {})[send.operation]


class Journal:
    def __init__(self, engine: Engine, caller: Caller) -> None:
        self._engine = engine
        self._caller = caller
        self._settings = engine.site.settings  # a run keeps to those that it began with

    def unsettled(self) -> list[outbox.Entry]:
        engine = self._engine
        return engine.read(
            self._caller,
            "dispatch",
            lambda index, _: outbox.unsettled(index, self._settings, engine.clock()),
        )

    def openings(self) -> list[Send]:
        return self._engine.ledger.read(lambda index: index.sends.openings())

    def operation(self, send: Send) -> Operation:
        return self._engine.ledger.read(lambda index: _operation(index, send))

    def before_request(self, send: Send, move: str, reason: str | None) -> Operation | None:
        """Check again and put the key and digest on disk. None if the request may not leave."""
        settings = self._settings
        if self._engine.site.settings.dispatch != settings.dispatch:
            raise Halt(Note("halt_settings_changed"))

        def change(writing: Transaction, user: str | None) -> Operation | None:
            index = writing.index
            entries = outbox.entries_of(index, settings, writing.now, send.event_id)
            [entry] = (entry for entry in entries if entry.send.key == send.key)
            if move == "resend" and entry.obstacle:
                raise blocked(send, entry.obstacle)
            if entry.obstacle or (move != "resend" and entry.send.status != send.status):
                return None  # revoked or lapsed since this run began
            operation = _operation(index, send)
            content = {"move": move, "status": UNKNOWN, "target": operation.ticket["target"]}
            content["content_digest"] = digest(operation.ticket)
            if move == "repeat":
                content["idempotent"] = bool(settings.dispatch and settings.dispatch.idempotent)
            if move == "resend":
                content["reason"] = reason
            return operation._replace(
                send=add_move(writing, send, self._caller.role, user, content)
            )

        return self._engine.write(self._caller, ACTIONS[move], send.event_id, change)

    def record(self, changes: list[tuple[Send, Json]]) -> list[Send]:
        """Facts about the target. They are the system's, kept whoever has lost a role since."""
        return self._engine.ledger.write(
            lambda writing: [
                add_move(writing, send, SYSTEM, None, change) for send, change in changes
            ]
        )

    def record_sync(self, changes: list[tuple[Send, Listed]]) -> tuple[list[Send], list[str]]:
        """Tickets newly seen closed or reopened. Also gives the events that now await a check."""

        def change(writing: Transaction) -> tuple[list[Send], list[str]]:
            sends, repaired = [], []
            for send, listed in changes:
                # First, so that a write that is cut short leaves the closing to be seen again.
                if listed.closed and _counts_as_repair(writing.index, send, listed):
                    content = {"move": "ticket_closed", "status": REPAIRED}
                    content["note"] = f"#{listed.receipt['number']}"
                    writing.add("repair_changed", send.event_id, SYSTEM, None, content)
                    repaired.append(send.event_id)
                seen = {"move": "sync", "status": DONE, "closed": listed.closed}
                sends.append(add_move(writing, send, SYSTEM, None, seen))
            return sends, repaired

        return self._engine.ledger.write(change)


def _counts_as_repair(index: Index, send: Send, listed: Listed) -> bool:
    """Not once it is revoked, as before our own withdrawal, nor if a later check has failed."""
    event = index.known(send.event_id)
    if event.repair not in UNREPAIRED:
        return False
    failed_at = [r["at"] for r in index.records(event) if r.get("move") in ("fail", "reopen")]
    return not (failed_at and listed.closed_at and listed.closed_at < failed_at[-1])


def _operation(index: Index, send: Send) -> Operation:
    """The ticket comes from the record that granted it, and from nowhere else."""
    sends = index.sends.get(send.event_id) or {}
    action = approved_action(index.records(index.known(send.event_id)), send.operation)
    return Operation(sends[send.operation], action["ticket"], sends[OPEN_TICKET])
