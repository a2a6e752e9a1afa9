"""Sends on a screen: where each stands, and the command that moves it on."""

from collections.abc import Iterator, Sequence

from ..base.canonical import Json
from ..base.dates import local_time
from ..errors import Note
from ..states import REVIEWER
from ..tickets.outbox import cause_note
from ..tickets.sends import CANCELLED, DONE, OPEN_TICKET, UNKNOWN
from .call import Call
from .console import Console
from .layout import table


def _status(send: Json) -> Note:
    meaning = "cancelled" if send["cause"] == CANCELLED else send["status"]
    return Note("code_and_meaning", code=send["status"], meaning=Note(f"send_{meaning}"))


def _details(send: Json) -> Iterator[Note]:
    if send["status"] == DONE and (receipt := send["receipt"]):
        if receipt["number"] is not None:
            yield Note("send_number", number=receipt["number"])
        if receipt["link"]:
            yield Note("send_link", link=receipt["link"])
        if send["operation"] == OPEN_TICKET and send["closed"]:
            yield Note("send_closed")
    elif send["halfway"]:
        yield Note("send_halfway")
    if send["cause"]:
        yield cause_note(send["cause"])
    elif send["status"] == UNKNOWN:
        yield Note("send_unanswered")
    if send["not_before"]:
        yield Note("send_not_before", at=local_time(send["not_before"]))
    if send["obstacle"]:
        yield Note(f"obstacle_{send['obstacle']}")


def say_sends(console: Console, sends: Sequence[Json]) -> None:
    for send in sends:
        operation, details = Note(f"operation_{send['operation']}"), [*_details(send)]
        key = "line_send_details" if details else "line_send"
        line = console.word(key, operation=operation, status=_status(send), details=details)
        console.lines([f"  {line}"])


def send_table(console: Console, sends: Sequence[Json]) -> list[str]:
    if console.as_json:
        return []
    rows = [
        (
            send["event_id"],
            console.word(f"operation_{send['operation']}"),
            console.word_note(_status(send)),
            console.word("send_details", details=[*_details(send)]),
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
