"""What a reviewer is shown, and the digest that binds a decision to exactly that."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from .base.canonical import Json, digest
from .intake.reports import QUESTION
from .states import RESUMED, SPLIT, Event

if TYPE_CHECKING:
    from .tickets.outbox import Entry

_PRODUCTS = ("analysis", "evidence", "proposal")
PHOTO_RECORDS = ("photo_added", "photo_deleted")


def content_of(records: Iterable[Json]) -> Json:
    """The report and what the steps made of it, from one event's records in order."""
    content: Json = dict.fromkeys(("event", *_PRODUCTS))
    for record in records:
        add_to_content(content, record)
    return content


def add_to_content(content: Json, record: Json) -> None:
    if record["type"] == "submitted":
        content["event"] = record["report"]
        if "asked" in record:  # what the asker of a question was shown
            content["asked"] = record["asked"]
    elif record.get("state") == RESUMED:  # the steps start again
        content.update(dict.fromkeys(_PRODUCTS))
    elif record["type"] == "escalated":  # so a decision made without seeing it is stale
        change = {name: record.get(name) for name in ("urgency", "reason", "at", "actor", "user")}
        content["escalations"] = [*content.get("escalations", ()), change]
    elif record["type"] == "noted":
        if record["before_decision"]:  # likewise
            content["notes"] = [*content.get("notes", ()), _signed(record, "text")]
    elif record["type"] in PHOTO_RECORDS:
        content["photos"] = _with_photo(content.get("photos", []), record)
    elif "decision" not in record:
        for name in (*_PRODUCTS, "findings"):
            if name in record:
                content[name] = record[name]


def present(records: Iterable[Json]) -> Json:
    """An event's `label`, `doc_id` and `location` after these of its records, taken in order."""
    now: Json = dict.fromkeys(("label", "doc_id", "location"))
    for record in records:
        if record["type"] == "submitted":
            now["location"] = record["report"]["location"]
        elif record["type"] == "corrected":
            now |= {name: record[name] for name in now if name in record}
        elif record.get("decision") == "resolve":
            now |= {name: record["action"]["correction"][name] for name in ("label", "doc_id")}
        elif record.get("state") == RESUMED:
            now["doc_id"] = None
        elif "analysis" in record:
            now["label"] = record["analysis"]["label"]
        elif "proposal" in record:
            now["doc_id"] = record["proposal"]["citation"]
    return now


def amendments(event: Event, records: list[Json]) -> Json:
    """The present location, and what people have added since the report: for packet and status."""
    corrections = [
        present(records[: n + 1]) | {"before": present(records[:n])} | _signed(record, "reason")
        for n, record in enumerate(records)
        if record["type"] == "corrected"
    ]
    splits = [record["action"]["parts"] for record in records if record["type"] == "split"]
    return {
        "location": present(records)["location"],
        "corrections": corrections,
        "notes": [_signed(record, "text") for record in records if record["type"] == "noted"],
        "part_of": event.part_of,
        "split_into": [part["id"] for part in splits[-1]] if event.decision == SPLIT else [],
    }


def _signed(record: Json, field: str) -> Json:
    return {name: record[name] for name in (field, "at", "actor", "user")}


def photos_of(records: Iterable[Json]) -> list[Json]:
    photos: list[Json] = content_of(records).get("photos", [])
    return photos


def _with_photo(photos: list[Json], record: Json) -> list[Json]:
    if record["type"] == "photo_added":
        shown = ("sha256", "media_type", "of", "at", "actor", "user")
        return [*photos, {name: record[name] for name in shown} | {"deleted_at": None}]
    deleted = {"deleted_at": record["at"]}
    return [photo | deleted if photo["sha256"] == record["sha256"] else photo for photo in photos]


def day_of(records: list[Json]) -> date:
    """The site's day when the report was submitted, which decides the clauses that hold for it."""
    return date.fromisoformat(records[0]["day"])


def approved_action(records: list[Json], operation: str) -> Json:
    """The action that the latest grant for this operation is for; empty if there is none."""
    granted = (
        r["action"] for r in reversed(records) if r.get("grant", {}).get("action") == operation
    )
    return next(granted, {})


def preview_digest(content: Json, action: Json | None) -> str:
    return digest({**content, "action": action})


class Packet:
    def __init__(
        self, event: Event, records: list[Json], content: Json, sends: Sequence["Entry"] = ()
    ) -> None:
        self.event = event
        self.records = records
        self.content = content
        self.action: Json | None = None  # what confirming would do, beyond recording the decision
        # Shown but not covered by the digest: they change while a reviewer reads.
        self.likely_duplicates: list[Json] = []
        self.recent_repeats: list[Json] = []
        self.proposed_parts: list[str] = []  # if it seems to list several faults
        self.original: Json | None = None  # what it is about to be closed as a duplicate of
        self.sends = list(sends)

    @property
    def is_question(self) -> bool:
        return bool(self.content["event"].get("kind") == QUESTION)

    @property
    def findings(self) -> Json:
        """What the rules over its fields found, as a part of a status. Mostly there is none."""
        return {name: part for name, part in self.content.items() if name == "findings"}

    @property
    def preview_digest(self) -> str:
        return preview_digest(self.content, self.action)

    @property
    def ticket(self) -> Json | None:
        """Target, key, title and body of what confirming sends."""
        return (self.action or {}).get("ticket")

    @property
    def decisions(self) -> list[Json]:
        shown = ("decision", "state", "at", "actor", "user", "reason", "action", "duplicate_of")
        decided = (record for record in self.records if "decision" in record)
        return [{name: record.get(name) for name in shown} for record in decided]

    def _imported_by(self) -> Json:
        """Nobody reported a row of a register's history here: a reviewer brought it in."""
        first = self.records[0]
        return {"imported_by": first["user"]} if first.get("imported") else {}

    def as_json(self) -> Json:
        return {
            "event_id": self.event.event_id,
            "state": self.event.state,
            "reason": self.event.reason,
            "detail": next((r["detail"] for r in self.records[::-1] if "detail" in r), None),
            "label": self.event.label,
            "hazard": self.event.hazard,
            "urgency": self.event.urgency,
            "repair": self.event.repair,
            "urgency_cause": self.event.cause,
            "urgency_by_person": self.event.overruled,
            "submitted_at": self.event.at,
            "submitted_by": self.event.user,
            **self._imported_by(),
            **self.content,
            **amendments(self.event, self.records),
            "proposed_parts": self.proposed_parts,
            "action": self.action,
            "decisions": self.decisions,
            "sends": [entry.as_json() for entry in self.sends],
            "likely_duplicates": self.likely_duplicates,
            "recent_repeats": self.recent_repeats,
            "original": self.original,
            "preview_digest": self.preview_digest,
        }
