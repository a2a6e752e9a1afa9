"""The import command."""

from collections import Counter
from pathlib import Path

from ..base.canonical import Json
from ..errors import BadInput, Note, XunjianError
from ..intake.importing import Imported, ReportTable, import_reports
from ..intake.tables import Row
from ..safety.hazards import HazardRules
from ..states import REVIEWER
from .arguments import Parser
from .call import Call
from .commands import Command
from .inspect import hazard_rules, tells_of_hazard, warn_of_emergency
from .layout import clip

# Rows kept for the summary and for --json. Any more are only printed, so that memory stays flat.
_KEPT = 1000


def _arguments(parser: Parser) -> None:
    parser.add("file", "option_reports", metavar="FILE", type=Path)
    parser.add("--location", "option_default_location", metavar="L")
    parser.add("--id-prefix", "option_id_prefix", metavar="P", default="")
    parser.add_encoding()


class _Tally:
    """The counts, and the rows that a person must hear about."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._rules: HazardRules = hazard_rules(call)
        self.counts = Counter(submitted=0, duplicate=0, conflict=0, invalid=0)
        self.problems: list[Json] = []
        self.hazards: list[Json] = []
        self.hazard_count = 0

    def take(self, imported: Imported) -> None:
        row, outcome = imported.row, imported.outcome
        if outcome is None:
            self._refused("invalid", row, imported.problem)
        elif outcome.result == "conflict":
            key = "id_in_use" if "event_id" in row.values else "table_seen_elsewhere"
            self._refused("conflict", row, Note(key, event_id=outcome.event.event_id))
        else:
            self.counts["duplicate" if outcome.result == "duplicate" else "submitted"] += 1
            if outcome.event.hazard:
                self._hazard(row, outcome.event.event_id)

    def take_unsaved(self, row: Row) -> None:
        """A hazard is no less real for being in a row that was not saved."""
        if tells_of_hazard(self._rules, _wording(row)):
            self._hazard(row, None)

    def _refused(self, kind: str, row: Row, cause: Note | None) -> None:
        self.counts[kind] += 1
        message = self._call.console.word(
            "at_line", path=self._call.args.file, line=row.line, cause=cause
        )
        self._call.console.to_stderr(message)
        if len(self.problems) < _KEPT:
            self.problems.append({"line": row.line, "kind": kind, "message": message})
        self.take_unsaved(row)

    def _hazard(self, row: Row, event_id: str | None) -> None:
        if not self.hazards:
            warn_of_emergency(self._call)
        hazard = {"line": row.line, "event_id": event_id, "text": _wording(row)}
        self.hazard_count += 1
        if len(self.hazards) < _KEPT:
            self.hazards.append(hazard)
        else:
            self._tell_hazard(hazard)

    def list_hazards(self) -> None:
        if self.hazards:
            self._call.console.tell("import_hazards", count=self.hazard_count)
        for hazard in self.hazards:
            self._tell_hazard(hazard)

    def _tell_hazard(self, hazard: Json) -> None:
        saved_as = hazard["event_id"] or Note("import_not_saved")
        self._call.console.tell(
            "import_hazard", line=hazard["line"], id=saved_as, text=clip(hazard["text"], 120)
        )


def _wording(row: Row) -> str:
    return row.raw.strip() or row.values.get("text", "")


def run(call: Call) -> int:
    args, console = call.args, call.console
    source = ReportTable(args.file, args.location, args.id_prefix, args.encoding)
    for note in source.table.notes:
        console.notify(note)
    tally, progress = _Tally(call), console.progress("progress_import")
    try:
        if not source.has_location:
            raise BadInput("location_missing")
        call.create_site_for("submit")
        engine = call.engine_for("submit")
        call.release()
        for group in import_reports(engine, call.caller, source, second_process=True):
            for imported in group:
                tally.take(imported)
            progress(tally.counts.total(), source.rows)
    except XunjianError as error:
        done = tally.counts.total()
        if done:
            error.aftermath = Note("import_stopped", rows=done)
        for position, row in enumerate(source.table):
            if position >= done:
                tally.take_unsaved(row)
        tally.list_hazards()
        raise
    except KeyboardInterrupt:
        tally.list_hazards()
        if tally.counts.total():
            console.tell("import_stopped", rows=tally.counts.total())
        raise
    console.say("import_counts", **tally.counts)
    listed = {"problems": tally.problems, "hazards": tally.hazards}
    console.result({**tally.counts, "hazard_count": tally.hazard_count, **listed})
    if tally.problems:
        console.tell("import_mend")
    console.say("next_queue", command=call.command("queue", role=REVIEWER))
    call.tell_log()
    tally.list_hazards()
    return 2 if tally.problems else 0


COMMANDS = {"import": Command(run, _arguments)}
