"""The log and its index together, under one lock: read the state, or read, decide and append."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from ..base.canonical import Json, sha256
from ..base.dates import Clock, log_time
from ..errors import CheckFailed, Note, Notify, WriteFailed
from ..states import SYSTEM
from ..store import Log
from .index import Index, discard

T = TypeVar("T")


class Transaction:
    """Records that reach the log together or not at all. Each is checked as it is added."""

    def __init__(self, index: Index, now: datetime) -> None:
        self.index = index
        self.now = now
        self.lines: list[bytes] = []
        self.start = index.head.length
        self._at = log_time(now)

    def add(
        self, kind: str, event_id: str | None, actor: str, user: str | None, content: Json
    ) -> None:
        envelope = {
            "at": self._at,
            "type": kind,
            "event_id": event_id,
            "actor": actor,
            "user": user,
        }
        self.lines.append(self.index.add(content | envelope))


class Ledger:
    def __init__(
        self, log: Log, index_path: Path, clock: Clock, lock_timeout: float, notify: Notify
    ) -> None:
        self.log = log
        self._index_path = index_path
        self._clock = clock
        self._lock_timeout = lock_timeout
        self._notify = notify

    def read(self, look: Callable[[Index], T], wait_seconds: float | None = None) -> T:
        """What `look` finds in the current state. Never changes the log.

        With `wait_seconds`, the caller would rather fail than wait for the lock or a rebuild.
        """

        def look_and_report(index: Index) -> T:
            if index.torn_tail:
                self._notify(Note("tail_seen", path=self.log.path, size=len(index.torn_tail)))
            return look(index)

        with self._reading(wait_seconds):
            return self._with_index(look_and_report, _give_up if wait_seconds else self._notify)

    def length(self) -> int:
        """How far the log can be read, at leisure, without meeting a write in progress."""
        with self._reading(None):
            return self.log.length()

    def write(self, change: Callable[[Transaction], T]) -> T:
        """Append what `change` adds, in one write and one sync. If it raises, nothing is."""

        def commit(index: Index) -> T:
            self._recover(index)
            transaction = Transaction(index, self._clock())
            result = change(transaction)
            self._append(transaction)
            return result

        try:
            with self.log.locked(self._lock_timeout):
                return self._with_index(commit, self._notify)
        except OSError as error:
            cause = error.strerror or error
            raise WriteFailed("write_failed", path=self.log.path, cause=cause) from error

    def _append(self, transaction: Transaction) -> None:
        self.log.append(b"".join(transaction.lines), transaction.start)
        if transaction.lines:
            # The records are safe now. An index that fails to follow is mended next time.
            with suppress(sqlite3.Error, OSError):
                transaction.index.save()

    def _recover(self, index: Index) -> None:
        """Set a torn tail aside, then record that. The file's name links the two over a crash."""
        if index.torn_tail:
            self.log.set_aside(index.torn_tail, index.head.sequence)
        tails = {path: path.read_bytes() for path in self.log.tails_after(index.head.sequence)}
        if not tails:
            return
        # There are several if this very record was torn, and one record must cover them all.
        listed = [
            {"file": f"torn/{path.name}", "bytes": len(tail), "sha256": sha256(tail)}
            for path, tail in tails.items()
        ]
        transaction = Transaction(index, self._clock())
        transaction.add("tail_set_aside", None, SYSTEM, None, {"tails": listed})
        self._append(transaction)
        for path, tail in tails.items():
            self._notify(Note("tail_set_aside", path=path, size=len(tail)))

    @contextmanager
    def _reading(self, wait_seconds: float | None) -> Iterator[None]:
        try:
            with ExitStack() as stack:
                # A read-only copy may lack the lock file, and has no writer to wait for.
                with suppress(OSError):
                    stack.enter_context(self.log.locked(wait_seconds or self._lock_timeout))
                yield
        except OSError as error:
            raise CheckFailed("log_unreadable", path=self.log.path, cause=error.strerror) from error

    def _with_index(self, use: Callable[[Index], T], before_long_read: Notify) -> T:
        """Use the index on disk; if that fails, the log alone gives the same answer, slowly."""
        with closing(Index(self.log, self._index_path)) as index, suppress(sqlite3.Error):
            try:
                index.open(before_long_read)
            except OSError:
                pass
            else:
                return use(index)
        with suppress(OSError):
            discard(self._index_path)
        with closing(Index(self.log, None)) as index:
            index.open(before_long_read)
            return use(index)


def _give_up(note: Note) -> None:
    raise CheckFailed(note.key, **note.values)
