"""Trying the live model. Nothing here writes."""

from collections.abc import Callable
from pathlib import Path

from ..base.canonical import Json
from ..errors import BadInput, Note
from ..intake.reports import clean_text
from ..intake.tables import PLAIN, Layout, Table
from ..learning import evaluation
from ..learning.assembly import kept_examples
from ..learning.examples import Example, read_examples
from ..learning.learners import LEARNERS
from ..workflow import triage
from .common import check_choice, today
from .reports import warn_of_emergency
from .session import Session


def classify(session: Session, text: str) -> Json:
    """Where `submit` would send this text, and why."""
    release, text = session.release(), clean_text("text", text, masked=_masks(session))
    answer = triage(text, release.classifier, release.retriever, today(session))
    if answer["hazards"]:
        warn_of_emergency(session)
    return answer


def classify_table(
    session: Session,
    path: str | Path,
    encoding: str | None = None,
    each_row: Callable[[Json], None] | None = None,
    layout: Layout = PLAIN,
) -> Json:
    """The `counts`, and the `rows` unless `each_row` takes them. A bad row is only noted."""
    release, day, masked = session.release(), today(session), _masks(session)
    table = Table(Path(path), ["text"], ["event_id", "location", "observed_at"], encoding, layout)
    counts, warned = {"candidate": 0, "manual": 0, "invalid": 0}, False
    rows: list[Json] = []
    for row in table:
        try:
            row.require_readable()
            text = clean_text("text", row.values["text"], masked=masked)
        except BadInput as error:
            session.notify(row.at(table.path, error.note))
            counts["invalid"] += 1
            continue
        answer = triage(text, release.classifier, release.retriever, day)
        counts[answer["route"]] += 1
        if answer["hazards"] and not warned:
            warn_of_emergency(session)
            warned = True
        about = {"line": row.line, "event_id": row.values.get("event_id"), "text": text}
        (each_row or rows.append)(about | answer)
    for note in table.notes:
        session.notify(note)
    return {"rows": rows, "counts": counts, "encoding": table.encoding}


def _masks(session: Session) -> bool:
    return not session.site.exists() or session.site.settings.mask_personal_data


def evaluate(
    session: Session, path: str | Path, encoding: str | None = None, layout: Layout = PLAIN
) -> Json:
    """The live model and both baselines, measured on a labelled table."""
    release = session.release()
    examples = read_examples(Path(path), encoding, session.notify, layout)
    names = ("train.jsonl", "dev.jsonl")
    used = {example.text for name in names for example in kept_examples(release, name)}
    if seen := sum(example.text in used for example in examples):
        session.notify(Note("evaluate_seen_rows", count=seen))
    labels = {example.label for example in examples if example.label}
    if unknown := sorted(labels - set(release.classifier.model.labels)):
        session.notify(Note("evaluate_unknown_labels", count=len(unknown), labels=unknown[:10]))
    progress = session.progress("progress_evaluate")
    return evaluation.evaluate(release, examples, today(session), progress)


def training_examples(
    session: Session,
    train: str | Path | None,
    dev: str | Path | None,
    learner: str | None,
    encoding: str | None,
    layout: Layout = PLAIN,
) -> list[list[Example] | None]:
    """For whatever trains: the rows of each file that is named, once the learner is known."""
    check_choice("learner", learner, [None, *LEARNERS])
    return [
        None if path is None else read_examples(Path(path), encoding, session.notify, layout)
        for path in (train, dev)
    ]
