"""The experiment command: each call as it ends, then the figures and the handover."""

from functools import partial
from pathlib import Path

from ..api import experiments
from ..base.canonical import Json
from ..errors import Note
from ..experiments.contract import AUTONOMY, FALLBACKS, TERMS
from ..experiments.executor import COMPLETED, STOPPED
from ..experiments.rehearsals import REHEARSALS
from ..learning.learners import LEARNERS
from .arguments import Parser
from .call import Call
from .commands import Command
from .console import YES, Console
from .layout import table
from .table_options import layout_of

MATRIX_LABELS = 12  # a wider matrix is left to the report's file
FIGURES = ("precision", "recall", "f1", "roc_auc", "accuracy")
EXIT_STATUS: dict[str | None, int] = {"DATA_CONTRACT": 2, "refused_twice": 3}


def _arguments(parser: Parser) -> None:
    parser.add("file", "option_experiment_file", metavar="FILE", nargs="?", type=Path)
    parser.add("--sample", "option_experiment_sample", action="store_true")
    parser.add("--from-log", "option_from_log", action="store_true")
    parser.add("--resume", "option_resume", metavar="RUN", type=Path)
    parser.add("--positive", "option_positive", metavar="LABEL", type=str.strip)
    parser.add("--recall", "option_recall", metavar="R", type=float)
    parser.add("--autonomy", "option_autonomy", choices=AUTONOMY)
    parser.add("--contract", "option_contract", metavar="F", type=Path)
    parser.add(
        "--learner", "option_learners", choices=list(LEARNERS), action="append", dest="learners"
    )
    parser.add("--fallback", "option_fallback", choices=FALLBACKS)
    parser.add("--precision", "option_init_precision", metavar="P", type=float)
    parser.add("--seed", "option_split_seed", metavar="N", type=int)
    parser.add("--calls", "option_calls", metavar="N", type=int)
    parser.add("--seconds", "option_seconds", metavar="S", type=float)
    parser.add("--retries", "option_retries", metavar="N", type=int)
    parser.add("--thresholds", "option_thresholds", metavar="N", type=int)
    parser.add("--planner", "option_planner", metavar="COMMAND")
    parser.add("--rehearse", "option_rehearse", metavar="FAULT", choices=list(REHEARSALS))
    parser.add("--out", "option_run_folder", metavar="DIR", type=Path)
    parser.add_encoding()
    parser.add_layout()


def experiment(call: Call) -> int:
    console, typed = call.console, vars(call.args)
    names = "file sample from_log resume contract out encoding autonomy planner rehearse".split()
    options: Json = {name: typed.get(name) for name in (*names, *TERMS)}
    options |= {"approve": partial(_approve, console), "watch": partial(_watch, console)}
    report = experiments.experiment(call, **options, layout=layout_of(call.args))
    _show_report(console, report)
    _show_ending(console, report)
    console.result(report)
    if report["recall_floor"] and report["recall_floor"]["met"] is False:
        return 1
    return EXIT_STATUS.get(report["reason"], 1) if report["status"] == STOPPED else 0


def _approve(console: Console, step: Json) -> bool:
    action = experiments.action_said(console, step["name"], step["arguments"])
    question = Note("run_approve", action=action)
    answer = console.ask("ask_yes_no", question=question) if console.interactive else None
    return (answer or "").lower() in YES


def _watch(console: Console, call: Json) -> None:
    action = experiments.action_said(console, call["action"], call["arguments"])
    status = Note(f"call_{call['status']}")
    console.tell("run_call", number=call["call"], action=action, status=status, **call["left"])
    if call["grounds"]:
        console.tell("run_call_grounds", grounds=experiments.grounds_note(call["grounds"]))
    if call["error"]:
        key = "run_call_error" if console.language == "en" else "run_call_cause"
        console.tell(key, code=call["error"], cause=Note(f"error_{call['error']}"))


def _show_report(console: Console, report: Json) -> None:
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
    for warning in report["warnings"]:
        console.say("run_doubt", doubt=warning["message"])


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


def _show_ending(console: Console, report: Json) -> None:
    budget, completed = report["budget"], report["status"] == COMPLETED
    spent = {name: f"{n:g}/{budget['allowed'][name]:g}" for name, n in budget["spent"].items()}
    console.say("run_spent", **spent)
    if report["status"] == STOPPED:
        console.to_stderr(report["message"])
    else:
        console.lines([report["message"]])
    if not completed:
        done, missing = ([Note(f"stage_{s}") for s in report[key]] for key in ("done", "missing"))
        console.say("run_handover", done=done or None, missing=missing)
    console.say("run_saved", path=report["run"])
    onward = "run_next" if completed else "run_go_on"
    console.say(onward if report["next"] else "run_start_again", command=report["next"])


COMMANDS = {"experiment": Command(experiment, _arguments)}
