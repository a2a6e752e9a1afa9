"""The replay pack: the seven regression samples, through the real engine on a scripted clock."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from .. import desk
from ..base import shipped
from ..base.canonical import Json
from ..decisions import Request
from ..intake.tables import read_table
from ..people import Caller
from ..release import Release
from ..retrieval import Retriever
from ..sites import Site
from ..states import AWAITING_CONFIRMATION, INSPECTOR, REVIEWER, Event
from ..workflow import Engine, Wiring

START = datetime(2026, 9, 14, 1, 0, tzinfo=UTC)
# N03 is left waiting, for the next shift.
DECISIONS = {"N01": ("accept", None), "N02": ("reject", "现场已清理，无需处理")}


class ScriptedClock:
    def __init__(self) -> None:
        self.now = START

    def __call__(self) -> datetime:
        return self.now

    def tick(self) -> None:
        self.now += timedelta(minutes=5)


class _UnavailableRetriever(Retriever):
    def search(self, text: str, label: str | None, day: date | None) -> list[Json]:
        raise ConnectionError


def regression_samples() -> list[Json]:
    path = shipped.DATA / "textbook" / "regression.jsonl"
    expected = ["label", "doc_id", "reason", "fault"]
    rows, _ = read_table(path, ["event_id", "text", "location", "state"], expected)
    return [dict.fromkeys(expected) | row.values for row in rows]


@contextmanager
def scratch_site(release: Release) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        Site(Path(folder, "site")).create(release, "textbook")
        yield Path(folder, "site")


def submit_sample(engine: Engine, sample: Json) -> Event:
    """A sample with a fault breaks this engine's retrieval, so give each its own engine."""
    if sample["fault"] == "retrieval":
        release = engine.live_release()
        release.retriever = _UnavailableRetriever(release.read)
    report = {name: sample[name] for name in ("event_id", "text", "location")}
    return engine.submit(Caller(INSPECTOR), report).event


def build_pack(release: Release, wire: Wiring) -> bytes:
    clock = ScriptedClock()
    with scratch_site(release) as folder:
        for sample in regression_samples():
            engine = wire(Site(folder), clock)
            event = submit_sample(engine, sample)
            clock.tick()
            if event.event_id in DECISIONS and event.state == AWAITING_CONFIRMATION:
                decision, reason = DECISIONS[event.event_id]
                seen = desk.show(engine, Caller(REVIEWER), event.event_id).preview_digest
                request = Request(event.event_id, decision, seen, reason)
                desk.decide(engine, Caller(REVIEWER), request, follow_up=False)
                clock.tick()
        return Site(folder).log_path.read_bytes()
