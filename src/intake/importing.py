"""A table of reports into the log: in groups, in flat memory, and safe to run again."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from ..base.canonical import Json, canonical
from ..base.dates import parse_date_or_time
from ..errors import BadInput, Note
from ..people import Caller
from ..workflow import Engine, Outcome
from .lookahead import Lookahead
from .reports import make_report, one_spelling
from .tables import Row, Table

GROUP_SIZE = 500  # one lock, one write and one sync for this many
LOOKAHEAD_FROM_ROWS = 2000  # fewer do not repay the start of a second process


class Imported(NamedTuple):
    """One row's fate: an outcome, or the problem that kept it out."""

    row: Row
    outcome: Outcome | None = None
    problem: Note | None = None


class ReportTable:
    """Reads the whole file on creation, so an unreadable one fails before anything is saved."""

    def __init__(
        self, path: Path, location: str | None, id_prefix: str = "", encoding: str | None = None
    ) -> None:
        self.table = Table(path, ["text"], ["event_id", "location", "observed_at"], encoding)
        self._location = location
        self._id_prefix = id_prefix
        self.rows = 0
        self.has_location = location is not None
        content = hashlib.sha256()
        for row in self.table:
            self.rows += 1
            self.has_location |= "location" in row.values or row.problem is not None
            content.update(canonical(_parsed(row)))
        self._digest = content.hexdigest()[:12].upper()

    def report(self, row: Row, position: int, masked: bool) -> Json:
        row.require_readable()
        # The same table gives the same ids; the same words in another table are another report.
        event_id = row.values.get("event_id", f"T{self._digest}-{position}")
        fields = {"location": self._location, **row.values, "event_id": self._id_prefix + event_id}
        return make_report(fields, masked)


def _parsed(row: Row) -> Json:
    """The row's values, in one spelling however a spreadsheet has rewritten them."""
    values = {name: one_spelling(value) for name, value in row.values.items()}
    if "observed_at" in values:
        with suppress(BadInput):
            values["observed_at"] = parse_date_or_time(values["observed_at"]).isoformat()
    return values


class _Group(NamedTuple):
    rows: list[Imported]
    reports: list[Json]  # of the rows that have no problem


def import_reports(engine: Engine, caller: Caller, source: ReportTable) -> Iterator[list[Imported]]:
    """Yields each group's rows once they are safely in the log."""
    settings = engine.site.settings
    # An outside proposer takes its time, and an interruption should not throw much of it away.
    size = GROUP_SIZE if settings.proposer is None else 10
    look_ahead = settings.proposer is None and source.rows >= LOOKAHEAD_FROM_ROWS
    groups = _groups(source, size, settings.mask_personal_data)
    with closing(Lookahead(engine)) as lookahead:
        for group, following in pairwise(chain(groups, [_Group([], [])])):
            prepared = lookahead.answer()
            if look_ahead and following.reports:
                lookahead.ask(following.reports)
            outcomes = iter(engine.submit_all(caller, group.reports, prepared))
            yield [
                each if each.problem else Imported(each.row, next(outcomes)) for each in group.rows
            ]


def _groups(source: ReportTable, size: int, masked: bool) -> Iterator[_Group]:
    numbered = enumerate(source.table, 1)
    while rows := list(islice(numbered, size)):
        group = _Group([], [])
        for position, row in rows:
            try:
                group.reports.append(source.report(row, position, masked))
                group.rows.append(Imported(row))
            except BadInput as error:
                group.rows.append(Imported(row, problem=error.note))
        yield group
