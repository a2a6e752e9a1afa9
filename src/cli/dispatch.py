"""The `dispatch` command: work the outbox, or decide about one send."""

from collections import Counter

from ..api import tickets
from ..api.presenter import ticket_lines
from ..base.canonical import Json
from ..errors import BadInput, CheckFailed, Conflict, Note, OutcomeUnknown
from ..results import Account
from ..rules.sends import DONE, FAILED, PENDING, UNKNOWN
from ..states import REVIEWER
from .arguments import Parser
from .call import Call
from .commands import Command
from .packets import indented, show_packet
from .sends import say_next_steps, say_sends, send_table

# A way to run the command -> the options that go with it
_WAYS = {
    "dry_run": (),
    "sync": (),
    "approve": ("digest", "version"),
    "resend": ("reason", "version"),
    "settle": ("reason", "ticket", "not_sent", "version"),
}


def _arguments(parser: Parser) -> None:
    parser.add("--dry-run", "option_dispatch_dry_run", action="store_true", default=None)
    parser.add("--sync", "option_dispatch_sync", action="store_true", default=None)
    parser.add("--approve", "option_dispatch_approve", metavar="ID")
    parser.add("--digest", "option_digest", metavar="D")
    parser.add("--resend", "option_dispatch_resend", metavar="ID")
    parser.add("--settle", "option_dispatch_settle", metavar="ID")
    parser.add("--ticket", "option_dispatch_ticket", metavar="N")
    parser.add("--not-sent", "option_dispatch_not_sent", action="store_true", default=None)
    parser.add("--reason", "option_dispatch_reason", metavar="R")
    parser.add_if_version()


def run(call: Call) -> int:
    known = {*_WAYS, *(option for options in _WAYS.values() for option in options)}
    given = {name for name in known if getattr(call.args, name) is not None}
    way = next((name for name in _WAYS if name in given), "")
    if given - {way, *_WAYS.get(way, ())} or (
        way == "settle" and ("ticket" in given) == ("not_sent" in given)
    ):
        raise BadInput("dispatch_how")
    args = call.args
    if way == "dry_run":
        return _dry_run(call)
    if way == "approve":
        return _approve(call)
    if way == "settle":
        return _say_saved(
            call, tickets.settle(call, args.settle, args.ticket, args.reason, args.version)
        )
    if way == "resend":
        result = tickets.resend(call, args.resend, args.reason, args.version)
    else:
        result = tickets.sync(call) if way == "sync" else tickets.dispatch(call)
    status = _report(call, result["sends"])
    if result["changed"]:
        call.tell_log()
    if status == OutcomeUnknown.exit_status or not result["stopped"]:
        return status
    return (Conflict if result["stopped"] == "busy" else CheckFailed).exit_status


def _report(call: Call, sends: list[Json]) -> int:
    console = call.console
    for send in sends:
        console.result(send)
    counts = Counter(s["status"] for s in sends if s["status"] == DONE or not s["settled"])
    console.lines(send_table(console, sends))
    console.say(
        "dispatch_counts" if sends else "dispatch_nothing",
        **{status: counts[status] for status in (DONE, PENDING, UNKNOWN, FAILED)},
    )
    say_next_steps(call, sends)
    if counts[UNKNOWN]:
        console.tell("dispatch_unknown", count=counts[UNKNOWN])
        return OutcomeUnknown.exit_status
    return CheckFailed.exit_status if any(send["needs"] for send in sends) else 0


def _dry_run(call: Call) -> int:
    console, sends = call.console, tickets.unsettled(call)
    for send in sends:
        if send["ticket"]:
            operation = Note(f"operation_{send['operation']}")
            heading = console.word("dispatch_would", event_id=send["event_id"], operation=operation)
            lines = indented(console, ticket_lines(send["ticket"]))
            console.lines([console.paint(heading, "bold"), *lines, ""])
    console.tell("dispatch_dry")
    return _report(call, sends)


def _approve(call: Call) -> int:
    console, event_id, seen = call.console, call.args.approve, call.args.digest
    if seen is None:
        packet = tickets.preview_approval(call, event_id)
        show_packet(call, packet, approving=True)
        event_id, seen = packet["event_id"], packet["preview_digest"]
        command = call.command("dispatch", "--approve", event_id, "--digest", seen, role=REVIEWER)
        if not console.confirm(Note("ask_approve_send", event_id=event_id), command):
            console.result({**packet, "confirmed": False, "command": command})
            return Conflict.exit_status
    return _say_saved(call, tickets.approve(call, event_id, seen, call.args.version))


def _say_saved(call: Call, event: Account) -> int:
    call.console.say("send_saved", event_id=event["event_id"])
    for send in event["sends"]:
        call.console.result(send)
    say_sends(call.console, event["sends"])
    say_next_steps(call, event["sends"])
    call.tell_log()
    return 0


COMMANDS = {"dispatch": Command(run, _arguments)}
