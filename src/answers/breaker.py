"""After several faults in a row, stop trying for a while. Then let one try decide."""

import math
from collections.abc import Callable
from typing import TypeVar

from ..errors import Conflict
from .limits import Seconds

T = TypeVar("T")
FAULTS_TO_OPEN = 3
PAUSE_SECONDS = 30


class Breaker:
    """A site runs one job at a time, so only one call can be the half-open probe."""

    def __init__(self, clock: Seconds) -> None:
        self._clock = clock
        self._faults = 0
        self._paused_until = -math.inf

    @property
    def state(self) -> str:
        if self._clock() < self._paused_until:
            return "open"
        return "half_open" if self._faults >= FAULTS_TO_OPEN else "closed"

    def check(self) -> None:
        if (left := self._paused_until - self._clock()) > 0:
            raise Conflict("questions_paused", retry_after=math.ceil(left))

    def call(self, step: Callable[[], T]) -> T:
        self.check()
        try:
            result = step()
        except Exception:
            self._faults += 1
            if self._faults >= FAULTS_TO_OPEN:
                self._paused_until = self._clock() + PAUSE_SECONDS
            raise
        self._faults = 0
        return result
