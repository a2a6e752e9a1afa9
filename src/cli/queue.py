"""The `queue` command, and the filters that `review` shares with it."""

from ..api import views
from ..base.canonical import Json
from ..states import REVIEWER
from .arguments import Parser, positive
from .call import Call
from .commands import Command
from .rows import counts_note, waiting_lines
from .sends import say_attention

PAGE_ROWS = 20


def add_filters(parser: Parser) -> None:
    parser.add("--state", "option_filter_state", metavar="S")
    parser.add("--label", "option_filter_label", metavar="L")
    parser.add("--location", "option_filter_location", metavar="L")
    parser.add("--text", "option_filter_text", metavar="T")


def filters(call: Call) -> Json:
    return {name: getattr(call.args, name) for name in ("state", "label", "location", "text")}


def filter_words(call: Call) -> list[str]:
    """The filters as they were typed, for the command that comes next."""
    return [f"--{name}={value}" for name, value in filters(call).items() if value]


def _queue_arguments(parser: Parser) -> None:
    add_filters(parser)
    parser.add("--limit", "option_page_rows", metavar="N", type=positive, default=PAGE_ROWS)
    parser.add("--page", "option_page", metavar="N", type=positive, default=1)
    parser.add("--all", "option_all_rows", action="store_true")


def queue(call: Call) -> int:
    args, console = call.args, call.console
    start, limit = (0, views.EVERYTHING) if args.all else ((args.page - 1) * args.limit, args.limit)
    page = views.queue(call, start, limit, **filters(call))
    rows, counts = page["rows"], page["counts"]
    for row in [*rows, *page["sends"]]:
        console.result(row)
    if counts["total"]:
        console.lines([*waiting_lines(console, call.label_names, rows), ""] if rows else [])
        console.lines([console.word_note(counts_note(counts))])
        _tell_the_rest(call, start, len(rows), counts["total"])
        if call.caller.role == REVIEWER:
            review = call.command("review", *filter_words(call), role=REVIEWER)
            console.say("next_review", command=review)
    elif not counts["sends"]:
        console.say("queue_no_match" if filter_words(call) else "queue_empty")
    say_attention(call, counts["sends"], page["sends"])
    return 0


def _tell_the_rest(call: Call, start: int, shown: int, total: int) -> None:
    args, console = call.args, call.console
    if not shown:
        console.tell("queue_past_end", page=args.page, last=-(-total // args.limit))
    elif shown < total:
        console.tell("queue_page", first=start + 1, last=start + shown, total=total)
    if start + shown < total:
        words = [*filter_words(call), *(["--json"] if console.as_json else [])]
        words += [] if args.limit == PAGE_ROWS else ["--limit", str(args.limit)]
        command = call.command("queue", *words, "--page", str(args.page + 1), role=call.caller.role)
        console.tell("queue_next_page", command=command)


COMMANDS = {"queue": Command(queue, _queue_arguments)}
