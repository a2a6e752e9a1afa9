"""How much may be asked, and who goes first."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from ..errors import Conflict

Seconds = Callable[[], float]  # a clock that never goes back
Executor = Callable[[Callable[[], None]], object]  # runs a task later, never inside this call
_GIVE_WAY_SECONDS = 0.5  # at most, so that a slow upload does not stop the questions


class Rates:
    """Each user's questions of the last minute. The caller holds a lock."""

    def __init__(self, clock: Seconds) -> None:
        self._clock = clock
        self._asked: dict[str | None, deque[float]] = {}

    def check(self, user: str | None, per_minute: int) -> None:
        times, now = self._asked.setdefault(user, deque()), self._clock()
        while times and times[0] <= now - 60:
            times.popleft()
        if len(times) >= per_minute:
            wait = math.ceil(times[-per_minute] + 60 - now)
            raise Conflict("questions_too_often", retry_after=wait)

    def count(self, user: str | None) -> None:
        self._asked[user].append(self._clock())


class Load:
    """The jobs that wait or run on one server, whichever site they belong to."""

    def __init__(self) -> None:
        self._jobs = 0
        self._lock = threading.Lock()

    def take(self, at_once: int) -> bool:
        with self._lock:
            has_room = self._jobs < at_once
            self._jobs += has_room
            return has_room

    def release(self) -> None:
        with self._lock:
            self._jobs -= 1


class Worker:
    """The one thread that answers. Like every request about a question, it gives way to reports."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "questions")
        self._reports, self._busy_since = 0, 0.0
        self._changed = threading.Condition()

    def submit(self, task: Callable[[], None]) -> None:
        def in_turn() -> None:
            self.give_way()
            task()

        self._thread.submit(in_turn)

    def give_way(self) -> None:
        """Reports that follow each other without a gap hold questions up only for a moment."""
        with self._changed:
            self._changed.wait_for(
                lambda: not self._reports, self._busy_since + _GIVE_WAY_SECONDS - time.monotonic()
            )

    @contextmanager
    def report_first(self) -> Iterator[None]:
        with self._changed:
            if not self._reports:
                self._busy_since = time.monotonic()
            self._reports += 1
        try:
            yield
        finally:
            with self._changed:
                self._reports -= 1
                self._changed.notify_all()
