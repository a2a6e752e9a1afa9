"""A lock between processes, held on a file of its own. The system frees it if its holder dies."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import WriteFailed

_POLL_SECONDS = 0.005

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        # The blocking mode gives up after ten seconds, so we poll with our own time-out.
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _release(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


@contextmanager
def locked(path: Path, timeout_seconds: float) -> Iterator[None]:
    # Opened to read: a lock file that exists then works in a read-only folder, for any user.
    descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o666)
    try:
        deadline = time.monotonic() + timeout_seconds
        while not _try(descriptor):
            if time.monotonic() >= deadline:
                raise WriteFailed("lock_timeout", path=path, seconds=timeout_seconds)
            time.sleep(_POLL_SECONDS)
        try:
            yield
        finally:
            with suppress(OSError):  # closing frees it too
                _release(descriptor)
    finally:
        os.close(descriptor)


def _try(descriptor: int) -> bool:
    try:
        _take(descriptor)
    except (BlockingIOError, PermissionError):  # how POSIX and Windows say "held"
        return False
    return True
