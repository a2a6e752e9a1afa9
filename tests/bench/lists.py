"""`list` and `queue` on a large site with repairs, as multiples of their time on an empty one.

    python -m tests.bench.lists FOLDER [--reports 200000]

The sites are built in FOLDER, and used again if they are there. Each time is the median CPU time
of a whole process, with the sites taking turns. The reports go straight to a person, without the
model's steps, which makes the log quick to build and leaves the index as large.
"""

import argparse
import statistics
from datetime import timedelta
from pathlib import Path

from src.base.canonical import digest
from src.base.dates import system_clock
from src.cli.layout import table
from src.learning.starters import textbook_release
from src.main import wire
from src.rules.repairs import ASSIGNED, REPAIRED, VERIFIED
from src.sites import Site
from src.states import COMMITTED, INSPECTOR, MANUAL_REVIEW, REVIEWER, SYSTEM
from tests.bench.desk import GROUP, cpu_seconds
from tests.support import ROUTED, FakeClock

RUNS = 9
DAYS = 365
COMMANDS = (
    *("queue", "queue --json", "handover", "list", "list --page 100"),
    *("list --repair overdue", "list --repair earlier", "list --repair verified"),
    *("list --person firm-7", "list --state confirmed", "list --label 业务设备"),
    *("list --since 2020-01-01", "list --location A17", "list --text 投影"),
)


def add_event(writing, number, release):
    """Of twenty: one undecided, unassigned, assigned and repaired; eight earlier; eight done."""
    event_id, kind = f"E{number}", number % 20
    text = f"{ROUTED}，已经重新插拔线缆，仍然没有恢复 {number}"
    report = {"event_id": event_id, "text": text, "location": f"A{number % 300}"}

    def add(record_type, actor, **content):
        writing.add(record_type, event_id, actor, None, content)

    context = {"release": release, "day": str(writing.now.date())}
    add("submitted", INSPECTOR, report=report, payload_digest=digest(report), **context)
    add("state_changed", SYSTEM, state=MANUAL_REVIEW, reason="unknown")
    if kind == 0:
        return
    decision = {
        "state": COMMITTED,
        "decision": "resolve",
        "reason": "seen",
        "preview_digest": digest(report),
    }
    decision["action"] = {"correction": {"label": "业务设备", "doc_id": None, "evidence": None}}
    add("state_changed", REVIEWER, **decision, **({"repair": "open"} if kind < 12 else {}))
    due = str(writing.now.date() + timedelta(days=7))
    assignment = {"assignee": f"firm-{number % 37}", "due": due, "grade": "general"}
    steps = (("assign", ASSIGNED), ("repair", REPAIRED), ("pass", VERIFIED))
    for move, status in steps[: kind - 1 if kind < 12 else 0]:
        content = assignment if move == "assign" else {"note": "done"}
        add("repair_changed", REVIEWER, move=move, status=status, **content)


def make_site(folder, reports):
    site, release, clock = Site(folder), textbook_release(), FakeClock()
    if site.create(release, "textbook"):
        clock.now = system_clock() - timedelta(days=DAYS)
        ledger = wire(site, clock).ledger
        for start in range(0, reports, GROUP):
            group = range(start, min(reports, start + GROUP))
            ledger.write(lambda w, group=group: [add_event(w, n, release.digest) for n in group])
            clock.advance(days=DAYS * len(group) / reports)
    return site


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reports", type=int, default=200_000)
    args = parser.parse_args()
    sites = [make_site(args.folder / str(size), size) for size in (0, args.reports)]
    rows = [("command", "empty site", f"{args.reports} reports")]
    for command in COMMANDS:
        turns = [[cpu_seconds(site, command.split()) for site in sites] for _ in range(RUNS + 1)]
        empty, large = (1000 * statistics.median(times) for times in zip(*turns[1:], strict=True))
        rows.append((command, f"{empty:.0f} ms", f"{large:.0f} ms ({large / empty:.2f}x)"))
    print("\n".join(table(rows)))


if __name__ == "__main__":
    main()
