"""A second process that takes an import's next group through the steps while one is committed.

It only saves time. It never touches the log, and whatever it fails to do, the engine does itself.
"""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from datetime import date
from functools import cache
from pathlib import Path

from ..base.canonical import Json
from ..coordinator import propose
from ..sites import Site
from ..workflow import Engine, Prepared, steps

_site = cache(Site)  # so that the worker loads a release once


class Lookahead:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._pool: ProcessPoolExecutor | None = None
        self._asked: Future[Prepared] | None = None

    def ask(self, reports: list[Json]) -> None:
        digest, day = self._engine.live_release().digest, self._engine.clock().date()
        with suppress(OSError, RuntimeError):  # no process can be started here, or it has died
            self._pool = self._pool or _start()
            self._asked = self._pool.submit(
                _prepare, self._engine.site.folder, digest, day, reports
            )

    def answer(self) -> Prepared | None:
        """The steps of the reports last asked about; None if there is nothing to be had."""
        asked, self._asked = self._asked, None
        return asked.result() if asked and not asked.exception() else None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _start() -> ProcessPoolExecutor:
    with ExitStack() as undo:
        # The worker must load no module from the current folder, and has nothing to tell a person.
        for name, value in {"PYTHONSAFEPATH": "1", "PYTHONWARNINGS": "ignore"}.items():
            if name not in os.environ:
                os.environ[name] = value
                undo.callback(os.environ.pop, name)
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        if sys.platform != "win32":  # it inherits this, so Ctrl-C cannot catch it while it loads
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        pool.submit(os.getpid)  # the first task starts the process
    # With our copy of its pipe open, a death halfway through a reply would leave us waiting.
    pool._result_queue._writer.close()  # type: ignore[attr-defined]
    return pool


def _follow_parent() -> None:
    """The worker leaves Ctrl-C to the importing process, and ends if that one is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _prepare(folder: Path, digest: str, day: date, reports: list[Json]) -> Prepared:
    release = _site(folder).release(digest)
    return Prepared(digest, day, [list(steps(report, day, release, propose)) for report in reports])
