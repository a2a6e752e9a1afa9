"""The reviewer's commands on one event, and the bare command that a class starts with."""

from contextlib import suppress

from .. import __version__
from ..api import classroom, decisions, reports
from ..errors import BadInput, Conflict, Note, XunjianError
from ..results import Status
from ..states import AWAITING_CONFIRMATION, COMMITTED, INSPECTOR, OPEN, REVIEWER
from ..views.codes import state_note
from .app import help_text
from .arguments import Parser
from .call import Call
from .commands import Command
from .inspect import say_submitted
from .layout import clip, table
from .packets import show_packet
from .sends import say_next_steps, say_sends

# a detail of a decision -> its option
_OPTIONS = {
    "label": "--label",
    "doc_id": "--doc",
    "duplicate_of": "--duplicate-of",
    "reason": "--reason",
    "digest": "--digest",
    "version": "--if-version",
}


def _bare_arguments(parser: Parser) -> None:
    parser.add("--decision", "option_decision", choices=("accept", "reject"))
    parser.add("--id", "option_waiting_id", metavar="ID")
    parser.add("--digest", "option_digest", metavar="D")
    parser.add("--reason", "option_reason", metavar="R")
    parser.add_if_version()
    parser.add("--version", "option_version", action="store_true", dest="show_version")


def bare(call: Call) -> int:
    args = call.args
    if args.show_version:
        call.console.lines([f"xunjian {__version__}"])
        call.console.result({"version": __version__})
        return 0
    if args.decision:
        event_id = _the_waiting_one(call) if args.id is None else args.id
        return _preview_and_decide(
            call,
            event_id,
            args.decision,
            digest=args.digest,
            reason=args.reason,
            version=args.version,
        )
    if args.id or args.digest or args.reason or args.version:
        raise BadInput(
            "usage", cause=Note("argument_missing", names="--decision"), command=call.program
        )
    report = classroom.sample_report(call)
    if report is None:
        print(help_text(call.console, call.program, ""))
        return 0
    call.console.say("sample_report", text=report["text"])
    event = reports.submit(call, **report)
    say_submitted(call, event)
    call.console.result(event)
    call.console.say(
        "next_decide_sample", command=call.command("--decision", "accept", role=REVIEWER)
    )
    return 0


def _the_waiting_one(call: Call) -> str:
    waiting = classroom.waiting(call, call.args.decision, or_sample=call.args.digest is None)
    if not waiting:
        raise Conflict("none_waiting", command=call.command("queue", role=REVIEWER))
    if len(waiting) > 1:
        rows = [(row["event_id"], clip(row["text"], 70)) for row in waiting]
        call.console.to_stderr("\n".join(table(rows)))
        raise BadInput("several_waiting", command=call.command("queue", role=REVIEWER))
    return str(waiting[0]["event_id"])


def _preview_and_decide(call: Call, event_id: str, decision: str, **details: str | None) -> int:
    """At a terminal, ask. Elsewhere, print the command that confirms this very packet."""
    if details["digest"] is None:
        packet = decisions.preview(call, event_id, decision, **details)
        show_packet(call, packet)
        details["digest"] = packet["preview_digest"]
        question = Note("ask_decide", decision=decision, event_id=packet["event_id"])
        command = command_for(call, event_id, decision, **details)
        known = decision in ("accept", "reject") and classroom.is_sample(call, packet["event_id"])
        if not known and not call.console.confirm(question, command):
            call.console.result({**packet, "confirmed": False, "command": command})
            return Conflict.exit_status
    return _decide(call, event_id, decision, **details)


def command_for(call: Call, event_id: str, decision: str, **details: str | None) -> str:
    if decision in ("accept", "reject"):
        words = ["--decision", decision, "--id", event_id]
    else:
        words = ["resolve", event_id, *(["--close"] if decision == "close" else [])]
    for name, option in _OPTIONS.items():
        if value := details.get(name):
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    return call.command(*words, role=REVIEWER)


def _decide(call: Call, event_id: str, decision: str, **details: str | None) -> int:
    event = decisions.decide(call, event_id, decision, **details)
    say_decided(call, event)
    say_sends(call.console, event["sends"])
    say_next_steps(call, event["sends"])
    call.console.result(event)
    say_how_to_assign(call, event)
    call.console.say("next_queue", command=call.command("queue", role=REVIEWER))
    call.tell_log()
    return 0


def say_decided(call: Call, event: Status) -> None:
    call.console.say("decision_saved", event_id=event["event_id"], state=state_note(event["state"]))


def say_how_to_assign(call: Call, event: Status) -> None:
    """A class that confirms the textbook's sample hears nothing of repairs."""
    if event["repair"] == "open" and not call.console.as_json:
        with suppress(
            XunjianError
        ):  # the decision is saved, and a lost hint must not say otherwise
            if not classroom.is_sample(call, event["event_id"]):
                assign = call.command("assign", event["event_id"], "--to", "NAME", role=REVIEWER)
                call.console.say("next_assign", command=assign)


def _id_argument(parser: Parser) -> None:
    parser.add("id", "option_id", metavar="ID")


def show(call: Call) -> int:
    packet = decisions.show(call, call.args.id)
    event_id, state = packet["event_id"], packet["state"]
    show_packet(call, packet, packet["repair_details"])
    call.console.result(packet)
    if state == AWAITING_CONFIRMATION:
        accept = command_for(call, event_id, "accept", digest=packet["preview_digest"])
        call.console.say("next_accept", command=accept)
    elif state in OPEN:
        settle = command_for(call, event_id, "resolve", label="LABEL", reason="REASON")
        call.console.say("next_resolve", command=settle)
    elif state == COMMITTED and not packet["sends"] and call.site.settings.dispatch:
        approve = call.command("dispatch", "--approve", event_id, role=REVIEWER)
        call.console.say("next_approve_unsent", command=approve)
    say_next_steps(call, packet["sends"])
    return 0


def _resolve_arguments(parser: Parser) -> None:
    parser.add_event()
    parser.add("--label", "option_label", metavar="L")
    parser.add("--doc", "option_doc", metavar="D", dest="doc_id")
    parser.add("--close", "option_close", action="store_true")
    parser.add("--duplicate-of", "option_duplicate_of", metavar="ID")
    parser.add("--reason", "option_resolve_reason", metavar="R")
    parser.add("--digest", "option_digest", metavar="D")


def resolve(call: Call) -> int:
    args = call.args
    closing = args.close or args.duplicate_of is not None
    if closing == (args.label is not None) or (closing and args.doc_id is not None):
        raise BadInput("resolve_how")
    details = {name: getattr(args, name) for name in _OPTIONS}
    return _preview_and_decide(call, args.id, "close" if closing else "resolve", **details)


def _revoke_arguments(parser: Parser) -> None:
    parser.add_event()
    parser.add("--reason", "option_reason", metavar="R", required=True)


def revoke(call: Call) -> int:
    status = _decide(
        call, call.args.id, "revoke", reason=call.args.reason, version=call.args.version
    )
    again = call.command("submit", "TEXT", "--location", "PLACE", role=INSPECTOR)
    call.console.say("after_revoke", command=again)
    return status


COMMANDS = {
    "": Command(bare, _bare_arguments),
    "show": Command(show, _id_argument),
    "resolve": Command(resolve, _resolve_arguments),
    "revoke": Command(revoke, _revoke_arguments),
}
