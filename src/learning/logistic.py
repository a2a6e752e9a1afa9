"""Logistic regression over all labels at once (softmax), with an L2 penalty and no bias.

It is trained as the linear learner is, by changing how hard each row pulls on each label. At the
optimum a pull is COST * (truth - probability). Rows out of scope are a class of their own, which
gets no score. A stored score is a tenth of the log-odds, to lie in the other learners' range.
"""

import math
from collections.abc import Iterator, Mapping, Sequence

from ..errors import Progress
from .linear import LANE_BITS, Machine, Row, train_machine

COST = 10.0  # scikit-learn calls it C
SCALE = 0.1
SMALLEST_CHANGE = 0.002  # of a pull, in log-odds; a label far behind needs no weights


def train_logistic(
    texts: Sequence[Sequence[str]],
    labels: Sequence[int | None],
    importance: Mapping[str, int],
    progress: Progress,
) -> Iterator[tuple[str, dict[int, int]]]:
    """Each feature with its weights, in UNITs, by label position."""
    outside = len(set(labels) - {None})
    classes = [outside if label is None else label for label in labels]
    for feature, weights in train_machine(_Softmax, texts, classes, importance, progress):
        weights.pop(outside, None)
        yield feature, weights


def exp(x: float) -> float:
    """For x <= 0. The last bit of `math.exp` differs between platforms; this never does."""
    small = max(x, -50.0) / 256
    result = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24 + small / 120))))
    for _ in range(8):
        result *= result
    return result


class _Softmax(Machine):
    PATIENCE = 2
    NEGLIGIBLE = 0.02

    def step(self, row: Row, sums: Sequence[int]) -> int:
        scale, top = row.length * self.one * SCALE, max(sums)
        odds = [exp((total - top) / scale) for total in sums]
        # A lone label has no rival, so it gets one whose score is always 0.
        whole = math.fsum(odds) if len(odds) > 1 else 1 + exp(-top / scale)
        unit = row.length / (self.one * SCALE)  # the least change that the lanes can hold
        step = 0
        for label, share in enumerate(odds):
            pull = row.pulls.get(label, 0.0)
            change = _change(share / whole, (label == row.label) - pull / COST)
            if abs(change) >= SMALLEST_CHANGE:
                units = round(change / unit)
                row.pulls[label] = pull + units * unit
                step += units << (LANE_BITS * label)
        return step


def _change(probability: float, implied: float) -> float:
    """A Newton step that brings the probability, and the one that the pull implies, together.

    It assumes the steepest slope between the two, doubled as the other labels move too, and so
    does not overshoot.
    """
    low, high = (probability, implied) if probability < implied else (implied, probability)
    steepest = high if high < 0.5 else max(low, 0.5)
    return (implied - probability) / (1 / COST + 2 * max(steepest * (1 - steepest), 0.0))
