"""A bad release that the gate stops, and one that gets past it and is rolled back."""

import json
import re

from ..api import answers, knowledge, releases
from ..base import shipped
from ..base.canonical import readable
from ..base.files import write_file
from ..errors import Note
from ..retrieval import KNOWLEDGE_FILE
from ..sites import Site
from ..states import REVIEWER
from .bench import DENIED, Bench, Step, Steps, attempt
from .layers import submitted

QUESTION, THIS_YEAR, LAST_YEAR = "差旅住宿费报销上限", "2026-09-14", "2025-09-14"
LODGING = shipped.KNOWLEDGE / "lodging.json"


def publish_lodging(bench: Bench) -> Step:
    knowledge.add(bench.session(), [LODGING])
    return Step(Note("drill_publish_lodging"), True, bench.promote()["promoted"])


def limit_on(bench: Bench, day: str, expected: int) -> Step:
    """The amount in the clause that `ask` cites for that day."""
    session, amount = bench.session(), None
    for citation in answers.ask(session, QUESTION, day)["citations"][:1]:
        clause = session.release().retriever.entry(citation["doc_id"]) or {}
        amount = int(re.findall(r"(\d+) 元", clause["text"])[0])
    return Step(Note("drill_ask_limit", day=day), expected, amount)


def bad_release(bench: Bench) -> Steps:
    yield publish_lodging(bench)
    yield limit_on(bench, THIS_YEAR, 750)
    draft = Site(bench.folder).draft_path(KNOWLEDGE_FILE)
    entries = {entry["doc_id"]: entry for entry in json.loads(draft.read_bytes())}
    del entries["lodging-zh-v2"], entries["lodging-zh-v1"]["valid_to"]
    write_file(draft, readable([*entries.values()]))
    verdict = releases.gate(bench.session(REVIEWER))
    yield Step(Note("drill_gate_old_rule"), False, verdict["passed"])
    dated = verdict["answers"]
    counts = [dated["cases"], dated["live"]["right"], dated["candidate"]["right"]]
    yield Step(Note("drill_gate_counts"), None, counts)
    yield Step(Note("drill_promote_anyway"), False, bench.promote()["promoted"])
    yield limit_on(bench, THIS_YEAR, 750)
    yield limit_on(bench, LAST_YEAR, 600)


def rollback(bench: Bench) -> Steps:
    yield publish_lodging(bench)
    yield limit_on(bench, THIS_YEAR, 750)
    # Nothing gets round the gate, so this is a fault that it cannot see: a new version, mistyped.
    [mistyped] = (e for e in json.loads(LODGING.read_bytes()) if e["doc_id"] == "lodging-zh-v2")
    text = mistyped["text"].replace("750", "600").replace("2026-01-01", "2026-09-01")
    mistyped |= {"doc_id": "lodging-zh-v3", "valid_from": "2026-09-01", "text": text}
    write_file(path := bench.folder / "mistyped.json", readable([mistyped]))
    knowledge.add(bench.session(), [path])
    yield Step(Note("drill_publish_mistyped"), True, bench.promote()["promoted"])
    yield limit_on(bench, THIS_YEAR, 600)
    yield submitted(bench, "N01")
    yield attempt(
        Note("drill_inspector_rolls_back"), DENIED, lambda: releases.rollback(bench.session())
    )
    done = releases.rollback(bench.session(REVIEWER), reason="金额录错")
    yield Step(Note("drill_roll_back"), ["N01"], [event["event_id"] for event in done["waiting"]])
    yield limit_on(bench, THIS_YEAR, 750)
