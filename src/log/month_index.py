"""What the index keeps so that a month can be read without the rest of the log."""

import sqlite3

from .chain import Head

# The month in which a repair was finished or revoked. One that goes on sorts after them all.
ENDED = "substr(coalesce(finished_at, revoked_at, '~'), 1, 7)"
FOLLOWED = "repair IS NOT NULL AND NOT predates_repairs"
MONTH_SCHEMA = f"""
CREATE TABLE minutes (minute PRIMARY KEY, sequence, hash, length) WITHOUT ROWID;
CREATE INDEX by_seen_month ON events (seen);
CREATE INDEX by_ending ON events ({ENDED}, seen) WHERE {FOLLOWED};
"""


def minute_of(at: str) -> str:
    return at[:16]


class Minutes:
    """Where the log ended in each minute that it grew. A month ends on a minute in any zone."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._unsaved: dict[str, tuple[int, str, int]] = {}

    def note(self, at: str, head: Head) -> None:
        self._unsaved[minute_of(at)] = head.sequence, head.hash, head.length

    def flush(self) -> None:
        rows = [(minute, *end) for minute, end in self._unsaved.items()]
        self._database.executemany("INSERT OR REPLACE INTO minutes VALUES (?, ?, ?, ?)", rows)
        self._unsaved.clear()
