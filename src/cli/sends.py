"""Sends on a screen: where each stands, and the command that moves it on."""

from collections.abc import Sequence

from ..base.canonical import Json
from ..states import REVIEWER
from ..tickets.wording import detail_notes, send_note, status_note
from .call import Call
from .console import Console
from .layout import table


def say_sends(console: Console, sends: Sequence[Json]) -> None:
    console.lines(f"  {console.word_note(send_note(send))}" for send in sends)


def send_table(console: Console, sends: Sequence[Json]) -> list[str]:
    if console.as_json:
        return []
    rows = [
        (
            send["event_id"],
            console.word(f"operation_{send['operation']}"),
            console.word_note(status_note(send)),
            console.word("send_details", details=[*detail_notes(send)]),
        )
        for send in sends
    ]
    return table(rows)


def say_attention(call: Call, total: int, sends: Sequence[Json]) -> None:
    """A section of the queue and of the handover; nothing if no send needs a person."""
    console = call.console
    if total:
        heading = console.word("sends_need_a_person", count=total)
        console.lines(["", console.paint(heading, "yellow"), *send_table(console, sends)])
        if more := total - len(sends):
            console.tell("sends_left_out", count=more)
        say_next_steps(call, sends)


def say_next_steps(call: Call, sends: Sequence[Json]) -> None:
    """Each kind of step once, for the first send that needs it."""
    first: dict[str, str] = {}
    for send in sends:
        for step in send["next"]:
            first.setdefault(step, send["event_id"])
    for step, event_id in first.items():
        words = {
            "resend": ["--resend", event_id, "--reason", "REASON"],
            "give_up": ["--settle", event_id, "--not-sent", "--reason", "REASON"],
            "approve": ["--approve", event_id],
            "settle": ["--settle", event_id, "--ticket", "NUMBER", "--reason", "REASON"],
        }.get(step, [])
        call.console.say(f"next_{step}", command=call.command("dispatch", *words, role=REVIEWER))
