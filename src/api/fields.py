"""The site's own report fields: which there are, and what a report's values come to."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from ..base.canonical import Json
from ..errors import Note, XunjianError
from ..intake.fields import Fields
from .session import Session

Given = Mapping[str, object] | Iterable[tuple[str, object]]


def declared(session: Session) -> Json:
    """key -> its `type`, its names `en` and `zh`, and maybe `required` and `choices`."""
    return live_fields(session).declared


def named(session: Session, extra: Mapping[str, str]) -> list[tuple[str, str]]:
    """A report's values for a person: the declared ones first, under their names."""
    fields = declared(session)
    own = [(field[session.language], extra[key]) for key, field in fields.items() if key in extra]
    return own + [(name, value) for name, value in extra.items() if name not in fields]


def as_extra(session: Session, given: Given) -> dict[str, str]:
    """A name that the site has not declared is kept too, and the caller is told."""
    fields = live_fields(session)
    extra = fields.gathered(given.items() if isinstance(given, Mapping) else given)
    if unknown := [name for name in extra if name not in fields.declared]:
        known = [f"{key} ({field[session.language]})" for key, field in fields.declared.items()]
        session.notify(Note("field_undeclared", names=unknown, known=known or None))
    return extra


def live_fields(session: Session) -> Fields:
    """If they are damaged, the main chain says so. Until then, a report goes on without them."""
    with suppress(XunjianError):
        if (release := session.likely_release()) and release.fields:
            return release.fields
    return Fields({}, {})
