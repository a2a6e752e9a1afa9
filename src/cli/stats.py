"""The `stats` command, and the period that `export` shares."""

from ..api import views
from ..views.stats import SUBMITTED, TIMES
from ..views.wording import (
    Chart,
    charts,
    comparison_note,
    day_chart,
    drift_warnings,
    summary_notes,
    title_note,
)
from .arguments import Parser
from .call import Call
from .commands import Command
from .console import Console
from .layout import bar, clip, safe, table

CHART_ROWS = 14


def add_period(parser: Parser) -> None:
    parser.add("--since", "option_since", metavar="T")
    parser.add("--until", "option_until", metavar="T")
    parser.add("--by", "option_by", choices=TIMES, default=SUBMITTED)


def _arguments(parser: Parser) -> None:
    add_period(parser)
    parser.add("--all", "option_all_bars", action="store_true")


def run(call: Call) -> int:
    console, stats = call.console, views.stats(call, call.args.since, call.args.until, call.args.by)
    console.result(stats)
    console.lines([console.paint(console.word_note(title_note(stats)), "bold")])
    if not stats["events"]:
        console.say("stats_none")
        return 0
    console.lines(map(console.word_note, summary_notes(console, stats)))
    rows = views.EVERYTHING if call.args.all else CHART_ROWS
    for chart in [day_chart(console, stats, rows), *charts(console, call.label_names, stats, rows)]:
        _draw(console, chart)
    console.lines(["", console.paint(console.word("drift_title"), "bold")])
    console.lines(f"  {console.word_note(comparison_note(each))}" for each in stats["drift"])
    for warning in drift_warnings(stats["drift"]):
        console.notify(warning)
    return 0


def _draw(console: Console, chart: Chart) -> None:
    if not chart.bars:
        return
    tallest = max(count for _, count in chart.bars)
    rows = [
        (clip(safe(name), 30), f"{count:>{len(str(tallest))}}", bar(count / tallest))
        for name, count in chart.bars
    ]
    console.lines(["", console.paint(chart.title, "bold"), *(f"  {row}" for row in table(rows))])
    if chart.left_out:
        console.say("bars_left_out", count=chart.left_out)


COMMANDS = {"stats": Command(run, _arguments)}
