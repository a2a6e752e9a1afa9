"""The gate's verdict, for a person and for a program."""

from collections.abc import Iterator

from ..base.canonical import Json
from ..errors import Note
from ..learning.assembly import differences
from ..promotion.from_log import any_role
from ..promotion.gate import Verdict
from ..states import PERMISSIONS
from .call import Call
from .console import Console
from .layout import clip, table

SHORT = 12  # characters of a digest that a person is shown
_LISTED = 8
# part -> count -> the number of cases that it is out of
_COUNTS = {
    "routing": {
        **dict.fromkeys(("guessed", "right", "wrong", "manual"), "cases"),
        "cited": "cases_with_entry",
    },
    "hazards": {"caught": "cases", "false_alarms": "harmless_cases"},
    "answers": {"right": "cases"},
}


def show_verdict(call: Call, verdict: Verdict) -> Json:
    """Print it, and return the --json result."""
    console, digest = call.console, verdict.candidate.digest
    may_see_reports = any_role(call.engine, call.caller).role in PERMISSIONS["show"]
    parts = {name: _shown(part, may_see_reports) for name, part in verdict.parts.items()}
    changed = differences(verdict.live, verdict.candidate)

    console.say("gate_title", candidate=digest[:SHORT], live=verdict.live.digest[:SHORT])
    for what, names in changed.items():
        if names:
            console.say(f"gate_changed_{what}", count=len(names), names=_first(names))
    console.lines(["", *table([*_count_rows(console, parts)]), ""])
    for name, part in parts.items():
        _show_cases(console, name, part)
    for note in verdict.warnings:
        console.say("gate_warning", note=note)
    for note in verdict.refusals:
        console.lines([console.paint(console.word("gate_refusal", note=note), "red")])
    console.say("gate_passed" if verdict.passed else "gate_blocked")

    def worded(notes: list[Note]) -> list[Json]:
        return [{"code": note.key, "message": console.word_note(note)} for note in notes]

    return {
        "passed": verdict.passed,
        "digest": digest,
        "preview_digest": digest,
        "live": verdict.live.digest,
        "changed": changed,
        **parts,
        "refusals": worded(verdict.refusals),
        "warnings": worded(verdict.warnings),
    }


def _shown(part: Json, may_see_reports: bool) -> Json:
    """To an inspector, other people's reports are counted and not shown."""
    lists = {name: cases for name, cases in part.items() if isinstance(cases, list)}
    return part | {
        name: [case for case in cases if may_see_reports or case["source"] != "logged"]
        for name, cases in lists.items()
    }


def _first(names: list[str]) -> list[str]:
    return names if len(names) <= _LISTED else [*names[:_LISTED], "..."]


def _count_rows(console: Console, parts: dict[str, Json]) -> Iterator[list[object]]:
    yield [*console.word("gate_columns").split("|")]
    for name, counts in _COUNTS.items():
        part = parts[name]
        for count, total in counts.items():
            numbers = (part[total], part["live"][count], part["candidate"][count])
            if part[total] or total == "cases":
                yield [console.word(f"gate_{name}_{count}"), *numbers]


def _show_cases(console: Console, name: str, part: Json) -> None:
    """Failures first, then whatever else came out differently."""
    failures = part.get("failures", [])
    cases = [*{id(case): case for case in failures + part["changes"]}.values()]
    console.lines(f"  {console.word_note(_case_note(name, case))}" for case in cases[:_LISTED])
    if len(cases) > _LISTED:
        console.say("gate_more", count=len(cases) - _LISTED)


def _case_note(part: str, case: Json) -> Note:
    values = case | {"text": clip(case["text"], 60), "source": Note(f"gate_from_{case['source']}")}
    if part == "hazards":
        for side in ("live", "candidate"):
            values[side] = Note("gate_flagged" if case[side] else "gate_not_flagged")
    elif part == "answers":
        for side in ("live", "candidate"):
            values[side] = case[side]["doc_id"] or Note("gate_no_answer")
        values["expected"] = [*filter(None, case["expected"].values())] or Note("gate_no_answer")
    return Note(f"gate_case_{part}", **values)
