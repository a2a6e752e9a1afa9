"""The feedback commands: add, list, admit and delete."""

from ..api import feedback
from ..base.dates import local_time
from ..promotion.feedback import ANSWER, EXAMPLE, KINDS, WAITING
from ..states import REVIEWER
from .arguments import Parser
from .call import Call
from .commands import Command
from .layout import table


def _detail_arguments(parser: Parser) -> None:
    parser.add("--label", "option_correct_label", metavar="L")
    parser.add("--doc", "option_feedback_doc", metavar="D")
    parser.add("--date", "option_feedback_date", metavar="DAY")


def _add_arguments(parser: Parser) -> None:
    parser.add("text", "option_feedback_text", metavar="TEXT")
    parser.add("--event", "option_feedback_event", metavar="ID")
    _detail_arguments(parser)


def add(call: Call) -> int:
    args = call.args
    item = feedback.add(call, args.text, args.label, args.doc, args.date, args.event)
    call.console.say("feedback_added", id=item["id"], path=call.site.feedback_path)
    call.console.say("next_feedback_list", command=call.command("feedback", "list", role=REVIEWER))
    call.console.result(item)
    return 0


def _list_arguments(parser: Parser) -> None:
    parser.add("--admitted", "option_feedback_admitted", action="store_true")


def list_feedback(call: Call) -> int:
    console, everything = call.console, feedback.items(call)
    items = [item for item in everything if (item["kind"] != WAITING) == call.args.admitted]
    for item in items:
        console.result(item)
        details = map(item.get, ("user", "event_id", "label", "doc_id", "date", "quote"))
        kind = console.word(f"feedback_kind_{item['kind']}")
        console.lines(table([(item["id"], kind, local_time(item["at"]), *filter(None, details))]))
        console.lines(table([("", item["text"])]))
    waiting = sum(item["kind"] == WAITING for item in everything)
    console.say("feedback_counts", waiting=waiting, admitted=len(everything) - waiting)
    if items and not call.args.admitted:
        words = ("admit", items[0]["id"], "--as", EXAMPLE, "--text", "TEXT", "--label", "LABEL")
        console.say(
            "next_feedback_review",
            admit=call.command("feedback", *words, role=REVIEWER),
            delete=call.command("feedback", "delete", items[0]["id"], role=REVIEWER),
        )
    return 0


def _id_argument(parser: Parser) -> None:
    parser.add("id", "option_feedback_id", metavar="ID")


def _admit_arguments(parser: Parser) -> None:
    _id_argument(parser)
    parser.add("--as", "option_feedback_as", dest="kind", choices=KINDS, required=True)
    parser.add("--text", "option_feedback_minimised", metavar="TEXT", required=True)
    _detail_arguments(parser)
    parser.add("--quote", "option_feedback_quote", metavar="WORDS")
    parser.add("--none", "option_feedback_none", action="store_true")


def admit(call: Call) -> int:
    args = call.args
    expected = {"label": args.label, "doc_id": args.doc, "date": args.date, "quote": args.quote}
    item = feedback.admit(call, args.id, args.kind, args.text, args.none, **expected)
    call.console.say("feedback_admitted", **item)
    if item["kind"] == EXAMPLE:
        command = call.command("release", "promote", "--retrain", role=REVIEWER)
        call.console.say("next_retrain", command=command)
    elif item["kind"] == ANSWER and item["doc_id"]:
        command = call.command("release", "promote", role=REVIEWER)
        call.console.say("next_promote_tie", command=command)
    else:
        call.console.say("next_gate", command=call.command("release", "gate", role=REVIEWER))
    call.console.result(item)
    return 0


def delete(call: Call) -> int:
    deleted = feedback.delete(call, call.args.id)
    call.console.say("feedback_deleted", **deleted)
    call.console.result(deleted)
    return 0


COMMANDS = {
    "feedback add": Command(add, _add_arguments),
    "feedback list": Command(list_feedback, _list_arguments),
    "feedback admit": Command(admit, _admit_arguments),
    "feedback delete": Command(delete, _id_argument),
}
