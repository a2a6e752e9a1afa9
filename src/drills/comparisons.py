"""Two or more ways of doing one job, on the same inputs."""

import json
import time
from pathlib import Path

from ..api import answers, decisions, knowledge, models, sites
from ..base.canonical import Json
from ..course import textbook
from ..errors import Note
from ..learning.examples import read_examples
from ..release import Release
from ..sites import Site
from ..states import AWAITING_CONFIRMATION, REVIEWER
from .bench import FIXTURES, Bench, Step, Steps, Value
from .layers import submitted, to_a_person
from .word_baselines import BASELINES, pick

TRIED_SCORE = 0.04
PRACTICE, NEW_BATCH = textbook.FROZEN / "practice.jsonl", FIXTURES / "new-batch.jsonl"
# Right answers of nine, as first measured, in the order of BASELINES.
BASELINE_SCORES = {"zh": (7, 7, 7), "en": (5, 5, 5)}


def thresholds(bench: Bench) -> Steps:
    tried, live = Bench(bench.folder / "tried"), bench.session().release()
    router = textbook.rebuild({"minimum_score": TRIED_SCORE}).those_of("model.json", "routing.json")
    Site(tried.folder).create(Release.from_files(live.files() | router), None)
    before, after = (r.classifier.routing["thresholds"] for r in (live, tried.session().release()))
    changed: list[Value] = [name for name in before if before[name] != after[name]]
    old = before["minimum_score"]
    yield Step(Note("drill_lower_score", old=old, new=TRIED_SCORE), ["minimum_score"], changed)
    yield from _batch(bench, tried, Note("drill_practice"), PRACTICE, old)
    used = _texts(PRACTICE, textbook.INPUTS["train"], textbook.INPUTS["dev"])
    yield Step(Note("drill_batch_is_new"), 0, len({*used} & {*_texts(NEW_BATCH)}))
    yield from _batch(bench, tried, Note("drill_new_batch"), NEW_BATCH, old)
    yield submitted(tried, "S01", to_a_person("high_risk"))


def _texts(*paths: Path) -> list[str]:
    return [example.text for path in paths for example in read_examples(path)]


def _batch(bench: Bench, tried: Bench, name: Note, path: Path, old: float) -> Steps:
    """The prediction is made from the scores alone, and then held against what really moved."""
    sessions = bench.session(), tried.session()
    before, after = (models.classify_table(each, path)["rows"] for each in sessions)
    predicted: list[Value] = [
        row["text"] for row in before if TRIED_SCORE <= row["score"] < old and not row["hazards"]
    ]
    moved: list[Value] = [
        a["text"] for a, b in zip(before, after, strict=True) if a["reason"] != b["reason"]
    ]
    yield Step(Note("drill_predict", batch=name, old=old, new=TRIED_SCORE), predicted, moved)
    for score, session in zip((old, TRIED_SCORE), sessions, strict=True):
        figures = models.evaluate(session, path)["model"]
        counts: list[Value] = [figures[name] for name in ("routed", "misrouted", "to_a_person")]
        yield Step(Note("drill_figures", batch=name, score=score), None, counts)


def proposer(bench: Bench) -> Steps:
    ways: list[tuple[str, Json | None, int]] = [
        ("template", None, 3),
        ("copies", {}, 3),
        ("rewords", {"summary": "设备已经老化，维修组今天就会换新。"}, 0),
    ]
    for name, changes, accepted in ways:
        if changes is not None:
            bench.use_proposer(**changes)
        way, started = Note(f"drill_proposer_{name}"), time.perf_counter()
        events = [bench.submit(each, new_id=f"{each}-{name}") for each in ("N01", "N02", "N03")]
        milliseconds = round(1000 * (time.perf_counter() - started) / len(events))
        waiting = [e["event_id"] for e in events if e["state"] == AWAITING_CONFIRMATION]
        yield Step(Note("drill_proposals_passed", way=way), accepted, len(waiting))
        if accepted:
            packets = [decisions.show(bench.session(REVIEWER), event_id) for event_id in waiting]
            cited: list[Value] = [(packet["proposal"] or {})["citation"] for packet in packets]
            yield Step(Note("drill_proposals_cite"), ["K001", "K002", "K003"], cited)
        yield Step(Note("drill_proposals_time"), None, milliseconds)


def baselines(bench: Bench) -> Steps:
    for language, questions in json.loads((FIXTURES / "questions.json").read_bytes()).items():
        session, named = Bench(bench.folder / language).session(), Note(f"drill_in_{language}")
        sites.init(session, session.site.folder, knowledge=FIXTURES / f"cards-{language}.json")
        cards = {e["doc_id"]: f"{e['title']}\n{e['text']}" for e in knowledge.entries(session)}
        rights = []
        for question in questions:
            text, wanted = question["text"], question["doc_id"]
            picks = [pick(score, text, cards) for score in BASELINES.values()]
            cited = answers.ask(session, text, question.get("date"))["citations"]
            picks.append(cited[0]["doc_id"] if cited else None)
            rights.append([picked == wanted for picked in picks])
            yield Step(
                Note("drill_question", text=text, wanted=wanted or Note("drill_none")),
                None,
                [*picks],
            )
        # `ask` is told the date and changes with the product, so its score is only shown.
        expected = [*BASELINE_SCORES[language], None]
        for column, method in enumerate([*BASELINES, "ask"]):
            what = Note("drill_score", language=named, method=Note(f"drill_method_{method}"))
            yield Step(what, expected[column], sum(row[column] for row in rights))
