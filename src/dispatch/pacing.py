"""When the next request may leave: Retry-After, back-off, and when to leave the rest for later."""

from collections.abc import Callable
from datetime import datetime, timedelta

from ..base.dates import Clock, local_time, log_time
from ..errors import Note
from ..tickets.outbox import cause_note
from .transport import RATE_LIMITED, UNREACHABLE, NoConnection, Trouble

TRIES = 3  # of one request in one run, while the target answers 429
LONGEST_SLEEP_SECONDS = 30

Sleep = Callable[[float], None]


class Halt(Exception):
    """The run ends here, and what it has not reached stays as it is."""

    def __init__(self, note: Note) -> None:
        self.note = note


class Pace:
    def __init__(self, clock: Clock, sleep: Sleep) -> None:
        self._clock = clock
        self._sleep = sleep
        self._resume_at = clock()

    def hold_until(self, moment: datetime) -> None:
        self._resume_at = max(self._resume_at, moment)

    def wait(self) -> None:
        """Before each request."""
        seconds = (self._resume_at - self._clock()).total_seconds()
        if seconds > LONGEST_SLEEP_SECONDS:
            raise Halt(Note("halt_asked_to_wait", until=local_time(self._resume_at.isoformat())))
        if seconds > 0:
            self._sleep(seconds)

    def check_ended(self, running_at: str, seconds: float) -> None:
        """Raises Halt while a request that was running then may be running still."""
        then = datetime.fromisoformat(running_at)
        # Either way round, so that a time from a clock that ran far ahead holds nothing back.
        if abs((self._clock() - then).total_seconds()) < seconds:
            until = log_time(then + timedelta(seconds=seconds))
            raise Halt(Note("halt_still_running", until=local_time(until)))

    def not_before(self, trouble: Trouble) -> str | None:
        """The target's wish for the log, rounded up to the second, so that later runs honour it."""
        if not trouble.wait_seconds:
            return None
        return log_time(self._clock() + timedelta(seconds=trouble.wait_seconds + 0.999999))

    def try_again(self, trouble: Trouble, tries: int) -> bool:
        """Whether to make the same request again. Raises Halt if no request is worth making."""
        seconds = trouble.wait_seconds
        if seconds is None and trouble.cause == RATE_LIMITED:
            seconds = 2 ** (tries - 1)
        self.hold_until(self._clock() + timedelta(seconds=seconds or 0))
        if trouble.cause == UNREACHABLE:
            raise Halt(Note("halt_unreachable"))
        if isinstance(trouble, NoConnection):
            cause = cause_note(trouble.cause)
            raise Halt(Note("halt_insecure", cause=cause, detail=trouble.detail))
        if trouble.cause == RATE_LIMITED and tries >= TRIES:
            raise Halt(Note("halt_rate_limited", tries=tries))
        return trouble.cause == RATE_LIMITED
