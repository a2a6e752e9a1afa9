"""What the rules over a report's fields found, as sentences for any door."""

from collections.abc import Iterator

from ..base.canonical import Json
from ..errors import Note


def finding_notes(event: Json, language: str) -> Iterator[Note]:
    """Of a packet or a status."""
    for found in event.get("findings", ()):
        blanks = {"name": found["name"][language], "value": found["value"]}
        if "says" in found:
            yield Note("finding_rule", says=found["says"][language], **blanks)
        elif found["value"] is None:
            yield Note("finding_missing", name=blanks["name"])
        elif "choices" in found:
            yield Note("finding_not_a_choice", choices=found["choices"], **blanks)
        elif found.get("type") in ("number", "date"):
            yield Note(f"finding_not_a_{found['type']}", **blanks)
        else:
            yield Note("finding_unreadable", **blanks)
