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

    # Windows locks stretches of a file, each for one holder: a reader takes one byte, a writer all.
    _SEATS = 64

    def _take(descriptor: int, shared: bool) -> None:
        os.lseek(descriptor, os.urandom(1)[0] % _SEATS if shared else 0, os.SEEK_SET)
        # The blocking mode gives up after ten seconds, so we poll with our own time-out.
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1 if shared else _SEATS)

    def _release(descriptor: int, shared: bool) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1 if shared else _SEATS)

else:
    import fcntl

    def _take(descriptor: int, shared: bool) -> None:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)

    def _release(descriptor: int, shared: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


@contextmanager
def locked(path: Path, timeout_seconds: float, shared: bool = False) -> Iterator[None]:
    """Held alone, or `shared` with others who only read."""
    # Opened to read: a lock file that exists then works in a read-only folder, for any user.
    descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o666)
    try:
        deadline = time.monotonic() + timeout_seconds
        while not _try(descriptor, shared):
            if time.monotonic() >= deadline:
                raise WriteFailed("lock_timeout", path=path, seconds=timeout_seconds)
            time.sleep(_POLL_SECONDS)
        try:
            yield
        finally:
            with suppress(OSError):  # closing frees it too
                _release(descriptor, shared)
    finally:
        os.close(descriptor)


def _try(descriptor: int, shared: bool) -> bool:
    try:
        _take(descriptor, shared)
    except (BlockingIOError, PermissionError):  # how POSIX and Windows say "held"
        return False
    return True
