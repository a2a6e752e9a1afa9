"""The settle command."""

from ..api import earlier
from ..base.canonical import Json
from ..base.dates import local_time
from ..errors import Conflict, Note
from ..states import REVIEWER, ROUTINE
from ..views.wording import label_name
from .arguments import Parser
from .call import Call
from .commands import Command
from .layout import clip, table


def _arguments(parser: Parser) -> None:
    parser.add("--before", "option_settle_before", metavar="D")
    parser.add("--label", "option_settle_label", metavar="L")
    parser.add("--note", "option_settle_note", metavar="N")
    parser.add("--digest", "option_settle_digest", metavar="D")


def run(call: Call) -> int:
    args, console = call.args, call.console
    digest, note = args.digest, args.note
    if digest is None:
        batch = earlier.preview(call, args.before, args.label)
        if not batch["events"]:
            console.say("settle_nothing")
            console.result(batch | {"settled": []})
            return 0
        _show(call, batch)
        digest = batch["preview_digest"]
        if not note and console.interactive:
            note = console.ask("ask_settle_note")
        command = _command(call, note=note or "TEXT", digest=digest)
        if not console.confirm(Note("ask_settle", count=len(batch["events"])), command):
            console.result(batch | {"confirmed": False, "command": command})
            return Conflict.exit_status
    done = earlier.settle(call, digest, note, args.before, args.label)
    console.say("settle_done", count=len(done["settled"]))
    if done["left"]:
        console.say("next_command", command=_command(call, note=note))
    console.result(done)
    call.tell_log()
    return 0


def _show(call: Call, batch: Json) -> None:
    console, events = call.console, batch["events"]
    rows = [
        (
            row["event_id"],
            local_time(row["confirmed_at"])[:10],
            label_name(console, call.label_names, row["label"]),
            clip(row["location"], 20),
            clip(row["text"], 50),
        )
        for row in events
    ]
    console.lines(table(rows))
    console.say("settle_preview", count=len(events))
    if urgent := [row["event_id"] for row in events if row["urgency"] != ROUTINE]:
        console.say("settle_urgent", ids=urgent)
    if batch["left"]:
        console.say("settle_left", count=batch["left"])


def _command(call: Call, **more: str | None) -> str:
    options = {"before": call.args.before, "label": call.args.label} | more
    words = [f"--{name}={value}" for name, value in options.items() if value]
    return call.command("settle", *words, role=REVIEWER)


COMMANDS = {"settle": Command(run, _arguments)}
