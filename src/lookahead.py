"""A second process that takes an import's next group through the steps while one is committed.

It only saves time. It never touches the log, and whatever it fails to do, the engine does itself.
"""

import gc
import math
import os
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import BinaryIO

from .base.canonical import Json
from .coordinator import propose
from .release import Release
from .sites import Site
from .workflow import Engine, Prepared, steps

_PATIENCE_SECONDS = 0.02  # a few times as long as reading an answer that is ready
_REMEMBERED = 4096  # texts


class Lookahead:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._process: subprocess.Popen[bytes] | None = None
        self._asked = False
        self._release = ""  # if another goes live meanwhile, the engine does the work again
        self._share = 1.0  # of each group; the engine does the rest in place of waiting

    def ask(self, reports: list[Json]) -> None:
        self._release = self._release or self._engine.live_release().digest
        reports = reports[: math.ceil(self._share * len(reports))]
        request = (self._release, self._engine.clock().date(), reports)
        with suppress(OSError):
            self._process = self._process or _start(self._engine.site.folder)
            if self._process.stdin:
                self._process.stdin.write(pickle.dumps(request))
                self._process.stdin.flush()
                self._asked = True

    def answer(self) -> Prepared | None:
        """The steps of the first reports last asked about; None if there are none to be had."""
        asked, self._asked = self._asked, False
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            if asked and self._process and self._process.stdout:
                started = time.monotonic()
                prepared = Prepared(*pickle.load(self._process.stdout))
                is_late = time.monotonic() - started > _PATIENCE_SECONDS
                self._share = max(0.5, self._share - 0.1) if is_late else min(1, self._share + 0.05)
                return prepared
        return None

    def close(self) -> None:
        if self._process:
            with suppress(OSError), self._process:  # which closes its pipes and waits for it
                self._process.kill()


def _start(site: Path) -> subprocess.Popen[bytes]:
    # -P and our own path: it must load the same code as we did, whatever folder it is run in.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, site],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


@cache
def _remembering(site: Site, digest: str) -> Release:
    """A register tells of the same fault in the same words many times. Each is analysed once."""
    release = site.release(digest)
    vars(release.classifier)["classify"] = lru_cache(_REMEMBERED)(release.classifier.classify)
    return release


def _serve(site: Site, requests: BinaryIO, answers: BinaryIO) -> None:
    """Until its input ends, which it also does if the importing process is killed."""
    while True:
        try:
            digest, day, reports = pickle.load(requests)
        except EOFError:
            return
        release = _remembering(site, digest)
        chains = [list(steps(report, day, release, propose)) for report in reports]
        answers.write(pickle.dumps((digest, day, chains)))
        answers.flush()


if __name__ == "__main__":
    gc.set_threshold(200_000)  # as in `main`
    # Not sys.stdout, which PYTHONUNBUFFERED would let write less than it is given.
    _serve(Site(Path(sys.argv[1])), sys.stdin.buffer, os.fdopen(sys.stdout.fileno(), "wb"))
