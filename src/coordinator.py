"""The proposal for a routed report: a fixed template, and a validator that accepts nothing else."""

from collections.abc import Callable
from typing import Any

from .base.canonical import Json
from .language.text import has_chinese

# (event, analysis, evidence) -> a proposal, which nobody trusts until it is validated
Proposer = Callable[[Json, Json, list[Json]], Any]

# It asks for a look. Ordering a shutdown, a power cut or a repair is for people.
NEXT_STEP = "verify_on_site"
_SUMMARY = {
    "zh": "{location}的这条报告可能属于“{label}”，请对照 {doc_id} 到现场核实。",
    "en": 'This report from {location} may belong to "{label}". Check it on site against {doc_id}.',
}


class InvalidProposal(Exception):
    """The proposal differs from the template in the fields that it names."""


def propose(event: Json, analysis: Json, evidence: list[Json]) -> Json:
    """All that the event, its label and its best evidence determine."""
    label, doc_id = analysis["label"], evidence[0]["doc_id"]
    summary = _SUMMARY["zh" if has_chinese(event["text"]) else "en"]
    return {
        "event_id": event["event_id"],
        "label": label,
        "citation": doc_id,
        "summary": summary.format(location=event["location"], label=label, doc_id=doc_id),
        "next_step": NEXT_STEP,
        "needs_confirmation": True,
    }


def validate(proposal: Any, event: Json, analysis: Json, evidence: list[Json]) -> Json:
    expected = propose(event, analysis, evidence)
    if not isinstance(proposal, dict):
        raise InvalidProposal("not an object")
    # Types are compared too, because 1 == True.
    wrong = [
        name
        for name, value in expected.items()
        if proposal.get(name) != value or type(proposal[name]) is not type(value)
    ]
    if proposal.keys() - expected.keys():
        wrong.append("extra fields")  # unnamed, so that no outside text reaches the log
    if wrong:
        raise InvalidProposal(", ".join(wrong))
    return expected


def outside_proposer(run: Callable[[Json], Any]) -> Proposer:
    """A proposer that hands its inputs, and the template, to a program."""

    def ask(event: Json, analysis: Json, evidence: list[Json]) -> Any:
        template = propose(event, analysis, evidence)
        return run(
            {"event": event, "analysis": analysis, "evidence": evidence, "template": template}
        )

    return ask
