"""What a planner may ask for. Nothing that it proposes is trusted until it has passed `admit`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..base.canonical import Json, canonical
from .contract import (
    BASELINE,
    FREEZE,
    INSPECT,
    QUERY,
    SELECT,
    STOP,
    TEST,
    TOOLS,
    TRAIN,
    VALIDATE,
    meets_floor,
)
from .run import FAILURE, REFUSED, Run

MAX_GROUNDS = 200
MAX_THRESHOLD = 100  # far beyond any model's scores
ARGUMENTS: dict[str, set[str]] = {
    INSPECT: set(),
    TRAIN: {"split", "learner"},
    VALIDATE: {"model", "thresholds"},
    QUERY: {"call"},
    FREEZE: {"model", "threshold"},
    STOP: set(),
}
# Failures that the same call would only meet again.
LASTING = ("DATA_CONTRACT", "DEPENDENCY_UNAVAILABLE", "INPUT_CHANGED", "RESULT_UNSUPPORTED")


class Action(NamedTuple):
    name: str
    arguments: Json
    grounds: str


class Refused(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def admit(proposal: Any, run: Run) -> Action:
    """The proposal as an action that fits the contract and the run's stage, or `Refused`."""
    action = _parse(proposal)
    own = [_CHECK_OF[action.name]] if action.name in _CHECK_OF else []
    # In this order: each may rely on those before it.
    for check in (_check_reach, _check_tool, _check_stage, *own, _check_progress):
        if reason := check(action, run):
            raise Refused(reason)
    return action


def is_retry(action: Action, run: Run) -> bool:
    return any(_same(action, call) for call in run.calls)


def autonomy_needed(action: Action, run: Run) -> str:
    """One model, measured once as it comes, is the baseline. Anything more is selection."""
    if action.name == TRAIN and run.models:
        return SELECT
    if action.name == VALIDATE and any(action.arguments["thresholds"]):
        return SELECT
    return SELECT if action.name in (FREEZE, TEST) else BASELINE


def _parse(proposal: Any) -> Action:
    try:
        canonical(proposal)  # JSON can spell an infinite number, or half a character
    except ValueError:
        raise Refused("malformed") from None
    if not isinstance(proposal, dict) or proposal.keys() - {"action", "arguments", "grounds"}:
        raise Refused("malformed")
    name: Any = proposal.get("action")
    arguments, grounds = proposal.get("arguments", {}), proposal.get("grounds", "")
    if not (isinstance(name, str) and isinstance(arguments, dict) and isinstance(grounds, str)):
        raise Refused("malformed")
    return Action(name, arguments, grounds[:MAX_GROUNDS])


def _same(action: Action, call: Json) -> bool:
    ran = call["status"] != REFUSED
    return ran and (call["action"], call["arguments"]) == (action.name, action.arguments)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _check_reach(action: Action, run: Run) -> str | None:
    """No tool takes a path or the test split, so this only gives such a request its true name."""
    folder = run.folder.resolve()
    paths = [Path(os.path.normpath(folder / text)) for text in _texts(action.arguments)]
    if not all(path.is_relative_to(folder) for path in paths):
        return "path_outside_run"
    if action.name == TEST or any(path.name in ("test", "test.jsonl") for path in paths):
        return "test_locked"
    return None


def _check_tool(action: Action, run: Run) -> str | None:
    if action.name not in (*run.contract.tools, FREEZE, STOP):
        return "tool_not_allowed"
    return None if action.arguments.keys() == ARGUMENTS[action.name] else "bad_arguments"


def _check_stage(action: Action, run: Run) -> str | None:
    if run.unresolved is not None and action.name not in (QUERY, STOP):
        return "status_first"
    if run.split is None and action.name in (TRAIN, VALIDATE):
        return "wrong_stage"
    return None


def _check_training(action: Action, run: Run) -> str | None:
    allowed = list(run.contract.learners)
    if run.unavailable and run.contract.fallback != "none":
        allowed.append(run.contract.fallback)
    if action.arguments["learner"] not in allowed:
        return "learner_not_allowed"
    return None if run.split and action.arguments["split"] == run.split["split"] else "unknown_id"


def _check_validation(action: Action, run: Run) -> str | None:
    thresholds = action.arguments["thresholds"]
    if not (isinstance(thresholds, list) and thresholds):
        return "bad_arguments"
    if not all(_is_threshold(t, run) for t in thresholds) or len({*thresholds}) < len(thresholds):
        return "bad_arguments"
    if action.arguments["model"] not in list(run.models):
        return "unknown_id"
    new = {*thresholds} - {figures["threshold"] for figures in run.validations}
    return "too_many_thresholds" if len(new) > run.left["thresholds"] else None


def _is_threshold(value: Any, run: Run) -> bool:
    if run.contract.positive is None:
        return value is None  # the best label wins, so there is nothing to set
    return type(value) in (int, float) and abs(value) <= MAX_THRESHOLD


def _check_query(action: Action, run: Run) -> str | None:
    number = action.arguments["call"]
    return None if type(number) is int and number == run.unresolved else "unknown_id"


def _check_evidence(action: Action, run: Run) -> str | None:
    """A plan can be frozen only on what a tool has measured, whatever the planner says."""
    model, threshold = action.arguments["model"], action.arguments["threshold"]
    measured = _is_threshold(threshold, run) and threshold in _measured(model, run)
    if not measured:
        return "no_evidence"
    chosen = next(f for f in run.validations if (f["model"], f["threshold"]) == (model, threshold))
    return None if meets_floor(chosen, run.contract.recall) else "below_floor"


def _measured(model: Any, run: Run) -> list[float | None]:
    return [figures["threshold"] for figures in run.validations if figures["model"] == model]


def _check_progress(action: Action, run: Run) -> str | None:
    arguments = action.arguments
    if action.name == INSPECT:
        known = run.split is not None
    elif action.name == TRAIN:
        known = any(model["learner"] == arguments["learner"] for model in run.models.values())
    elif action.name == VALIDATE:
        known = {*arguments["thresholds"]} <= {*_measured(arguments["model"], run)}
    else:
        known = False
    failed = (call for call in run.recent_calls if call["status"] == FAILURE)
    hopeless = any(_same(action, call) and call["error"] in LASTING for call in failed)
    return "no_progress" if action.name in TOOLS and (known or hopeless) else None


_CHECK_OF = {
    TRAIN: _check_training,
    VALIDATE: _check_validation,
    QUERY: _check_query,
    FREEZE: _check_evidence,
}
