"""One log for many threads of one process, as in a server."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ..states import SiteState
from .index import Index
from .ledger import Ledger, Transaction

T = TypeVar("T")
_LONG_JOB_SECONDS = 1.0


class Crowd:
    """What the threads share: their turn, and the site's state as one of them last saw it."""

    def __init__(self) -> None:
        self.seen: tuple[int, SiteState] | None = None  # with the log's length then
        self._turn = threading.RLock()
        self._taken_at = 0.0

    @contextmanager
    def in_turn(self) -> Iterator[None]:
        """The file locks exclude threads too, but by polling, which starves some of a crowd.

        So threads queue here first. Behind one long job they go on, and the file locks decide.
        """
        while not (taken := self._turn.acquire(timeout=_LONG_JOB_SECONDS)):
            if time.monotonic() - self._taken_at >= _LONG_JOB_SECONDS:
                break
        if taken:
            self._taken_at = time.monotonic()
        try:
            yield
        finally:
            if taken:
                self._turn.release()


class CrowdLedger(Ledger):
    def __init__(self, crowd: Crowd, *parts: Any) -> None:
        super().__init__(*parts)
        self._crowd = crowd

    def read(
        self, look: Callable[[Index], T], wait_seconds: float | None = None, only: str | None = None
    ) -> T:
        def noting(index: Index) -> T:
            self._crowd.seen = index.head.length, index.state.site
            return look(index)

        with self._crowd.in_turn():
            return super().read(noting, wait_seconds, only)

    def write(
        self,
        change: Callable[[Transaction], T],
        only: str | None = None,
        wait_seconds: float | None = None,
    ) -> T:
        with self._crowd.in_turn():
            result, index = super().write(lambda w: (change(w), w.index), only, wait_seconds)
            self._crowd.seen = index.head.length, index.state.site
        return result
