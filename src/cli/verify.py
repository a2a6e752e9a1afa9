"""The auditor's commands: replay and seal."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ..audit.replay import Replay, replay
from ..audit.rerun import Rerun
from ..audit.timeline import timeline_entry
from ..base import shipped
from ..base.canonical import Json
from ..base.dates import local_time
from ..errors import BadInput, CheckFailed
from ..people import authorize
from ..release import Release
from ..sites import Site
from ..states import AUDITOR, check_permission
from ..store import Log
from .arguments import Parser
from .call import Call
from .commands import Command
from .layout import clip, table

_LISTED_EVENTS = 20


def _replay_arguments(parser: Parser) -> None:
    parser.add("file", "option_log", metavar="FILE", nargs="?", type=Path)
    parser.add("--id", "option_timeline", metavar="ID")
    parser.add("--seal", "option_seal", metavar="S")
    parser.add("--rerun", "option_rerun", action="store_true")


def run_replay(call: Call) -> int:
    args, console = call.args, call.console
    timeline: list[Json] = []

    def follow_event(record: Json) -> None:
        if args.id is not None and record["event_id"] == args.id:
            timeline.append(timeline_entry(record))
        if rerun is not None:
            rerun.follow(record)

    each_record = follow_event if args.id is not None or args.rerun else None
    path: Path | None = args.file
    if path is None and not call.site.exists() and not call.site_is_named:
        console.tell("replay_shipped")
        path = shipped.REPLAY_PACK
    rerun = _rerun_for(call, path) if args.rerun else None
    if path is None:
        path, result = call.site.log_path, replay_site(call, "replay", args.seal, each_record)
    else:
        check_permission(call.caller.role, "replay")
        result = _replay_file(call, path, each_record)
    if rerun is not None:
        result.problems = sorted(result.problems + rerun.problems, key=lambda found: found.line)
    if args.id is not None and not timeline and result.ok:
        raise BadInput("event_unknown", event_id=args.id)

    states = result.states
    if args.id is None:
        console.lines(
            table(
                [*states.items()]
                if len(states) <= _LISTED_EVENTS
                else Counter(states.values()).most_common()
            )
        )
    console.lines(table([_timeline_row(entry) for entry in timeline]))
    problems = report_problems(call, path, result)
    if result.ok:
        console.say("replay_ok", records=result.records, events=len(states))
        if rerun is not None:
            console.say("rerun_ok", count=rerun.analyses)
        console.say("replay_unsealed" if args.seal is None else "replay_sealed")
    console.tell("log_path", path=path)
    summary = {"ok": result.ok, "records": result.records, "states": states, "problems": problems}
    if rerun is not None:
        summary["rerun"] = rerun.analyses
    console.result(
        summary | {"log": str(path)} | ({} if args.id is None else {"timeline": timeline})
    )
    return 0 if result.ok else CheckFailed.exit_status


def _rerun_for(call: Call, path: Path | None) -> Rerun:
    """Releases come from the site that the log lies in, else the named one, or are the textbook."""
    from ..learning.starters import textbook_release  # plain replay never loads a learner

    beside = None if path is None else Site(path.parent)
    site = beside if beside is not None and beside.exists() else call.site

    def release_of(digest: str) -> Release:
        if path is not None and digest == textbook_release().digest:
            return textbook_release()
        return site.release(digest)

    return Rerun(release_of, site.origin["release"] if path is None and site.exists() else None)


def replay_site(
    call: Call,
    action: str,
    seal: str | None = None,
    each_record: Callable[[Json], None] | None = None,
) -> Replay:
    """The roster comes from the replay itself, so an auditor can still look at a damaged log."""
    check_permission(call.caller.role, action)
    ledger = call.engine.ledger
    result = replay(
        ledger.log, ledger.length(), seal, each_record, call.console.progress("progress_replay")
    )
    authorize(result.site, call.caller, action)
    return result


def _replay_file(call: Call, path: Path, each_record: Callable[[Json], None] | None) -> Replay:
    log = Log(path)
    try:
        length = log.length()
        if not path.is_file():
            raise BadInput("file_not_regular", path=path)
        if log.lock_path.exists():  # it is some site's log, and may be written to right now
            with log.locked(30):
                length = log.length()
        return replay(
            log, length, call.args.seal, each_record, call.console.progress("progress_replay")
        )
    except OSError as error:
        raise BadInput("file_unreadable", path=path, cause=error.strerror) from None


def report_problems(call: Call, path: Path, result: Replay) -> list[Json]:
    console = call.console
    for line, note in result.problems:
        console.say("at_line", path=path, line=line, cause=note)
    if not result.ok:
        console.say("replay_failed", count=len(result.problems), records=result.records)
    return [
        {"line": line, "code": note.key, "message": console.word_note(note)}
        for line, note in result.problems
    ]


def _timeline_row(entry: Json) -> tuple[object, ...]:
    return (
        entry["sequence"],
        local_time(entry["at"]),
        entry["user"] or entry["actor"],
        entry["step"],
        clip(entry["detail"], 80),
    )


def seal(call: Call) -> int:
    """Only a log that verifies is sealed: a seal on a damaged one would vouch for the damage."""
    result = replay_site(call, "seal")
    problems = report_problems(call, call.site.log_path, result)
    call.tell_log()
    if not result.ok:
        call.console.result({"seal": None, "problems": problems})
        return CheckFailed.exit_status
    call.console.lines([result.head.seal])
    call.console.result({"seal": result.head.seal, "records": result.records})
    call.console.tell(
        "seal_keep", command=call.command("replay", "--seal", result.head.seal, role=AUDITOR)
    )
    return 0


COMMANDS = {"replay": Command(run_replay, _replay_arguments), "seal": Command(seal)}
