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

    revision: Json | None = None  # how the second chance went, if the proposer had one

    def for_the_log(self) -> Json:
        return {"detail": str(self)} | ({"revision": self.revision} if self.revision else {})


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
    found = mismatches(proposal, expected)
    wrong = [one["field"] for one in found if one["problem"] != "extra"]
    if len(wrong) < len(found):
        wrong.append("extra fields")  # unnamed, so that no outside text reaches the log
    if wrong:
        raise InvalidProposal(", ".join(wrong))
    return expected


def mismatches(proposal: Any, expected: Json) -> list[Json]:
    """Each difference, exactly. They quote the proposal, so only its proposer is shown them."""
    if not isinstance(proposal, dict):
        return [{"field": None, "problem": "not_an_object", "found": proposal}]
    found: list[Json] = []
    for name, value in expected.items():
        if name not in proposal:
            found.append({"field": name, "problem": "missing", "expected": value})
        elif proposal[name] != value or type(proposal[name]) is not type(value):  # as 1 == True
            given = proposal[name]
            found.append({"field": name, "problem": "different", "expected": value, "found": given})
    extra = (name for name in proposal if name not in expected)
    return found + [{"field": name, "problem": "extra", "found": proposal[name]} for name in extra]


class _Outside:
    def __init__(self, run: Callable[[Json], Any]) -> None:
        self.run = run

    def __call__(self, event: Json, analysis: Json, evidence: list[Json], **more: Any) -> Any:
        inputs = {"event": event, "analysis": analysis, "evidence": evidence}
        return self.run(inputs | {"template": propose(event, analysis, evidence)} | more)


def outside_proposer(run: Callable[[Json], Any]) -> Proposer:
    """A proposer that hands its inputs, and the template, to a program. It may revise once."""
    return _Outside(run)


def valid_proposal(proposer: Proposer, event: Json, analysis: Json, evidence: list[Json]) -> Json:
    """The `proposal`, with its `revision` if it took a second try. Raises InvalidProposal."""
    inputs = event, analysis, evidence
    first = proposer(*inputs)
    try:
        return {"proposal": validate(first, *inputs)}
    except InvalidProposal as error:
        if not isinstance(proposer, _Outside):
            raise
        refusal, revision = error, {"mismatch": str(error)}
    try:
        second = proposer(*inputs, mismatches=mismatches(first, propose(*inputs)))
        return {"proposal": validate(second, *inputs), "revision": revision | {"result": "revised"}}
    except InvalidProposal as error:
        refusal, revision["result"] = error, "still_invalid"
    except Exception as error:  # no second proposal came, so the first refusal stands
        revision["result"] = getattr(error, "cause", "crashed")
    refusal.revision = revision
    raise refusal
