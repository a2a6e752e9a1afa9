"""The textbook's router: a centroid model, and thresholds picked from 18 fixed candidates."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

from ..base import shipped
from ..base.canonical import Json
from ..classifier import Thresholds
from ..clauses.knowledge import read_knowledge
from ..errors import Notify, no_notes
from ..learning.assembly import build_release
from ..learning.calibration import freeze, read_cases, tally
from ..learning.examples import Example, read_examples
from ..learning.learners import fit
from ..release import Release
from ..safety.hazards import HazardRules

FROZEN = shipped.DATA / "textbook"
INPUTS = {
    "train": FROZEN / "train.jsonl",
    "dev": FROZEN / "dev.jsonl",
    "knowledge": shipped.KNOWLEDGE / "knowledge.json",
}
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


def rebuild(changes: Json, encoding: str | None = None, notify: Notify = no_notes) -> Release:
    """The whole release from its inputs. `changes` replaces inputs and thresholds by name."""

    def source(name: str) -> tuple[Path, str | None]:
        return (Path(changes[name]), encoding) if name in changes else (INPUTS[name], None)

    train, dev = (read_examples(*source(name), notify) for name in ("train", "dev"))
    entries = read_knowledge(*source("knowledge"), notify)
    hazards = shipped.HAZARD_RULES.read_bytes()
    thresholds = {name: changes[name] for name in Thresholds._fields if name in changes}
    router = build(train, dev, HazardRules.from_bytes(hazards), thresholds)
    return build_release(router, train, dev, entries, hazards)
