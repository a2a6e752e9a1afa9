"""What a page needs at a glance: one event as anybody involved may see it, and whom to call."""

from .. import desk
from ..base.canonical import Json
from ..base.dates import system_clock
from ..intake.reports import clean_id, new_event_id
from ..log.index import Index
from ..packet import Packet, amendments
from . import repairs
from .reports import status_of
from .session import Session


def of_event(session: Session, event_id: str) -> Json:
    """Its status, words, photos and repair. `told` is whether a group heard of its urgency.

    `only_to_check` is for an inspector who has no part in it, and so is not shown its notes.
    """
    engine, caller = session.engine_for("status"), session.caller

    def look(index: Index, user: str | None) -> tuple[Packet, bool]:
        found = desk.visible_to_checker(index, caller, user, clean_id(event_id))
        return desk.logged_packet(engine, index, found), desk.is_outsider(found, caller, user)

    packet, only_to_check = engine.read(caller, "status", look)
    event, records = packet.event, packet.records
    rises = (n for n, record in enumerate(records) if record["type"] == "escalated")
    since = records[max(rises, default=0) :]
    return {
        **status_of(event),
        **amendments(event, records),
        **packet.findings,
        **repairs.details(session, event_id),
        "text": packet.content["event"]["text"],
        "submitted_by": event.user,
        "only_to_check": only_to_check,
        **({"notes": []} if only_to_check else {}),
        "told": any(r["type"] == "notified" and r["topic"] == event.urgency for r in since),
    }


def emergency_contact(session: Session) -> str:
    return session.site.settings.emergency_contact or ""


def new_form_key() -> str:
    """Made with a form, so that sending the form twice makes one report."""
    return new_event_id(system_clock().date())
