"""Listing and running drills. Of the caller's session they use only its language and program."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..api import Session, audit, sites
from ..api.common import check_choice
from ..base.canonical import Json
from ..errors import BadInput, Note, WriteFailed, XunjianError
from ..sites import Site
from ..states import AUDITOR, REVIEWER
from .bench import Bench, Code, Step, Steps, Value, result
from .table import DRILLS

ALL = "all"


def listing(session: Session) -> list[Json]:
    return [_about(session, name) for name in DRILLS]


def run(session: Session, name: str, out: str | Path | None = None) -> Iterator[Json]:
    """The result of one drill, or of `all` in turn. Each keeps its site in `out`, by its name."""
    check_choice("NAME", name, [*DRILLS, ALL])
    names = [*DRILLS] if name == ALL else [name]
    folder = _new_folder() if out is None else _checked(Path(out), names)
    return (_run_one(session, each, Bench(folder / each)) for each in names)


def _new_folder() -> Path:
    try:
        return Path(tempfile.mkdtemp(prefix="xunjian-drill-"))
    except OSError as error:
        raise WriteFailed("file_write_failed", path=error.filename, cause=error.strerror) from error


def _checked(out: Path, names: Sequence[str]) -> Path:
    for folder in (out.resolve(), *out.resolve().parents):
        if Site(folder).exists():
            raise BadInput("drill_inside_site", path=folder)
    if out.is_file():
        raise BadInput("drill_out_taken", path=out)
    for name in names:
        if (out / name).exists():
            raise BadInput("drill_out_taken", path=out / name)
    return out


def _about(session: Session, name: str) -> Json:
    summary = session.word(Note(f"drill_about_{name.replace('-', '_')}"))
    return {"name": name, "lesson": DRILLS[name].lesson, "summary": summary}


def _run_one(session: Session, name: str, bench: Bench) -> Json:
    sites.init(bench.session(), bench.folder)
    steps = [_as_json(session, step) for step in _steps(name, bench)]
    student, waiting = bench.session(), DRILLS[name].left_waiting
    student.program = session.program
    log = str(student.site.log_path)
    confirm = waiting and student.command("--decision", "accept", "--id", waiting, role=REVIEWER)
    student.site_option = None  # as a file, the log opens without a token
    return _about(session, name) | {
        "ok": all(step["ok"] is not False for step in steps),
        "steps": steps,
        "site": str(bench.folder),
        "log": log,
        "replay_command": student.command("replay", log, role=AUDITOR),
        "confirm_command": confirm,
    }


def _steps(name: str, bench: Bench) -> Steps:
    try:
        yield from DRILLS[name].scenario(bench)
    except XunjianError as error:  # an earlier step went wrong, and the rest cannot follow
        yield Step(
            Note("drill_goes_on"), result("allowed"), result(type(error).__name__), error.note
        )
    verified = audit.replay(bench.session(AUDITOR), Site(bench.folder).log_path)
    yield Step(Note("drill_log_verifies"), True, verified["ok"])


def _as_json(session: Session, step: Step) -> Json:
    is_checked = step.expected is not None
    return {
        "step": step.what.key.removeprefix("drill_"),
        "what": session.word(step.what),
        "expected": _plain(step.expected),
        "happened": _plain(step.happened),
        "ok": step.expected == step.happened if is_checked else None,
        "expected_text": _in_words(session, step.expected) if is_checked else None,
        "happened_text": _in_words(session, step.happened),
        "message": step.said and session.word(step.said),
    }


def _plain(value: Value) -> object:
    if isinstance(value, list):
        return [*map(_plain, value)]
    return value.code if isinstance(value, Code) else value


def _in_words(session: Session, value: Value) -> str:
    if isinstance(value, list) and value:
        return " / ".join(_in_words(session, each) for each in value)
    if isinstance(value, Code):
        return session.word(Note(f"{value.kind}_{value.code}"))
    if isinstance(value, bool):
        return session.word(Note("cell_yes" if value else "cell_no"))
    return session.word(Note("drill_none")) if value in (None, []) else str(value)
