"""A record as one step of an event's story."""

from ..base.canonical import Json

# Whichever of these a record has says the most about it.
_DETAILS = (
    ("report", "text"),
    ("part_of",),
    ("text",),
    ("label",),
    ("doc_id",),
    ("location",),
    ("kept_at",),
    ("lost",),
    ("analysis", "label"),
    ("proposal", "citation"),
    ("urgency",),
    ("decision",),
    ("action", "correction", "label"),
    ("duplicate_of",),
    ("of",),
    ("sha256",),
    ("channel",),
    ("topic",),
    ("operation",),
    ("move",),
    ("status",),
    ("assignee",),
    ("due",),
    ("grade",),
    ("measure",),
    ("safeguard",),
    ("note",),
    ("grant", "action"),
    ("grant", "target", "url"),
    ("receipt", "number"),
    ("attempted",),
    ("cause",),
    ("previous_state",),
    ("reason",),
    ("detail",),
)


def timeline_entry(record: Json) -> Json:
    details = [_dig(record, path) for path in _DETAILS]
    if record["type"] == "split":
        details += (part["id"] for part in record["action"]["parts"])
    return {
        **{name: record[name] for name in ("sequence", "at", "type", "actor", "user")},
        "state": record.get("state"),
        "step": record.get("state", record["type"]),
        "detail": ", ".join(str(detail) for detail in details if detail not in (None, "")),
    }


def _dig(value: object, path: tuple[str, ...]) -> object:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value
