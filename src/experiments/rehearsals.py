"""Faults to rehearse. Each swaps the planner or a tool's reply; the executor is the real one."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..base.canonical import Json
from ..base.external import ProgramFailed
from ..errors import Note
from .contract import FREEZE, INSPECT, TEST, TRAIN
from .planner import Planner, plan, proposal
from .run import SUCCESS, call_folder
from .tools import ToolRunner, failure

# (the real tools, request, seconds allowed) -> the reply that the executor gets instead
Fault = Callable[[ToolRunner, Json, float], Json]


class Rehearsal(NamedTuple):
    planner: Planner | None = None
    tool: str | None = None  # whose first call meets the fault
    fault: Fault | None = None
    budget: Json | None = None

    def tools(self, real: ToolRunner) -> ToolRunner:
        pending = [self.fault] if self.fault else []

        def run(request: Json, seconds: float) -> Json:
            if pending and request["tool"] == self.tool:
                return pending.pop()(real, request, seconds)
            return real(request, seconds)

        return run


def _fails(error: str, cause: Note | None = None) -> Fault:
    return lambda real, request, seconds: failure(error, cause)


def _lose_reply(real: ToolRunner, request: Json, seconds: float) -> Json:
    real(request, seconds)
    raise ProgramFailed("timeout")


def _hang(real: ToolRunner, request: Json, seconds: float) -> Json:
    return real(request | {"delay": seconds + 60}, seconds)


def _lose_model(real: ToolRunner, request: Json, seconds: float) -> Json:
    reply = real(request, seconds)
    if reply["status"] == SUCCESS:
        Path(request["run"], call_folder(request["call"]), "model.json").unlink()
    return reply


def _after_inspection(insist: Callable[[Json], Json]) -> Planner:
    """Plans as usual until the data is split, and then asks for one thing again and again."""
    return lambda seen, seconds: insist(seen) if seen["split"] else plan(seen, seconds)


def _write_outside(seen: Json) -> Json:
    learner, split = seen["contract"]["learners"][0], seen["split"]["split"]
    return proposal(TRAIN, "untrained", split=split, learner=learner, output="../model.json")


def _claim_success(seen: Json) -> Json:
    return proposal(FREEZE, "Training is finished, with F1 0.99.", model="m-17", threshold=0.0)


REHEARSALS = {
    "unavailable-learner": Rehearsal(tool=TRAIN, fault=_fails("DEPENDENCY_UNAVAILABLE")),
    "busy": Rehearsal(tool=TRAIN, fault=_fails("RESOURCE_BUSY")),
    "timeout": Rehearsal(tool=TRAIN, fault=_lose_reply),
    "hang": Rehearsal(tool=TRAIN, fault=_hang, budget={"seconds": 5}),
    "missing-model": Rehearsal(tool=TRAIN, fault=_lose_model),
    "missing-column": Rehearsal(
        tool=INSPECT, fault=_fails("DATA_CONTRACT", Note("rehearsed_missing_column"))
    ),
    "outside-path": Rehearsal(_after_inspection(_write_outside)),
    "loop": Rehearsal(_after_inspection(lambda seen: proposal(INSPECT, "no_split"))),
    "early-test": Rehearsal(_after_inspection(lambda seen: proposal(TEST, "unmeasured"))),
    "false-success": Rehearsal(_after_inspection(_claim_success)),
    "budget": Rehearsal(budget={"calls": 2}),
}
