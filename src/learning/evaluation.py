"""Measuring the model and both baselines on labelled rows."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date

from ..base.canonical import Json
from ..baseline import KeywordBaseline, manual_form_route
from ..errors import Progress, no_progress
from ..release import Release
from ..workflow import triage
from .assembly import kept_examples
from .examples import Example
from .keywords import keywords_for

CONFUSIONS_SHOWN = 10
CURVE_POINTS = 10

# An example, and an answer to it that has at least `label`, `reason` and `evidence`.
Answered = tuple[Example, Json]


def systems(release: Release, day: date) -> dict[str, Callable[[str], Json]]:
    """The three ways to handle a text. Model and keywords share hazard rules and retrieval."""
    train = kept_examples(release, "train.jsonl")
    keywords = KeywordBaseline(keywords_for(release.entries(), train), release.hazards)
    return {
        "model": lambda text: triage(text, release.classifier, release.retriever, day),
        "keywords": lambda text: triage(text, keywords, release.retriever, day),
        "manual": manual_form_route,
    }


def evaluate(
    release: Release, examples: Sequence[Example], day: date, progress: Progress = no_progress
) -> Json:
    handlers = systems(release, day)
    answers: dict[str, list[Answered]] = {name: [] for name in handlers}
    for done, example in enumerate(examples, 1):
        for name, handle in handlers.items():
            answer = handle(example.text)
            answer.pop("scores", None)  # the bulk of it, and not measured
            answers[name].append((example, answer))
        progress(done, len(examples))
    report: Json = {name: measure(answered) for name, answered in answers.items()}
    report["model"]["curve"] = curve(answers["model"])
    # The form makes no guess, and how well people then do is not measured here.
    report["manual"] |= {"accuracy": None, "macro_f1": None, "classes": {}}
    return {"rows": len(examples), "release": release.digest, **report}


def measure(answered: Sequence[Answered]) -> Json:
    """Guesses are judged on in-scope rows; routing on all, where an out-of-scope row is wrong."""
    guesses = [(example.label, answer["label"]) for example, answer in answered if example.label]
    classes = _per_class(guesses)
    confusions = Counter(pair for pair in guesses if pair[1] not in (None, pair[0]))
    reasons = Counter(answer["reason"] for _, answer in answered if answer["reason"])
    outside = [answer["reason"] for example, answer in answered if example.label is None]
    return {
        "accuracy": _share(sum(label == guess for label, guess in guesses), len(guesses)),
        "macro_f1": _share(math.fsum(one["f1"] for one in classes.values()), len(classes)),
        **_routing(answered),
        "out_of_scope_stopped": _share(sum(map(bool, outside)), len(outside)),
        **_evidence(answered),
        "reasons": dict(reasons.most_common()),
        "classes": classes,
        "confusions": [
            {"label": label, "guess": guess, "rows": rows}
            for (label, guess), rows in confusions.most_common(CONFUSIONS_SHOWN)
        ],
    }


def _share(part: float, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def _per_class(guesses: Sequence[tuple[str, str | None]]) -> dict[str, Json]:
    guessed = Counter(guess for _, guess in guesses)
    right = Counter(label for label, guess in guesses if label == guess)
    return {
        label: {
            "rows": rows,
            "precision": _share(right[label], guessed[label]),
            "recall": _share(right[label], rows),
            "f1": 2 * right[label] / (rows + guessed[label]),
        }
        for label, rows in Counter(label for label, _ in guesses).most_common()
    }


def _is_right(example: Example, answer: Json) -> bool:
    return example.label is not None and answer["label"] == example.label


def _routing(answered: Sequence[Answered]) -> Json:
    """`passed` got through hazard rules and thresholds; `routed` then found evidence too."""
    after_thresholds = (None, "no_evidence", "evidence_conflict")
    passed = [_is_right(*pair) for pair in answered if pair[1]["reason"] in after_thresholds]
    routed = [_is_right(*pair) for pair in answered if pair[1]["reason"] is None]
    return {
        "passed_share": _share(len(passed), len(answered)),
        "passed_precision": _share(sum(passed), len(passed)),
        "routed": len(routed),
        "routed_share": _share(len(routed), len(answered)),
        "precision": _share(sum(routed), len(routed)),
        "misrouted": len(routed) - sum(routed),
        "to_a_person": len(answered) - len(routed),
    }


def _evidence(answered: Sequence[Answered]) -> Json:
    filed = [
        [hit["doc_id"] == example.doc_id for hit in answer["evidence"]]
        for example, answer in answered
        if example.doc_id
    ]
    return {
        "evidence_first": _share(sum(any(hits[:1]) for hits in filed), len(filed)),
        "evidence_in_three": _share(sum(map(any, filed)), len(filed)),
    }


def curve(answered: Sequence[Answered]) -> list[Json]:
    """Precision against share routed, as the least margin is lowered step by step."""
    free = [
        (answer["margin"], _is_right(example, answer))
        for example, answer in answered
        if answer["label"] and answer["reason"] not in ("high_risk", "multi_intent")
    ]
    margins = sorted((margin for margin, _ in free), reverse=True)
    steps = range(1, CURVE_POINTS + 1) if free else ()
    ranks = (min(math.ceil(step * len(answered) / CURVE_POINTS), len(free)) for step in steps)
    points = []
    for least in dict.fromkeys(margins[rank - 1] for rank in ranks):
        routed = [right for margin, right in free if margin >= least]
        points.append(
            {
                "minimum_margin": least,
                "routed_share": _share(len(routed), len(answered)),
                "precision": _share(sum(routed), len(routed)),
            }
        )
    return points
