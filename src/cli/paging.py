"""The pages of `queue` and `list`."""

from ..api.views import EVERYTHING
from .arguments import Parser, positive
from .call import Call

PAGE_ROWS = 20


def add_paging(parser: Parser) -> None:
    parser.add("--limit", "option_page_rows", metavar="N", type=positive, default=PAGE_ROWS)
    parser.add("--page", "option_page", metavar="N", type=positive, default=1)
    parser.add("--all", "option_all_rows", action="store_true")


def page_wanted(call: Call) -> tuple[int, int]:
    """Where it starts, and the most rows that it holds."""
    args = call.args
    return (0, EVERYTHING) if args.all else ((args.page - 1) * args.limit, args.limit)


def tell_the_rest(call: Call, typed: list[str], shown: int, total: int) -> None:
    """`typed` is the command with its filters."""
    args, console, start = call.args, call.console, page_wanted(call)[0]
    if not shown:
        console.tell("queue_past_end", page=args.page, last=-(-total // args.limit))
    elif shown < total:
        console.tell("queue_page", first=start + 1, last=start + shown, total=total)
    if start + shown < total:
        words = [*typed, *(["--json"] if console.as_json else [])]
        words += [] if args.limit == PAGE_ROWS else ["--limit", str(args.limit)]
        command = call.command(*words, "--page", str(args.page + 1), role=call.caller.role)
        console.tell("queue_next_page", command=command)
