"""An experiment's figures: for one positive class, or averaged over all labels."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence

from ..base.canonical import Json
from ..learning.evaluation import measure
from ..learning.examples import Example
from ..small_model import Model

# A row's lead for the positive class, and whether it truly is of that class.
Scored = tuple[float, bool]
# The parts of the figures that name labels, and so stay out of the ledger.
BY_LABEL = ("classes", "confusion_matrix", "majority_baseline")


def figures_at(
    model: Model,
    examples: Sequence[Example],
    positive: str | None,
    thresholds: Sequence[float | None],
    majority: str,
    floor: float | None = None,
) -> list[Json]:
    """One set of figures for each threshold. `majority` is the commonest training label."""
    if positive is None:
        labelled = [example for example in examples if example.label is not None]
        guesses = [_best_label(model, example.text) for example in labelled]
        baseline = _headline(macro_figures(labelled, [majority] * len(labelled)))
        found = [macro_figures(labelled, guesses)]
    else:
        scored = [(_lead(model, e.text, positive), e.label == positive) for e in examples]
        always = -math.inf if majority == positive else math.inf
        baseline = _headline(positive_figures(scored, always))
        found = [positive_figures(scored, threshold or 0.0) for threshold in thresholds]
        if floor is not None:
            found = [one | {"floor_threshold": floor_threshold(scored, floor)} for one in found]
    return [
        figures | {"threshold": threshold, "majority_baseline": baseline | {"label": majority}}
        for figures, threshold in zip(found, thresholds, strict=True)
    ]


def positive_figures(scored: Sequence[Scored], threshold: float) -> Json:
    """A row is taken for positive when its lead is above the threshold."""
    counts = Counter((truth, lead > threshold) for lead, truth in scored)
    tp, fn = counts[True, True], counts[True, False]
    fp, tn = counts[False, True], counts[False, False]
    positives = [lead for lead, truth in scored if truth]
    negatives = [lead for lead, truth in scored if not truth]
    both = bool(positives and negatives)
    return {
        "average": "positive",
        "rows": len(scored),
        "precision": _ratio(tp, tp + fp),
        "recall": _ratio(tp, tp + fn),
        "f1": _ratio(2 * tp, 2 * tp + fp + fn),
        "accuracy": _ratio(tp + tn, len(scored)),
        "roc_auc": roc_auc(positives, negatives),
        "roc_auc_missing": None if both else "one_class",
        "confusion_matrix": {"tp": tp, "fp": fp, "fn": fn, "tn": tn},
        # How far apart the two classes lie: the scale on which to try other thresholds.
        "gap": round(_mean(positives) - _mean(negatives), 4) if both else None,
    }


def floor_threshold(scored: Sequence[Scored], floor: float) -> float | None:
    """The highest threshold whose recall here is a standard error above the floor.

    One that only just met the floor on these rows would miss it on new rows half the time.
    """
    leads = sorted((lead for lead, truth in scored if truth), reverse=True)
    if not leads:
        return None
    needed = math.ceil(len(leads) * floor + math.sqrt(len(leads) * floor * (1 - floor)))
    return round(leads[min(needed, len(leads)) - 1] - 0.0001, 4)


def roc_auc(positives: Sequence[float], negatives: Sequence[float]) -> float | None:
    """The share of (positive, negative) pairs that are in the right order. A tie counts half."""
    ordered = sorted(negatives)
    halves = sum(bisect_left(ordered, lead) + bisect_right(ordered, lead) for lead in positives)
    return _ratio(halves, 2 * len(positives) * len(negatives))


def macro_figures(examples: Sequence[Example], guesses: Sequence[str]) -> Json:
    """Each true label counts alike. One that is never guessed has a precision of 0."""
    pairs = list(zip(examples, guesses, strict=True))
    measured = measure(
        [(e, {"label": guess, "reason": None, "evidence": []}) for e, guess in pairs]
    )
    classes = measured["classes"]
    matrix: dict[str | None, Counter[str]] = {label: Counter() for label in classes}
    for example, guess in pairs:
        matrix[example.label][guess] += 1
    return {
        "average": "macro",
        "rows": len(examples),
        **{
            name: round(_mean([one[name] or 0 for one in classes.values()]), 4)
            for name in ("precision", "recall", "f1")
        },
        "accuracy": measured["accuracy"],
        "roc_auc": None,
        "roc_auc_missing": "no_positive",
        "confusion_matrix": matrix,
        "classes": classes,
    }


def _lead(model: Model, text: str, positive: str) -> float:
    """How far the text is on the positive class's side; 0 is the natural place to divide."""
    scores = model.scores(text)
    own = scores.pop(positive)
    # The linear learner trains each label against all the rest, towards a score of 1. That score
    # already answers the question, and a rival's would only add its noise.
    return round(own - (0.5 if model.learner == "linear" else max(scores.values())), 4)


def _best_label(model: Model, text: str) -> str:
    scores = model.scores(text)
    return max(scores, key=scores.__getitem__)


def _headline(figures: Json) -> Json:
    return {name: figures[name] for name in ("accuracy", "precision", "recall", "f1")}


def _ratio(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)
