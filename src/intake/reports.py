"""What an inspector may submit, and the clean form in which it is logged."""

import os
import unicodedata
from collections.abc import Mapping
from datetime import date

from ..base.canonical import Json
from ..base.dates import parse_date_or_time
from ..errors import BadInput
from ..language.privacy import mask

REQUIRED = ("event_id", "text", "location")
OPTIONAL = ("observed_at", "kind")
QUESTION = "question"  # the one kind: from `ask`, so it needs no trade and teaches no model
MAX_TEXT = 4000
MAX_LOCATION = 200
MAX_ID = 100


def make_report(fields: Mapping[str, object], masked: bool = True) -> Json:
    if extra := sorted(set(fields) - {*REQUIRED, *OPTIONAL}):
        raise BadInput("report_extra", fields=extra)
    report = {
        "event_id": clean_id(fields.get("event_id")),
        "text": clean_text("text", fields.get("text"), MAX_TEXT, masked),
        "location": clean_text("location", fields.get("location"), MAX_LOCATION, masked),
    }
    if fields.get("observed_at") is not None:
        typed = clean_text("observed_at", fields["observed_at"], MAX_LOCATION, masked=False)
        report["observed_at"] = parse_date_or_time(typed).isoformat()
    if fields.get("kind") is not None:
        if fields["kind"] != QUESTION:
            raise BadInput("report_extra", fields=["kind"])
        report["kind"] = QUESTION
    return report


def clean_text(field: str, value: object, limit: int = MAX_TEXT, masked: bool = True) -> str:
    """Anything a person typed that is bound for the log."""
    if value is not None and not isinstance(value, str):
        raise BadInput("row_not_text", column=field)
    text = (value or "").strip()
    if len(text) > limit:
        raise BadInput("text_too_long", field=field, length=len(text), limit=limit)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise BadInput("text_undecodable", field=field) from None
    if not any(character.isprintable() and not character.isspace() for character in text):
        raise BadInput("row_blank", column=field)
    text = one_spelling(text)
    return mask(text) if masked else text


def one_spelling(text: str) -> str:
    """Without the differences that nobody can see, and that saving or pasting brings in."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\xa0", " "))


def clean_id(value: object, field: str = "event_id") -> str:
    name = clean_text(field, value, MAX_ID, masked=False)
    # A leading dash would read as an option in the commands that we print.
    if not name.isprintable() or name.startswith("-"):
        raise BadInput("id_invalid", value=name, limit=MAX_ID)
    return name


def new_event_id(today: date) -> str:
    return f"E{today:%y%m%d}-{os.urandom(4).hex().upper()}"
