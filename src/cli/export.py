"""The `export` command."""

import io
import sys
from pathlib import Path

from ..api.exports import FORMATS, TIMELINES, export
from ..errors import BadInput, CheckFailed
from ..states import AUDITOR
from .arguments import Parser, positive
from .call import Call
from .commands import Command
from .stats import add_period


def _arguments(parser: Parser) -> None:
    parser.add("--format", "option_export_format", choices=FORMATS)
    parser.add("--out", "option_export_out", metavar="FILE", type=Path)
    parser.add("--overwrite", "option_export_overwrite", action="store_true")
    add_period(parser)
    parser.add("--seal", "option_seal", metavar="S")
    parser.add("--limit", "option_timelines", metavar="N", type=positive, default=TIMELINES)


def run(call: Call) -> int:
    args, console, kind = call.args, call.console, call.args.format
    if args.out is None:
        if sys.stdout.isatty() or (args.json and kind not in (None, "jsonl")):
            raise BadInput("export_needs_out")
        kind = kind or ("jsonl" if args.json else "csv")
        if isinstance(sys.stdout, io.TextIOWrapper):  # the same bytes as in a file, in any locale
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    options = {name: getattr(args, name) for name in ("overwrite", "since", "until", "by", "seal")}
    result = export(call, args.out or sys.stdout, kind, timelines=args.limit, **options)
    if args.out is not None:
        console.say("export_saved", events=result["events"], path=args.out)
        if result["ok"]:
            console.say("export_verified", **result)
        console.result({"path": str(args.out)} | result)
    if result["ok"]:
        return 0
    first = result["problems"][0]
    command = call.command("replay", *(["--seal", args.seal] if args.seal else []), role=AUDITOR)
    console.tell("export_unverified", line=first["line"], cause=first["message"], command=command)
    return CheckFailed.exit_status


COMMANDS = {"export": Command(run, _arguments)}
