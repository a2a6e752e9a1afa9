"""The experiment command."""

import os
import shlex
from collections.abc import Callable
from pathlib import Path

from ..base import shipped
from ..base.canonical import Json, sha256
from ..base.dates import log_time, system_clock
from ..base.files import write_file
from ..base.locking import locked
from ..errors import BadInput, CheckFailed, Note
from ..experiments import contract as terms
from ..experiments.executor import COMPLETED, PAUSED, Ending, Executor
from ..experiments.planner import Planner, outside_planner, plan
from ..experiments.rehearsals import REHEARSALS, Rehearsal
from ..experiments.report import hand_over, tool_notes
from ..experiments.rules import Action, autonomy_needed
from ..experiments.run import Run, claim_folder, claim_next_folder, file_digest, require_run
from ..experiments.tools import in_child_process
from ..intake.tables import read_lines
from ..learning.assembly import kept_examples
from ..learning.examples import examples_bytes
from ..learning.learners import LEARNERS
from ..promotion.from_log import examples_from_log, is_from_log
from . import experiment_view as view
from .arguments import Parser
from .call import Call
from .commands import Command
from .console import YES

DEFAULT_FOLDER = Path("xunjian-runs")
LOCK_SECONDS = 1
# Stops that the same run can never get past.
FINAL = ("DATA_CONTRACT", "INPUT_CHANGED", "test_spent")
EXIT_STATUS: dict[str | None, int] = {"DATA_CONTRACT": 2, "refused_twice": 3}


def _arguments(parser: Parser) -> None:
    parser.add("file", "option_experiment_file", metavar="FILE", nargs="?", type=Path)
    parser.add("--from-log", "option_from_log", action="store_true")
    parser.add("--resume", "option_resume", metavar="RUN", type=Path)
    parser.add("--positive", "option_positive", metavar="LABEL", type=str.strip)
    parser.add("--autonomy", "option_autonomy", choices=terms.AUTONOMY)
    parser.add("--contract", "option_contract", metavar="F", type=Path)
    parser.add(
        "--learner", "option_learners", choices=list(LEARNERS), action="append", dest="learners"
    )
    parser.add("--fallback", "option_fallback", choices=terms.FALLBACKS)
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


def experiment(call: Call) -> int:
    args = call.args
    if [args.file is not None, args.from_log, args.resume is not None].count(True) != 1:
        raise _usage(call, Note("argument_one_of", names=["FILE", "--from-log", "--resume"]))
    given = {n: getattr(args, n) for n in terms.TERMS if getattr(args, n, None) is not None}
    terms.checked_terms(given, Note("the_command_line"))
    rehearsal = REHEARSALS.get(args.rehearse, Rehearsal())
    planner = _planner(call, rehearsal)
    if args.resume is None:
        folder = _new_run(call, given).folder
    else:
        folder = args.resume
        if given.keys() - terms.BUDGET or args.contract or args.out or args.encoding:
            raise BadInput("run_contract_fixed")
        _require_text(str(folder.absolute()))
        require_run(folder)
    with locked(folder / "run.lock", LOCK_SECONDS):
        run = Run.open(folder)
        if run.results(terms.TEST):
            call.console.tell("run_already_tested")
            return _hand_over(call, run, Ending(COMPLETED))
        _start(call, run, (rehearsal.budget or {}) | given)
        tools = rehearsal.tools(in_child_process)
        executor = Executor(run, planner, tools, _approver(call), view.watcher(call.console))
        try:
            return _hand_over(call, run, executor.execute())
        except KeyboardInterrupt:
            call.console.tell("run_go_on", command=_resume_command(call, run))
            raise


def _usage(call: Call, cause: Note) -> BadInput:
    return BadInput("usage", cause=cause, command=f"{call.program} experiment")


def _planner(call: Call, rehearsal: Rehearsal) -> Planner:
    typed = call.args.planner
    if typed is None:
        return rehearsal.planner or plan
    if rehearsal.planner is not None:
        raise _usage(call, Note("argument_clash", name="--planner", other=call.args.rehearse))
    try:
        command = shlex.split(typed, posix=os.name == "posix")
    except ValueError:
        command = []
    if not command:
        raise _usage(call, Note("argument_value", name="--planner", value=repr(typed)))
    return outside_planner(command)


def _new_run(call: Call, given: Json) -> Run:
    args = call.args
    stated = (terms.read_terms(args.contract) if args.contract else {}) | given
    has_site = call.site.exists()
    parent = call.site.folder / "runs" if has_site else DEFAULT_FOLDER
    for name in (args.file or parent, args.out or parent):
        _require_text(str(name.absolute()))
    _require_text(stated.get("positive", ""))
    from_log = _examples_of_site(call) if args.from_log else None
    found = _file_digest(call) if from_log is None else sha256(from_log)
    if stated.setdefault("data_sha256", found) != found:
        raise CheckFailed("contract_other_data", found=found, expected=stated["data_sha256"])
    hazards = call.release().read("hazards.toml") if has_site else shipped.HAZARD_RULES.read_bytes()

    if args.out is not None and not claim_folder(args.out):
        raise BadInput("run_taken", path=args.out)
    folder = args.out or claim_next_folder(parent)
    if from_log is None:
        stated |= {"data": str(args.file.absolute()), "encoding": args.encoding}
    else:
        stated["data"] = "data.jsonl"
        write_file(folder / "data.jsonl", from_log)
    return Run.create(folder, terms.Contract(**stated), hazards)


def _require_text(name: str) -> None:
    """A name goes into JSON, which cannot hold bytes that the terminal failed to decode."""
    try:
        name.encode()
    except UnicodeEncodeError:
        raise BadInput("text_undecodable", field=name) from None


def _file_digest(call: Call) -> str | None:
    """A file that cannot even be opened as text is refused before a run is made for it."""
    next(read_lines(call.args.file, call.args.encoding), None)
    return file_digest(call.args.file)


def _examples_of_site(call: Call) -> bytes:
    """What the release took from the log is taken afresh, so that a revoked event drops out."""
    learned = examples_from_log(call.engine, call.caller)
    live = call.engine.live_release()
    kept = [*kept_examples(live, "train.jsonl"), *kept_examples(live, "dev.jsonl")]
    own = [example for example in kept if not is_from_log(example)]
    call.console.tell("run_from_log", learned=len(learned), own=len(own))
    return examples_bytes([*own, *learned])


def _start(call: Call, run: Run, budget: Json) -> None:
    """Whatever widens a run's budget or autonomy stands in its ledger, with who asked for it."""
    args = call.args
    earlier = run.attempt["autonomy"] if run.of_type("started") else terms.BASELINE
    run.record(
        "started",
        at=log_time(system_clock()),
        actor=call.caller.role,
        after_call=len(run.calls),
        autonomy=args.autonomy or earlier,
        budget={name: budget.get(name, allowed) for name, allowed in run.budget.items()},
        outside_planner=args.planner is not None,
        rehearsal=args.rehearse,
    )
    call.console.tell("run_started", path=run.folder, autonomy=run.attempt["autonomy"], **run.left)


def _approver(call: Call) -> Callable[[Action], bool]:
    def approve(action: Action) -> bool:
        if not call.console.interactive:
            return False
        question = Note("run_approve", action=view.described(action))
        answer = call.console.ask("ask_yes_no", question=question)
        return (answer or "").lower() in YES

    return approve


def _hand_over(call: Call, run: Run, ending: Ending) -> int:
    report = hand_over(run, ending)
    command = _next_command(call, run, ending)
    for note in tool_notes(run):
        call.console.notify(note)
    view.show_report(call.console, report)
    message = view.show_ending(call.console, report, ending, command)
    call.console.result(report | {"message": message, "next": command})
    return 0 if ending.status in (COMPLETED, PAUSED) else EXIT_STATUS.get(ending.reason, 1)


def _next_command(call: Call, run: Run, ending: Ending) -> str | None:
    if ending.status == COMPLETED:
        return call.command("release", "gate", "--run", str(run.folder), role="reviewer")
    if ending.reason in FINAL:
        return None
    if ending.proposed is not None:
        return _resume_command(call, run, "--autonomy", autonomy_needed(ending.proposed, run))
    for name in terms.BUDGET:
        if ending.reason == f"budget_{name}":  # suggest what is spent, and a default budget more
            more = round(run.spent[name] + getattr(terms.Contract, name))
            return _resume_command(call, run, f"--{name}", str(more))
    return call.command("experiment", "--resume", str(run.folder))  # the default planner takes over


def _resume_command(call: Call, run: Run, *options: str) -> str:
    """A run's folder never names a program to start, so an outside planner is named again."""
    planner = [] if call.args.planner is None else ["--planner", call.args.planner]
    return call.command("experiment", "--resume", str(run.folder), *options, *planner)


COMMANDS = {"experiment": Command(experiment, _arguments)}
