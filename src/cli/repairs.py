"""The repair loop's commands: assign, repair and recheck."""

from collections.abc import Iterator

from ..api import repairs
from ..base.canonical import Json
from ..base.dates import local_time
from ..errors import Note
from .arguments import Parser
from .call import Call
from .commands import Command
from .photos import say_outcome

_ASSIGNMENT = ("to", "due", "grade", "measure", "safeguard", "reason")


def _assign_arguments(parser: Parser) -> None:
    parser.add("id", "option_id", metavar="ID")
    parser.add("--to", "option_assignee", metavar="NAME")
    parser.add("--due", "option_due", metavar="D")
    parser.add("--grade", "option_grade", choices=repairs.GRADES)
    parser.add("--measure", "option_measure", metavar="TEXT")
    parser.add("--safeguard", "option_safeguard", metavar="TEXT")
    parser.add("--reason", "option_reassign_reason", metavar="R")


def assign(call: Call) -> int:
    given = {name: getattr(call.args, name) for name in _ASSIGNMENT}
    return say_saved(call, repairs.assign(call, call.args.id, **given))


def _repair_arguments(parser: Parser) -> None:
    parser.add("id", "option_id", metavar="ID")
    parser.add("--note", "option_repair_note", metavar="N")
    parser.add("--on-the-spot", "option_on_the_spot", action="store_true")
    parser.add_photos()
    parser.set_defaults(of="repair")


def repair(call: Call) -> int:
    args = call.args
    return say_saved(call, repairs.repair(call, args.id, args.note, args.on_the_spot, args.photo))


def _recheck_arguments(parser: Parser) -> None:
    parser.add("id", "option_id", metavar="ID")
    parser.add("--result", "option_recheck_result", choices=("pass", "fail"), required=True)
    parser.add("--note", "option_recheck_note", metavar="N")
    parser.add_photos()
    parser.set_defaults(of="recheck")


def recheck(call: Call) -> int:
    args = call.args
    return say_saved(call, repairs.recheck(call, args.id, args.result, args.note, args.photo))


def say_saved(call: Call, done: Json) -> int:
    console = call.console
    console.say("repair_saved", event_id=done["event_id"])
    console.lines(f"  {console.word_note(note)}" for note in repair_notes(done))
    if "photos_saved" in done:
        say_outcome(call, done)
    if done["next"]:
        console.say("repair_next", command=done["next"])
    console.result(done)
    return 0


def say_repair(call: Call, event_id: str) -> Json:
    """For `status` and `show`. Returns the fields that their --json gains."""
    console, found = call.console, repairs.details(call, event_id)
    if found["repair"]:
        console.lines(["", console.paint(console.word("packet_repair"), "bold")])
        console.lines(f"  {console.word_note(note)}" for note in repair_notes(found))
    return {"repair": found["repair"], "repair_details": found if found["repair"] else None}


def repair_notes(repair: Json) -> Iterator[Note]:
    status = Note(f"repair_status_{'overdue' if repair['overdue'] else repair['repair']}")
    yield Note("line_repair", status=Note("repair_status_earlier") if repair["earlier"] else status)
    if repair["assignee"]:
        moved = repair["due"] != repair["first_due"]
        grade = Note(f"grade_{repair['grade']}")
        yield Note(
            "line_assignment_moved" if moved else "line_assignment", **repair | {"grade": grade}
        )
    for part in ("measure", "safeguard"):
        if repair[part]:
            yield Note(f"line_{part}", text=repair[part])
    for step in repair["steps"]:
        what = Note(f"repair_move_{step['move']}", **step)
        shown = step | {"at": local_time(step["at"]), "what": what}
        yield Note("line_repair_step_note" if step["note"] else "line_repair_step", **shown)


COMMANDS = {
    "assign": Command(assign, _assign_arguments),
    "repair": Command(repair, _repair_arguments),
    "recheck": Command(recheck, _recheck_arguments),
}
