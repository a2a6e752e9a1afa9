"""A disposable SQLite copy of the state that the log folds to. Use it only under the log's lock.

It is trusted as far as its `Stamp` vouches for it. If the index differs from the stamp, it is
rebuilt. If the log does, the part already indexed is checked by its checksum, and the rest is
read in.
"""

import json
import sqlite3
import zlib
from array import array
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import Any

from ..base.canonical import Json
from ..errors import BadInput, CheckFailed, Note, Notify
from ..language.similarity import gist
from ..language.text import fold
from ..states import OPEN, Event, SiteState, State
from ..store import Log
from .chain import MAX_LINE_BYTES, Head, extend, follow
from .send_index import SEND_SCHEMA, SendTable
from .stamp import Stamp

_EVENT_COLUMNS = [*vars(Event("", "", "", None))]
_event_row = attrgetter(*_EVENT_COLUMNS[:-1])  # all but the offsets, which need packing
# `place` and `gist` are the location and the text as `similarity.gist` compares them.
_SCHEMA = f"""
CREATE TABLE progress (head, checksum, site);
CREATE TABLE events (
    {", ".join(_EVENT_COLUMNS)}, open, location, text, place, gist, UNIQUE (event_id)
);
CREATE INDEX by_place ON events (place, open);
CREATE INDEX waiting ON events (state, hazard, label, at) WHERE open;
CREATE INDEX by_decision ON events (decision, decided_at) WHERE decided_at IS NOT NULL;
CREATE INDEX by_revocation ON events (revoked_at) WHERE revoked_at IS NOT NULL;
{SEND_SCHEMA}
"""
_SELECT = f"SELECT {', '.join(_EVENT_COLUMNS)} FROM events WHERE event_id = ?"
_INSERT = f"INSERT INTO events VALUES ({', '.join('?' * (len(_EVENT_COLUMNS) + 5))})"
_UPDATE = f"UPDATE events SET {' = ?, '.join(_EVENT_COLUMNS)} = ?, open = ? WHERE event_id = ?"
# The stamp does the work of SQLite's syncs, and the log's lock that of its locking of each query.
_PRAGMAS = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF"
_VERSION = zlib.crc32(f"{_SCHEMA} {vars(SiteState())}".encode())
_RECORDS_PER_FLUSH = 20_000
_LONG_READ_BYTES = 20 << 20  # about a second


class _EventTable:
    """Events by id. Changes wait in memory until `flush`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._loaded: dict[str, Event | None] = {}
        self._changed: dict[str, Json | None] = {}  # id -> the report, if the event is new

    def get(self, event_id: str, /) -> Event | None:
        if event_id not in self._loaded:
            row = self._database.execute(_SELECT, (event_id,)).fetchone()
            self._loaded[event_id] = row and _unpack(row)
        return self._loaded[event_id]

    def __setitem__(self, event_id: str, event: Event, /) -> None:
        self._loaded[event_id] = event

    def note(self, record: Json) -> None:
        if record["type"] == "submitted":
            self._changed[record["event_id"]] = record["report"]
        else:
            self._changed.setdefault(record["event_id"], None)

    def flush(self) -> None:
        inserts, updates = [], []
        for event_id, report in self._changed.items():
            if event := self._loaded.get(event_id):
                row = (*_event_row(event), event.offsets.tobytes(), event.state in OPEN)
                if report is None:
                    updates.append((*row, event_id))
                else:
                    location, text = report["location"], report["text"]
                    inserts.append((*row, location, text, gist(location), gist(text)))
        self._database.executemany(_INSERT, inserts)
        self._database.executemany(_UPDATE, updates)
        self._loaded.clear()
        self._changed.clear()


def _unpack(row: sqlite3.Row) -> Event:
    event = Event(row["event_id"], row["payload_digest"], row["at"], row["user"])
    vars(event).update(row, hazard=bool(row["hazard"]), offsets=array("q", row["offsets"]))
    return event


class Index:
    """The state of the whole log, and the way to its records."""

    def __init__(self, log: Log, path: Path | None) -> None:
        """With no path, the index lives in memory and is built from the start."""
        self.log = log
        self.torn_tail = b""
        self._path = path
        self._stamp = path and Stamp(path, log.path, _VERSION)
        self._database = sqlite3.connect(":memory:")  # until `open` has chosen
        self._events = _EventTable(self._database)
        self.sends = SendTable(self._database)
        self.state = State(self._events, SiteState(), self.sends)
        self.head = Head()
        self._checksum = 0

    def open(self, before_long_read: Notify) -> None:
        """Become level with the log. Raises CheckFailed on meeting damage there."""
        index_unchanged, log_unchanged = self._stamp.unchanged() if self._stamp else (False, False)
        if index_unchanged:
            self._connect()
            self._load_progress()
            if log_unchanged:
                self._catch_up()  # finds only a torn tail, if that
                return
        if not index_unchanged or self.log.checksum(self.head.length) != self._checksum:
            self._start_over()
        if self.log.length() - self.head.length > _LONG_READ_BYTES:
            before_long_read(Note("index_rebuilding", path=self.log.path))
        self._withdraw_stamp()
        self._catch_up()
        self.save()

    def close(self) -> None:
        self._database.close()

    def event(self, event_id: str) -> Event | None:
        return self._events.get(event_id)

    def known(self, event_id: str) -> Event:
        event = self.event(event_id)
        if event is None:
            raise BadInput("event_unknown", event_id=event_id)
        return event

    def records(self, event: Event) -> list[Json]:
        with suppress(CheckFailed):
            records = self.log.records_at(event.offsets)
            if all(record["event_id"] == event.event_id for record in records):
                return records
        # The ledger answers this by reading the whole log, which shows which of the two is wrong.
        raise sqlite3.DatabaseError("the index does not match the log")

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[sqlite3.Row]:
        """Rows of `events` as last saved. Rows are in order of submission by `rowid`."""
        return self._database.execute(sql, values).fetchall()

    def add(self, content: Json) -> bytes:
        """Apply a new record, and return its line for the log."""
        record, line = extend(self.head, self.state, content)
        self._took(record, line)
        return line

    def save(self) -> None:
        """Call once everything added is in the log."""
        self._withdraw_stamp()
        self._events.flush()
        progress = (json.dumps(vars(self.head)), self._checksum, json.dumps(vars(self.state.site)))
        self._database.execute(
            "REPLACE INTO progress (rowid, head, checksum, site) VALUES (1, ?, ?, ?)", progress
        )
        self._database.commit()
        if self._stamp:
            self._stamp.renew()

    def _withdraw_stamp(self) -> None:
        if self._stamp:
            self._stamp.withdraw()

    def _took(self, record: Json, line: bytes) -> None:
        self._events.note(record)
        self._checksum = zlib.crc32(line, self._checksum)

    def _catch_up(self) -> None:
        for line in self.log.lines(self.head.length, self.log.length()):
            if not line.endswith(b"\n") and len(line) <= MAX_LINE_BYTES:
                self.torn_tail = line
                break
            number = self.head.sequence + 1
            record, problems = follow(self.head, self.state, line)
            if problems or record is None:
                raise damage(self.log.path, number, problems[0])
            self._took(record, line)
            if number % _RECORDS_PER_FLUSH == 0:
                self._events.flush()

    def _connect(self) -> None:
        self._database.close()
        self._database = sqlite3.connect(self._path or ":memory:", timeout=0)
        self._database.executescript(_PRAGMAS)
        self._database.row_factory = sqlite3.Row
        self._database.create_function("fold", 1, fold)
        self._events = _EventTable(self._database)
        self.sends = SendTable(self._database)
        self.state = State(self._events, SiteState(), self.sends)
        self.head, self._checksum = Head(), 0

    def _load_progress(self) -> None:
        head, self._checksum, site = self._database.execute("SELECT * FROM progress").fetchone()
        self.head = Head(**json.loads(head))
        vars(self.state.site).update(json.loads(site))

    def _start_over(self) -> None:
        self._database.close()
        if self._path:
            discard(self._path)
            self._path.touch()  # SQLite would create it writable by this user alone
        self._connect()
        self._database.executescript(f"BEGIN; {_SCHEMA}")


def discard(path: Path) -> None:
    path.with_suffix(".stamp").unlink(missing_ok=True)
    path.unlink(missing_ok=True)


def damage(path: Path, line: int, cause: Note) -> CheckFailed:
    from_newer_version = cause.key in ("log_format_unknown", "record_type_unknown")
    key = "at_line" if from_newer_version else "log_damaged"
    return CheckFailed(key, path=path, line=line, cause=cause)
