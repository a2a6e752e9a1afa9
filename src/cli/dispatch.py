"""The `dispatch` command: work the outbox, or decide about one send."""

import time
from collections import Counter
from collections.abc import Callable

from ..dispatch import by_hand
from ..dispatch.journal import Journal, SenderBusy, one_sender
from ..dispatch.pacing import Halt, Pace
from ..dispatch.sender import Sender
from ..dispatch.target import ListableTarget, Target, target_for
from ..errors import BadInput, CheckFailed, Conflict, Note, OutcomeUnknown
from ..intake.reports import clean_id
from ..settings import DispatchSettings
from ..states import REVIEWER
from ..tickets.outbox import Entry, entries_of
from ..tickets.sends import DONE, FAILED, PENDING, UNKNOWN, Send
from .arguments import Parser
from .call import Call
from .commands import Command
from .packets import show_packet, ticket_lines
from .sends import say_next_steps, say_sends, send_table

# A way to run the command -> the options that go with it
_WAYS = {
    "dry_run": (),
    "sync": (),
    "approve": ("digest",),
    "resend": ("reason",),
    "settle": ("reason", "ticket", "not_sent"),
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


def run(call: Call) -> int:
    known = {*_WAYS, *(option for options in _WAYS.values() for option in options)}
    given = {name for name in known if getattr(call.args, name) is not None}
    way = next((name for name in _WAYS if name in given), "")
    if given - {way, *_WAYS.get(way, ())} or (
        way == "settle" and ("ticket" in given) == ("not_sent" in given)
    ):
        raise BadInput("dispatch_how")
    call.engine_for("dispatch")
    ways = {
        "dry_run": _dry_run,
        "sync": _sync,
        "approve": _approve,
        "resend": _resend,
        "settle": _settle,
    }
    return ways.get(way, _send_all)(call)


def _send_all(call: Call) -> int:
    progress = call.console.progress("progress_dispatch")
    return _work(call, "dispatch", None, lambda sender, _: sender.run(progress))


def _sync(call: Call) -> int:
    def work(sender: Sender, target: Target) -> None:
        if not isinstance(target, ListableTarget):
            raise BadInput("sync_unsupported", kind=_settings(call).kind)
        sender.sync(target)

    return _work(call, "dispatch", None, work)


def _resend(call: Call) -> int:
    engine, event_id = call.engine, clean_id(call.args.resend)
    reason = by_hand.clean_reason(engine, "--resend", call.args.reason)

    def work(sender: Sender, target: Target) -> None:
        with engine.recording_refusal(call.caller, "resend_send", event_id):
            send = engine.ledger.read(lambda index: by_hand.send_in_question(index, event_id))
        sender.resend(send, reason)

    return _work(call, "resend_send", event_id, work)


def _settings(call: Call) -> DispatchSettings:
    if call.site.settings.dispatch is None:
        raise BadInput("no_target", path=call.site.settings_path)
    return call.site.settings.dispatch


def _work(
    call: Call, action: str, event_id: str | None, work: Callable[[Sender, Target], None]
) -> int:
    """Be the one sender for a while, then list what changed and all that is unsettled."""
    engine, console = call.engine, call.console
    journal = Journal(engine, call.caller)
    with engine.recording_refusal(call.caller, action, event_id):
        unsettled = journal.unsettled()
    if call.site.settings.dispatch is None and unsettled:
        console.tell("no_target", path=call.site.settings_path)
        return _report(call, [], unsettled) or CheckFailed.exit_status
    settings = _settings(call)
    target = target_for(settings, call.environment, engine.clock)
    changed: dict[str, Send] = {}
    cut_short = 0
    try:
        with one_sender(engine):
            sender = Sender(
                journal, settings, target, Pace(engine.clock, time.sleep), console.notify
            )
            changed = sender.changed
            work(sender, target)
    except (Halt, SenderBusy) as stop:
        console.notify(stop.note)
        cut_short = (Conflict if isinstance(stop, SenderBusy) else CheckFailed).exit_status
    unsettled = journal.unsettled()
    still_open = {entry.send.key for entry in unsettled}
    settled = [
        Entry(send, None)
        for send in changed.values()
        if send.settled and send.key not in still_open
    ]
    status = _report(call, settled, unsettled)
    if changed:
        call.tell_log()
    return status if status == OutcomeUnknown.exit_status else cut_short or status


def _report(call: Call, settled: list[Entry], unsettled: list[Entry]) -> int:
    console, entries = call.console, [*settled, *unsettled]
    for entry in entries:
        console.result(entry.as_json())
    counts = Counter(entry.send.status for entry in unsettled)
    console.lines(send_table(console, entries))
    console.say(
        "dispatch_counts" if entries else "dispatch_nothing",
        done=sum(entry.send.status == DONE for entry in settled),
        pending=counts[PENDING],
        unknown=counts[UNKNOWN],
        failed=counts[FAILED],
    )
    say_next_steps(call, unsettled)
    if counts[UNKNOWN]:
        console.tell("dispatch_unknown", count=counts[UNKNOWN])
        return OutcomeUnknown.exit_status
    return CheckFailed.exit_status if any(entry.needs for entry in unsettled) else 0


def _dry_run(call: Call) -> int:
    console, journal = call.console, Journal(call.engine, call.caller)
    unsettled = journal.unsettled()
    if not unsettled:
        _settings(call)
    for entry in unsettled:
        if entry.send.status == PENDING and entry.obstacle is None and not console.as_json:
            operation = Note(f"operation_{entry.send.operation}")
            heading = console.word(
                "dispatch_would", event_id=entry.send.event_id, operation=operation
            )
            lines = ticket_lines(console, journal.operation(entry.send).ticket)
            console.lines([console.paint(heading, "bold"), *lines, ""])
    console.tell("dispatch_dry")
    return _report(call, [], unsettled)


def _approve(call: Call) -> int:
    engine, console, event_id, seen = call.engine, call.console, call.args.approve, call.args.digest
    if seen is None:
        packet = by_hand.preview_approval(engine, call.caller, event_id)
        show_packet(call, packet, approving=True)
        event_id, seen = packet.event.event_id, packet.preview_digest
        command = call.command("dispatch", "--approve", event_id, "--digest", seen, role=REVIEWER)
        if not console.confirm(Note("ask_approve_send", event_id=event_id), command):
            console.result(packet.as_json() | {"confirmed": False, "command": command})
            return Conflict.exit_status
    return _say_saved(call, by_hand.approve(engine, call.caller, event_id, seen))


def _settle(call: Call) -> int:
    args = call.args
    return _say_saved(
        call, by_hand.settle(call.engine, call.caller, args.settle, args.ticket, args.reason)
    )


def _say_saved(call: Call, send: Send) -> int:
    engine = call.engine
    call.console.say("send_saved", event_id=send.event_id)
    entries = engine.ledger.read(
        lambda index: entries_of(index, call.site.settings, engine.clock(), send.event_id)
    )
    for entry in entries:
        call.console.result(entry.as_json())
    say_sends(call.console, entries)
    say_next_steps(call, entries)
    call.tell_log()
    return 0


COMMANDS = {"dispatch": Command(run, _arguments)}
