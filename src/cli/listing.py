"""The `list` command."""

from ..api import views
from .arguments import Parser
from .call import Call
from .commands import Command
from .paging import add_paging, page_wanted, tell_the_rest
from .repair_rows import listed_lines
from .stats import add_period

_FILTERS = ("repair", "state", "label", "location", "text", "person", "since", "until")


def _arguments(parser: Parser) -> None:
    parser.add("--mine", "option_mine", action="store_true")
    parser.add("--to-check", "option_to_check", action="store_true")
    parser.add("--repair", "option_filter_repair", metavar="S")
    parser.add("--state", "option_filter_any_state", metavar="S")
    parser.add("--label", "option_filter_label", metavar="L")
    parser.add("--location", "option_filter_location", metavar="L")
    parser.add("--text", "option_filter_text", metavar="T")
    parser.add("--person", "option_filter_person", metavar="NAME")
    add_period(parser)
    add_paging(parser)


def run(call: Call) -> int:
    args, console = call.args, call.console
    filters = {name: getattr(args, name) for name in _FILTERS}
    start, limit = page_wanted(call)
    page = views.events(
        call, start, limit, mine=args.mine, to_check=args.to_check, by=args.by, **filters
    )
    rows, total = page["rows"], page["total"]
    for row in rows:
        console.result(row)
    if not total:
        console.say("list_none_own" if page["only_own"] else "list_none")
        return 0
    console.lines([*listed_lines(console, call.label_names, rows), ""] if rows else [])
    console.say("list_total_own" if page["only_own"] else "list_total", total=total)
    words = ["list", *(f"--{name}={value}" for name, value in filters.items() if value)]
    words += ["--mine"] if args.mine else []
    words += ["--to-check"] if args.to_check else []
    words += [f"--by={args.by}"] if args.since or args.until else []
    tell_the_rest(call, words, len(rows), total)
    return 0


COMMANDS = {"list": Command(run, _arguments)}
