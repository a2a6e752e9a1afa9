"""The packet on a screen, in four parts that are kept apart, and its ticket if it has one."""

from collections.abc import Iterable, Iterator

from ..base.canonical import Json
from ..base.dates import local_time
from ..errors import Note
from ..intake.reports import QUESTION
from ..states import OPEN, SERIOUS
from ..views.duplicates import REPEAT_DAYS
from .call import Call
from .codes import reason_note, state_note
from .console import Console
from .layout import clip, safe
from .sends import say_sends


def show_packet(call: Call, packet: Json, approving: bool = False) -> None:
    console, state = call.console, packet["state"]
    title = console.word("packet_title", event_id=packet["event_id"], state=state_note(state))
    console.lines([console.paint(title, "bold")])
    if packet["hazard"]:
        console.lines([console.paint(console.word("packet_hazard"), "red")])
    elif packet["urgency"] == SERIOUS:
        console.lines([console.paint(console.word("packet_serious"), "yellow")])
    parts: dict[str, Iterable[Note]] = {
        "packet_observation": [*_observation(packet), *_photos(call, packet)],
        "packet_evidence": _evidence(packet["evidence"]),
        "packet_proposal": _proposal(call, packet),
        "packet_decision": _decision(call, packet),
    }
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
    console.lines(["", f"preview_digest: {packet['preview_digest']}"])


def ticket_lines(console: Console, ticket: Json) -> Iterator[str]:
    yield console.word("line_target", **ticket["target"])
    yield console.word("line_ticket_title", title=ticket["title"])
    yield console.word("line_ticket_key", key=ticket["key"])
    yield from (f"  | {safe(line)}".rstrip() for line in ticket["body"].split("\n"))


def _observation(packet: Json) -> Iterator[Note]:
    report = packet["event"]
    yield Note("line_text", text=report["text"])
    yield Note("line_location", location=report["location"])
    if report.get("kind") == QUESTION:
        yield Note("line_question")
    if "observed_at" in report:
        yield Note("line_observed", at=report["observed_at"])
    for name, value in report.get("extra", {}).items():
        yield Note("line_extra", name=name, value=value)
    who = packet["submitted_by"] or "inspector"
    yield Note("line_submitted", at=local_time(packet["submitted_at"]), who=who)
    if packet["urgency_by_person"] and "escalations" not in packet:
        yield Note("line_marked_urgent")
    for change in packet.get("escalations", ()):
        yield Note(
            "line_escalated",
            urgency=Note(f"urgency_{change['urgency']}"),
            who=change["user"] or change["actor"],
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
    if packet["detail"]:
        yield Note("line_detail", detail=packet["detail"])
    if analysis and analysis["hazards"]:
        yield Note("line_hazards", phrases=[hazard["phrase"] for hazard in analysis["hazards"]])
    if analysis and "serious" in analysis:
        yield Note("line_serious", phrases=[found["phrase"] for found in analysis["serious"]])
    if analysis and analysis["labels"]:
        yield Note("line_two_faults", labels=[*map(call.label, analysis["labels"])])
    if analysis and analysis["label"]:
        yield Note(
            "line_analysis",
            label=call.label(analysis["label"]),
            score=analysis["score"],
            margin=analysis["margin"],
        )
        yield Note("line_fragments", fragments=analysis["fragments"])
    yield (
        Note("line_summary", summary=proposal["summary"]) if proposal else Note("line_no_proposal")
    )


def _decision(call: Call, packet: Json) -> Iterator[Note]:
    correction = (packet["action"] or {}).get("correction")
    if not packet["decisions"]:
        yield Note("line_to_confirm" if correction or packet["original"] else "line_undecided")
    if packet["original"]:
        yield Note("line_original", **packet["original"])
    for made in packet["decisions"]:
        yield Note(
            "line_decided",
            decision=made["decision"],
            who=made["user"] or made["actor"],
            at=local_time(made["at"]),
        )
        if made["reason"]:
            yield Note("line_decision_reason", reason=made["reason"])
        if made["duplicate_of"]:
            yield Note("line_duplicate_of", event_id=made["duplicate_of"])
    if correction:
        yield Note("line_correction", label=call.label(correction["label"]))
        if correction["evidence"]:
            yield from _evidence([correction["evidence"]])
