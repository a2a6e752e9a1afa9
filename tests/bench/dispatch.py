"""What sends cost a long log, as ratios to a site with one event. Needs 2 GB and some minutes.

python -m tests.bench.dispatch [--events N]
"""

import argparse
import tempfile
from pathlib import Path

from src import decisions, desk
from src.dispatch.journal import add_move
from src.intake.reports import make_report
from src.learning.starters import textbook_release
from src.main import wire
from src.people import Caller
from src.rules.sends import OPEN_TICKET
from src.sites import Site
from tests.bench.log import REVIEWER, TEXT, compare, medians, reports, xunjian

GROUP, LEFT_PENDING = 1000, 20
# Nothing is sent here: the answers are written straight into the log.
SETTINGS = '[dispatch]\nkind = "webhook"\nurl = "http://tickets.invalid/"\n'


def approved_site(folder, how_many):
    site = Site(folder)
    site.create(textbook_release(), "textbook")
    site.settings_path.write_text(SETTINGS, "utf-8")
    engine, fields = wire(site), [*reports([TEXT], how_many)]
    for start in range(0, how_many, GROUP):
        engine.submit_all(Caller(), [*map(make_report, fields[start : start + GROUP])])
    in_groups(engine, [report["event_id"] for report in fields], accept)
    return engine


def in_groups(engine, event_ids, add):
    for start in range(0, len(event_ids), GROUP):
        group = event_ids[start : start + GROUP]
        engine.ledger.write(lambda writing, group=group: [add(engine, writing, e) for e in group])


def accept(engine, writing, event_id):
    packet = desk.logged_packet(engine, writing.index, writing.index.known(event_id))
    packet.action = desk.action_for(engine, packet, None, None)
    request = decisions.Request(event_id, "accept", packet.preview_digest)
    expires_at = desk.grant_expiry(engine, writing)
    for actor, content in decisions.decide(packet, request, REVIEWER.role, None, expires_at):
        writing.add("state_changed", event_id, actor, None, content)


def deliver(engine, writing, event_id):
    send = writing.index.sends.get(event_id)[OPEN_TICKET]
    granted = {name: send.grant[name] for name in ("target", "content_digest")}
    add_move(writing, send, REVIEWER.role, None, {"move": "start", "status": "unknown"} | granted)
    answer = {"move": "confirm", "status": "done", "receipt": {"number": 1, "link": None}}
    add_move(writing, send, "system", None, answer)


def measure(name, long, short, *words):
    def on(engine):
        return lambda: xunjian(
            "--site", engine.site.folder, "--actor", "reviewer", *words, "--json"
        )

    times = medians(long=on(long), short=on(short))
    compare(f"{' '.join(words)}, {name}", times["long"], times["short"], "ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=200_000)
    events = parser.parse_args().events
    with tempfile.TemporaryDirectory() as folder:
        long = approved_site(Path(folder, "long"), events)
        short = approved_site(Path(folder, "short"), 1)
        measure(f"{events:,} pending", long, short, "queue")
        in_groups(long, [f"R{number}" for number in range(LEFT_PENDING, events)], deliver)
        for words in (["queue"], ["dispatch", "--dry-run"]):
            measure(f"all but {LEFT_PENDING} done", long, short, *words)


if __name__ == "__main__":
    main()
