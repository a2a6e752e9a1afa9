"""An experiment for a person: each call as it ends, the figures, and the handover."""

from collections.abc import Callable
from pathlib import Path

from ..base.canonical import Json
from ..errors import Note
from ..experiments.executor import COMPLETED, Ending
from ..experiments.report import CANDIDATE
from ..experiments.rules import Action
from ..messages.experiments import MESSAGES
from .console import Console
from .layout import table

MATRIX_LABELS = 12  # a wider matrix is left to the report's file
FIGURES = ("precision", "recall", "f1", "roc_auc", "accuracy")


def described(action: Action) -> str:
    given = (f"{n}={value}" for n, value in action.arguments.items() if value not in (None, [None]))
    return f"{action.name}({', '.join(given)})"


def watcher(console: Console) -> Callable[[Json], None]:
    def watch(call: Json) -> None:
        action = described(Action(call["action"], call["arguments"], call["grounds"]))
        status, left = Note(f"call_{call['status']}"), call["left"]
        console.tell("run_call", number=call["call"], action=action, status=status, **left)
        if call["grounds"]:
            console.tell("run_call_grounds", grounds=_grounds(call["grounds"]))
        if call["error"]:
            console.tell("run_call_error", code=call["error"], cause=Note(f"error_{call['error']}"))

    return watch


def _grounds(grounds: str) -> Note | str:
    """The default planner gives a code, and an outside one its own words."""
    return Note(f"grounds_{grounds}") if f"grounds_{grounds}" in MESSAGES else grounds


def show_report(console: Console, report: Json) -> None:
    if report["rehearsed"]:
        console.say("run_rehearsed", faults=report["rehearsed"])
    if split := report["split"]:
        rows = split["rows"]
        console.say("run_split", split=split["split"], seed=report["seed"], **rows)
    if report["model"]:
        console.say("run_model", model=report["model"], learner=report["learner"])
    if report["fallback"]:
        console.say("run_fell_back", planned=report["planned_learners"], used=report["learner"])
    if report["validation"]:
        _show_figures(console, report)


def _show_figures(console: Console, report: Json) -> None:
    last = report["test"] or report["validation"][-1]
    if report["positive"] is None:
        console.say("run_macro")
    else:
        console.say("run_positive", label=report["positive"])
    headings = [console.word(f"metric_{name}") for name in ("rows", "threshold", *FIGURES)]
    rows = [["", *headings]]
    measured = [("stage_validation", figures) for figures in report["validation"]]
    for stage, figures in [*measured, ("stage_test", report["test"])]:
        if figures is not None:
            rows.append([f"{console.word(stage)} {figures['model']}", *_cells(figures)])
    baseline = last["majority_baseline"] | {"rows": last["rows"]}
    rows.append([console.word("run_majority", label=baseline["label"]), *_cells(baseline)])
    console.lines(["", *table(rows), ""])
    if last["roc_auc_missing"]:
        console.say(f"roc_auc_{last['roc_auc_missing']}")
    if report["test"]:
        _show_matrix(console, report["test"])


def _cells(figures: Json) -> list[str]:
    numbers = (figures.get(name) for name in ("threshold", *FIGURES))
    return [str(figures["rows"]), *("-" if n is None else f"{n:.4f}" for n in numbers)]


def _show_matrix(console: Console, figures: Json) -> None:
    matrix = figures["confusion_matrix"]
    if figures["average"] == "positive":
        console.say("run_matrix_positive", **matrix)
        return
    labels = sorted({*matrix}.union(*matrix.values()))
    if len(labels) > MATRIX_LABELS:
        console.say("run_matrix_large", labels=len(labels))
        return
    rows = [[truth, *(matrix[truth].get(guess, 0) for guess in labels)] for truth in sorted(matrix)]
    console.say("run_matrix")
    console.lines([*table([["", *labels], *rows]), ""])


def show_ending(console: Console, report: Json, ending: Ending, command: str | None) -> str:
    """Says how the run ended and how to go on. Returns the first of those."""
    budget = report["budget"]
    spent = {name: f"{n:g}/{budget['allowed'][name]:g}" for name, n in budget["spent"].items()}
    console.say("run_spent", **spent)
    if ending.status == COMPLETED:
        message = console.word("run_completed", path=Path(report["run"], CANDIDATE))
        console.lines([message])
    else:
        if ending.proposed is None:
            message = _why_stopped(console, ending)
            console.to_stderr(message)
        else:
            grounds = _grounds(ending.proposed.grounds)
            message = console.word("run_paused", action=described(ending.proposed), grounds=grounds)
            console.lines([message])
        done, missing = ([Note(f"stage_{s}") for s in report[key]] for key in ("done", "missing"))
        console.say("run_handover", done=done or None, missing=missing)
    console.say("run_saved", path=report["run"])
    if command is None:
        console.say("run_start_again")
    else:
        console.say("run_next" if ending.status == COMPLETED else "run_go_on", command=command)
    return message


def _why_stopped(console: Console, ending: Ending) -> str:
    message = console.word("run_stopped", reason=Note(f"error_{ending.reason}"))
    return message if ending.cause is None else f"{message} {console.word_note(ending.cause)}"
