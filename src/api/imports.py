"""A whole table of reports at once."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ..base.canonical import Json
from ..errors import BadInput, Note, XunjianError
from ..intake.importing import Imported, ReportTable, import_reports
from ..intake.tables import Row
from ..language.width import clip
from ..states import ROUTINE, URGENCIES
from .notices import tell_of_import
from .reports import hazard_rules, tells_of_hazard, warn_of_emergency
from .session import Session

# Rows kept for the result. Any more are only told as notes, so that memory stays flat.
_KEPT = 1000


def import_table(
    session: Session,
    path: str | Path,
    location: str | None = None,
    id_prefix: str = "",
    encoding: str | None = None,
    watch: Callable[[Json], None] = lambda result: None,
) -> Json:
    """Safe to run again. However it ends, the last notes list the hazards, saved or not.

    `watch` sees the result before that list.
    """
    source = ReportTable(Path(path), location, id_prefix, encoding)
    for note in source.table.notes:
        session.notify(note)
    tally, progress = _Tally(session, Path(path)), session.progress("progress_import")
    try:
        if not source.has_location:
            raise BadInput("location_missing")
        session.create_site_for("submit")
        engine = session.engine_for("submit")
        session.release()
        for group in import_reports(engine, session.caller, source):
            for imported in group:
                tally.take(imported)
            progress(tally.counts.total(), source.rows)
        result: Json = {**tally.counts, "hazard_count": tally.hazard_count}
        result["notified"] = tell_of_import(session, tally.highest)
        watch(result := result | {"problems": tally.problems, "hazards": tally.hazards})
        return result
    except XunjianError as error:
        done = tally.counts.total()
        if done:
            error.aftermath = Note("import_stopped", rows=done)
        for position, row in enumerate(source.table):
            if position >= done:
                tally.take_unsaved(row)
        tell_of_import(session, tally.highest)
        raise
    except KeyboardInterrupt:
        if tally.counts.total():
            session.notify(Note("import_stopped", rows=tally.counts.total()))
        raise
    finally:
        tally.list_hazards()


class _Tally:
    """The counts, and the rows that a person must hear about."""

    def __init__(self, session: Session, path: Path) -> None:
        self._session, self._path = session, path
        self._rules = hazard_rules(session)
        self.counts = Counter(submitted=0, duplicate=0, conflict=0, invalid=0)
        self.problems: list[Json] = []
        self.hazards: list[Json] = []
        self.hazard_count = 0
        self.highest = ROUTINE  # of the urgencies of the saved rows

    def take(self, imported: Imported) -> None:
        row, outcome = imported.row, imported.outcome
        if outcome is None:
            self._refused("invalid", row, imported.problem)
        elif outcome.result == "conflict":
            key = "id_in_use" if "event_id" in row.values else "table_seen_elsewhere"
            self._refused("conflict", row, Note(key, event_id=outcome.event.event_id))
        else:
            self.counts["duplicate" if outcome.result == "duplicate" else "submitted"] += 1
            self.highest = max(self.highest, outcome.event.urgency, key=URGENCIES.index)
            if outcome.event.hazard:
                self._hazard(row, outcome.event.event_id)

    def take_unsaved(self, row: Row) -> None:
        """A hazard is no less real for being in a row that was not saved."""
        if tells_of_hazard(self._rules, _wording(row)):
            self._hazard(row, None)

    def _refused(self, kind: str, row: Row, cause: Note | None) -> None:
        self.counts[kind] += 1
        note = Note("at_line", path=self._path, line=row.line, cause=cause)
        self._session.notify(note)
        if len(self.problems) < _KEPT:
            self.problems.append(
                {"line": row.line, "kind": kind, "message": self._session.word(note)}
            )
        self.take_unsaved(row)

    def _hazard(self, row: Row, event_id: str | None) -> None:
        if not self.hazards:
            warn_of_emergency(self._session, will_tell=True)
        hazard = {"line": row.line, "event_id": event_id, "text": _wording(row)}
        self.hazard_count += 1
        if len(self.hazards) < _KEPT:
            self.hazards.append(hazard)
        else:
            self._tell_hazard(hazard)

    def list_hazards(self) -> None:
        if self.hazards:
            self._session.notify(Note("import_hazards", count=self.hazard_count))
        for hazard in self.hazards:
            self._tell_hazard(hazard)

    def _tell_hazard(self, hazard: Json) -> None:
        saved_as = hazard["event_id"] or Note("import_not_saved")
        text = clip(hazard["text"], 120)
        self._session.notify(Note("import_hazard", line=hazard["line"], id=saved_as, text=text))


def _wording(row: Row) -> str:
    return row.raw.strip() or row.values.get("text", "")
