"""Asking the site's rules a question, from the command line or from an MCP host."""

import io
import sys
from datetime import date
from itertools import groupby
from pathlib import Path

from ..answers.ask import ask
from ..base.canonical import Json
from ..base.dates import parse_date, system_clock
from ..errors import BadInput, Note
from ..intake.reports import QUESTION, new_event_id
from ..intake.tables import Row, Table
from ..retrieval import Retriever
from .arguments import Parser
from .call import Call
from .commands import Command
from .console import Console
from .layout import safe


def _ask_arguments(parser: Parser) -> None:
    parser.add("question", "option_question", metavar="QUESTION", nargs="?")
    parser.add("--date", "option_ask_date", metavar="D")
    parser.add("--file", "option_questions", metavar="F", type=Path)
    parser.add("--open-ticket", "option_open_ticket", action="store_true")
    parser.add("--location", "option_ticket_location", metavar="L")
    parser.add("--id", "option_ticket_id", metavar="ID")
    parser.add_encoding()


def ask_command(call: Call) -> int:
    args = call.args
    _check_usage(call)
    day = None if args.date is None else parse_date(args.date)
    retriever, today = call.release().retriever, system_clock().date()
    if args.file is not None:
        return _ask_file(call, retriever, day, today)
    result = ask(retriever, args.question, day, today)
    _show(call.console, result)
    if result["status"] == "needs_date":
        if call.console.interactive and (day := _prompt_for_date(call.console)):
            result = ask(retriever, args.question, day, today)
            _show(call.console, result)
        else:
            again = call.command("ask", args.question, "--date", str(today))
            call.console.say("next_ask_with_date", command=again)
    if args.open_ticket:
        result |= _request_ticket(call, result, today)
    elif result["status"] == "abstained" and call.site.exists():
        dated = [] if day is None else ["--date", str(day)]
        to_a_person = call.command("ask", args.question, *dated, "--open-ticket")
        call.console.say("next_ask_a_person", command=to_a_person)
    call.console.result(result)
    return 0


def _check_usage(call: Call) -> None:
    args, cause = call.args, None
    if args.question is None and args.file is None:
        cause = Note("argument_one_of", names="QUESTION, --file")
    elif args.file is not None and (args.question is not None or args.open_ticket):
        other = "--open-ticket" if args.open_ticket else "QUESTION"
        cause = Note("argument_clash", name="--file", other=other)
    elif not args.open_ticket and (args.location, args.id) != (None, None):
        cause = Note("ticket_options_alone")
    if cause:
        raise BadInput("usage", cause=cause, command=f"{call.program} ask")


def _prompt_for_date(console: Console) -> date | None:
    while typed := console.ask("ask_which_date"):
        try:
            return parse_date(typed)
        except BadInput as error:
            console.to_stderr(console.word_note(error.note))
    return None


def _request_ticket(call: Call, result: Json, today: date) -> Json:
    """Submit the question like any report. A ticket exists only once it is confirmed and sent."""
    from ..api import reports
    from .inspect import say_submitted

    args = call.args
    report: Json = {
        "event_id": new_event_id(today) if args.id is None else args.id,
        "text": f"{args.question} ({result['date']})" if result["date"] else args.question,
        "location": "-" if args.location is None else args.location,
        "kind": QUESTION,
    }
    event = reports.submit(call, **report)
    say_submitted(call, event)
    if not event["duplicate"]:
        call.console.say("ticket_not_yet")
    return {"event_id": event["event_id"], "state": event["state"], "event": event}


def _ask_file(call: Call, retriever: Retriever, day: date | None, today: date) -> int:
    """A line for every row, in order, so that answers can be laid beside their questions."""
    console, status = call.console, 0
    table = Table(call.args.file, ["text"], ["date"], call.args.encoding)
    for row in table:
        try:
            result = _ask_row(retriever, row, day, today)
            said = _in_one_line(console, result)
        except BadInput as error:
            console.tell("at_line", path=table.path, line=row.line, cause=error.note)
            said, status = console.word_note(error.note), 2
            result = {"status": "invalid", "error": error.note.key, "message": said}
        console.result({"line": row.line} | result)
        console.lines([f"{row.line}  {result['status']}  {said}"])
    for note in table.notes:
        console.notify(note)
    return status


def _ask_row(retriever: Retriever, row: Row, day: date | None, today: date) -> Json:
    row.require_readable()
    day = parse_date(row.values["date"]) if "date" in row.values else day
    return ask(retriever, row.values["text"], day, today)


def _in_one_line(console: Console, result: Json) -> str:
    if result["status"] != "answered":
        return console.word(f"unanswered_{result['reason']}", date=result["date"])
    return safe(f"[{result['citations'][0]['doc_id']}] " + " ".join(result["answer"].split()))


def _show(console: Console, result: Json) -> None:
    if result["status"] != "answered":
        console.say(f"unanswered_{result['reason']}", date=result["date"])
        for version in result["versions"]:
            console.say("version_line", version=version["version"], validity=validity_note(version))
        if result["reason"] == "no_support":
            for hit in result["evidence"]:
                console.say("nearest_entry", doc_id=hit["doc_id"], title=hit["title"])
    elif result["date"]:
        console.say("answer_for_date", date=result["date"])
    for _, group in groupby(result["citations"], key=lambda citation: citation["doc_id"]):
        quotes = list(group)
        console.say("quoted_from", **quotes[0])
        if quotes[0]["valid_from"] or quotes[0]["valid_to"]:
            name = quotes[0]["version"] or quotes[0]["doc_id"]
            console.say("version_line", version=name, validity=validity_note(quotes[0]))
        for citation in quotes:
            console.lines(numbered(citation["quote"], citation["lines"][0]))
    if result["unmatched"]:
        console.say("answer_unmatched", words=result["unmatched"][:20])


def validity_note(version: Json) -> Note:
    first, last = version["valid_from"], version["valid_to"]
    if first is None:
        return Note("valid_until" if last else "valid_always", last=last)
    return Note("valid_between" if last else "valid_since", first=first, last=last)


def numbered(text: str, first_line: int) -> list[str]:
    """Behind a number and a bar, quoted text cannot pass for a message of ours."""
    lines = enumerate(text.split("\n"), first_line)
    return [f"{number:>5} | {safe(line.expandtabs(4))}" for number, line in lines]


def serve_mcp(call: Call) -> int:
    from ..answers.mcp import Server
    from ..answers.tools import site_tools

    server = Server(site_tools(call.engine, call.caller.token), call.console.word_note)
    call.release()  # a damaged site is refused now, and unpromoted edits are mentioned
    if isinstance(sys.stdin, io.TextIOWrapper):  # the protocol is UTF-8 in every locale
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    if call.console.interactive:
        call.console.tell("mcp_waiting")
    server.serve(sys.stdin, sys.stdout)
    return 0


COMMANDS = {"ask": Command(ask_command, _ask_arguments), "mcp": Command(serve_mcp)}
