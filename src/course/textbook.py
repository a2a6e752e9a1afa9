"""The textbook's router: a centroid model, and thresholds picked from 18 fixed candidates."""

from collections.abc import Mapping, Sequence
from itertools import product

from ..base.canonical import Json
from ..classifier import Thresholds
from ..learning.calibration import freeze, read_cases, tally
from ..learning.examples import Example
from ..learning.learners import fit
from ..safety.hazards import HazardRules

LEARNER = "centroid"
MINIMUM_SCORES = (0.04, 0.08, 0.12)
MINIMUM_MARGINS = (0.015, 0.05)
MAXIMUM_SECONDARY_SCORES = (0.20, 0.10, 0.05)
PART_MARGIN = 0.10

# Each list runs from loose to strict.
CANDIDATES = [
    Thresholds(*values, PART_MARGIN)
    for values in product(MINIMUM_SCORES, MINIMUM_MARGINS, MAXIMUM_SECONDARY_SCORES)
]


def build(
    train: Sequence[Example],
    dev: Sequence[Example],
    hazards: HazardRules,
    changed: Mapping[str, float] | None = None,
) -> dict[str, bytes]:
    """model.json and routing.json. Eight rows can choose thresholds, but certify nothing.

    `changed` sets thresholds by name after the choice, so that nothing else moves with them.
    """
    model = fit(LEARNER, train)
    cases = read_cases(model, dev, hazards)
    results = {thresholds: tally(cases, thresholds) for thresholds in CANDIDATES}
    # Fewest misrouted, then most routed rightly, then the first: the loosest that does as well.
    best = min(results, key=lambda t: (results[t].routed - results[t].right, -results[t].right))
    best = Thresholds(**best._asdict() | dict(changed or {}))
    routing: Json = {
        "thresholds": best._asdict(),
        "measured": tally(cases, best).to_json(),
        "candidates": len(CANDIDATES),
        "certificate": {"certified": False},
    }
    return freeze(model, routing, train, dev)
