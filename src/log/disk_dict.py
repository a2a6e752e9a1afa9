"""A dict that keeps its newest values in memory and the rest in a temporary file."""

import pickle
import sqlite3
from collections.abc import Iterator, MutableMapping
from contextlib import closing, contextmanager
from typing import Any, TypeVar

from ..errors import WriteFailed

T = TypeVar("T")
IN_MEMORY = 2000

_SCHEMA = """
PRAGMA temp_store = FILE;
PRAGMA journal_mode = OFF;
CREATE TABLE stored (place INTEGER PRIMARY KEY, key UNIQUE, value);
"""


class DiskDict(MutableMapping[str, T]):
    """In order of arrival. `stored[key]` is only for looking at a value.

    To change one in place, take it with `get`, and be done before getting or setting another.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._at_hand: dict[str, T] = {}
        self._places: dict[str, int] = {}  # the rows of those at hand that came from the file

    def get(self, key: str, default: Any = None, /) -> Any:
        if key not in self._at_hand:
            if (row := self._row(key)) is None:
                return default
            self._make_room()
            self._places[key], self._at_hand[key] = row[0], pickle.loads(row[1])
        return self._at_hand[key]

    def __getitem__(self, key: str) -> T:
        if key in self._at_hand:
            return self._at_hand[key]
        if (row := self._row(key)) is None:
            raise KeyError(key)
        value: T = pickle.loads(row[1])  # safe: nobody else ever writes this file
        return value

    def __setitem__(self, key: str, value: T) -> None:
        if self.get(key) is None:  # a known key keeps its place
            self._make_room()
        self._at_hand[key] = value

    def __delitem__(self, key: str) -> None:
        raise TypeError("like the log, it only grows")

    def __iter__(self) -> Iterator[str]:
        self._put_away()
        return (key for (key,) in self._database.execute("SELECT key FROM stored ORDER BY place"))

    def __len__(self) -> int:
        [(stored,)] = self._database.execute("SELECT count(*) FROM stored")
        return int(stored) + len(self._at_hand) - len(self._places)

    def _row(self, key: str) -> tuple[int, bytes] | None:
        found = self._database.execute("SELECT place, value FROM stored WHERE key = ?", (key,))
        return next(found, None)

    def _make_room(self) -> None:
        if len(self._at_hand) >= IN_MEMORY:
            self._put_away()

    def _put_away(self) -> None:
        rows = ((self._places.get(k), k, pickle.dumps(v)) for k, v in self._at_hand.items())
        self._database.executemany("INSERT OR REPLACE INTO stored VALUES (?, ?, ?)", rows)
        self._at_hand.clear()
        self._places.clear()


@contextmanager
def temporary_disk_dict() -> Iterator[DiskDict[Any]]:
    """Given no name, SQLite makes a private file once it needs one, and removes it by itself."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.executescript(_SCHEMA)
            yield DiskDict(database)
    except sqlite3.OperationalError as error:
        # Only here: inside a replay, an error of ours would pass for a fault in the log.
        raise WriteFailed("no_room_to_work", cause=error) from error
