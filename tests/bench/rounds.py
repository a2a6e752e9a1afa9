"""Whether years of checks slow down a month's rounds or a skim: python -m tests.bench.rounds"""

import tempfile
import time
import timeit
from datetime import datetime, timedelta
from pathlib import Path

from src.api import Session, places
from src.api.wiring import wire
from src.base.dates import log_time
from src.errors import no_notes
from src.learning.starters import textbook_release
from src.log.skim import Skim
from src.places.listed import places_of
from src.places.rounds import kept_between
from src.sites import Site

NAMES = [f"{number}号楼" for number in range(1, 201)]
END = datetime(2026, 12, 1).astimezone()


def measure(folder, days):
    """CPU seconds for the last 30 days' figures, a skim, and a bare search of the log's bytes."""
    site, now = Site(folder), END - timedelta(days=days)
    site.create(textbook_release(), "textbook")
    site.places_path.write_text("place,every\n" + "".join(f"{n},daily\n" for n in NAMES), "utf-8")
    engine = wire(site, lambda: now)
    places.check(Session(folder, wire=lambda *_, **__: engine), NAMES[0])

    def walk(writing):
        for name in NAMES:
            content = {"place": name, "note": None, "check_id": None}
            writing.add("place_checked", "", "inspector", None, content)

    for _ in range(days):
        engine.ledger.write(walk)
        now += timedelta(days=1)
    listed, log = places_of(site, no_notes), engine.ledger.log
    month = log_time(END - timedelta(days=30)), log_time(END)
    jobs = (
        lambda: engine.ledger.read(lambda index: kept_between(index, listed, *month)),
        lambda: Skim(log, "").index().close(),
        lambda: log.lines_with([b'"event_id":"none"'], 0, log.length()),
    )
    return [min(timeit.repeat(job, timer=time.process_time, number=1, repeat=9)) for job in jobs]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        young, old = (measure(Path(scratch) / str(days), days) for days in (30, 1000))
    print(f"a month of 200 places: {old[0]:.3f} s after 200,000 checks, {old[0] / young[0]:.2f}x")
    print(f"a skim: {old[1]:.3f} s, {old[1] / old[2]:.2f}x a bare search")
