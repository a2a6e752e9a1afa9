"""What a page needs that belongs to no event: whom to call, and a key for its form."""

from ..base.dates import system_clock
from ..intake.reports import new_event_id
from .session import Session


def emergency_contact(session: Session) -> str:
    return session.site.settings.emergency_contact or ""


def new_form_key() -> str:
    """Made with a form, so that sending the form twice makes one report."""
    return new_event_id(system_clock().date())
