"""The release commands: list, gate, promote and rollback."""

from pathlib import Path

from ..base.canonical import Json
from ..base.dates import local_time
from ..errors import BadInput, CheckFailed, Conflict, Note
from ..learning.examples import Example, read_examples
from ..learning.learners import LEARNERS
from ..promotion import candidates
from ..promotion import releases as promotion
from ..promotion.from_log import any_role, examples_from_log
from ..promotion.gate import Verdict, judge, site_cases
from ..release import Release
from ..states import REVIEWER
from .arguments import Parser
from .call import Call
from .commands import Command
from .gate_view import SHORT, show_verdict
from .layout import clip, table


def _candidate_arguments(parser: Parser) -> None:
    parser.add("release", "option_candidate", metavar="RELEASE", nargs="?")
    parser.add("--retrain", "option_retrain", action="store_true")
    parser.add("--train", "option_release_train", metavar="F", type=Path)
    parser.add("--dev", "option_release_dev", metavar="F", type=Path)
    parser.add("--learner", "option_release_learner", choices=list(LEARNERS))
    parser.add("--run", "option_release_run", metavar="DIR", type=Path)
    parser.add_encoding()


def _promote_arguments(parser: Parser) -> None:
    _candidate_arguments(parser)
    parser.add("--digest", "option_candidate_digest", metavar="D")
    parser.add("--against", "option_against", metavar="RELEASE")
    parser.add("--reason", "option_reason", metavar="R")


def _trains(call: Call) -> bool:
    return any((call.args.retrain, call.args.train, call.args.dev, call.args.learner))


def _candidate(call: Call, live: Release) -> tuple[Release, str | None]:
    """The candidate, and the digest of the knowledge draft if it was made from that."""
    args, console = call.args, call.console
    if sum((args.release is not None, args.run is not None, _trains(call))) > 1:
        raise BadInput("candidate_how")
    if args.release is not None:
        return promotion.find(call.site, args.release), None

    def examples(path: Path | None) -> list[Example] | None:
        return None if path is None else read_examples(path, args.encoding, console.notify)

    # --encoding is for the files that the command names, and for the draft when it names none.
    encoding = None if args.train or args.dev else args.encoding
    drafts = candidates.read_drafts(call.site, live, encoding, console.notify)
    if args.run is not None:
        candidate = candidates.from_run(live, drafts, args.run)
    elif _trains(call):
        from_log = examples_from_log(call.engine, call.caller) if args.retrain else None
        wanted = candidates.Retraining(
            from_log, examples(args.train), examples(args.dev), args.learner
        )
        progress = console.progress("progress_init")
        candidate = candidates.retrained(live, drafts, wanted, console.notify, progress)
    else:
        candidate = candidates.with_drafts(live, drafts)
    return candidate, drafts.saved_knowledge


def _run_gate(call: Call) -> tuple[Verdict, str | None]:
    cases = site_cases(call.engine, call.caller)
    live = call.engine.live_release()
    candidate, draft = _candidate(call, live)
    return judge(live, candidate, cases, call.console.progress("progress_gate")), draft


def _note_draft(call: Call, candidate: Release, draft: str | None) -> None:
    if draft is not None:
        call.site.note_spelling(draft, candidate.digests["knowledge.json"])


def _confirming_command(call: Call, verdict: Verdict, draft: str | None) -> str:
    """A new model is kept and named: training again takes time, and the log moves on meanwhile."""
    args, digest = call.args, verdict.candidate.digest
    if _trains(call) or args.run is not None:
        verdict.candidate.store(call.site.releases_path)
        _note_draft(call, verdict.candidate, draft)
        call.console.tell("candidate_kept", release=digest[:SHORT])
    if _trains(call) or args.run is not None or args.release is not None:
        # A stored candidate stays the same when another release goes live, but its gate does not.
        words = [digest[:SHORT], "--against", verdict.live.digest[:SHORT]]
    else:
        words = [] if args.encoding is None else ["--encoding", args.encoding]
    if reason := getattr(args, "reason", None):
        words.append(f"--reason={reason}")
    return call.command("release", "promote", *words, "--digest", digest, role=REVIEWER)


def gate(call: Call) -> int:
    verdict, draft = _run_gate(call)
    result = show_verdict(call, verdict)
    if verdict.candidate.digest == verdict.live.digest:
        call.console.say("release_same", release=verdict.live.digest[:SHORT])
    elif verdict.passed:
        result["command"] = _confirming_command(call, verdict, draft)
        call.console.say("next_promote", command=result["command"])
    call.console.result(result)
    return 0 if verdict.passed else CheckFailed.exit_status


def promote(call: Call) -> int:
    args, console, engine = call.args, call.console, call.engine_for("activate_release")
    with engine.recording_refusal(call.caller, "activate_release", None):
        engine.read(call.caller, "activate_release", lambda index, user: None)  # before the work
    verdict, draft = _run_gate(call)
    digest = verdict.candidate.digest
    with engine.recording_refusal(call.caller, "activate_release", None):
        _check_same_as_shown(call, verdict)
    if digest == verdict.live.digest:
        _note_draft(call, verdict.candidate, draft)
        console.say("release_same", release=digest[:SHORT])
        console.result({"digest": digest, "live": digest, "promoted": False, "unchanged": True})
        return 0

    result = show_verdict(call, verdict) | {"promoted": False}
    if not verdict.passed:
        console.tell("gate_refused")
        console.result(result)
        return CheckFailed.exit_status
    if args.digest is None:
        command = _confirming_command(call, verdict, draft)
        if not console.confirm(Note("ask_promote", release=digest[:SHORT]), command):
            console.result(result | {"confirmed": False, "command": command})
            return Conflict.exit_status
    _note_draft(call, verdict.candidate, draft)
    promotion.promote(engine, call.caller, verdict, args.reason)
    undo = call.command("release", "rollback", role=REVIEWER)
    console.say("release_promoted", release=digest[:SHORT], command=undo)
    console.result(result | {"promoted": True, "live": digest, "previous": verdict.live.digest})
    _tell_drafts(call, verdict.candidate)
    call.tell_log()
    return 0


def _check_same_as_shown(call: Call, verdict: Verdict) -> None:
    args, digest, live = call.args, verdict.candidate.digest, verdict.live.digest
    if args.digest not in (None, digest):
        raise Conflict("candidate_stale")
    # A command that is run again after it went through finds its candidate live, and is no fault.
    if args.against is not None and digest != live and not live.startswith(args.against):
        raise Conflict("release_not_live", release=args.against)


def _tell_drafts(call: Call, live: Release) -> None:
    if edited := call.site.unpromoted(live):
        folder = call.site.releases_path / live.digest
        call.console.tell("drafts_differ", paths=edited, folder=folder)


def _rollback_arguments(parser: Parser) -> None:
    parser.add("release", "option_rollback_to", metavar="RELEASE", nargs="?")
    parser.add("--reason", "option_reason", metavar="R")


def rollback(call: Call) -> int:
    console, engine = call.console, call.engine_for("activate_release")
    done = promotion.roll_back(engine, call.caller, call.args.release, call.args.reason)
    digest, waiting = done["release"], done["waiting"]
    console.say("release_rolled_back", release=digest[:SHORT], previous=done["previous"][:SHORT])
    console.say("rollback_waiting" if waiting else "rollback_none_waiting", count=len(waiting))
    console.lines(table([(w["event_id"], w["state"], w["release"][:SHORT]) for w in waiting]))
    if waiting:
        command = call.command("show", waiting[0]["event_id"], role=REVIEWER)
        console.say("next_show", command=command)
    console.result(done | {"digest": digest, "live": digest})
    _tell_drafts(call, call.site.release(digest))
    call.tell_log()
    return 0


def list_releases(call: Call) -> int:
    console = call.console
    rows: list[tuple[object, ...]] = [tuple(console.word("release_columns").split("|"))]
    for row in promotion.history(call.engine, any_role(call.engine, call.caller)):
        release = call.site.release(row["digest"])
        row |= _contents(release)
        console.result(row)
        status = console.word(f"release_is_{row['status']}")
        rows.append(
            (
                release.digest[:SHORT],
                console.word("release_is_damaged", status=status) if row["damaged"] else status,
                row["at"] and local_time(row["at"]),
                *(row[name] for name in ("user", "learner", "examples", "entries")),
                row["reason"] and clip(row["reason"], 40),
            )
        )
        if row["live"] and not row["damaged"]:
            call.mention_drafts(release)
    console.lines(table(rows))
    return 0


def _contents(release: Release) -> Json:
    if not release.is_whole():
        return {"damaged": True, "learner": None, "examples": None, "entries": None}
    return {
        "damaged": False,
        "learner": release.classifier.model.learner,
        "examples": release.read("train.jsonl").count(b"\n"),
        "entries": len(release.retriever),
    }


COMMANDS = {
    "release list": Command(list_releases),
    "release gate": Command(gate, _candidate_arguments),
    "release promote": Command(promote, _promote_arguments),
    "release rollback": Command(rollback, _rollback_arguments),
}
