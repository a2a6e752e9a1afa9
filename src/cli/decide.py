"""The reviewer's commands on one event, and the bare command that a class starts with."""

from contextlib import suppress
from dataclasses import replace

from .. import desk
from ..course import sample
from ..decisions import Request
from ..errors import BadInput, Conflict, Note, XunjianError
from ..log.index import Index
from ..packet import Packet
from ..people import Caller
from ..states import AWAITING_CONFIRMATION, COMMITTED, INSPECTOR, OPEN, REVIEWER, REVOKED, Event
from .app import help_text
from .arguments import Parser
from .call import Call
from .commands import Command
from .inspect import status_json, submit_report
from .layout import clip, table
from .packets import show_packet, state_note
from .sends import say_next_steps, say_sends

_LISTED = 20


def _bare_arguments(parser: Parser) -> None:
    parser.add("--decision", "option_decision", choices=("accept", "reject"))
    parser.add("--id", "option_waiting_id", metavar="ID")
    parser.add("--digest", "option_digest", metavar="D")
    parser.add("--reason", "option_reason", metavar="R")


def bare(call: Call) -> int:
    args = call.args
    if args.decision:
        return _accept_or_reject(call)
    if args.id or args.digest or args.reason:
        raise BadInput(
            "usage", cause=Note("argument_missing", names="--decision"), command=call.program
        )
    call.create_site_for("submit", even_if_named=True)
    report = call.engine.ledger.read(
        lambda index: sample.current(index) if sample.offered(call.site, index) else None
    )
    if report is None:
        print(help_text(call.console, call.program, ""))
        return 0
    call.console.say("sample_report", text=report["text"])
    call.console.result(submit_report(call, report))
    call.console.say(
        "next_decide_sample", command=call.command("--decision", "accept", role=REVIEWER)
    )
    return 0


def _accept_or_reject(call: Call) -> int:
    args = call.args
    if args.id is None:
        call.create_site_for(args.decision)
    call.engine_for(args.decision)
    event_id = _the_waiting_one(call) if args.id is None else args.id
    return _preview_and_decide(call, Request(event_id, args.decision, args.digest, args.reason))


def _preview_and_decide(call: Call, request: Request) -> int:
    if request.digest is None:
        packet = desk.preview(call.engine_for(request.decision), call.caller, request)
        show_packet(call, packet)
        request = replace(request, digest=packet.preview_digest)
        if not _confirmed(call, request, packet):
            return Conflict.exit_status
    return _decide(call, request)


def _the_waiting_one(call: Call) -> str:
    def look(index: Index, user: str | None) -> tuple[list[tuple[str, str]], dict[str, str] | None]:
        rows = index.query(
            "SELECT event_id, text FROM events WHERE open AND state = ? ORDER BY at LIMIT ?",
            [AWAITING_CONFIRMATION, _LISTED],
        )
        in_class = not rows and sample.offered(call.site, index) and sample.only_samples(index)
        next_sample = sample.current(index) if in_class else None
        return [(event_id, clip(text, 70)) for event_id, text in rows], next_sample

    with call.engine.recording_refusal(call.caller, call.args.decision, None):
        waiting, next_sample = call.engine.read(call.caller, call.args.decision, look)
    if next_sample is not None and call.args.digest is None:
        return call.engine.submit(Caller(INSPECTOR), next_sample).event.event_id
    if not waiting:
        raise Conflict("none_waiting", command=call.command("queue", role=REVIEWER))
    if len(waiting) > 1:
        call.console.to_stderr("\n".join(table(waiting)))
        raise BadInput("several_waiting", command=call.command("queue", role=REVIEWER))
    return waiting[0][0]


def _confirmed(call: Call, request: Request, packet: Packet) -> bool:
    """At a terminal, ask. Elsewhere, print the command that confirms this very packet."""
    event_id = packet.event.event_id
    if request.decision in ("accept", "reject") and call.engine.ledger.read(
        lambda index: sample.is_sample(call.site, index, event_id)
    ):
        return True
    command = command_for(call, request)
    if call.console.confirm(
        Note("ask_decide", decision=request.decision, event_id=event_id), command
    ):
        return True
    call.console.result(packet.as_json() | {"confirmed": False, "command": command})
    return False


def command_for(call: Call, request: Request) -> str:
    if request.decision in ("accept", "reject"):
        words = ["--decision", request.decision, "--id", request.event_id]
    else:
        words = ["resolve", request.event_id, *(["--close"] if request.decision == "close" else [])]
    options = {
        "--label": request.label,
        "--doc": request.doc_id,
        "--duplicate-of": request.duplicate_of,
        "--reason": request.reason,
        "--digest": request.digest,
    }
    for option, value in options.items():
        if value:
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    return call.command(*words, role=REVIEWER)


def _decide(call: Call, request: Request) -> int:
    event = desk.decide(call.engine_for(request.decision), call.caller, request)
    say_decided(call, event)
    _say_what_is_to_send(call, event)
    call.console.result(status_json(event) | {"decision": request.decision})
    call.console.say("next_queue", command=call.command("queue", role=REVIEWER))
    call.tell_log()
    return 0


def _say_what_is_to_send(call: Call, event: Event) -> None:
    if call.site.settings.dispatch is None and event.state != REVOKED:
        return  # a revoked event may have a ticket from a target that the site no longer names
    with suppress(XunjianError):  # the decision is saved, and a lost hint must not say otherwise
        _, entries = desk.status_with_sends(call.engine, call.caller, event.event_id)
        say_sends(call.console, entries)
        say_next_steps(call, entries)


def say_decided(call: Call, event: Event) -> None:
    call.console.say("decision_saved", event_id=event.event_id, state=state_note(event.state))


def _id_argument(parser: Parser) -> None:
    parser.add("id", "option_id", metavar="ID")


def show(call: Call) -> int:
    packet = desk.show(call.engine_for("show"), call.caller, call.args.id)
    event = packet.event
    show_packet(call, packet)
    call.console.result(packet.as_json())
    call.release()  # mentions unpromoted edits
    if event.state == AWAITING_CONFIRMATION:
        request = Request(event.event_id, "accept", packet.preview_digest)
        call.console.say("next_accept", command=command_for(call, request))
    elif event.state in OPEN:
        request = Request(event.event_id, "resolve", label="LABEL", reason="REASON")
        call.console.say("next_resolve", command=command_for(call, request))
    elif event.state == COMMITTED and not packet.sends and call.site.settings.dispatch:
        approve = call.command("dispatch", "--approve", event.event_id, role=REVIEWER)
        call.console.say("next_approve_unsent", command=approve)
    say_next_steps(call, packet.sends)
    return 0


def _resolve_arguments(parser: Parser) -> None:
    _id_argument(parser)
    parser.add("--label", "option_label", metavar="L")
    parser.add("--doc", "option_doc", metavar="D")
    parser.add("--close", "option_close", action="store_true")
    parser.add("--duplicate-of", "option_duplicate_of", metavar="ID")
    parser.add("--reason", "option_resolve_reason", metavar="R")
    parser.add("--digest", "option_digest", metavar="D")


def resolve(call: Call) -> int:
    args = call.args
    closing = args.close or args.duplicate_of is not None
    if closing == (args.label is not None) or (closing and args.doc is not None):
        raise BadInput("resolve_how")
    decision = "close" if closing else "resolve"
    request = Request(
        args.id, decision, args.digest, args.reason, args.label, args.doc, args.duplicate_of
    )
    return _preview_and_decide(call, request)


def _revoke_arguments(parser: Parser) -> None:
    _id_argument(parser)
    parser.add("--reason", "option_reason", metavar="R", required=True)


def revoke(call: Call) -> int:
    return _decide(call, Request(call.args.id, "revoke", reason=call.args.reason))


COMMANDS = {
    "": Command(bare, _bare_arguments),
    "show": Command(show, _id_argument),
    "resolve": Command(resolve, _resolve_arguments),
    "revoke": Command(revoke, _revoke_arguments),
}
