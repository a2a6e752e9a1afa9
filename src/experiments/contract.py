"""The task contract of an experiment: which data, which tools and learners, and what budget."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..base.canonical import Json
from ..errors import BadInput, Note
from ..intake.tables import read_lines
from ..learning.learners import LEARNERS
from ..settings import MAX_BYTES, POSITIVE, TEXT, Rule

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


def _count(least: int) -> Rule:
    return "expect_count", lambda value: type(value) is int and least <= value <= MAX_COUNT


def _some_of(names: Collection[str]) -> Rule:
    def test(value: Any) -> bool:
        return isinstance(value, list) and bool(value) and all(name in [*names] for name in value)

    return "expect_some_of", test


_CHOICES = {"tools": TOOLS, "learners": tuple(LEARNERS), "fallback": FALLBACKS}
_LEAST = {"seed": 0, "calls": 1, "retries": 0, "thresholds": 1}
TERMS: dict[str, Rule] = {
    "data_sha256": TEXT,
    "positive": TEXT,
    "tools": _some_of(TOOLS),
    "learners": _some_of(LEARNERS),
    "fallback": ("expect_one_of", lambda value: value in FALLBACKS),
    "precision": ("expect_share", lambda value: type(value) is float and 0 < value < 1),
    "seconds": POSITIVE,
    **{name: _count(least) for name, least in _LEAST.items()},
}


def checked_terms(terms: Json, source: Path | Note) -> Json:
    """`source` is where the terms came from, for the message."""
    for name, value in terms.items():
        if name not in TERMS:
            raise BadInput("setting_unknown", path=source, name=name, known=sorted(TERMS))
        expected, test = TERMS[name]
        if not test(value):
            limits = {"known": _CHOICES.get(name), "least": _LEAST.get(name), "most": MAX_COUNT}
            raise BadInput(expected, path=source, name=name, **limits)
    return terms


def read_terms(path: Path) -> Json:
    """The terms that a TOML file sets."""
    text = ""
    for line in read_lines(path):
        text += line
        if len(text) > MAX_BYTES:
            raise BadInput("file_too_large", path=path, limit=MAX_BYTES >> 20)
    try:
        terms = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput("settings_invalid", path=path, cause=str(error)) from None
    return checked_terms(terms, path)
