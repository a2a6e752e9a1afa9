"""A guarded experiment: start one or resume one, and hand over its report."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ..base import shipped
from ..base.canonical import Json, sha256
from ..base.dates import log_time, system_clock
from ..base.external import split_command
from ..base.files import write_file
from ..base.locking import locked
from ..base.office import is_office_file
from ..errors import BadInput, CheckFailed, Note
from ..experiments import contract as contracts
from ..experiments.contract import AUTONOMY, BASELINE, BUDGET, TEST, Contract
from ..experiments.executor import COMPLETED, Ending, Executor
from ..experiments.planner import Planner, outside_planner, plan
from ..experiments.rehearsals import REHEARSALS, Rehearsal
from ..experiments.report import CANDIDATE, doubts, hand_over, tool_notes
from ..experiments.rules import autonomy_needed
from ..experiments.run import Run, claim_folder, claim_next_folder, file_digest, require_run
from ..experiments.tools import in_child_process
from ..intake.tables import PLAIN, Layout, Table
from ..intake.tables.lines import read_lines
from ..learning.assembly import kept_examples
from ..learning.examples import EXAMPLE_FIELDS, examples_bytes
from ..messages import Speaker
from ..messages.experiments import MESSAGES
from ..promotion.from_log import examples_from_log, is_from_log
from ..sites import Site
from .access import check_may_copy_reports, check_may_read_rules
from .common import check_choice
from .session import Session

DEFAULT_FOLDER = Path("xunjian-runs")
FROM_LOG = "data.jsonl"  # a run's own copy of the examples; any other data has a full path
LOCK_SECONDS = 1
SAMPLE_POSITIVE = "垃圾短信"
# Stops that the same run can never get past.
FINAL = ("DATA_CONTRACT", "INPUT_CHANGED", "test_spent")


def experiment(
    session: Session,
    file: str | Path | None = None,
    *,
    from_log: bool = False,
    resume: str | Path | None = None,
    contract: str | Path | None = None,
    out: str | Path | None = None,
    encoding: str | None = None,
    autonomy: str | None = None,
    planner: str | None = None,
    rehearse: str | None = None,
    approve: Callable[[Json], bool] = lambda action: False,
    watch: Callable[[Json], None] = lambda call: None,
    layout: Layout = PLAIN,
    sample: bool = False,
    **terms: Any,
) -> Json:
    """On a labelled `file`, on what the site has learnt, or from where an earlier run stopped.

    `sample` takes the shipped text messages. `terms` override the `contract` file. `approve` is
    asked about a step beyond the `autonomy`, and `watch` sees each call as it ends.
    `planner` is a command line, and it will be run.
    """
    if [file is not None, from_log, resume is not None, sample].count(True) != 1:
        names = ["FILE", "--sample", "--from-log", "--resume"]
        raise _usage(session, Note("argument_one_of", names=names))
    check_choice("autonomy", autonomy, [None, *AUTONOMY])
    check_choice("rehearse", rehearse, [None, *REHEARSALS])
    given = {name: value for name, value in terms.items() if value is not None}
    contracts.checked_terms(given, Note("the_command_line"))
    rehearsal = REHEARSALS.get(rehearse or "", Rehearsal())
    if planner is not None and rehearsal.planner is not None:
        raise _usage(session, Note("argument_clash", name="--planner", other=rehearse))
    secrets = _secrets(session, resume)
    outside = None if planner is None else _outside(session, planner, secrets)
    proposer = outside or rehearsal.planner or plan
    if resume is None:
        stated = (contracts.read_terms(Path(contract)) if contract else {}) | given
        if sample:
            file, stated = shipped.EXPERIMENT_SAMPLE, {"positive": SAMPLE_POSITIVE} | stated
            session.notify(Note("run_on_sample"))
        if "recall" in stated and "positive" not in stated:
            raise BadInput("floor_needs_positive")
        data, into = (None if path is None else Path(path) for path in (file, out))
        folder = _new_run(session, data, encoding, into, stated, layout).folder
    elif given.keys() - BUDGET or contract or out or encoding or layout != PLAIN:
        raise BadInput("run_contract_fixed")
    else:
        _require_text(str(Path(resume).absolute()))
        require_run(folder := Path(resume))

    # A run's folder never names a program to start, so an outside planner is named again.
    again = [] if planner is None else ["--planner", planner]
    with locked(folder / "run.lock", LOCK_SECONDS):
        run = Run.open(folder)
        if resume is not None and session.site.exists():  # as for the one who started it
            check_may_read_rules(session.engine, session.caller)
            if run.contract.data == FROM_LOG:
                check_may_copy_reports(session.engine, session.caller)
        if run.results(TEST):
            session.notify(Note("run_already_tested"))
            return _hand_over(session, run, Ending(COMPLETED), again)
        budget = (rehearsal.budget or {}) | given
        autonomy = autonomy or (run.attempt["autonomy"] if run.of_type("started") else BASELINE)
        run.record(  # whatever widens a run's budget or autonomy stands there, with who asked
            "started",
            at=log_time(system_clock()),
            actor=session.caller.role,
            after_call=len(run.calls),
            autonomy=autonomy,
            budget={name: budget.get(name, allowed) for name, allowed in run.budget.items()},
            outside_planner=planner is not None,
            rehearsal=rehearse,
        )
        session.notify(Note("run_started", path=folder, autonomy=autonomy, **run.left))
        tools = rehearsal.tools(partial(in_child_process, withheld=secrets))
        executor = Executor(run, proposer, tools, lambda step: approve(step._asdict()), watch)
        try:
            return _hand_over(session, run, executor.execute(), again)
        except KeyboardInterrupt:
            session.notify(Note("run_go_on", command=_resuming(session, run, *again)))
            raise


def action_text(name: str, arguments: Json) -> str:
    given = (f"{n}={value}" for n, value in arguments.items() if value not in (None, [None]))
    return f"{name}({', '.join(given)})"


def action_said(speaker: Speaker, name: str, arguments: Json) -> str:
    """In English as the ledger has it, and in Chinese in words."""
    if speaker.language == "en":
        return action_text(name, arguments)
    given = [
        Note(f"given_{argument}", value=value)
        for argument, value in arguments.items()
        if value not in (None, [None])
    ]
    return (
        speaker.word("tool_given", tool=name, given=given) if given else speaker.name("tool", name)
    )


def grounds_note(grounds: str) -> Note | str:
    """The default planner gives a code, and an outside one its own words."""
    return Note(f"grounds_{grounds}") if f"grounds_{grounds}" in MESSAGES else grounds


def _usage(session: Session, cause: Note) -> BadInput:
    return BadInput("usage", cause=cause, command=f"{session.program} experiment")


def _secrets(session: Session, resume: str | Path | None) -> list[str]:
    """A run in a site's `runs/` can be resumed without naming that site."""
    around = [] if resume is None else [Site(Path(resume).absolute().parent.parent)]
    return [name for site in (session.site, *around) for name in site.settings.secret_variables]


def _outside(session: Session, typed: str, secrets: list[str]) -> Planner:
    with suppress(ValueError):
        if command := split_command(typed):
            return outside_planner(command, secrets)
    raise _usage(session, Note("argument_value", name="--planner", value=repr(typed)))


def _new_run(
    session: Session,
    file: Path | None,
    encoding: str | None,
    out: Path | None,
    stated: Json,
    layout: Layout,
) -> Run:
    has_site = session.site.exists()
    parent = session.site.folder / "runs" if has_site else DEFAULT_FOLDER
    for name in (file or parent, out or parent):
        _require_text(str(name.absolute()))
    _require_text(stated.get("positive", ""))
    if file is None:
        from_log = _examples_of_site(session)
        stated["data"] = FROM_LOG
    else:
        _require_readable(file, encoding, layout)
        stated |= {"data": str(file.absolute()), "encoding": encoding}
        stated |= {"sheet": layout.sheet, "columns": dict(layout.columns) or None}
    found = sha256(from_log) if file is None else file_digest(file)
    if stated.setdefault("data_sha256", found) != found:
        raise CheckFailed("contract_other_data", found=found, expected=stated["data_sha256"])
    live = session.release() if has_site else None
    rules = live.read("hazards.toml") if live else shipped.HAZARD_RULES.read_bytes()

    if out is not None and not claim_folder(out):
        raise BadInput("run_taken", path=out)
    folder = out or claim_next_folder(parent)
    if file is None:
        write_file(folder / FROM_LOG, from_log)
    return Run.create(folder, Contract(**stated), rules)


def _require_readable(file: Path, encoding: str | None, layout: Layout) -> None:
    """What cannot even be opened gets no run made for it. Judging the rows is the run's job."""
    if is_office_file(file):
        next(iter(Table(file, ["text"], EXAMPLE_FIELDS, encoding, layout)))
    else:
        list(islice(read_lines(file, encoding), 100))


def _require_text(name: str) -> None:
    """A name goes into JSON, which cannot hold bytes that the terminal failed to decode."""
    try:
        name.encode()
    except UnicodeEncodeError:
        raise BadInput("text_undecodable", field=name) from None


def _examples_of_site(session: Session) -> bytes:
    """What the release took from the log is taken afresh, so that a revoked event drops out."""
    check_may_copy_reports(session.engine, session.caller)
    learned, live = examples_from_log(session.engine, session.caller), session.engine.live_release()
    kept = [*kept_examples(live, "train.jsonl"), *kept_examples(live, "dev.jsonl")]
    own = [example for example in kept if not is_from_log(example)]
    session.notify(Note("run_from_log", learned=len(learned), own=len(own)))
    return examples_bytes([*own, *learned])


def _hand_over(session: Session, run: Run, ending: Ending, again: list[str]) -> Json:
    """The report, with a `message` on how the run ended and the `next` command, if it has one."""
    report = hand_over(run, ending)
    for note in tool_notes(run):
        session.notify(note)
    command: str | None = _resuming(session, run)  # the default planner takes over
    if ending.status == COMPLETED:
        notes = [Note("run_completed", path=run.folder / CANDIDATE)]
        command = session.command("release", "gate", "--run", str(run.folder), role="reviewer")
        if floor := report["recall_floor"]:
            key = "floor_met" if floor["met"] else "floor_missed"
            notes.append(Note(key, floor=floor["floor"], recall=report["test"]["recall"] or 0))
    elif step := ending.proposed:
        action = action_said(session.speaker, step.name, step.arguments)
        notes = [Note("run_paused", action=action, grounds=grounds_note(step.grounds))]
        command = _resuming(session, run, "--autonomy", autonomy_needed(step, run), *again)
    else:
        notes = [Note("run_stopped", reason=Note(f"error_{ending.reason}"))]
        notes += [ending.cause] if ending.cause else []
    for name in BUDGET:
        if ending.reason == f"budget_{name}":  # suggest what is spent, and a default budget more
            more = round(run.spent[name] + getattr(Contract, name))
            command = _resuming(session, run, f"--{name}", str(more), *again)
    message = session.sentences(notes)
    warnings = [{"code": note.key, "message": session.word(note)} for note in doubts(run)]
    return report | {
        "warnings": warnings,
        "message": message,
        "next": None if ending.reason in FINAL else command,
    }


def _resuming(session: Session, run: Run, *options: str) -> str:
    return session.command("experiment", "--resume", str(run.folder), *options)
