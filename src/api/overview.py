"""What a page needs at a glance: one event as anybody involved may see it, and whom to call."""

from .. import desk
from ..base.canonical import Json
from ..base.dates import system_clock
from ..intake.reports import new_event_id
from ..packet import amendments
from . import repairs
from .reports import status_of
from .session import Session


def of_event(session: Session, event_id: str) -> Json:
    """Its status, words, photos and repair. `told` is whether a group heard of its urgency."""
    packet = desk.status_packet(session.engine_for("status"), session.caller, event_id)
    event, records = packet.event, packet.records
    rises = (n for n, record in enumerate(records) if record["type"] == "escalated")
    since = records[max(rises, default=0) :]
    return {
        **status_of(event),
        **amendments(event, records),
        **repairs.details(session, event_id),
        "text": packet.content["event"]["text"],
        "submitted_by": event.user,
        "told": any(r["type"] == "notified" and r["topic"] == event.urgency for r in since),
    }


def emergency_contact(session: Session) -> str:
    return session.site.settings.emergency_contact or ""


def new_form_key() -> str:
    """Made with a form, so that sending the form twice makes one report."""
    return new_event_id(system_clock().date())
