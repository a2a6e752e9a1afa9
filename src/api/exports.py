"""A period's events as a table, or as the audit report."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from ..audit.replay import Replay
from ..base.canonical import Json
from ..base.files import write_file
from ..errors import BadInput, CheckFailed
from ..log.disk_dict import temporary_disk_dict
from ..views.audit_page import AuditPage
from ..views.export import SUFFIXES, Collector, checked_target, csv_lines, jsonl_lines
from ..views.export_sheet import sheet_bytes
from ..views.stats import SUBMITTED, period_of
from ..workflow import Engine
from .audit import replay_site, verdict
from .session import Session

FORMATS = ("csv", "jsonl", "html", "xlsx")
TIMELINES = 2000


def export(
    session: Session,
    out: str | Path | TextIO,
    format: str | None = None,
    *,
    overwrite: bool = False,
    since: str | None = None,
    until: str | None = None,
    by: str = SUBMITTED,
    seal: str | None = None,
    timelines: int = TIMELINES,
) -> Json:
    """To a file, whose suffix can name the format, or to a stream. It verifies the log as well."""
    engine = session.engine_for("export")
    if isinstance(out, str | Path):
        checked_target(Path(out), overwrite)  # now, to spare the wait, and again at the end
        format = format or SUFFIXES.get(Path(out).suffix.lower())
    if format not in FORMATS:
        raise BadInput("export_format_unknown", path=out)
    if format == "xlsx" and not isinstance(out, str | Path):
        raise BadInput("export_needs_out")
    period = period_of(since, until, by)
    with temporary_disk_dict() as events, temporary_disk_dict() as details:
        # A table streams from those files. The page's figures need every event at once anyway.
        collected = Collector(period, {} if format == "html" else details)
        result = replay_site(
            session, "export", seal, collected.take, {} if format == "html" else events
        )
        speaker = session.speaker
        pieces: Iterable[str | bytes]
        if format == "html":
            page = AuditPage(engine, speaker, result, collected, session.notify)
            pieces = [page.html(timelines, sealed=seal is not None)]
        elif format == "xlsx":
            names = _label_names(engine, result)
            pieces = sheet_bytes(speaker, names, lambda: collected.rows(result.events))
        else:
            pieces = (csv_lines if format == "csv" else jsonl_lines)(collected.rows(result.events))
        if isinstance(out, str | Path):
            write_file(checked_target(Path(out), overwrite), _encoded(pieces, Path(out), overwrite))
        else:
            for piece in pieces:
                out.write(str(piece))
        return {"format": format, "events": len(collected.details)} | verdict(session, result)


def _label_names(engine: Engine, result: Replay) -> Json:
    try:
        return engine.site.live_release(result.site).label_names
    except CheckFailed:  # a damaged site can still be exported, with its labels as logged
        return {}


def _encoded(pieces: Iterable[str | bytes], target: Path, overwrite: bool) -> Iterator[bytes]:
    for piece in pieces:
        yield piece if isinstance(piece, bytes) else piece.encode(errors="backslashreplace")
    checked_target(target, overwrite)  # someone may have taken the name meanwhile
