"""Where a send stands, in words for any door."""

from collections.abc import Iterator

from ..base.canonical import Json
from ..base.dates import local_time
from ..errors import Note
from ..rules.sends import CANCELLED, DONE, OPEN_TICKET, UNKNOWN
from .outbox import cause_note


def send_note(send: Json) -> Note:
    operation, details = Note(f"operation_{send['operation']}"), [*detail_notes(send)]
    key = "line_send_details" if details else "line_send"
    return Note(key, operation=operation, status=status_note(send), details=details)


def status_note(send: Json) -> Note:
    meaning = "cancelled" if send["cause"] == CANCELLED else send["status"]
    return Note("code_and_meaning", code=send["status"], meaning=Note(f"send_{meaning}"))


def detail_notes(send: Json) -> Iterator[Note]:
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
