"""The four scripts at the top of a checkout: calibrate, train, build_replay and acceptance."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from ..api import Session, course
from ..api.course import COUNTS, THRESHOLDS
from ..base.canonical import Json
from ..course.textbook import INPUTS
from ..errors import CheckFailed
from .app import run_script
from .arguments import Parser
from .console import Console
from .layout import table, wrapped_row

COLUMNS = (4, 28, 34, 27)  # with the gaps, the acceptance table fits a screen of 100


def main(script: str, arguments: Sequence[str]) -> int:
    work = {"acceptance": _acceptance, "build_replay": _pack}.get(script, partial(_build, script))
    return run_script(script, arguments, partial(_arguments, script), work)


def threshold(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError(text)
    return float(text)


def _arguments(script: str, parser: Parser) -> None:
    if script == "acceptance":
        parser.add("--refreeze", "option_refreeze", action="store_true")
    elif script == "build_replay":
        parser.add("--out", "option_pack_out", metavar="FILE", type=Path)
    else:
        for name in THRESHOLDS:
            parser.add("--" + name.replace("_", "-"), f"option_{name}", metavar="X", type=threshold)
        for name in INPUTS:
            parser.add(f"--{name}", f"option_build_{name}", metavar="F", type=Path)
        parser.add_encoding()
        parser.add("--out", "option_build_out", metavar="DIR", type=Path)


def _session(console: Console) -> Session:
    return Session(language=console.language, notify=console.notify)


def _build(script: str, console: Console, args: Namespace) -> int:
    changes = {name: vars(args)[name] for name in (*THRESHOLDS, *INPUTS)}
    built = course.build(_session(console), script, args.out, args.encoding, **changes)
    for path in built["written"]:
        console.say("build_same" if path in built["same"] else "build_written", path=path)
    sides = ["before", "after"] if "moved" in built else ["after"]
    rows = [["", *(console.word(f"build_{side}") for side in sides)]] if "moved" in built else []
    rows += [[name, *(built[side][name] for side in sides)] for name in THRESHOLDS]
    rows.append([console.word("build_practice", rows=built["practice"]), *("" for _ in sides)])
    rows += [["  " + console.word(f"figure_{n}"), *(built[s][n] for s in sides)] for n in COUNTS]
    console.lines(table(rows))
    for moved in built.get("moved", []):
        console.say("build_moved", **moved)
    if built.get("moved") == []:
        console.say("build_none_moved")
    console.result(built)
    if args.out is None:
        console.say("build_next_train" if script == "calibrate" else "build_next_acceptance")
    return 0


def _pack(console: Console, args: Namespace) -> int:
    pack = course.build_replay(_session(console), args.out)
    console.say("pack_written", path=pack["written"], records=pack["records"])
    console.result(pack)
    return 0


def _acceptance(console: Console, args: Namespace) -> int:
    from ..drills import evidence  # which the other three scripts have no need to load

    result = evidence.acceptance(_session(console), args.refreeze)
    for section, items in result["checks"].items():
        mark = "[ok]  " if all(items.values()) else "[FAIL]"
        title = console.word(f"acceptance_{section}")
        console.lines([f"{mark} {sum(items.values())}/{len(items)} {title}"])
        console.lines(f"         - {name}" for name, passed in items.items() if not passed)
        if section == "samples":
            console.say("acceptance_baselines", total=len(items), **result["facts"]["baselines"])
    console.lines(result["explanations"])
    if all(all(items.values()) for items in result["checks"].values()):
        console.say("acceptance_passed" if result["ok"] else "acceptance_evidence_failed")
    else:
        console.say("acceptance_failed")
    rows = result["requirements"]
    console.lines(_requirements(console, rows))
    counts = {name: sum(row["status"] == name for row in rows) for name in evidence.STATUSES}
    console.say("table_tally", total=len(rows), **counts)
    failed = [row["id"] for row in rows if row["status"] == "failed"]
    console.say("table_accepted" if result["ok"] else "table_rejected", rows=failed or None)
    console.result(result)
    return 0 if result["ok"] else CheckFailed.exit_status


def _requirements(console: Console, rows: list[Json]) -> Iterator[str]:
    rule, text = "-" * (sum(COLUMNS) + 2 * (len(COLUMNS) - 1)), None
    yield ""
    heads = [[console.word(f"table_{name}")] for name in ("need", "evidence", "limit")]
    yield from wrapped_row([[], *heads], COLUMNS)
    for row in rows:
        if text != row["text"]:
            text = row["text"]
            yield from (rule, console.paint(console.word(f"text_{text}"), "bold"), rule)
        else:
            yield ""
        first, *rest = row["evidence_text"] or [""]
        mark = console.word(f"table_{row['status']}")
        seen = [f"{mark} {first}", *rest] if row["status"] == "shown" else [mark, first, *rest]
        yield from wrapped_row([[row["id"]], [row["requirement"]], seen, [row["limit"]]], COLUMNS)
    yield rule
