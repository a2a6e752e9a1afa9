"""A record as one step of an event's story."""

from ..base.canonical import Json
from ..messages import Speaker
from ..states import MANUAL_REVIEW
from ..views.wording import label_name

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
    ("revision", "result"),
)
# The details that are words of the log, and the catalogue's kind of name for each.
_KINDS = {
    "of": "photo_of",
    "urgency": "cell_urgency",
    "decision": "decision",
    "topic": "topic",
    "operation": "operation",
    "move": "move",
    "status": "standing",
    "grade": "grade",
    "action": "operation",
    "attempted": "action",
    "cause": "refusal",
    "previous_state": "state",
    "result": "revision",
}
# Where a type of record means something else by one of them.
_KINDS_IN = {
    "send_changed": {"move": "send_move", "status": "send", "cause": "cause"},
    "refused": {"reason": "refusal"},
}
_AS_LOGGED = Speaker("en")


def timeline_entry(
    record: Json, speaker: Speaker = _AS_LOGGED, label_names: Json | None = None
) -> Json:
    """In Chinese, its `step` and `detail` have names in place of the log's own words."""
    kinds = _KINDS | _KINDS_IN.get(record["type"], {})
    if record.get("state") == MANUAL_REVIEW:  # elsewhere a reason is what a person wrote
        kinds["reason"] = "reason"

    def shown(field: str, value: object) -> str:
        if field == "label" and speaker.language != "en":
            return label_name(speaker, label_names or {}, str(value))
        return speaker.name(kinds[field], value) if field in kinds else str(value)

    found = ((path[-1], _dig(record, path)) for path in _DETAILS)
    details = [shown(field, value) for field, value in found if value not in (None, "")]
    if record["type"] == "split":
        details += (str(part["id"]) for part in record["action"]["parts"])
    return {
        **{name: record[name] for name in ("sequence", "at", "type", "actor", "user")},
        "state": record.get("state"),
        "step": speaker.name("step", record.get("state", record["type"])),
        "detail": speaker.listed(details),
    }


def _dig(value: object, path: tuple[str, ...]) -> object:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value
