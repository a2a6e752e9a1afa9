"""The gate's routing cases: the site's labelled reports that neither model was trained on."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ..base.canonical import Json
from ..errors import Note, Progress
from ..learning import binomial
from ..learning.assembly import kept_examples
from ..learning.examples import Example
from ..learning.splits import unlike, wording
from ..release import Release
from ..workflow import triage
from .candidates import target_precision
from .from_log import is_from_log

# A loss must be too large for chance, and also above this share of what was right before.
GUESSES_LOST = 0.05
ROUTED_LOST = 1 / 3  # a stricter release routes fewer, and is the safer for it
NET_ALARMS = 0.05  # the most ordinary reports that a new net may turn into emergencies


class Result(NamedTuple):
    guessed: bool  # the best guess is right, whoever takes the report
    routed: bool
    cited: bool  # routed, with the entry that the reviewer chose
    outcome: str  # the label that it is routed to, or why a person takes it


def compare_routing(
    live: Release, candidate: Release, labelled: Sequence[Example], today: date, progress: Progress
) -> tuple[Json, list[Note], list[Note]]:
    """The counts, the reasons to refuse the candidate, and what is only worth knowing.

    The cases are `labelled` and the live dev rows. A candidate brings none: it would pick its exam.
    """
    cases = _unseen(live, candidate, labelled)
    alarms = [
        (bool(live.hazards.find(c.text)), bool(candidate.hazards.find(c.text))) for c in cases
    ]
    by_words = candidate.hazards.without_net()
    guessed = sum(
        alarm == (False, True) and not by_words.find(case.text)
        for case, alarm in zip(cases, alarms, strict=True)
    )
    # A hazard word sends reports to a person on purpose, which says nothing about the routing.
    cases = [case for case, alarm in zip(cases, alarms, strict=True) if not any(alarm)]
    diverted = alarms.count((False, True))
    before, after = [], []
    for done, case in enumerate(cases, 1):
        before.append(_result(live, case, today))
        after.append(_result(candidate, case, today))
        progress(done, len(cases))

    refusals = list(clearly_worse(before, after, target_precision(live)))
    if not cases and live.digests["model.json"] != candidate.digests["model.json"]:
        refusals.append(Note("gate_routing_unjudged"))
    if binomial.supports(guessed, len(alarms), NET_ALARMS):
        refusals.append(Note("gate_net_alarms", count=guessed, cases=len(alarms)))
    warnings = [Note("gate_diverted", count=diverted, cases=len(alarms))] if diverted else []
    counts = {
        "passed": not refusals,
        "cases": len(cases),
        "cases_with_entry": sum(case.doc_id is not None for case in cases),
        "live": _counts(before),
        "candidate": _counts(after),
        "changes": [
            _change(case, old, new)
            for case, old, new in zip(cases, before, after, strict=True)
            if (old.routed or new.routed) and old.outcome != new.outcome
        ],
    }
    return counts, refusals, warnings


def _unseen(live: Release, candidate: Release, labelled: Sequence[Example]) -> list[Example]:
    rows = [*kept_examples(live, "dev.jsonl"), *labelled]
    # One report made fifty times is one case, with the label that it got last.
    distinct = list({wording(row.text): row for row in rows}.values())
    trained = kept_examples(live, "train.jsonl") + kept_examples(candidate, "train.jsonl")
    return unlike(distinct, list(dict.fromkeys(trained)))


def _result(release: Release, case: Example, today: date) -> Result:
    found = triage(case.text, release.classifier, release.retriever, today)
    routed = found["route"] == "candidate"
    guessed = not routed if case.label is None else found["label"] == case.label
    cited = routed and found["evidence"][0]["doc_id"] == case.doc_id
    return Result(guessed, routed, cited, found["label"] if routed else found["reason"])


def _counts(results: Sequence[Result]) -> Json:
    routed = [result for result in results if result.routed]
    right = sum(result.guessed for result in routed)
    return {
        "guessed": sum(result.guessed for result in results),
        "right": right,
        "wrong": len(routed) - right,
        "manual": len(results) - len(routed),
        "cited": sum(result.cited for result in routed),
    }


def clearly_worse(before: list[Result], after: list[Result], target: float) -> Iterator[Note]:
    old, new = _counts(before), _counts(after)
    pairs = list(zip(before, after, strict=True))
    if _clear_loss([(a.guessed, b.guessed) for a, b in pairs], GUESSES_LOST):
        yield Note("gate_guesses_worse", live=old["guessed"], candidate=new["guessed"])
    if _clear_loss(
        [(a.guessed and a.routed, b.guessed and b.routed) for a, b in pairs], ROUTED_LOST
    ):
        yield Note("gate_routes_fewer", live=old["right"], candidate=new["right"])
    # Routing more at a lower precision is the aim, as long as the site's target still holds.
    routed = new["right"] + new["wrong"]
    tolerated = max(1 - target, old["wrong"] / max(old["right"] + old["wrong"], 1))
    if binomial.supports(new["wrong"], routed, tolerated):
        yield Note("gate_misroutes_more", wrong=new["wrong"], routed=routed, tolerated=tolerated)


def _clear_loss(pairs: Sequence[tuple[bool, bool]], share: float) -> bool:
    """A sign test: of the cases that only one release gets right, each should get about half."""
    lost, gained = pairs.count((True, False)), pairs.count((False, True))
    matters = lost - gained > share * sum(was_right for was_right, _ in pairs)
    return matters and binomial.supports(lost, lost + gained, 0.5)


def _change(case: Example, old: Result, new: Result) -> Json:
    return {
        "source": "logged" if is_from_log(case) else "dev",
        "id": case.group_id if is_from_log(case) else None,
        "text": case.text,
        "expected": case.label,
        "live": old.outcome,
        "candidate": new.outcome,
    }
