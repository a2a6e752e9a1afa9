"""The `stats` command, and the period, sentences and charts that the audit report shares."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from ..base.canonical import Json
from ..base.dates import local_time, log_time, parse_date_or_time, parse_moment
from ..errors import BadInput, Note
from ..log.index import Index
from ..views.drift import Comparison, compare
from ..views.stats import Fact, Period, Share, Stats, Waits, stored_facts, summarise
from .arguments import Parser
from .call import Call
from .commands import Command
from .console import Console
from .layout import bar, clip, safe, table
from .queue import EVERYTHING, View, view_of
from .rows import duration, label_name, why

CHART_ROWS = 14


class Chart(NamedTuple):
    title: str
    bars: list[tuple[str, int]]
    left_out: int  # reports that are in no bar


def add_period(parser: Parser) -> None:
    parser.add("--since", "option_since", metavar="T")
    parser.add("--until", "option_until", metavar="T")


def period_of(call: Call) -> Period:
    args, since, until = call.args, None, None
    if args.since is not None:
        since = log_time(parse_moment(args.since))
    if args.until is not None:
        end = parse_moment(args.until)
        if not isinstance(parse_date_or_time(args.until), datetime):  # a day is meant whole
            end = (end.replace(tzinfo=None) + timedelta(days=1)).astimezone()
        until = log_time(end)
    if since and until and since >= until:
        raise BadInput("period_backwards", since=args.since, until=args.until)
    return Period(since, until)


def period_note(period: Period) -> Note:
    ends = {name: local_time(at) for name, at in period._asdict().items() if at}
    return Note("_".join(["period", *ends]), **ends)


def _arguments(parser: Parser) -> None:
    add_period(parser)
    parser.add("--all", "option_all_bars", action="store_true")


def run(call: Call) -> int:
    console, engine, period = call.console, call.engine_for("stats"), period_of(call)

    def look(index: Index, user: str | None) -> tuple[View, Iterator[Fact]]:
        return view_of(call, index), stored_facts(index, period)

    (release, limits), found = engine.read(call.caller, "stats", look)
    facts, now = list(found), log_time(engine.clock())
    stats, comparisons = summarise(facts, limits), compare(facts, release, engine.ledger.log)
    drift = [comparison.as_json() for comparison in comparisons]
    console.result({"at": now, **period._asdict(), **stats.as_json(), "drift": drift})
    title = console.word("stats_title", period=period_note(period), at=local_time(now))
    console.lines([console.paint(title, "bold")])
    if not facts:
        console.say("stats_none")
        return 0
    console.lines(map(console.word_note, summary_notes(console, stats)))
    rows = EVERYTHING if call.args.all else CHART_ROWS
    for chart in [
        day_chart(console, stats, rows),
        *charts(console, release.label_names, stats, rows),
    ]:
        _draw(console, chart)
    console.lines(["", console.paint(console.word("drift_title"), "bold")])
    console.lines(f"  {console.word_note(comparison_note(each))}" for each in comparisons)
    for warning in drift_warnings(comparisons):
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


def summary_notes(console: Console, stats: Stats) -> Iterator[Note]:
    yield Note("stats_events", events=stats.events, open=stats.open, hazards=stats.hazards)
    yield Note("stats_routed", share=share_note(stats.routed))
    yield Note("stats_overruled", share=share_note(stats.overruled))
    if stats.time_to_decision.count:
        yield Note("stats_waits", waits=_waits_note(console, stats.time_to_decision))
    if stats.hazard_time_to_decision.count:
        yield Note("stats_hazard_waits", waits=_waits_note(console, stats.hazard_time_to_decision))


def share_note(share: Share) -> Note:
    return Note("share", **share.as_json()) if share.of else Note("share_of_none")


def _waits_note(console: Console, waits: Waits) -> Note:
    seconds = (waits.median_seconds, waits.p90_seconds, waits.longest_seconds)
    median, p90, longest = (duration(console, each or 0) for each in seconds)
    return Note(
        "waits", count=waits.count, late=waits.late, median=median, p90=p90, longest=longest
    )


def comparison_note(comparison: Comparison) -> Note:
    return Note(
        f"compared_{comparison.measure}",
        observed=share_note(comparison.observed),
        calibrated=share_note(comparison.calibrated),
        verdict=Note(f"drift_{comparison.verdict}"),
    )


def drift_warnings(comparisons: list[Comparison]) -> list[Note]:
    return [
        Note(f"drift_{c.measure}_{c.verdict}", now=c.observed.rate, then=c.calibrated.rate)
        for c in comparisons
        if c.drifted
    ]


def day_chart(console: Console, stats: Stats, rows: int) -> Chart:
    """The days up to the last report, quiet ones included."""
    first, last = (date.fromisoformat(end(stats.by_day)) for end in (min, max))
    ago = reversed(range(min(rows, (last - first).days + 1)))
    days = (str(last - timedelta(days=count)) for count in ago)
    bars = [(day, stats.by_day.get(day, 0)) for day in days]
    return Chart(console.word("chart_day"), bars, stats.events - sum(count for _, count in bars))


def charts(console: Console, names: Json, stats: Stats, rows: int) -> Iterator[Chart]:
    tallies = {
        "label": [(label_name(console, names, k), n) for k, n in stats.by_label.items()],
        "location": [*stats.by_location.items()],
        "state": [(console.word(f"state_{k}"), n) for k, n in stats.by_state.items()],
        "reason": [(why(console, k), n) for k, n in stats.by_reason.items()],
    }
    for name, bars in tallies.items():
        left_out = sum(count for _, count in bars[rows:])
        yield Chart(console.word(f"chart_{name}"), bars[:rows], left_out)


COMMANDS = {"stats": Command(run, _arguments)}
