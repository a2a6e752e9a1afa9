"""Running counts that the index keeps, so that a long queue is counted as quickly as a short one.

Open events are counted by kind, once in all and once by the hour in which they came. So those since
a moment are the later hours' sums, and the rest of that moment's hour, which is counted row by row.
"""

import sqlite3
from collections import Counter

from ..states import OPEN, Event

ALL_HOURS = ""
# A key holds no NULL, so "" stands for no label and for no deadline.
TALLY_SCHEMA = """
CREATE TABLE open_tally (
    hour, state, hazard, serious, label, size, PRIMARY KEY (state, hazard, serious, label, hour)
) WITHOUT ROWID;
CREATE INDEX open_kinds ON open_tally (hour, size) WHERE hour = '';
CREATE TABLE repair_tally (
    repair, predates_repairs, due, size, PRIMARY KEY (repair, predates_repairs, due)
) WITHOUT ROWID;
"""
_KEYS = {
    "open_tally": ("hour", "state", "hazard", "serious", "label"),
    "repair_tally": ("repair", "predates_repairs", "due"),
}


def hour_of(at: str) -> str:
    return at[:13]


class Tallies:
    """An event that changes is taken out as it was, and counted again as it is."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._unsaved: dict[str, Counter[tuple[object, ...]]] = {name: Counter() for name in _KEYS}

    def count(self, event: Event, step: int) -> None:
        if event.state in OPEN:
            kind = event.state, event.hazard, event.serious, event.label or ""
            for hour in (ALL_HOURS, hour_of(event.at)):
                self._unsaved["open_tally"][hour, *kind] += step
        if event.repair is not None:
            self._unsaved["repair_tally"][
                event.repair, event.predates_repairs, event.due or ""
            ] += step

    def flush(self) -> None:
        for table, steps in self._unsaved.items():
            names = _KEYS[table]
            changes = {key: step for key, step in steps.items() if step}
            row, run = f"{' = ? AND '.join(names)} = ?", self._database.executemany
            # Not an UPSERT, which SQLite lacks before 3.24.
            run(f"INSERT OR IGNORE INTO {table} VALUES ({'?, ' * len(names)}0)", changes)
            update = f"UPDATE {table} SET size = size + ? WHERE {row}"
            run(update, [(step, *key) for key, step in changes.items()])
            fallen = [key for key, step in changes.items() if step < 0]
            run(f"DELETE FROM {table} WHERE {row} AND size = 0", fallen)
            steps.clear()
