"""The `handover` command."""

import re
from datetime import datetime, timedelta

from ..base.canonical import Json
from ..base.dates import local_time, parse_moment
from ..errors import Note
from ..language.text import fold
from ..log.index import Index
from ..states import AUDITOR
from ..tickets.outbox import Attention, needing_a_person
from ..views.handover import Handover, Section, handover
from .arguments import Parser, positive
from .call import Call
from .commands import Command
from .console import Console
from .layout import clip, safe
from .queue import EVERYTHING, view_of
from .rows import counts_note, fitted_table, label_name, waiting_lines
from .sends import say_attention

SECTION_ROWS = 10
SHIFT = "12h"


def _arguments(parser: Parser) -> None:
    parser.add("--since", "option_shift_start", metavar="T", default=SHIFT)
    parser.add("--limit", "option_section_rows", metavar="N", type=positive, default=SECTION_ROWS)
    parser.add("--all", "option_all_rows", action="store_true")


def shift_start(typed: str, now: datetime) -> datetime:
    """So long ago (8h, 2d), when the clock last showed a time (22:00), or a date and time."""
    text = fold(typed).strip()
    if hours := re.fullmatch(r"([0-9]{1,5}) ?(?:h|小时|(d|天))", text):
        return now - timedelta(hours=int(hours[1]) * (24 if hours[2] else 1))
    if re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", text):
        today = now.astimezone().date()
        start = parse_moment(f"{today} {text}")
        return start if start <= now else parse_moment(f"{today - timedelta(days=1)} {text}")
    return parse_moment(typed)


def run(call: Call) -> int:
    args, console, engine = call.args, call.console, call.engine_for("handover")
    since = shift_start(args.since, engine.clock())

    def look(index: Index, user: str | None) -> tuple[Json, Handover, Attention]:
        release, limits = view_of(call, index)
        rows = EVERYTHING if args.all else args.limit
        sends = needing_a_person(index, call.site.settings, engine.clock(), rows)
        return release.label_names, handover(index, limits, engine.clock(), since, rows), sends

    names, page, sends = engine.read(call.caller, "handover", look)
    if page.since > page.at:
        console.tell("handover_future", since=local_time(page.since))
    result: Json = page.as_json() | {"sends": sends.rows}
    result["counts"]["sends"] = sends.total
    console.result(result)
    console.lines([console.paint(console.word("handover_title", at=local_time(page.at)), "bold")])
    console.lines([console.word_note(counts_note(page.counts))])
    for tier, section in page.open.items():
        heading = Note(f"handover_{tier}", count=section.count)
        _show(console, heading, section, waiting_lines(console, names, section.rows))
    say_attention(call, sends)
    heading = Note(
        "handover_decided", since=local_time(page.since), count=page.decided.count, **page.decisions
    )
    _show(console, heading, page.decided, _decided_lines(console, names, page.decided.rows))
    console.lines([""])
    console.say("handover_seal", seal=page.seal)
    console.say("handover_check", command=call.command("replay", "--seal", page.seal, role=AUDITOR))
    if page.counts.total:
        console.say("next_queue", command=call.command("queue", role=call.caller.role))
    return 0


def _show(console: Console, heading: Note, section: Section, lines: list[str]) -> None:
    console.lines(["", console.paint(console.word_note(heading), "bold")])
    if section.rows:
        console.lines(lines)
    if more := section.count - len(section.rows):
        console.say("rows_left_out", count=more)


def _decided_lines(console: Console, names: Json, rows: list[Json]) -> list[str]:
    headings = ("flag", "id", "when", "decision", "who", "label", "text_and_note")
    cells = [
        (
            console.word("flag_hazard") if row["hazard"] else "",
            row["event_id"],
            local_time(row["decided_at"]),
            console.word(f"decision_{row['decision']}"),
            row["decided_by"],
            clip(safe(label_name(console, names, row["label"])), 20),
            _text_and_note(console, row),
        )
        for row in rows
    ]
    return fitted_table(console, headings, cells)


def _text_and_note(console: Console, row: Json) -> str:
    note = row["note"]
    if note is None and row["duplicate_of"]:
        note = console.word("line_duplicate_of", event_id=row["duplicate_of"]).strip()
    return row["text"] if note is None else f"{clip(row['text'], 24)} => {note}"


COMMANDS = {"handover": Command(run, _arguments)}
