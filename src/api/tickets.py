"""Sending the tickets that reviewers approved, and deciding about one that is stuck."""

import time
from collections.abc import Callable

from ..base.canonical import Json
from ..dispatch import by_hand
from ..dispatch.journal import Journal, SenderBusy, one_sender
from ..dispatch.pacing import Halt, Pace
from ..dispatch.sender import Sender
from ..dispatch.target import ListableTarget, Target, target_for
from ..errors import BadInput, Note
from ..results import Account, Preview
from ..rules.sends import PENDING, Send
from ..tickets.outbox import Entry
from ..workflow import Engine
from .reports import status
from .session import Session


def dispatch(session: Session) -> Json:
    """Work the outbox. Gives the `sends` that it settled and all that are unsettled, whether the
    log `changed`, and why it `stopped` early, if it did: "busy", "halted" or "no_target"."""
    progress = session.progress("progress_dispatch")
    return _as_the_sender(session, "dispatch", None, lambda sender, _: sender.run(progress))


def sync(session: Session) -> Json:
    """Only read the target, for tickets that the log lacks and closed ones. Gives as `dispatch`."""

    def work(sender: Sender, target: Target) -> None:
        if not isinstance(target, ListableTarget):
            raise BadInput(
                "sync_unsupported", kind=getattr(session.site.settings.dispatch, "kind", "")
            )
        sender.sync(target)

    return _as_the_sender(session, "dispatch", None, work)


def resend(session: Session, event_id: str, reason: str | None, version: str | None = None) -> Json:
    """One more request, on a reviewer's word. Gives as `dispatch`."""
    engine, event_id = _engine(session), session.id_of(event_id)
    cleaned = by_hand.clean_reason(engine, "--resend", reason)

    def work(sender: Sender, target: Target) -> None:
        with engine.recording_refusal(session.caller, "resend_send", event_id):
            send = engine.ledger.read(
                lambda index: by_hand.send_in_question(index, event_id, version)
            )
        sender.resend(send, cleaned)

    return _as_the_sender(session, "resend_send", event_id, work)


def unsettled(session: Session) -> list[Json]:
    """The outbox, with the `ticket` of each send that `dispatch` would now make."""
    journal, sends = Journal(_engine(session), session.caller), []
    for entry in journal.unsettled():
        is_due = entry.send.status == PENDING and entry.obstacle is None
        ticket = journal.operation(entry.send).ticket if is_due else None
        sends.append(entry.as_json() | {"ticket": ticket})
    if not sends and session.site.settings.dispatch is None:
        raise BadInput("no_target", path=session.site.settings_path)
    return sends


def preview_approval(session: Session, event_id: str) -> Preview:
    """The packet whose digest `approve` takes."""
    engine = _engine(session)
    return by_hand.preview_approval(engine, session.caller, session.id_of(event_id)).as_json()


def approve(session: Session, event_id: str, digest: str, version: str | None = None) -> Account:
    """A new grant for an event's ticket. Gives the event's status."""
    send = by_hand.approve(
        _engine(session), session.caller, session.id_of(event_id), digest, version
    )
    return status(session, send.event_id)


def settle(
    session: Session,
    event_id: str,
    ticket: str | None,
    reason: str | None,
    version: str | None = None,
) -> Account:
    """It exists as the `ticket` with this number or, with None, it does not. Gives the status."""
    engine = _engine(session)
    send = by_hand.settle(
        engine,
        session.caller,
        session.id_of(event_id),
        ticket,
        reason,
        session.environment,
        version,
    )
    return status(session, send.event_id)


def _as_the_sender(
    session: Session, action: str, event_id: str | None, work: Callable[[Sender, Target], None]
) -> Json:
    engine = _engine(session)
    journal, settings = Journal(engine, session.caller), session.site.settings.dispatch
    with engine.recording_refusal(session.caller, action, event_id):
        left = journal.unsettled()
    changed: dict[str, Send] = {}
    stopped = None
    if settings is None:
        if not left:
            raise BadInput("no_target", path=session.site.settings_path)
        session.notify(Note("no_target", path=session.site.settings_path))
        stopped = "no_target"
    else:
        target = target_for(settings, session.environment, engine.clock)
        try:
            with one_sender(engine):
                pace = Pace(engine.clock, time.sleep)
                sender = Sender(journal, settings, target, pace, session.notify)
                changed = sender.changed
                work(sender, target)
        except (Halt, SenderBusy) as stop:
            session.notify(stop.note)
            stopped = "busy" if isinstance(stop, SenderBusy) else "halted"
        left = journal.unsettled()
    still_open = {entry.send.key for entry in left}
    settled = [Entry(s, None) for s in changed.values() if s.settled and s.key not in still_open]
    sends = [entry.as_json() for entry in (*settled, *left)]
    return {"sends": sends, "changed": bool(changed), "stopped": stopped}


def _engine(session: Session) -> Engine:
    engine = session.engine_for("dispatch")
    session.site.settings.require("dispatch")
    return engine
