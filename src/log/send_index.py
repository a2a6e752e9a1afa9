"""The index's table of sends. An event that has none has no row, and costs nothing here."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from ..base.canonical import Json

if TYPE_CHECKING:
    from ..rules.sends import Send, Sends

# While an event has an unsettled send, `basis` is the giver and target of its grant, and `due` is
# when it will need a person: at once, or when the grant expires. Both are NULL afterwards.
SEND_SCHEMA = """
CREATE TABLE sends (event_id PRIMARY KEY, basis, due, sends);
CREATE INDEX unsettled ON sends (basis, due) WHERE basis IS NOT NULL;
"""
_AT_ONCE, _EVER = "", "~"  # before and after every time


class SendTable:
    """Each event's sends, by its id. Changes become durable with the rest of the index."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, event_id: str, /) -> Sends | None:
        return next(iter(self._select("event_id = ?", [event_id])), None)

    def __setitem__(self, event_id: str, sends: Sends, /) -> None:
        from ..rules.sends import PENDING  # only a site with a ticket system needs those rules

        basis = due = None
        if send := next((send for send in sends.values() if not send.settled), None):
            basis = json.dumps([send.grant["by"], send.grant["target"]], sort_keys=True)
            due = send.grant["expires_at"] if send.status == PENDING else _AT_ONCE
        row = (event_id, basis, due, json.dumps([*sends.values()]))
        # Not an UPSERT, which SQLite lacks before 3.24; nor a REPLACE, which would lose the order.
        update = "UPDATE sends SET basis = ?, due = ?, sends = ? WHERE event_id = ?"
        if not self._database.execute(update, (*row[1:], event_id)).rowcount:
            self._database.execute("INSERT INTO sends VALUES (?, ?, ?, ?)", row)

    def unsettled(self) -> list[Sends]:
        """The events with something left to do, in order of first approval."""
        return self._select("rowid IN (SELECT rowid FROM sends WHERE basis > '') ORDER BY rowid")

    def openings(self) -> list[Send]:
        from ..rules.sends import OPEN_TICKET

        return [sends[OPEN_TICKET] for sends in self._select("1 ORDER BY rowid")]

    def due(
        self, at: str, holds: Callable[[str | None, Json], bool], most: int
    ) -> tuple[int, list[Sends]]:
        """How many events need a person, and the first few. The rest of a backlog is not read."""
        count = 0
        first: list[Sends] = []
        for basis in self._bases():
            condition = "basis = ? AND due <= ?"
            values = [basis, at if holds(*json.loads(basis)) else _EVER]
            query = f"SELECT count(*) FROM sends WHERE {condition}"
            count += self._database.execute(query, values).fetchone()[0]
            first += self._select(f"{condition} ORDER BY due LIMIT ?", [*values, most - len(first)])
        return count, first

    def _bases(self) -> Iterator[str]:
        query, basis = "SELECT min(basis) FROM sends WHERE basis > ?", ""
        while basis := self._database.execute(query, [basis]).fetchone()[0]:
            yield basis

    def _select(self, condition: str, values: Sequence[object] = ()) -> list[Sends]:
        from ..rules.sends import Send

        found = self._database.execute(f"SELECT sends FROM sends WHERE {condition}", values)
        stored = (json.loads(row[0]) for row in found)
        return [{send.operation: send for send in map(Send._make, rows)} for rows in stored]
