"""What `review` asks after each choice. Each gives a request, or None if the reviewer goes back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .. import desk
from ..base.canonical import Json
from ..decisions import Request, chosen_label, correction
from ..errors import BadInput, Note
from ..intake.reports import QUESTION
from ..language.text import fold
from ..packet import Packet, day_of
from ..release import Release
from ..states import AWAITING_CONFIRMATION
from .call import Call
from .decide import command_for
from .layout import clip, table
from .packets import show_packet
from .rows import label_name


class Quit(Exception):
    """The reviewer has finished, or their input has."""


def ask(call: Call, key: str, /, **values: Any) -> str:
    answer = call.console.ask(key, **values)
    if answer is None:
        raise Quit
    return answer


def accept(call: Call, packet: Packet) -> Request:
    return Request(packet.event.event_id, "accept", packet.preview_digest)


def reject(call: Call, packet: Packet) -> Request | None:
    reason = _reason(call, packet)
    decision = "reject" if packet.event.state == AWAITING_CONFIRMATION else "close"
    request = Request(packet.event.event_id, decision, packet.preview_digest, reason)
    return request if reason else None


def earlier_reports(packet: Packet) -> list[Json]:
    """Decided ones too: the queue is oldest first, so the original has often just been decided."""
    return packet.likely_duplicates + packet.recent_repeats


def duplicate(call: Call, packet: Packet) -> Request | None:
    earlier = earlier_reports(packet)
    ids = [other["event_id"] for other in earlier]
    _list(call, [(other["event_id"], other["state"], clip(other["text"], 60)) for other in earlier])
    original = _one_of(call, "ask_original", ids)
    if original is None:
        return None
    note = _reason(call, packet) if packet.event.hazard else None
    if note == "":
        return None
    event_id, digest = packet.event.event_id, packet.preview_digest
    return Request(event_id, "close", digest, note, duplicate_of=original)


def correct(call: Call, packet: Packet) -> Request | None:
    """The corrected packet has a digest of its own, so it is shown before it is confirmed."""
    release = call.engine.live_release()
    label = _label(call, release, packet)
    if label is None:
        return None
    doc_id = _entry(call, release, packet, label)
    reason = _reason(call, packet)
    if not reason:
        return None
    request = Request(packet.event.event_id, "resolve", None, reason, label, doc_id)
    corrected = desk.preview(call.engine, call.caller, request)
    call.console.lines([""])
    show_packet(call, corrected)
    request = replace(request, digest=corrected.preview_digest)
    name = label_name(call.console, release.label_names, label)
    question = Note("ask_correction", event_id=request.event_id, label=name)
    return request if call.console.confirm(question, command_for(call, request)) else None


def _reason(call: Call, packet: Packet) -> str:
    return ask(call, "ask_hazard_note" if packet.event.hazard else "ask_reason")


def _label(call: Call, release: Release, packet: Packet) -> str | None:
    labels = [*release.classifier.model.labels, *([QUESTION] if packet.is_question else [])]
    names = [label_name(call.console, release.label_names, label) for label in labels]
    _list(call, [(name,) for name in names])
    while typed := ask(call, "ask_label"):
        try:
            return chosen_label(packet, _by_number(typed, labels), release)
        except BadInput as error:
            call.console.to_stderr(call.console.word_note(error.note))
    return None


def _entry(call: Call, release: Release, packet: Packet, label: str) -> str | None:
    """One of the label's entries that match the report, any other by its id, or none."""
    retriever, day = release.retriever, day_of(packet.records)
    hits = retriever.search(packet.content["event"]["text"], label, day)
    _list(call, [(h["doc_id"], clip(h["title"] or "", 20), clip(h["excerpt"], 60)) for h in hits])
    while typed := ask(call, "ask_entry"):
        doc_id = _by_number(typed, [hit["doc_id"] for hit in hits])
        try:
            request = Request(packet.event.event_id, "resolve", label=label, doc_id=doc_id)
            correction(
                packet, request, release
            )  # a wrong entry is caught before the reason is typed
        except BadInput as error:
            call.console.to_stderr(call.console.word_note(error.note))
        else:
            return doc_id
    return None


def _one_of(call: Call, question: str, options: Sequence[str]) -> str | None:
    while typed := ask(call, question):
        if (chosen := _by_number(typed, options)) in options:
            return chosen
        call.console.tell("review_not_listed", typed=clip(typed, 40))
    return None


def _list(call: Call, rows: Sequence[Sequence[str]]) -> None:
    call.console.lines(table([(f"  {number})", *row) for number, row in enumerate(rows, 1)]))


def _by_number(typed: str, options: Sequence[str]) -> str:
    """The option with that number on the screen; anything else is left as typed."""
    return {str(number): option for number, option in enumerate(options, 1)}.get(fold(typed), typed)
