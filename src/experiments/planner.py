"""Planners: from an observation to a proposal. They decide nothing, and see no row of the data."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from ..base.canonical import Json
from ..base.external import run_program
from .contract import FREEZE, INSPECT, QUERY, STOP, TRAIN, VALIDATE, best_of, meets_floor
from .rules import LASTING
from .run import FORMAT, Run

STEP = 0.05  # between the thresholds tried, as a share of the gap between the two classes
MAX_STEPS = 10

# (observation, seconds allowed) -> a proposal, which nobody trusts until it is admitted
Planner = Callable[[Json, float], Any]


def observe(run: Run) -> Json:
    """Counts, ids and figures. The only word from the data is the positive class's name."""
    shown = ["positive", "tools", "learners", "fallback"]
    if run.contract.recall is not None:
        shown.append("recall")
    last = run.recent_calls[-1] if run.recent_calls else None
    return {
        "format": FORMAT,
        "contract": {name: getattr(run.contract, name) for name in shown},
        "left": run.left,
        "last": last and {name: last[name] for name in ("call", "action", "status", "error")},
        "unresolved": run.unresolved,
        "unavailable": run.unavailable,
        "split": run.split,
        "models": list(run.models.values()),
        "validations": run.validations,
    }


def outside_planner(command: Sequence[str], withheld: Collection[str] = ()) -> Planner:
    """A program that reads the observation, with what `plan` would do, and prints a proposal."""

    def ask(observation: Json, seconds: float) -> Any:
        template = plan(observation, seconds)
        return run_program(
            command, observation | {"template": template}, seconds, withheld=withheld
        )

    return ask


def proposal(action: str, grounds: str, **arguments: Any) -> Json:
    return {"action": action, "arguments": arguments, "grounds": grounds}


def plan(seen: Json, seconds: float) -> Json:
    """The default planner: the first step that applies. It needs no time to speak of."""
    error = seen["last"] and seen["last"]["error"]
    if seen["unresolved"] is not None:
        return proposal(QUERY, "outcome_unknown", call=seen["unresolved"])
    if error in LASTING and error != "DEPENDENCY_UNAVAILABLE":
        return proposal(STOP, "cannot_go_on")
    if seen["split"] is None:
        return proposal(INSPECT, "no_split")
    if step := _measure(seen) or _train(seen):
        return step
    if not seen["validations"]:
        return proposal(STOP, "cannot_go_on")
    floor = seen["contract"].get("recall")
    best = best_of(seen["validations"], floor)
    if not meets_floor(best, floor):
        return _lower_for_recall(seen, best)
    grounds = "best_f1" if floor is None else "best_above_floor"
    freeze = proposal(FREEZE, grounds, model=best["model"], threshold=best["threshold"])
    return _other_thresholds(seen, best) or freeze


def _lower_for_recall(seen: Json, best: Json) -> Json:
    if best["floor_threshold"] is None or not seen["left"]["thresholds"]:
        return proposal(STOP, "cannot_go_on")
    thresholds = [best["floor_threshold"]]
    return proposal(VALIDATE, "below_floor", model=best["model"], thresholds=thresholds)


def _measure(seen: Json) -> Json | None:
    measured = {figures["model"] for figures in seen["validations"]}
    threshold = None if seen["contract"]["positive"] is None else 0.0
    for model in seen["models"]:
        if model["model"] not in measured:
            return proposal(VALIDATE, "unmeasured", model=model["model"], thresholds=[threshold])
    return None


def _train(seen: Json) -> Json | None:
    if seen["models"] and seen["left"]["calls"] < 3:  # to train, to validate, and the test
        return None
    contract = seen["contract"]
    wanted = dict.fromkeys(contract["learners"], "untrained")
    if seen["unavailable"] and contract["fallback"] != "none":
        wanted.setdefault(contract["fallback"], "fallback")
    tried = {model["learner"] for model in seen["models"]}.union(seen["unavailable"])
    for learner, grounds in wanted.items():
        if learner not in tried:
            return proposal(TRAIN, grounds, split=seen["split"]["split"], learner=learner)
    return None


def _other_thresholds(seen: Json, best: Json) -> Json | None:
    """Once, a few steps in the direction that cuts the commoner kind of mistake."""
    already = any(figures["threshold"] for figures in seen["validations"])
    if already or seen["left"]["calls"] < 2 or not best.get("gap") or best["fn"] == best["fp"]:
        return None
    grounds, direction = ("more_misses", -1) if best["fn"] > best["fp"] else ("more_alarms", 1)
    steps = range(1, min(seen["left"]["thresholds"], MAX_STEPS) + 1)
    tries = (round(direction * step * STEP * abs(best["gap"]), 4) for step in steps)
    thresholds = [threshold for threshold in dict.fromkeys(tries) if threshold]
    if not thresholds:
        return None
    return proposal(VALIDATE, grounds, model=best["model"], thresholds=thresholds)
