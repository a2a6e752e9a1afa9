"""A month's register and report: as figures, as bytes, or into a file."""

from datetime import timedelta
from pathlib import Path

from ..base.canonical import Json
from ..base.dates import log_time
from ..base.files import write_file
from ..errors import BadInput, Note
from ..log import month_queries
from ..log.chain import Head
from ..log.index import Index
from ..messages import Speaker
from ..repairs.places import places_of
from ..repairs.rounds import kept_between
from ..views import month_page, month_register
from ..views.export import SUFFIXES, checked_target
from ..views.month import NOW, changes_a_row, figures, month_of, row_of, start_of
from .common import check_choice
from .reports import label_names
from .session import Session

FORMATS = ("xlsx", "html")


def report(session: Session, month: str | None = None, as_of: str | None = None) -> Json:
    """The figures, and the register's `rows`, as things stood at the month's end.

    `as_of` is a day or "now", to take in what was entered later.
    """
    engine = session.engine_for("report")
    period = month_of(month, as_of, engine.clock().date())
    start, end = start_of(period.first), start_of(period.after)
    cut = start_of(period.cut) if period.cut else "~"
    places = places_of(session.site, session.notify)

    def look(index: Index, user: str | None) -> tuple[Head, list[Json], Json]:
        head = month_queries.head_before(index, cut) if period.cut else index.head
        now = log_time(engine.clock()) if period.cut is None else None
        by_place = kept_between(index, places, start, min(end, cut), now)
        totals = {n: sum(row[n] for row in by_place) for n in ("expected", "kept", "missed")}
        counts = {
            "undecided": month_queries.undecided(index, start, end, cut),
            "rounds": totals | {"by_place": by_place},
        }
        return head, month_queries.faults(index, start, end), counts

    head, faults, counts = engine.read(session.caller, "report", look)
    rows, later = [], 0
    for fault in faults:  # written lines never change, so they are read without the lock
        records = engine.ledger.log.records_at(fault["offsets"])
        known = sum(offset < head.length for offset in fault["offsets"])
        later += fault["seen"] >= start and changes_a_row(records[known:])
        if row := row_of(records[:known], fault["seen"], period):
            rows.append(row)
    if later:  # a note and no more, so that the report itself stays the same
        words = ("report", "--month", period.name, "--as-of", NOW)
        command = session.command(*words, role=session.caller.role)
        session.notify(Note("month_later", count=later, command=command))
    return {
        "month": period.name,
        "as_of": str(period.cut - timedelta(days=1) if period.cut else period.today),
        "final": period.cut is not None,
        **figures(rows, period, places),
        **counts,
        "seal": head.seal,
        "rows": rows,
    }


def report_bytes(session: Session, figures: Json, format: str) -> bytes:
    """What `report` returned, as the register's workbook or as the printable page."""
    check_choice("format", format, FORMATS)
    speaker = Speaker(session.language)
    if format == "xlsx":
        return b"".join(month_register.register_bytes(speaker, figures))
    site = session.site.folder.resolve().name
    return month_page.page(speaker, site, label_names(session), figures).encode()


def save_report(
    session: Session,
    out: str | Path,
    month: str | None = None,
    as_of: str | None = None,
    overwrite: bool = False,
) -> Json:
    """The file's suffix names its format."""
    format = SUFFIXES.get(Path(out).suffix.lower(), "")
    if format not in FORMATS:
        raise BadInput("month_format_unknown", path=out)
    result = report(session, month, as_of)
    content = report_bytes(session, result, format)
    write_file(checked_target(Path(out), overwrite), content)
    return {"path": str(out)} | result


def in_words(session: Session, figures: Json) -> Json:
    """What `report` returned, for a person: its `title`, `headline` pairs and further `lines`."""
    speaker = Speaker(session.language)
    month, scope = month_register.month_note(figures), month_register.scope_note(figures)
    return {
        "title": speaker.word("register_title", month=month, scope=scope),
        "headline": month_page.headline(speaker, figures),
        "lines": month_page.details(speaker, figures),
    }
