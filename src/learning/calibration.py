"""Choosing thresholds that route the most while a binomial test supports the asked precision.

The candidates, and the order in which they are tested, come from held-out training rows alone.
The dev rows then test them from strict to loose, and testing stops at the first failure. A wrong
certificate needs the first candidate that is truly too loose to pass, which happens at most one
time in 20, however many candidates there are.
"""

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ..base.canonical import Json, readable
from ..classifier import ROUTING_FORMAT, Reading, Thresholds, manual_reason, read
from ..safety.hazards import HazardRules
from ..small_model import Model
from . import binomial
from .examples import Example, examples_bytes

STEPS = 100
SINGLES_FLAGGED = 0.03  # of one-fault reports may be taken for two
CLEAR_PART = 0.05  # each half of two faults must be clearer than this share of whole reports
LEAST_MARGIN = 0.001  # a tie is never routed
SCORE_SHARE = 0.5  # of the rows that a step's margin would stop, its score stops this many


class Case(NamedTuple):
    """A labelled row, read once so that many thresholds can be tried on it."""

    reading: Reading
    label: str | None
    hazard: bool = False


class Tally(NamedTuple):
    rows: int
    routed: int
    right: int
    unknown: int

    @property
    def precision(self) -> float:
        return self.right / self.routed if self.routed else 0.0

    @property
    def cautious_precision(self) -> float:
        """As if one more row were right and one more wrong, so a few lucky rows count little."""
        return (self.right + 1) / (self.routed + 2)

    def promise(self, precision: float) -> float:
        """Grows with the chance that a test of `precision` on rows like these would pass."""
        return (self.cautious_precision - precision) * math.sqrt(self.routed)

    def to_json(self) -> Json:
        return {
            "rows": self.rows,
            "routed": self.routed,
            "right": self.right,
            "routed_share": round(self.routed / self.rows, 4) if self.rows else None,
            "precision": round(self.precision, 4) if self.routed else None,
            "unknown_share": round(self.unknown / self.rows, 4) if self.rows else None,
        }


class Choice(NamedTuple):
    thresholds: Thresholds
    on_dev: Tally
    certified: bool
    rows_needed: int | None = None  # dev rows, in all; None once certified
    within_reach: bool = True  # False: rows_needed is for a model that is never wrong


def read_cases(model: Model, examples: Sequence[Example], hazards: HazardRules) -> list[Case]:
    return [Case(read(model, e.text), e.label, bool(hazards.find(e.text))) for e in examples]


def tally(cases: Sequence[Case], thresholds: Thresholds) -> Tally:
    """The whole rule is counted: a hazard is not routed, and a routed out-of-scope row is wrong."""
    routed = right = unknown = 0
    for reading, label, hazard in cases:
        reason = "high_risk" if hazard else manual_reason(reading, thresholds)
        routed += reason is None
        right += reason is None and reading.label == label
        unknown += reason == "unknown"
    return Tally(len(cases), routed, right, unknown)


def candidates(held_out: Sequence[Case], least_score: float) -> list[Thresholds]:
    """From strict to loose, each letting through about 1% more of the held-out rows."""
    readings = [case.reading for case in held_out if case.label and case.reading.label]
    scores = sorted(reading.score for reading in readings)
    margins = sorted(reading.margin for reading in readings)
    part_margins = sorted(reading.part_margin for reading in readings)
    part_margin = max(
        _quantile(part_margins, 1 - SINGLES_FLAGGED), _quantile(margins, CLEAR_PART), least_score
    )
    steps = []
    for step in range(STEPS - 1, 0, -1):
        score = max(_quantile(scores, SCORE_SHARE * step / STEPS), least_score)
        margin = max(_quantile(margins, step / STEPS), LEAST_MARGIN)
        steps.append(Thresholds(score, margin, None, part_margin))
    return list(dict.fromkeys(steps))


def _quantile(ordered: Sequence[float], share: float) -> float:
    return ordered[int(share * len(ordered))] if ordered else 0.0


def choose(
    steps: Sequence[Thresholds], held_out: Sequence[Case], dev: Sequence[Case], precision: float
) -> Choice:
    order = steps[_safest_start(steps, held_out, precision) :]

    def passes(thresholds: Thresholds) -> bool:
        result = tally(dev, thresholds)
        return binomial.supports(result.right, result.routed, precision)

    if passed := list(takewhile(passes, order)):
        return Choice(passed[-1], tally(dev, passed[-1]), True)
    return _best_uncertified(steps, held_out, dev, precision)


def _safest_start(steps: Sequence[Thresholds], held_out: Sequence[Case], precision: float) -> int:
    """The step likeliest to pass: the strictest ones route too few rows to prove anything."""
    promises = [tally(held_out, step).promise(precision) for step in steps]
    return promises.index(max(promises))


def _best_uncertified(
    steps: Sequence[Thresholds], held_out: Sequence[Case], dev: Sequence[Case], precision: float
) -> Choice:
    """With no certificate to protect, every row helps: the loosest step that looks good enough."""
    results = {step: tally([*held_out, *dev], step) for step in reversed(steps)}
    enough = [step for step, result in results.items() if result.precision >= precision]
    best = enough[0] if enough else max(results, key=lambda step: results[step].cautious_precision)
    likeliest = max(
        (results[step] for step in enough or [best]), key=lambda r: r.promise(precision)
    )
    routed_needed = binomial.rows_to_support(likeliest.precision, precision)
    if routed_needed is None:
        fewest = binomial.fewest_rows(precision)
        return Choice(best, tally(dev, best), False, fewest, within_reach=False)
    needed = math.ceil(routed_needed * likeliest.rows / likeliest.routed)
    # The dev rows at hand did not suffice, whatever the estimate says.
    return Choice(best, tally(dev, best), False, needed if needed > len(dev) else 2 * len(dev))


def freeze(
    model: Model, routing: Json, train: Sequence[Example], dev: Sequence[Example]
) -> dict[str, bytes]:
    """The two files of a router. The model names the digests of its data and its routing file."""
    routing_file = readable({"format": ROUTING_FORMAT, **routing})
    data = {"train.jsonl": examples_bytes(train), "dev.jsonl": examples_bytes(dev)}
    bound = model.bound_to({**data, "routing.json": routing_file})
    return {"model.json": bound.to_bytes(), "routing.json": routing_file}
