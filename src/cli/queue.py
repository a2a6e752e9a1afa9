"""The `queue` command, and the filters that `review` shares with it."""

from dataclasses import replace
from typing import NamedTuple

from ..base.canonical import Json
from ..errors import BadInput
from ..intake.reports import MAX_TEXT
from ..language.text import fold
from ..log.index import Index
from ..release import Release
from ..settings import TimeLimits
from ..states import OPEN, REVIEWER
from ..tickets.outbox import Attention, needing_a_person
from ..views.queue import Counts, Filter, Queue, limits_in_force
from .arguments import Parser, positive
from .call import Call
from .commands import Command
from .layout import UNSAFE, safe
from .rows import STATE_GROUPS, counts_note, waiting_lines
from .sends import say_attention

PAGE_ROWS = 20
EVERYTHING = 10**9
_FILTERS = ("state", "label", "location", "text")


class View(NamedTuple):
    """What every view of open events starts from."""

    release: Release
    limits: TimeLimits


def view_of(call: Call, index: Index) -> View:
    release = call.site.live_release(index.state.site)
    call.mention_drafts(release)
    limits = limits_in_force(call.site.settings.time_limits, release, call.console.notify)
    return View(release, limits)


def add_filters(parser: Parser) -> None:
    parser.add("--state", "option_filter_state", metavar="S")
    parser.add("--label", "option_filter_label", metavar="L")
    parser.add("--location", "option_filter_location", metavar="L", type=_part, default="")
    parser.add("--text", "option_filter_text", metavar="T", type=_part, default="")


def _part(typed: str) -> str:
    """An argument type: something that a report could contain."""
    if len(typed) > MAX_TEXT or UNSAFE.search(fold(typed).strip()):
        raise ValueError(typed)
    return typed


def filter_of(call: Call, index: Index, release: Release) -> Filter:
    args = call.args
    wanted = Filter(location=args.location, text=args.text)
    if args.state is not None:
        known = STATE_GROUPS | {state.lower(): (state,) for state in OPEN}
        if (states := known.get(fold(args.state).strip())) is None:
            raise BadInput("queue_state_unknown", state=args.state, states=[*STATE_GROUPS])
        wanted = replace(wanted, states=states)
    if args.label is not None:
        wanted = replace(wanted, label=_label_called(index, release, args.label))
    return wanted


def _label_called(index: Index, release: Release, typed: str) -> str:
    try:
        return release.label_called(typed)
    except BadInput:
        # Events can outlive the release that knew their label.
        if index.query("SELECT 1 FROM events WHERE open AND label = ? LIMIT 1", [safe(typed)]):
            return typed
        raise


def filter_words(call: Call) -> list[str]:
    """The filters as they were typed, for the command that comes next."""
    typed = {name: getattr(call.args, name) for name in _FILTERS}
    return [f"--{name}={value}" for name, value in typed.items() if value]


def _queue_arguments(parser: Parser) -> None:
    add_filters(parser)
    parser.add("--limit", "option_page_rows", metavar="N", type=positive, default=PAGE_ROWS)
    parser.add("--page", "option_page", metavar="N", type=positive, default=1)
    parser.add("--all", "option_all_rows", action="store_true")


def queue(call: Call) -> int:
    args, console, engine = call.args, call.console, call.engine_for("queue")
    start, end = (args.page - 1) * args.limit, args.page * args.limit
    if args.all:
        start, end = 0, EVERYTHING

    def look(index: Index, user: str | None) -> tuple[Release, Counts, list[Json], Attention]:
        release, limits = view_of(call, index)
        waiting = Queue(index, limits, engine.clock(), filter_of(call, index, release))
        counts = waiting.counts()
        rows = waiting.first(end)[start:] if start < counts.total else []
        sends = Attention(0, [], [])
        if start == 0 and not filter_words(call):  # filters and pages are about open events
            sends = needing_a_person(index, call.site.settings, engine.clock(), end)
        return release, counts, rows, sends

    release, counts, rows, sends = engine.read(call.caller, "queue", look)
    for row in [*rows, *sends.rows]:
        console.result(row)
    if counts.total:
        _show_events(call, release, counts, start, rows)
    elif not sends.total:
        console.say("queue_no_match" if filter_words(call) else "queue_empty")
    say_attention(call, sends)
    return 0


def _show_events(
    call: Call, release: Release, counts: Counts, start: int, rows: list[Json]
) -> None:
    console = call.console
    console.lines([*waiting_lines(console, release.label_names, rows), ""] if rows else [])
    console.lines([console.word_note(counts_note(counts))])
    _tell_the_rest(call, start, len(rows), counts.total)
    if call.caller.role == REVIEWER:
        review = call.command("review", *filter_words(call), role=REVIEWER)
        console.say("next_review", command=review)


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
