"""A site's questions on their way: accepted, worked on a stage at a time, and ended once."""

import logging
import threading
from collections import deque
from collections.abc import Generator
from dataclasses import dataclass, field
from secrets import token_hex

from ..base.canonical import Json
from ..errors import BadInput, Conflict, Note, PermissionDenied, XunjianError
from ..settings import QuestionSettings
from .breaker import Breaker
from .cache import Key
from .limits import Executor, Load, Rates, Seconds
from .objective import FAULT, GOOD, OVERLOAD, PAUSED, SLOW, Objective

QUEUED, RUNNING, DONE, CANCELLED, FAILED = "queued", "running", "done", "cancelled", "failed"
MAX_ENDED = 1000  # jobs that can still be fetched; the trace has as many
Stages = Generator[str, None, Json]  # names each stage before it does it; returns the result
_log = logging.getLogger("xunjian")


@dataclass(eq=False)
class Job:
    asked: Key
    work: Stages
    accepted_at: str
    event_id: str  # for its ticket, so that asking a person twice makes one
    id: str = field(default_factory=lambda: token_hex(16))
    state: str = QUEUED
    stages: list[tuple[str, float]] = field(default_factory=list)  # each with when it began
    result: Json | None = None
    error: Note | None = None
    ended: threading.Event = field(default_factory=threading.Event)


class Jobs:
    def __init__(self, clock: Seconds, executor: Executor, load: Load) -> None:
        self.breaker = Breaker(clock)
        self._clock, self._executor, self._load = clock, executor, load
        self._rates, self._objective = Rates(clock), Objective(clock)
        self._lock = threading.Lock()
        self._settings = QuestionSettings()  # as at the last question
        self._open: dict[str, Job] = {}  # oldest first, which is the one that runs
        self._ended: dict[str, Job] = {}
        self._trace: deque[Json] = deque(maxlen=MAX_ENDED)
        self._is_working = False

    def accept(self, job: Job, settings: QuestionSettings) -> None:
        with self._lock:
            self._settings = settings
            self._rates.check(job.asked.user, settings.per_minute)
            try:
                self.breaker.check()
            except Conflict:
                self._objective.count(PAUSED)
                raise
            if not self._load.take(settings.at_once):
                self._objective.count(OVERLOAD)
                raise Conflict("questions_overloaded", retry_after=1)
            self._rates.count(job.asked.user)
            job.stages.append((QUEUED, self._clock()))
            self._open[job.id] = job
            if not self._is_working:
                self._is_working = True
                self._executor(self._step)

    def find(self, job_id: str, user: str | None) -> Job:
        """Someone else's job is one that does not exist."""
        with self._lock:
            self._expire()
            job = self._open.get(job_id) or self._ended.get(job_id)
        if job is None or job.asked.user != user:
            raise BadInput("job_unknown")
        return job

    def cancel(self, job: Job) -> None:
        """A job that has ended keeps its end."""
        self._end(job, CANCELLED, None)

    def overview(self, settings: QuestionSettings) -> Json:
        with self._lock:
            target = settings.objective_percent, settings.objective_seconds
            return {
                "objective": self._objective.as_json(*target),
                "breaker": self.breaker.state,
                "trace": [*self._trace, *map(self._traced, self._open.values())][::-1],
            }

    def _step(self) -> None:
        """One stage of the oldest job. Between stages, other sites and reports get their turn."""
        with self._lock:
            if (job := next(iter(self._open.values()), None)) is None:
                self._is_working = False
                return
            job.state = RUNNING
        try:
            stage = next(job.work)
        except StopIteration as stop:
            is_slow = self._clock() - job.stages[0][1] > self._settings.objective_seconds
            self._end(job, DONE, SLOW if is_slow else GOOD, result=stop.value)
        except PermissionDenied as refusal:  # revoked while it waited, which is no fault of ours
            self._end(job, FAILED, None, error=refusal.note)
        except XunjianError as error:
            _log.error("question %s: %s", job.id, error)
            is_paused = error.note.key == "questions_paused"
            self._end(job, FAILED, PAUSED if is_paused else FAULT, error=error.note)
        except Exception as error:  # its message is not logged, as it may quote the question
            _log.error("question %s: %s", job.id, type(error).__name__)
            self._end(job, FAILED, FAULT, error=Note("question_fault"))
        else:
            with self._lock:
                if job.state == RUNNING:
                    job.stages.append((stage, self._clock()))
        self._executor(self._step)

    def _end(
        self,
        job: Job,
        state: str,
        outcome: str | None,
        result: Json | None = None,
        error: Note | None = None,
    ) -> None:
        """Only the first end counts, so a result that comes after a cancellation is dropped."""
        with self._lock:
            if self._open.pop(job.id, None) is None:
                return
            self._load.release()
            job.stages.append((state, self._clock()))
            job.result, job.error, job.state = result, error, state
            self._ended[job.id] = job
            self._trace.append(self._traced(job))
            if outcome:
                self._objective.count(outcome)
            self._expire()
            job.ended.set()

    def _expire(self) -> None:
        too_old = self._clock() - 60 * self._settings.keep_minutes
        while oldest := next(iter(self._ended.values()), None):
            if len(self._ended) <= MAX_ENDED and oldest.stages[-1][1] > too_old:
                return
            del self._ended[oldest.id]

    def _traced(self, job: Job) -> Json:
        began, result = job.stages[0][1], job.result or {}
        return {
            "job_id": job.id,
            "accepted_at": job.accepted_at,
            "release": job.asked.release,
            "state": job.state,
            "stages": [{"stage": s, "ms": round(1000 * (at - began))} for s, at in job.stages],
            "status": result.get("status"),
            "reason": job.error.key if job.error else result.get("reason"),
            "question": job.asked.question if self._settings.keep_text else None,
        }
