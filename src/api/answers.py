"""Asking the site's rules a question, and a person when the rules do not say."""

from collections.abc import Callable
from copy import copy
from pathlib import Path

from ..answers.ask import ask as answer
from ..base.canonical import Json
from ..base.dates import parse_date
from ..errors import BadInput
from ..intake.reports import QUESTION
from ..intake.tables import PLAIN, Layout, Table
from ..people import Caller
from ..states import INSPECTOR
from . import reports
from .common import today
from .session import Session


def ask(session: Session, question: str, date: str | None = None, topic: str | None = None) -> Json:
    """A quotation from the entry that held on that date, or the reason why there is none.

    `topic` narrows the search to a label or a policy.
    """
    day = None if date is None else parse_date(date)
    return answer(session.release().retriever, question, day, today(session), topic)


def ask_file(
    session: Session,
    path: str | Path,
    date: str | None = None,
    encoding: str | None = None,
    each_row: Callable[[Json], None] | None = None,
    layout: Layout = PLAIN,
    topic: str | None = None,
) -> Json:
    """The `rows` unless `each_row` takes them: one for every question, even an `invalid` one."""
    day = None if date is None else parse_date(date)
    retriever, now, invalid = session.release().retriever, today(session), 0
    retriever.about(topic, None)  # an unknown topic is refused once, not in every row
    table = Table(Path(path), ["text"], ["date"], encoding, layout)
    rows: list[Json] = []
    for row in table:
        try:
            row.require_readable()
            its_day = parse_date(row.values["date"]) if "date" in row.values else day
            result = answer(retriever, row.values["text"], its_day, now, topic)
        except BadInput as error:
            session.notify(row.at(table.path, error.note))
            message, invalid = session.word(error.note), invalid + 1
            result = {"status": "invalid", "error": error.note.key, "message": message}
        (each_row or rows.append)({"line": row.line} | result)
    for note in table.notes:
        session.notify(note)
    return {"rows": rows, "invalid": invalid}


def ask_a_person(
    session: Session,
    question: str,
    date: str | None = None,
    location: str | None = None,
    event_id: str | None = None,
) -> Json:
    """Submit the question like any report. A ticket exists only once it is confirmed and sent."""
    text = f"{question} ({parse_date(date)})" if date else question
    location = "-" if location is None else location
    return reports.submit(session, text, location, event_id, kind=QUESTION)


def check_site(session: Session) -> None:
    """Before serving: a missing or damaged site is refused, and unpromoted edits are mentioned."""
    session.mention_drafts(session.engine.live_release())


def for_a_program(session: Session) -> Session:
    """An inspector's whatever else the token may do, since that role sees only its own reports."""
    narrowed = copy(session)
    narrowed.role, narrowed.caller = INSPECTOR, Caller(INSPECTOR, session.caller.token)
    narrowed.site_is_named = True  # if the site goes, the textbook must not answer in its place
    return narrowed
