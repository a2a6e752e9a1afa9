"""Acceptance in full: the frozen checks, and then evidence for each requirement, gathered now."""

import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..api import Session, course, experiments
from ..base.canonical import Json
from ..course.acceptance import run_test
from ..course.requirements import NO, PARTLY, TEXTS, Evidence, Requirement
from ..errors import Note, XunjianError
from ..language.width import clip
from ..messages import safe
from . import runner

RECALL_FLOOR = 0.9
STATUSES = ("shown", "partly", "not_run", "not_met", "failed")


class Found(NamedTuple):
    results: list[bool]
    observed: Json  # what the evidence shows, as blanks for the catalogue
    causes: list[str]

    @property
    def ok(self) -> bool:
        return bool(self.results) and all(self.results)  # nothing checked is nothing shown


def acceptance(session: Session, refreeze: bool = False) -> Json:
    """The result of `api.course.acceptance`, with `requirements`. Failed evidence fails it."""
    wanted = dict.fromkeys(e for text in TEXTS.values() for need in text for e in need.evidence)
    found = {e: _exercise(session, e) for e in wanted if e.kind in _EXERCISES}
    passed = all(each.ok for each in found.values())
    result = course.acceptance(session, refreeze and passed)
    found |= {e: _checked(result, e) for e in wanted if e.kind == "check"}
    rows = [
        {"id": f"{chapter}.{number}", "text": name} | _row(session, need, found)
        for chapter, (name, text) in enumerate(TEXTS.items(), 1)
        for number, need in enumerate(text, 1)
    ]
    causes = [clip(safe(line), 200) for each in found.values() for line in each.causes]
    return result | {
        "ok": result["ok"] and all(row["status"] != "failed" for row in rows),
        "explanations": [*result["explanations"], *causes],
        "requirements": rows,
    }


def _exercise(session: Session, evidence: Evidence) -> Found:
    with tempfile.TemporaryDirectory() as folder:
        try:
            return _EXERCISES[evidence.kind](session, evidence, Path(folder))
        except XunjianError as error:
            return Found([False], {}, [f"{evidence.names[0]}: {session.word(error.note)}"])
        except Exception:  # code that a student has broken fails its own rows, not the table
            return Found([False], {}, traceback.format_exc().splitlines())


def _drill(session: Session, evidence: Evidence, folder: Path) -> Found:
    [done] = runner.run(session, evidence.names[0], folder)
    steps = done["steps"]
    results = [step["ok"] for step in steps if step["ok"] is not None]
    values = [step["happened_text"] for step in steps if step["step"] == evidence.shows]
    if evidence.shows and not values:  # the step was renamed, or never reached
        results.append(False)
    causes = [
        session.word(Note("acceptance_step_differs", name=done["name"], **step))
        for step in steps
        if step["ok"] is False
    ]
    return Found(
        results, {"values": [v.replace(" / ", "/") for v in values]} if values else {}, causes
    )


def _tests(session: Session, evidence: Evidence, folder: Path) -> Found:
    outcomes = [run_test(name) for name in evidence.names]
    causes = [line for _, lines in outcomes for line in lines]
    return Found([passed for passed, _ in outcomes], {}, causes)


def _experiment(session: Session, evidence: Evidence, folder: Path) -> Found:
    """A whole run with its real tool processes, away from any site of the user's."""
    report = experiments.experiment(
        Session(folder / "no-site", language=session.language, environment={}),
        sample=True,
        out=folder / "run",
        autonomy="select",
        learners=["logistic"],
        recall=RECALL_FLOOR,
    )
    if not (test := report["test"]):
        return Found([False], {}, [report["message"]])
    results = [
        report["status"] == "completed" and not report["warnings"],
        report["recall_floor"]["met"],
        test["model"] == report["model"],
        sum(test["confusion_matrix"].values()) == report["split"]["rows"]["test"],
    ]
    observed = {name: test[name] for name in ("rows", "precision", "recall", "f1", "roc_auc")}
    observed |= {"floor": RECALL_FLOOR, "calls": report["budget"]["spent"]["calls"]}
    return Found(results, observed, [] if all(results) else [report["message"]])


_EXERCISES: dict[str, Callable[[Session, Evidence, Path], Found]] = {
    "drill": _drill,
    "tests": _tests,
    "experiment": _experiment,
}


def _checked(result: Json, evidence: Evidence) -> Found:
    section, *names = evidence.names
    items = result["checks"].get(section, {})  # absent if the run stopped before it
    results = [items.get(name, False) for name in names or items]
    return Found(results, result["facts"].get(evidence.shows, {}), [])


def _row(session: Session, need: Requirement, found: dict[Evidence, Found]) -> Json:
    evidence = [
        {
            "kind": each.kind,
            "names": [*each.names],
            "passed": sum(found[each].results),
            "total": len(found[each].results),
            "observed": found[each].observed,
        }
        for each in need.evidence
    ]
    if not all(found[each].ok for each in need.evidence):
        status = "failed"
    else:
        status = {NO: "not_met", PARTLY: "partly"}.get(need.met, "shown" if evidence else "not_run")
    return {
        "key": need.key,
        "requirement": session.word(Note(f"need_{need.key}")),
        "status": status,
        "evidence": evidence,
        "evidence_text": [session.word(note) for note in _in_words(need, evidence)],
        "elsewhere": need.elsewhere,
        "limit": session.word(Note(f"limit_{need.key}")),
    }


def _in_words(need: Requirement, evidence: list[Json]) -> list[Note]:
    """A count for each check, drill and test module, and then the values that were seen."""
    counts: dict[tuple[str, str], tuple[int, int]] = {}
    for each in evidence:
        kind, name = each["kind"], each["names"][0]
        source = kind, name.split(".")[-3] if kind == "tests" else name
        passed, total = counts.get(source, (0, 0))
        counts[source] = passed + each["passed"], total + each["total"]
    notes = [
        Note(
            f"evidence_{kind}",
            name=Note(f"evidence_of_{name}") if kind == "check" else name,
            passed=passed,
            total=total,
        )
        for (kind, name), (passed, total) in counts.items()
    ]
    notes += [Note(f"seen_{need.key}", **each["observed"]) for each in evidence if each["observed"]]
    if need.elsewhere:
        key = "evidence_rest_elsewhere" if evidence else "evidence_elsewhere"
        notes.append(Note(key, command=need.elsewhere))
    return notes
