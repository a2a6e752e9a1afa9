"""What became of the caller's own report, in words that the log bears out."""

from collections.abc import Iterator, Sequence

from ..base.canonical import Json
from ..errors import Note, PermissionDenied
from ..intake.reports import as_number
from ..log.index import Index
from ..rules.sends import DONE, OPEN_TICKET, UNKNOWN, WITHDRAW_TICKET
from ..views.wording import standing
from . import repairs, reports
from .session import Session


def first_of(session: Session, ids: Sequence[str]) -> Json | None:
    """The `report` and an `answer`, for the first id that the caller reported or is to repair."""
    meant = [session.id_of(each) if as_number(each) else each for each in ids]

    def look(index: Index, user: str | None) -> str | None:
        events = filter(None, map(index.event, meant))
        return next((e.event_id for e in events if e.involves(user)), None)

    try:
        event_id = session.engine_for("status").read(session.caller, "status", look)
    except PermissionDenied:  # anyone may ask, but a stranger has no reports
        return None
    if event_id is None:
        return None
    report = {**reports.status(session, event_id), **repairs.details(session, event_id)}
    return {"report": report, "answer": session.sentences(_story(session, report))}


def _story(session: Session, report: Json) -> Iterator[Note]:
    words = standing(session.speaker, report)
    yield Note("own_report_standing", event_id=report["event_id"], standing=words)
    if report["repair"] == "assigned":
        yield Note("own_report_due", name=report["assignee"], due=report["due"])
    sends = {send["operation"]: send for send in report["sends"]}
    opening = sends.get(OPEN_TICKET, {"status": None})
    if opening["status"] == DONE:
        receipt = [*filter(None, map((opening["receipt"] or {}).get, ("number", "link")))]
        yield Note("own_report_ticket" if receipt else "own_report_ticket_taken", receipt=receipt)
        if sends.get(WITHDRAW_TICKET, {}).get("status") == DONE:
            yield Note("own_report_ticket_withdrawn")
    elif opening["status"] == UNKNOWN:
        yield Note("own_report_ticket_unknown")
    else:
        yield Note("own_report_no_ticket")
