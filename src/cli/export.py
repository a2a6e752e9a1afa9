"""The `export` command."""

import io
import sys
from argparse import Namespace
from pathlib import Path

from ..audit.replay import Replay
from ..base.files import write_file
from ..errors import BadInput, CheckFailed
from ..states import AUDITOR
from ..views.export import SUFFIXES, Collector, checked_target, csv_text, jsonl_text
from .arguments import Parser, positive
from .audit_page import audit_page
from .call import Call
from .commands import Command
from .stats import add_period, period_of
from .verify import replay_site

TIMELINES = 2000


def _arguments(parser: Parser) -> None:
    parser.add("--format", "option_export_format", choices=("csv", "jsonl", "html"))
    parser.add("--out", "option_export_out", metavar="FILE", type=Path)
    parser.add("--overwrite", "option_export_overwrite", action="store_true")
    add_period(parser)
    parser.add("--seal", "option_seal", metavar="S")
    parser.add("--limit", "option_timelines", metavar="N", type=positive, default=TIMELINES)


def _format_of(args: Namespace) -> str:
    named: str | None = args.format
    if args.out is None:
        if sys.stdout.isatty() or (args.json and named not in (None, "jsonl")):
            raise BadInput("export_needs_out")
        return named or ("jsonl" if args.json else "csv")
    implied = SUFFIXES.get(args.out.suffix.lower())
    if named is None and implied is None:
        raise BadInput("export_format_unknown", path=args.out)
    return named or str(implied)


def run(call: Call) -> int:
    args, console = call.args, call.console
    call.engine_for("export")
    if args.out is not None:
        checked_target(args.out, args.overwrite)  # now, to spare the wait, and again at the end
    kind, collected = _format_of(args), Collector(period_of(call))
    result = replay_site(call, "export", args.seal, collected.take)
    if kind == "html":
        text = audit_page(call, result, collected)
    else:
        text = (csv_text if kind == "csv" else jsonl_text)(collected.rows(result.events))
    if args.out is None:
        _to_stdout(text)
    else:
        write_file(checked_target(args.out, args.overwrite), text.encode(errors="backslashreplace"))
        _say_saved(call, kind, len(collected.details), result)
    if result.ok:
        return 0
    line, cause = result.problems[0]
    command = call.command("replay", *(["--seal", args.seal] if args.seal else []), role=AUDITOR)
    console.tell("export_unverified", line=line, cause=cause, command=command)
    return CheckFailed.exit_status


def _to_stdout(text: str) -> None:
    """The same bytes as in a file, whatever the pipe's encoding and line ends."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    sys.stdout.write(text)


def _say_saved(call: Call, kind: str, events: int, result: Replay) -> None:
    console, path = call.console, call.args.out
    console.say("export_saved", events=events, path=path)
    if result.ok:
        console.say("export_verified", records=result.records, seal=result.head.seal)
    console.result(
        {
            "path": str(path),
            "format": kind,
            "events": events,
            "ok": result.ok,
            "records": result.records,
            "seal": result.head.seal if result.ok else None,
        }
    )


COMMANDS = {"export": Command(run, _arguments)}
