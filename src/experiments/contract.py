"""The task contract of an experiment: which data, which tools and learners, and what budget."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.canonical import Json
from ..base.toml import POSITIVE, TEXT, Rule, Source, expect, read_toml, table
from ..intake.tables import read_lines
from ..learning.learners import LEARNERS

INSPECT, TRAIN, VALIDATE, QUERY = TOOLS = (
    "inspect_dataset",
    "train_baseline",
    "evaluate_validation",
    "query_status",
)
TEST = "evaluate_test"  # the executor's own last call; no planner may ask for it
FREEZE, STOP = "freeze_plan", "stop"  # what a planner may propose besides a tool

SUGGEST, BASELINE, SELECT = AUTONOMY = ("suggest", "baseline", "select")
BUDGET = ("calls", "seconds", "retries", "thresholds")
FALLBACKS = ("naive_bayes", "none")
MAX_COUNT = 1000


@dataclass(frozen=True)
class Contract:
    data: str  # the labelled texts: an absolute path, or a name within the run
    data_sha256: str
    encoding: str | None = None
    positive: str | None = None
    tools: Collection[str] = TOOLS
    learners: Collection[str] = ("linear",)
    fallback: str = "naive_bayes"
    seed: int = 0
    precision: float = 0.9  # what the candidate's routing thresholds aim for
    calls: int = 8
    seconds: float = 120
    retries: int = 1
    thresholds: int = 3
    sheet: str | None = None  # these two say where the data is in its file
    columns: dict[str, str] | None = None
    recall: float | None = None  # the least share of the positive class that must be found


def meets_floor(figures: Json, floor: float | None) -> bool:
    """By the counts, since a recall that is rounded for show may be rounded up to the floor."""
    if floor is None:
        return True
    counts = figures.get("confusion_matrix", figures)
    return bool(counts["tp"] and counts["tp"] / (counts["tp"] + counts["fn"]) >= floor)


def best_of(validations: Sequence[Json], floor: float | None) -> Json:
    """The best F1 among those that meet the recall floor, if any do. The first, in a tie."""
    return max(validations, key=lambda figures: (meets_floor(figures, floor), figures["f1"] or 0))


def _count(least: int, most: int = MAX_COUNT) -> Rule:
    limits = {"least": least, "most": most}
    return expect("expect_count", lambda v: type(v) is int and least <= v <= most, **limits)


def _some_of(*names: str) -> Rule:
    def test(value: object) -> bool:
        return isinstance(value, list) and bool(value) and all(name in names for name in value)

    return expect("expect_some_of", test, known=names)


TERMS: dict[str, Rule] = {
    "calls": _count(1),
    "data_sha256": TEXT,
    "fallback": expect("expect_one_of", lambda value: value in FALLBACKS, known=FALLBACKS),
    "learners": _some_of(*LEARNERS),
    "positive": TEXT,
    "precision": expect("expect_share", lambda value: type(value) is float and 0 < value < 1),
    "recall": expect("expect_floor", lambda value: type(value) in (int, float) and 0 < value <= 1),
    "retries": _count(0),
    "seconds": POSITIVE,
    "seed": _count(0),
    "thresholds": _count(1),
    "tools": _some_of(*TOOLS),
}


def checked_terms(terms: Json, source: Source) -> Json:
    return dict(table(TERMS)(terms, "", source))


def read_terms(path: Path) -> Json:
    """The terms that a TOML file sets."""
    return checked_terms(read_toml(path, lambda path: "".join(read_lines(path))), path)
