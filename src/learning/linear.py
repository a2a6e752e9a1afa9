"""A linear support vector machine for each label, all trained at once by dual coordinate descent.

Each example asks for a score of at least 1 from its own label and at most OTHERS_AT_MOST from the
rest. With no bias, a text made of unfamiliar words scores near 0 for every label, and a label that
never comes near an example needs no weight for its words.
"""

import math
import random
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from ..base.lanes import Lanes
from ..errors import Progress
from ..small_model import UNIT

EFFORT = 2_400_000  # rows * (labels + 30) * passes: a small table can afford to settle for longer
FEWEST_PASSES, MOST_PASSES = 4, 12
COST = 2.0  # of missing a target, against the size of the weights
STRONGEST_PULL = 0.8  # so that a wrongly labelled row can do only so much harm
OTHERS_AT_MOST = 0.2
RARE_LABEL_BOOST = 0.3  # 0: every example counts alike; 1: every label does
LANE_BITS: Final = 32  # half the width that scoring uses, for nearly twice the speed
LARGEST_SCORE = 32  # far more than any score reaches, and what the lanes leave room for
_SLACK = 0.5 / COST


class Row(NamedTuple):
    label: int | None  # None, out of scope, asks every label for a low score
    features: list[int]
    length: float
    pulls: dict[int, float]  # the dual variables: how hard this row has pulled on each label


def train_linear(
    texts: Sequence[Sequence[str]],
    labels: Sequence[int | None],
    importance: Mapping[str, int],
    progress: Progress,
) -> Iterator[tuple[str, dict[int, int]]]:
    """Each feature with its weights, in UNITs, by label position."""
    return train_machine(Machine, texts, labels, importance, progress)


def train_machine(
    kind: type["Machine"],
    texts: Sequence[Sequence[str]],
    labels: Sequence[int | None],
    importance: Mapping[str, int],
    progress: Progress,
) -> Iterator[tuple[str, dict[int, int]]]:
    number = {feature: n for n, feature in enumerate(importance)}
    squares = [value * value for value in importance.values()]
    rows = []
    for text, label in zip(texts, labels, strict=True):
        if features := [number[feature] for feature in text]:
            length = math.sqrt(sum(map(squares.__getitem__, features)))
            rows.append(Row(label, features, length, {}))

    sizes = Counter(label for label in labels if label is not None)
    machine = kind(squares, sizes, max((row.length for row in rows), default=1))
    order = random.Random(0)
    affordable = EFFORT // max(len(rows) * (len(sizes) + 30), 1)
    passes = kind.PATIENCE * min(max(affordable, FEWEST_PASSES), MOST_PASSES)
    for finished in range(passes):
        order.shuffle(rows)
        for done, row in enumerate(rows, 1):
            machine.learn(row)
            if done % 500 == 0:
                progress(finished * len(rows) + done, passes * len(rows) + 1)
    typical = statistics.median_low([row.length / len(row.features) for row in rows] or [1])
    for feature, n in number.items():
        yield feature, machine.weights(n, importance[feature], kind.NEGLIGIBLE * typical)


class Machine:
    """The weights while they are learnt. Another learner replaces `step`."""

    PATIENCE = 1  # multiplies the passes
    NEGLIGIBLE = 0.07  # a weight is dropped if a typical text full of such would score less

    def __init__(self, squares: list[int], sizes: Counter[int], longest: float) -> None:
        self._squares = squares
        self._lanes = Lanes(len(sizes), LANE_BITS)
        self.one = int(2 ** (LANE_BITS - 1) / (LARGEST_SCORE * longest))  # 1.0 in fixed point
        self._packed = [0] * len(squares)  # by feature: importance * weight, a lane for each label
        average = sizes.total() / len(sizes)
        self._boost = {
            label: round((average / size) ** RARE_LABEL_BOOST, 6) for label, size in sizes.items()
        }

    def learn(self, row: Row) -> None:
        packed, squares = self._packed, self._squares
        if step := self.step(row, self._lanes.unpack(sum(map(packed.__getitem__, row.features)))):
            steps = {square: square * step for square in {squares[n] for n in row.features}}
            for n in row.features:
                packed[n] += steps[squares[n]]

    def step(self, row: Row, sums: Sequence[int]) -> int:
        """Set the row's pull on each label to its best value, and pack the changes."""
        scale = row.length * self.one
        too_high = int(OTHERS_AT_MOST * scale)
        involved = {label for label, total in enumerate(sums) if total > too_high}.union(row.pulls)
        if row.label is not None:
            involved.add(row.label)
        step = 0
        for label in involved:
            old = row.pulls.pop(label, 0.0)
            if new := self._best_pull(label, label == row.label, old, sums[label] / scale):
                row.pulls[label] = new
            step += round((new - old) * self.one / row.length) << (LANE_BITS * label)
        return step

    def _best_pull(self, label: int, is_own: bool, old: float, score: float) -> float:
        """A row can only pull its own label's score up, and the others' down."""
        if is_own:
            boost = self._boost[label]
            pull = (old + 1 - score) / (1 + _SLACK / boost)
            return min(max(pull, 0.0), STRONGEST_PULL * boost)
        pull = (old + OTHERS_AT_MOST - score) / (1 + _SLACK)
        return min(max(pull, -STRONGEST_PULL), 0.0)

    def weights(self, feature: int, importance: int, least: float) -> dict[int, int]:
        scale = importance * self.one
        smallest = int(least * self.one)
        return {
            label: round(total * UNIT / scale)
            for label, total in enumerate(self._lanes.unpack(self._packed[feature]))
            if total and abs(total) >= smallest
        }
