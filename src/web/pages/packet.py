"""The packet in its four parts, with the ticket that confirming would send."""

from collections.abc import Iterator

from ...answers.wording import headline
from ...api.fields import named
from ...base.canonical import Json
from ...states import OPEN
from ...views.markup import Markup, tag
from . import quotes
from .layout import Page, path_of
from .parts import aside, card, findings, gallery, lines, when, who


def packet_cards(page: Page, packet: Json) -> Iterator[Markup]:
    word = page.word
    yield card(word("packet_observation"), *_observation(page, packet))
    if asked := packet.get("asked"):
        said = tag("p", page.request.speaker.word_note(headline(asked)))
        yield card(word("asked_heading"), said, *quotes.evidence(page, asked))
    yield card(word("packet_evidence"), *_evidence(page, packet["evidence"]))
    yield card(word("packet_proposal"), *lines(_proposal(page, packet)))
    yield card(word("packet_decision"), *_decision(page, packet))
    ticket, is_open = (packet["action"] or {}).get("ticket"), packet["state"] in OPEN
    if ticket and (is_open or packet["sends"]):
        yield card(
            word("packet_ticket_if" if is_open else "packet_ticket"),
            *lines([word("line_target", **ticket["target"]), ticket["title"]]),
            tag("blockquote", ticket["body"]),
        )


def additions(page: Page, event: Json) -> Iterator[Markup]:
    """Of a packet or an overview: its links, corrections and notes."""
    if event["part_of"]:
        yield _other(event["part_of"], page.word("line_part_of", event_id=event["part_of"]))
    for part in event["split_into"]:
        yield _other(part, page.word("line_split_into", ids=part))
    for made in event["corrections"]:
        yield tag("p", page.word("line_corrected", reason=made["reason"], **_signed(page, made)))
        for name, old in made["before"].items():
            if (new := made[name]) != old:
                old, new = map(page.label, (old, new)) if name == "label" else (old, new)
                yield aside(page.word(f"line_changed_{name}", old=old, new=new).strip())
    for note in event["notes"]:
        yield tag("p", page.word("line_note", text="", **_signed(page, note)), note["text"])


def _signed(page: Page, made: Json) -> Json:
    return {"who": who(page, made["user"], made["actor"]), "at": when(made["at"])}


def _other(event_id: str, text: str) -> Markup:
    return tag("a", text, href=path_of("event", event_id), class_="other")


def _observation(page: Page, packet: Json) -> Iterator[Markup | None]:
    word, report = page.word, packet["event"]
    yield tag("p", report["text"], class_="said")
    reporter = who(page, packet["submitted_by"], "inspector")
    yield aside(report["location"], reporter, when(packet["submitted_at"]))
    if "observed_at" in report:
        yield aside(word("line_observed", at=report["observed_at"]))
    for name, value in named(page.request.session, report["extra"]) if "extra" in report else ():
        yield aside(word("line_extra", name=name, value=value))
    if packet["urgency_by_person"] and "escalations" not in packet:
        yield aside(word("line_marked_urgent"))
    for change in packet.get("escalations", ()):
        urgency = word(f"urgency_{change['urgency']}")
        yield aside(
            word(
                "line_escalated", urgency=urgency, reason=change["reason"], **_signed(page, change)
            )
        )
    yield gallery(page, packet["event_id"], packet.get("photos", ()))
    yield from additions(page, packet)
    for key, others in (("page_alike", "likely_duplicates"), ("page_repeat", "recent_repeats")):
        for other in packet[others]:
            yield _other(
                other["event_id"], word(key, event_id=other["event_id"], text=other["text"][:60])
            )


def _evidence(page: Page, hits: list[Json] | None) -> Iterator[Markup]:
    if not hits:
        yield aside(page.word("line_none"))
    for hit in hits or ():
        yield tag("h3", page.word("line_entry", doc_id=hit["doc_id"], title=hit["title"] or ""))
        yield tag("blockquote", hit["excerpt"])
        if hit.get("valid_from"):
            yield aside(
                page.word(
                    "line_validity", first=hit["valid_from"], last=hit.get("valid_to")
                ).strip()
            )
        if hit["matched"]:
            yield aside(page.word("line_matched", terms=hit["matched"]).strip())


def _proposal(page: Page, packet: Json) -> Iterator[str]:
    word, analysis, proposal = page.word, packet["analysis"] or {}, packet["proposal"]
    if reason := packet["reason"]:
        yield word("line_reason", reason=page.word_if_any(f"reason_{reason}") or reason)
    yield from findings(page, packet)
    for kind in ("hazards", "serious"):
        if analysis.get(kind):
            yield word(f"line_{kind}", phrases=[found["phrase"] for found in analysis[kind]])
    if analysis.get("labels"):
        yield word("line_two_faults", labels=[*map(page.label, analysis["labels"])])
    if analysis.get("label"):
        yield word("line_analysis", **analysis | {"label": page.label(analysis["label"])})
    yield (
        word("line_summary", summary=proposal["summary"]) if proposal else word("line_no_proposal")
    )


def _decision(page: Page, packet: Json) -> Iterator[Markup]:
    word, action = page.word, packet["action"] or {}
    correction, parts = action.get("correction"), action.get("parts", ())
    if not packet["decisions"]:
        yield aside(word("line_to_confirm" if correction or parts else "line_undecided"))
    for made in packet["decisions"]:
        decision = word("decision_split" if parts else f"decision_{made['decision']}")
        yield tag("p", word("line_decided", decision=decision, **_signed(page, made)))
        if made["reason"]:
            yield tag("blockquote", made["reason"])
        if original := made["duplicate_of"]:
            yield _other(original, word("line_duplicate_of", event_id=original).strip())
    yield from lines(
        word("line_part", **p | {"urgency": word(f"urgency_{p['urgency']}")}) for p in parts
    )
    if any(part.get("carried") for part in parts):
        yield aside(word("line_carried"))
    if correction:
        yield tag("p", word("line_correction", label=page.label(correction["label"])))
        if correction["evidence"]:
            yield from _evidence(page, [correction["evidence"]])
