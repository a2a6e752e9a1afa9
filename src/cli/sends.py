"""Sends on a screen: where each stands, and the command that moves it on."""

from collections.abc import Iterator, Sequence

from ..base.dates import local_time
from ..errors import Note
from ..states import REVIEWER
from ..tickets.outbox import Attention, Entry, cause_note
from ..tickets.sends import CANCELLED, DONE, OPEN_TICKET, UNKNOWN
from .call import Call
from .console import Console
from .layout import table


def status_note(entry: Entry) -> Note:
    send = entry.send
    meaning = "cancelled" if send.cause == CANCELLED else send.status
    return Note("code_and_meaning", code=send.status, meaning=Note(f"send_{meaning}"))


def _details(entry: Entry) -> Iterator[Note]:
    send = entry.send
    if send.status == DONE and send.receipt:
        if send.receipt["number"] is not None:
            yield Note("send_number", number=send.receipt["number"])
        if send.receipt["link"]:
            yield Note("send_link", link=send.receipt["link"])
        if send.operation == OPEN_TICKET and send.closed:
            yield Note("send_closed")
    elif send.halfway:
        yield Note("send_halfway")
    if send.cause:
        yield cause_note(send.cause)
    elif send.status == UNKNOWN:
        yield Note("send_unanswered")
    if send.not_before:
        yield Note("send_not_before", at=local_time(send.not_before))
    if entry.obstacle:
        yield Note(f"obstacle_{entry.obstacle}")


def send_note(entry: Entry) -> Note:
    operation, details = Note(f"operation_{entry.send.operation}"), [*_details(entry)]
    key = "line_send_details" if details else "line_send"
    return Note(key, operation=operation, status=status_note(entry), details=details)


def say_sends(console: Console, entries: Sequence[Entry]) -> None:
    console.lines(f"  {console.word_note(send_note(entry))}" for entry in entries)


def send_table(console: Console, entries: Sequence[Entry]) -> list[str]:
    if console.as_json:
        return []
    rows = [
        (
            entry.send.event_id,
            console.word(f"operation_{entry.send.operation}"),
            console.word_note(status_note(entry)),
            console.word("send_details", details=[*_details(entry)]),
        )
        for entry in entries
    ]
    return table(rows)


def say_attention(call: Call, attention: Attention) -> None:
    """A section of the queue and of the handover; nothing if no send needs a person."""
    console = call.console
    if attention.total:
        heading = console.word("sends_need_a_person", count=attention.total)
        console.lines(
            ["", console.paint(heading, "yellow"), *send_table(console, attention.entries)]
        )
        if more := attention.total - len(attention.entries):
            console.tell("sends_left_out", count=more)
        say_next_steps(call, attention.entries)


def say_next_steps(call: Call, entries: Sequence[Entry]) -> None:
    """Each kind of step once, for the first send that needs it."""
    steps: dict[str, str] = {}
    for entry in entries:
        for key, words in _steps(entry):
            steps.setdefault(key, call.command("dispatch", *words, role=REVIEWER))
    for key, command in steps.items():
        call.console.say(key, command=command)


def _steps(entry: Entry) -> Iterator[tuple[str, list[str]]]:
    send, reason = entry.send, ["--reason", "REASON"]
    if send.settled or entry.obstacle == "no_ticket_yet":
        return
    if entry.needs is None:
        yield "next_dispatch", []
        return
    if send.awaits_listing and entry.obstacle != "target_changed":
        yield "next_reconcile", []
    elif entry.obstacle is None:
        yield "next_resend", ["--resend", send.event_id, *reason]
    elif send.status != UNKNOWN or entry.obstacle in ("grant_expired", "giver_gone"):
        yield "next_approve", ["--approve", send.event_id]
    yield "next_settle", ["--settle", send.event_id, "--ticket", "NUMBER", *reason]
