"""The command that lists the questions which found no answer."""

from ..api import questions
from ..base.dates import local_time
from .call import Call
from .commands import Command


def unanswered(call: Call) -> int:
    console, found = call.console, questions.unanswered(call)
    for row in found["questions"]:
        console.result(row)
        console.say("unanswered_row", **row | {"last_at": local_time(row["last_at"])})
    if not found["keeping"]:
        console.tell("unanswered_not_kept")
    elif not found["questions"]:
        console.say("unanswered_list_empty")
    return 0


COMMANDS = {"unanswered": Command(unanswered)}
