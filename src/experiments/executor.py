"""The loop of an experiment: observe, propose, check, run, check again. Only this runs a tool."""

import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, NamedTuple

from ..base.canonical import Json
from ..base.external import ProgramFailed
from ..errors import Note
from .contract import AUTONOMY, FREEZE, QUERY, STOP, TEST, VALIDATE, meets_floor
from .evidence import inputs_for, supported
from .planner import Planner, observe
from .rules import ARGUMENTS, Action, Refused, admit, autonomy_needed, is_retry
from .run import FAILURE, REFUSED, SUCCESS, UNKNOWN, Run
from .tools import ToolRunner, failure, to_note

COMPLETED, PAUSED, STOPPED = "completed", "paused", "stopped"


class Ending(NamedTuple):
    status: str
    reason: str | None = None
    cause: Note | None = None  # a tool's own account of its failure
    proposed: Action | None = None  # what a paused run would do next


class _Stop(Exception):
    """Ends the run early: for good, or as a pause if a `proposed` step awaits a person."""

    def __init__(
        self, reason: str, cause: Note | None = None, proposed: Action | None = None
    ) -> None:
        self.ending = Ending(PAUSED if proposed else STOPPED, reason, cause, proposed)


class Executor:
    def __init__(
        self,
        run: Run,
        planner: Planner,
        tools: ToolRunner,
        approve: Callable[[Action], bool] = lambda action: False,
        watch: Callable[[Json], None] = lambda call: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`approve` asks a person for a step beyond the autonomy level; `watch` sees each call."""
        self._run = run
        self._planner = planner
        self._tools = tools
        self._approve = approve
        self._watch = watch
        self._clock = clock
        self._charged_until = clock()
        self._cause: Note | None = None

    def execute(self) -> Ending:
        try:
            while not self._run.results(TEST):
                self._step()
            ending = Ending(COMPLETED)
        except _Stop as stop:
            ending = stop.ending
        self._run.record(
            "ended", status=ending.status, reason=ending.reason, seconds=self._charge()
        )
        return ending

    def _step(self) -> None:
        action = self._closing_action() if self._run.plan else self._planned_action()
        if action is None:
            return
        if action.name == STOP:
            calls = self._run.recent_calls
            failed = calls and calls[-1]["status"] == FAILURE
            raise _Stop(calls[-1]["error"] if failed else self._why_stop(), self._cause)
        self._require_budget(action)
        self._require_autonomy(action)
        if action.name == FREEZE:
            self._run.record("frozen", **action.arguments, grounds=action.grounds)
        else:
            self._call(action)

    def _why_stop(self) -> str:
        run = self._run
        if not run.validations or any(meets_floor(f, run.contract.recall) for f in run.validations):
            return "planner_stopped"
        return "below_floor" if run.left["thresholds"] else "budget_thresholds"

    def _planned_action(self) -> Action | None:
        """None after a refusal, which the planner is told of and may correct."""
        self._require_seconds()
        try:
            proposal = self._planner(observe(self._run), self._seconds_left())
        except ProgramFailed as error:
            if error.cause == "timeout":
                raise _Stop("budget_seconds") from None
            raise _Stop("planner_failed", Note(f"planner_{error.cause}")) from None
        try:
            return admit(proposal, self._run)
        except Refused as refusal:
            self._refuse(proposal, refusal.reason)
            return None

    def _closing_action(self) -> Action:
        """With the plan frozen, the planner has no more say. The test split opens once."""
        run = self._run
        if run.unresolved is not None:
            return Action(QUERY, {"call": run.unresolved}, "outcome_unknown")
        if run.test_opened or run.plan is None:
            raise _Stop("test_spent", self._cause)
        arguments = {"model": run.plan["model"], "thresholds": [run.plan["threshold"]]}
        return Action(TEST, arguments, "plan_frozen")

    def _refuse(self, proposal: Any, reason: str) -> None:
        """A refusal costs a call, and of the proposal only a name that we know is kept."""
        self._require_calls()
        again = any(call["error"] == reason for call in self._run.recent_calls)
        name = proposal.get("action") if isinstance(proposal, dict) else None
        call = self._open(Action(name if name in [*ARGUMENTS, TEST] else "other", {}, ""), {})
        self._close(call, {"status": REFUSED, "error": reason, "retry": False})
        if reason == "no_progress":
            raise _Stop(reason)
        if again:
            raise _Stop("refused_twice", Note(f"error_{reason}"))

    def _require_budget(self, action: Action) -> None:
        self._require_calls()
        self._require_seconds()
        if is_retry(action, self._run) and not self._run.left["retries"]:
            raise _Stop("budget_retries", self._cause)
        if action.name == TEST:
            # The one chance is not spent on a call that would be cut short.
            calls = (
                c for c in self._run.calls if (c["action"], c["status"]) == (VALIDATE, SUCCESS)
            )
            self._require_seconds(2 * min((call["seconds"] for call in calls), default=0))

    def _require_calls(self) -> None:
        if not self._run.left["calls"]:
            raise _Stop("budget_calls")

    def _require_seconds(self, more_than: float = 0) -> None:
        if self._seconds_left() <= more_than:
            raise _Stop("budget_seconds")

    def _require_autonomy(self, action: Action) -> None:
        granted = AUTONOMY.index(self._run.attempt["autonomy"])
        if AUTONOMY.index(autonomy_needed(action, self._run)) > granted:
            asked_at = self._clock()
            approved = self._approve(action)
            self._charged_until += self._clock() - asked_at  # a person's time is not the run's
            if not approved:
                raise _Stop("autonomy", proposed=action)
            self._run.record("approved", action=action.name)

    def _call(self, action: Action) -> None:
        run, inputs, seconds = self._run, inputs_for(action, self._run), self._seconds_left()
        call = self._open(action, {name: given["sha256"] for name, given in inputs.items()})
        request = {
            "run": str(run.folder.resolve()),
            "call": call["call"],
            "tool": action.name,
            "arguments": action.arguments,
            "inputs": inputs,
            "contract": asdict(run.contract),
        }
        reply: Json = {"status": UNKNOWN, "error": "INTERRUPTED"}
        try:
            reply = self._reply(request, seconds, call)
        finally:
            self._cause = to_note(reply.pop("cause", None))  # it may quote the data
            self._close(call, reply)

    def _reply(self, request: Json, seconds: float, call: Json) -> Json:
        try:
            reply = self._tools(request, seconds)
        except ProgramFailed as error:
            if error.cause == "not_started":
                return failure("RESOURCE_BUSY")
            return {
                "status": UNKNOWN,
                "error": "TIMEOUT" if error.cause == "timeout" else "CRASHED",
            }
        if reply["status"] == SUCCESS and not supported(reply, call, self._run):
            return failure("RESULT_UNSUPPORTED")
        return reply

    def _open(self, action: Action, inputs: dict[str, str]) -> Json:
        """Written first, and for the worst: if we are killed, this is what a resumed run finds."""
        return self._run.record(
            "call",
            call=len(self._run.calls) + 1,
            action=action.name,
            arguments=action.arguments,
            grounds=action.grounds,
            inputs=inputs,
            retry=is_retry(action, self._run),
            status=UNKNOWN,
            error="INTERRUPTED",
            seconds=self._run.left["seconds"],
        )

    def _close(self, call: Json, reply: Json) -> None:
        call.update({"error": None, **reply, "seconds": self._charge()})
        call["left"] = self._run.left
        self._run.save()
        self._watch(call)

    def _seconds_left(self) -> float:
        return float(self._run.left["seconds"]) - (self._clock() - self._charged_until)

    def _charge(self) -> float:
        """The seconds since the last charge, the planner's included."""
        before, self._charged_until = self._charged_until, self._clock()
        return round(self._charged_until - before, 2)
