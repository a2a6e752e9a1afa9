"""The log and its index together: read the state, or read, decide and append.

Readers share the index's lock. Whoever changes the index holds it alone, and then takes the log's.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from ..base.canonical import Json, sha256
from ..base.dates import Clock, log_time
from ..base.locking import locked
from ..errors import CheckFailed, Note, Notify, WriteFailed
from ..states import SYSTEM
from ..store import Log
from .index import Index, Mismatch, discard, stamp_of

T = TypeVar("T")
# How SQLite says that its file is damaged or cannot be had. Any other error is a bug of ours.
_UNUSABLE = ("CORRUPT", "NOTADB", "IOERR", "FULL", "CANTOPEN", "READONLY", "PERM", "BUSY")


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

        seconds = wait_seconds or self._lock_timeout
        with self._reading(self._index_lock(seconds, shared=True)), self._on_disk() as index:
            if index.open_if_level():
                return look_and_report(index)
        with self._reading(self._index_lock(seconds)), self._reading(self.log.locked(seconds)):
            return self._with_index(look_and_report, _give_up if wait_seconds else self._notify)

    def last_live_release(self) -> str | None:
        """Its digest as last indexed, "" for the site's first. Quick, and perhaps out of date."""
        return stamp_of(self._index_path, self.log).release()

    def length(self) -> int:
        """How far the log can be read, at leisure, without meeting a write in progress."""
        with self._reading(self.log.locked(self._lock_timeout)):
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
            with self._index_lock(self._lock_timeout), self.log.locked(self._lock_timeout):
                return self._with_index(commit, self._notify)
        except OSError as error:
            cause = error.strerror or error
            raise WriteFailed("write_failed", path=self.log.path, cause=cause) from error

    def _append(self, transaction: Transaction) -> None:
        self.log.append(b"".join(transaction.lines), transaction.start)
        if transaction.lines:
            try:
                transaction.index.save()
            except (sqlite3.Error, OSError) as error:  # the records are safe, so this is no failure
                self._notify(Note("index_unusable", path=self._index_path, cause=error))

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
    def _index_lock(self, seconds: float, shared: bool = False) -> Iterator[None]:
        with ExitStack() as held:
            # One at a time asks for it, so that a stream of readers cannot keep a writer out.
            with locked(self.log.path.with_name("turn.lock"), seconds):
                held.enter_context(locked(self.log.path.with_name("read.lock"), seconds, shared))
            yield

    @contextmanager
    def _reading(self, lock: AbstractContextManager[None]) -> Iterator[None]:
        try:
            with ExitStack() as held:
                # A read-only copy may lack the lock file, and has no writer to wait for.
                with suppress(OSError):
                    held.enter_context(lock)
                yield
        except OSError as error:
            raise CheckFailed("log_unreadable", path=self.log.path, cause=error.strerror) from error

    @contextmanager
    def _on_disk(self) -> Iterator[Index]:
        """The index on disk. If it turns out to be unusable, that is said, and the block ends."""
        try:
            with closing(Index(self.log, self._index_path)) as index:
                yield index
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            if not (isinstance(error, Mismatch) or name.startswith(_UNUSABLE)):
                raise
            self._notify(Note("index_unusable", path=self._index_path, cause=error))

    def _with_index(self, use: Callable[[Index], T], before_long_read: Notify) -> T:
        """Use the index on disk; if that fails, the log alone gives the same answer, slowly."""
        with self._on_disk() as index:
            try:
                index.open(before_long_read)
            except OSError:  # as in a read-only copy. If it is the log's, it is met again below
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
