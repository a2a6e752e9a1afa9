"""calibrate.py and train.py: rebuild the textbook's frozen files, or try one change beside them."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from ..base import shipped
from ..base.canonical import Json
from ..base.dates import system_clock
from ..base.files import write_file
from ..classifier import Thresholds
from ..clauses.knowledge import read_knowledge
from ..course import textbook
from ..errors import BadInput, CheckFailed
from ..learning.assembly import build_release
from ..learning.evaluation import Answered, measure
from ..learning.examples import read_examples
from ..release import Release
from ..safety.hazards import HazardRules
from ..workflow import triage
from .app import run_script
from .arguments import Parser
from .console import Console
from .layout import table

FROZEN = shipped.DATA / "textbook"
FILE_OF = {"calibrate": "routing.json", "train": "model.json"}
INPUTS = {
    "train": FROZEN / "train.jsonl",
    "dev": FROZEN / "dev.jsonl",
    "knowledge": shipped.KNOWLEDGE / "knowledge.json",
}
COUNTS = ("routed", "misrouted", "to_a_person")


def main(script: str, arguments: Sequence[str]) -> int:
    """`script` is "calibrate" or "train"."""
    return run_script(script, arguments, _arguments, partial(_run, script))


def threshold(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError(text)
    return float(text)


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def _arguments(parser: Parser) -> None:
    for name in Thresholds._fields:
        parser.add(_option(name), f"option_{name}", metavar="X", type=threshold)
    for name in INPUTS:
        parser.add(_option(name), f"option_build_{name}", metavar="F", type=Path)
    parser.add_encoding()
    parser.add("--out", "option_build_out", metavar="DIR", type=Path)


def _run(script: str, console: Console, args: Namespace) -> int:
    given = {name: vars(args)[name] for name in (*Thresholds._fields, *INPUTS)}
    changes = {name: value for name, value in given.items() if value is not None}
    if changes and args.out is None:
        raise BadInput("build_needs_out", options=[*map(_option, changes)])

    releases = {"before": _build(console, {}, None)} if changes else {}
    releases["after"] = _build(console, changes, args.encoding)
    written = _write(console, _targets(script, args, releases["after"]))
    console.result({"written": written, **_compare(console, releases)})
    if args.out is None:
        console.say("build_next_train" if script == "calibrate" else "build_next_acceptance")
    return 0


def _build(console: Console, changes: Json, encoding: str | None) -> Release:
    def source(name: str) -> tuple[Path, str | None]:
        return (changes[name], encoding) if name in changes else (INPUTS[name], None)

    train, dev = (read_examples(*source(name), console.notify) for name in ("train", "dev"))
    entries = read_knowledge(*source("knowledge"), console.notify)
    hazards = shipped.HAZARD_RULES.read_bytes()
    thresholds = {name: changes[name] for name in Thresholds._fields if name in changes}
    router = textbook.build(train, dev, HazardRules.from_bytes(hazards), thresholds)
    return build_release(router, train, dev, entries, hazards)


def _targets(script: str, args: Namespace, release: Release) -> dict[Path, bytes]:
    if args.out is not None:
        # This keeps a try out of the frozen folder, and out of any site's release.
        if args.out.is_file() or (args.out / "train.jsonl").exists():
            raise BadInput("build_out_taken", path=args.out)
        return {args.out / name: release.read(name) for name in FILE_OF.values()}
    routing = FROZEN / "routing.json"
    if script == "train" and not _holds(routing, release.read("routing.json")):
        raise CheckFailed("build_stale_routing", path=routing)
    return {FROZEN / FILE_OF[script]: release.read(FILE_OF[script])}


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _write(console: Console, files: Mapping[Path, bytes]) -> list[str]:
    for path, data in files.items():
        same = _holds(path, data)
        write_file(path, data)
        console.say("build_same" if same else "build_written", path=path)
    return [str(path) for path in files]


def _compare(console: Console, releases: Mapping[str, Release]) -> Json:
    """The thresholds, and what each release does with the practice reports."""
    practice, day = read_examples(FROZEN / "practice.jsonl"), system_clock().date()
    answers: list[list[Answered]] = []
    columns: dict[str, Json] = {}
    for name, release in releases.items():
        answers.append(
            [(e, triage(e.text, release.classifier, release.retriever, day)) for e in practice]
        )
        figures = measure(answers[-1])
        columns[name] = release.classifier.routing["thresholds"] | {c: figures[c] for c in COUNTS}

    rows = [[name, *(one[name] for one in columns.values())] for name in Thresholds._fields]
    rows.append([console.word("build_practice", rows=len(practice)), *("" for _ in columns)])
    for count in COUNTS:
        rows.append(
            ["  " + console.word(f"figure_{count}"), *(one[count] for one in columns.values())]
        )
    if len(columns) == 1:
        console.lines(table(rows))
        return columns
    console.lines(table([["", *(console.word(f"build_{name}") for name in columns)], *rows]))
    return {**columns, "moved": _moved(console, *answers)}


def _moved(console: Console, before: list[Answered], after: list[Answered]) -> list[Json]:
    moved = [
        {"text": example.text, "before": _destination(old), "after": _destination(new)}
        for (example, old), (_, new) in zip(before, after, strict=True)
        if _destination(old) != _destination(new)
    ]
    for one in moved:
        console.say("build_moved", **one)
    if not moved:
        console.say("build_none_moved")
    return moved


def _destination(answer: Json) -> str:
    return str(answer["reason"] or f"{answer['label']} {answer['evidence'][0]['doc_id']}")
