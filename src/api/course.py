"""What the four scripts at the top of a checkout do. They have no site, and any role may."""

from pathlib import Path
from typing import Any

from ..base import shipped
from ..base.canonical import Json
from ..base.dates import system_clock
from ..base.files import write_file
from ..classifier import Thresholds
from ..course import textbook
from ..course.acceptance import FROZEN_REPORT, run_acceptance
from ..course.replay_pack import build_pack
from ..errors import BadInput, CheckFailed, Note
from ..language.width import clip
from ..learning.evaluation import measure
from ..learning.examples import read_examples
from ..learning.starters import textbook_release
from ..messages import safe
from ..release import Release
from ..workflow import triage
from .common import check_choice
from .session import Session
from .wiring import wire

FILE_OF = {"calibrate": "routing.json", "train": "model.json"}
THRESHOLDS = Thresholds._fields
COUNTS = ("routed", "misrouted", "to_a_person")


def build(
    session: Session,
    step: str,
    out: str | Path | None = None,
    encoding: str | None = None,
    **changes: Any,
) -> Json:
    """Rebuild a frozen file of the textbook, or try other thresholds or inputs in `out`."""
    check_choice("step", step, FILE_OF)
    changes = {name: value for name, value in changes.items() if value is not None}
    for name, value in changes.items():
        check_choice("changes", name, [*THRESHOLDS, *textbook.INPUTS])
        if name in THRESHOLDS and not 0 <= value <= 1:
            raise BadInput("argument_value", name=name, value=value)
    if changes and out is None:
        raise BadInput("build_needs_out", options=["--" + n.replace("_", "-") for n in changes])
    releases = {"before": textbook.rebuild({}, None, session.notify)} if changes else {}
    releases["after"] = after = textbook.rebuild(changes, encoding, session.notify)

    folder, names = Path(out or textbook.FROZEN), [*FILE_OF.values()] if out else [FILE_OF[step]]
    same = [folder / name for name in FILE_OF.values() if _holds(folder / name, after.read(name))]
    # This keeps a try out of the frozen folder, and out of any site's release.
    if out and (folder.is_file() or (folder / "train.jsonl").exists()):
        raise BadInput("build_out_taken", path=folder)
    if not out and step == "train" and folder / "routing.json" not in same:
        raise CheckFailed("build_stale_routing", path=folder / "routing.json")
    for name in names:
        write_file(folder / name, after.read(name))
    written = {"written": [str(folder / name) for name in names], "same": [*map(str, same)]}
    return written | _practise(releases)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _practise(releases: dict[str, Release]) -> Json:
    """Each release's thresholds, what it does with the practice reports, and which have moved."""
    practice, day = read_examples(textbook.FROZEN / "practice.jsonl"), system_clock().date()
    result: Json = {"practice": len(practice)}
    went = []
    for name, release in releases.items():
        answers = [triage(e.text, release.classifier, release.retriever, day) for e in practice]
        figures = measure([*zip(practice, answers, strict=True)])
        result[name] = release.classifier.routing["thresholds"] | {c: figures[c] for c in COUNTS}
        went.append([a["reason"] or f"{a['label']} {a['evidence'][0]['doc_id']}" for a in answers])
    if "before" in result:
        ways = zip(practice, *went, strict=True)
        result["moved"] = [{"text": e.text, "before": a, "after": b} for e, a, b in ways if a != b]
    return result


def build_replay(session: Session, out: str | Path | None = None) -> Json:
    path = Path(out or shipped.REPLAY_PACK)
    if out and path.is_dir():
        path /= shipped.REPLAY_PACK.name
    if path.with_name("site.toml").exists():
        raise BadInput("pack_into_site", path=path)
    write_file(path, pack := build_pack(textbook_release(), wire))
    return {"written": str(path), "records": pack.count(b"\n")}


def acceptance(session: Session, refreeze: bool = False) -> Json:
    """With `refreeze`, the report becomes the frozen one if every other check passes."""
    run = run_acceptance(wire)
    report = run.report()
    if refreeze and run.passed:
        write_file(FROZEN_REPORT, report)
        session.notify(Note("acceptance_refrozen", path=FROZEN_REPORT))
    run.compare("report", FROZEN_REPORT, report)
    why = [session.word(e) if isinstance(e, Note) else clip(safe(e), 200) for e in run.explanations]
    return {"ok": run.passed, "checks": run.checks, "facts": run.facts, "explanations": why}
