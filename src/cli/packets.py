"""The packet on a screen, in four parts that are kept apart, and its ticket if it has one."""

from collections.abc import Iterable, Iterator

from ..answers.wording import asked_notes
from ..base.canonical import Json
from ..base.dates import local_time
from ..errors import Note
from ..intake.reports import QUESTION
from ..states import INSPECTOR, OPEN, REVIEWER, SERIOUS
from ..views.duplicates import REPEAT_DAYS
from ..views.wording import finding_notes, label_name
from .call import Call
from .codes import reason_note, state_note
from .console import Console
from .layout import clip, safe
from .sends import say_sends


def show_packet(call: Call, packet: Json, approving: bool = False) -> None:
    console, state = call.console, packet["state"]
    standing = state_note(state, bool(packet["split_into"]))
    title = console.word("packet_title", event_id=packet["event_id"], state=standing)
    console.lines([console.paint(title, "bold")])
    if packet["hazard"]:
        console.lines([console.paint(console.word("packet_hazard"), "red")])
    elif packet["urgency"] == SERIOUS:
        console.lines([console.paint(console.word("packet_serious"), "yellow")])
    parts: dict[str, Iterable[Note]] = {
        "packet_observation": [*_observation(call, packet), *_photos(call, packet)],
        "packet_evidence": _evidence(packet["evidence"]),
        "packet_proposal": _proposal(call, packet),
        "packet_decision": _decision(call, packet),
    }
    if "asked" in packet:
        parts["asked_heading"] = asked_notes(packet["asked"])
    if added := list(amendment_notes(call, packet)):
        parts["packet_amendments"] = iter(added)
    for heading, notes in parts.items():
        console.lines(["", console.paint(console.word(heading), "bold")])
        console.lines(f"  {console.word_note(note)}" for note in notes)
    # A declined event keeps the ticket that its reviewer saw, though nothing was sent.
    ticket = (packet["action"] or {}).get("ticket")
    if ticket and (approving or packet["sends"] or state in OPEN):
        heading = "packet_ticket_if" if state in OPEN else "packet_ticket"
        console.lines(["", console.paint(console.word(heading), "bold")])
        console.lines(ticket_lines(console, ticket))
        say_sends(console, packet["sends"])
    console.lines(["", console.word("line_digest", digest=packet["preview_digest"])])


def amendment_notes(call: Call, event: Json) -> Iterator[Note]:
    """Of a packet or a status: its links, its corrections and its notes."""
    if event["part_of"]:
        yield Note("line_part_of", event_id=event["part_of"])
    if event["split_into"]:
        yield Note("line_split_into", ids=event["split_into"])
    for made in event["corrections"]:
        yield Note("line_corrected", reason=made["reason"], **_signature(made))
        yield from change_notes(call, made)
    for note in event["notes"]:
        yield Note("line_note", text=note["text"], **_signature(note))


def _signature(made: Json) -> Json:
    return {"who": made["user"] or Note(f"by_{made['actor']}"), "at": local_time(made["at"])}


def change_notes(call: Call, correction: Json) -> Iterator[Note]:
    for name, old in correction["before"].items():
        if (new := correction[name]) != old:
            old, new = map(call.label, (old, new)) if name == "label" else (old, new)
            yield Note(f"line_changed_{name}", old=old, new=new)


def ticket_lines(console: Console, ticket: Json) -> Iterator[str]:
    yield console.word("line_target", **ticket["target"])
    yield console.word("line_ticket_title", title=ticket["title"])
    yield console.word("line_ticket_key", key=ticket["key"])
    yield from (f"  | {safe(line)}".rstrip() for line in ticket["body"].split("\n"))


def _observation(call: Call, packet: Json) -> Iterator[Note]:
    console, report = call.console, packet["event"]
    yield Note("line_text", text=report["text"])
    yield Note("line_location", location=report["location"])
    if packet["location"] != report["location"]:
        yield Note("line_location_now", location=packet["location"])
    if report.get("kind") == QUESTION:
        yield Note("line_question")
    if "observed_at" in report:
        yield Note("line_observed", at=report["observed_at"])
    if "extra" in report:
        from ..api.fields import named  # which a packet without one has no need to load

        for name, value in named(call, report["extra"]):
            yield Note("line_extra", name=name, value=value)
    at = local_time(packet["submitted_at"])
    if "imported_by" in packet:
        yield Note("line_imported", at=at, who=console.who(packet["imported_by"], REVIEWER))
    else:
        yield Note("line_submitted", at=at, who=console.who(packet["submitted_by"], INSPECTOR))
    if packet["urgency_by_person"] and "escalations" not in packet:
        yield Note("line_marked_urgent")
    for change in packet.get("escalations", ()):
        yield Note(
            "line_escalated",
            urgency=Note(f"urgency_{change['urgency']}"),
            who=console.who(change["user"], change["actor"]),
            at=local_time(change["at"]),
            reason=change["reason"],
        )
    for key, others in (
        ("line_duplicate", packet["likely_duplicates"]),
        ("line_repeat", packet["recent_repeats"]),
    ):
        for other in others:
            shown = {"at": local_time(other["at"]), "text": clip(other["text"], 60)}
            yield Note(key, days=REPEAT_DAYS, **other | shown)


def _photos(call: Call, packet: Json) -> Iterator[Note]:
    if "photos" in packet:
        from .photos import photo_notes  # which a packet without one has no need to load

        yield from photo_notes(call, packet["photos"])


def _evidence(hits: list[Json] | None) -> Iterator[Note]:
    if not hits:
        yield Note("line_none")
    for hit in hits or ():
        yield Note("line_entry", doc_id=hit["doc_id"], title=hit["title"] or "")
        yield Note("line_excerpt", excerpt=hit["excerpt"])
        if hit.get("valid_from"):
            yield Note("line_validity", first=hit["valid_from"], last=hit.get("valid_to"))
        if hit["matched"]:
            yield Note("line_matched", terms=hit["matched"])


def _proposal(call: Call, packet: Json) -> Iterator[Note]:
    analysis, proposal = packet["analysis"], packet["proposal"]
    if packet["reason"]:
        yield Note("line_reason", reason=reason_note(packet["reason"]))
    yield from finding_notes(packet, call.language)
    if packet["detail"]:
        yield Note("line_detail", detail=packet["detail"])
    if analysis and analysis["hazards"]:
        yield Note("line_hazards", phrases=[hazard["phrase"] for hazard in analysis["hazards"]])
    if analysis and "serious" in analysis:
        yield Note("line_serious", phrases=[found["phrase"] for found in analysis["serious"]])
    if analysis and analysis["labels"]:
        yield Note("line_two_faults", labels=[*map(call.label, analysis["labels"])])
    if packet["proposed_parts"]:
        command = call.command("split", packet["event_id"], role=REVIEWER)
        yield Note("line_split_proposed", count=len(packet["proposed_parts"]), command=command)
    if analysis and analysis["label"]:
        yield Note(
            "line_analysis",
            label=call.label(analysis["label"]),
            score=analysis["score"],
            margin=analysis["margin"],
        )
        yield Note("line_fragments", fragments=analysis["fragments"])
    if proposal:
        yield Note("line_summary", summary=_summary(call, proposal["summary"], analysis["label"]))
    else:
        yield Note("line_no_proposal")


def _summary(call: Call, logged: str, label: str) -> Note:
    """The logged sentence quotes the label by its key, which means nothing to a Chinese reader."""
    named = logged.replace(f"“{label}”", f"“{label_name(call.console, call.label_names, label)}”")
    return Note("by_language", en=logged, zh=named)


def _decision(call: Call, packet: Json) -> Iterator[Note]:
    correction = (packet["action"] or {}).get("correction")
    parts = (packet["action"] or {}).get("parts", ())
    if not packet["decisions"]:
        is_chosen = correction or packet["original"] or parts
        yield Note("line_to_confirm" if is_chosen else "line_undecided")
    if packet["original"]:
        yield Note("line_original", **packet["original"])
    for made in packet["decisions"]:
        yield Note(
            "line_decided",
            decision=Note("decision_split") if parts else made["decision"],
            who=call.console.who(made["user"], made["actor"]),
            at=local_time(made["at"]),
        )
        if made["reason"]:
            yield Note("line_decision_reason", reason=made["reason"])
        if made["duplicate_of"]:
            yield Note("line_duplicate_of", event_id=made["duplicate_of"])
    for part in parts:
        yield Note("line_part", **part | {"urgency": Note(f"urgency_{part['urgency']}")})
    if any(part.get("carried") for part in parts):
        yield Note("line_carried")
    if correction:
        yield Note("line_correction", label=call.label(correction["label"]))
        if correction["evidence"]:
            yield from _evidence([correction["evidence"]])
