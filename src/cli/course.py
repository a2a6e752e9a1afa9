"""build_replay.py and acceptance.py."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from ..base import shipped
from ..base.files import write_file
from ..course.acceptance import FROZEN_REPORT, Acceptance, run_acceptance
from ..course.replay_pack import build_pack
from ..errors import BadInput, CheckFailed, Note
from ..learning.starters import textbook_release
from ..workflow import Wiring
from .app import run_script
from .arguments import Parser
from .console import Console
from .layout import clip, safe


def build_replay(arguments: Sequence[str], wire: Wiring) -> int:
    def add_arguments(parser: Parser) -> None:
        parser.add("--out", "option_pack_out", metavar="FILE", type=Path)

    def run(console: Console, args: Namespace) -> int:
        path = args.out or shipped.REPLAY_PACK
        if args.out is not None and path.is_dir():
            path /= shipped.REPLAY_PACK.name
        if path.with_name("site.toml").exists():
            raise BadInput("pack_into_site", path=path)
        pack = build_pack(textbook_release(), wire)
        write_file(path, pack)
        console.say("pack_written", path=path, records=pack.count(b"\n"))
        console.result({"written": str(path), "records": pack.count(b"\n")})
        return 0

    return run_script("build_replay", arguments, add_arguments, run)


def acceptance(arguments: Sequence[str], wire: Wiring) -> int:
    def add_arguments(parser: Parser) -> None:
        parser.add("--refreeze", "option_refreeze", action="store_true")

    def run(console: Console, args: Namespace) -> int:
        result = run_acceptance(wire)
        report = result.report()
        if args.refreeze and result.passed:
            write_file(FROZEN_REPORT, report)
            console.tell("acceptance_refrozen", path=FROZEN_REPORT)
        result.compare("report", FROZEN_REPORT, report)
        _checklist(console, result)
        console.result({"ok": result.passed, "checks": result.checks, "facts": result.facts})
        return 0 if result.passed else CheckFailed.exit_status

    return run_script("acceptance", arguments, add_arguments, run)


def _checklist(console: Console, result: Acceptance) -> None:
    for section, items in result.checks.items():
        mark = "[ok]  " if all(items.values()) else "[FAIL]"
        title = console.word(f"acceptance_{section}")
        console.lines([f"{mark} {sum(items.values())}/{len(items)} {title}"])
        console.lines(f"         - {name}" for name, passed in items.items() if not passed)
        if section == "samples":
            console.say("acceptance_baselines", total=len(items), **result.facts["baselines"])
    for line in result.explanations:
        console.lines(
            [console.word_note(line) if isinstance(line, Note) else clip(safe(line), 200)]
        )
    console.say("acceptance_passed" if result.passed else "acceptance_failed")
