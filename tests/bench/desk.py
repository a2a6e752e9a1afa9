"""The desk's commands on a large log, as multiples of their time on an empty site.

    python -m tests.bench.desk DATA [--reports 200000] [--memory-only]

Each time is the median CPU time of a whole process, with the sites taking turns. An export's
peak memory is given as a multiple of that with a tenth of the reports.
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from src.base.dates import system_clock
from src.cli.layout import table
from src.intake.reports import make_report
from src.learning.examples import read_examples
from src.main import wire
from src.packet import content_of, preview_digest
from src.people import Caller
from src.sites import Site
from src.states import CLOSED_NO_ACTION, COMMITTED, REVIEWER
from tests.support import PROGRAM, ROOT, FakeClock, environment, run

GROUP = 500
LEFT_OPEN = 20  # one report in this many
QUICK = (["queue"], ["queue", "--json"], ["handover"], ["queue", "--label", "消防"])
SEARCHING = (["queue", "--text", "灭火器"], ["stats"])
PEAK_OF = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def fill(site, texts, reports):
    """Reports from 300 places over the last three days, so that most are overdue."""
    clock = FakeClock()
    clock.now = system_clock() - timedelta(days=3)
    engine = wire(site, clock)
    for start in range(0, reports, GROUP):
        fields = (
            {"event_id": f"E{n}", "text": texts[n % len(texts)], "location": f"A{n % 300}"}
            for n in range(start, min(reports, start + GROUP))
        )
        engine.submit_all(Caller(), [make_report(each) for each in fields])
        clock.advance(days=3 * GROUP / reports)


def decide_most(site, reports):
    """All within the handover's shift, which is its hardest case."""

    def decide(writing, numbers):
        for number in numbers:
            event = writing.index.known(f"E{number}")
            state, decision = (CLOSED_NO_ACTION, "close") if event.reason else (COMMITTED, "accept")
            digest = preview_digest(content_of(writing.index.records(event)), None)
            content = {"state": state, "decision": decision, "reason": "done", "action": None}
            content["preview_digest"] = digest
            writing.add("state_changed", event.event_id, REVIEWER, None, content)

    ledger = wire(site).ledger
    for start in range(0, reports, GROUP):
        numbers = [n for n in range(start, min(reports, start + GROUP)) if n % LEFT_OPEN]
        ledger.write(lambda writing, numbers=numbers: decide(writing, numbers))


def make_sites(folder, data, reports):
    empty, waiting, decided = (Site(folder / name) for name in ("empty", "waiting", "decided"))
    files = {"--train": "train", "--dev": "dev", "--knowledge": "checklist"}
    options = [word for option, name in files.items() for word in (option, data / f"{name}.jsonl")]
    if (made := run("init", empty.folder, *options)).status:
        raise SystemExit(made.err)
    shutil.copytree(empty.folder, waiting.folder)
    fill(waiting, [example.text for example in read_examples(data / "test.jsonl")], reports)
    shutil.copytree(waiting.folder, decided.folder)
    decide_most(decided, reports)
    return empty, waiting, decided


def cpu_seconds(site, words):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    command = [*PROGRAM, "--site", site.folder, "--actor", REVIEWER, *words]
    # Compiling the source on every run would pad the empty site's time, and flatter the ratio.
    cached = environment(PYTHONDONTWRITEBYTECODE="")
    subprocess.run(command, cwd=ROOT, env=cached, capture_output=True, check=True)
    return used() - before


def measure(sites, folder):
    rows = [("command", "empty site", "all waiting", "95% decided")]
    for site in sites:
        cpu_seconds(site, ["queue"])  # a copied site rebuilds its index once
    exports = [["export", "--overwrite", "--out", f"{folder}/out.{s}"] for s in ("csv", "html")]
    for commands, runs in ((QUICK, 21), (SEARCHING, 3), (exports, 1)):
        for words in commands:
            turns = [[cpu_seconds(site, words) for site in sites] for _ in range(runs)]
            empty, *large = map(statistics.median, zip(*turns, strict=True))
            cells = [f"{1000 * seconds:.0f} ms ({seconds / empty:.2f}x)" for seconds in large]
            rows.append(
                (" ".join(words).replace(f"{folder}/", ""), f"{1000 * empty:.0f} ms", *cells)
            )
    return rows


def peak_megabytes(site, words):
    command = [*PROGRAM, "--site", site.folder, "--actor", REVIEWER, *words]
    # A child's peak starts at its parent's, so a small process stands between.
    done = subprocess.run(
        [sys.executable, "-c", PEAK_OF, *command],
        cwd=ROOT,
        env=environment(),
        capture_output=True,
        check=True,
    )
    return int(done.stdout) / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def measure_memory(small, large, folder):
    rows = [("peak memory", "a tenth", "95% decided")]
    for words in (["--overwrite", "--out", f"{folder}/out.csv"], ["--format", "jsonl"]):
        few, many = (peak_megabytes(site, ["export", *words]) for site in (small, large))
        name = " ".join(["export", *words]).replace(f"{folder}/", "")
        rows.append((name, f"{few:.0f} MB", f"{many:.0f} MB ({many / few:.2f}x)"))
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--reports", type=int, default=200_000)
    parser.add_argument("--memory-only", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sites = make_sites(Path(folder), args.data / "inspections-zh", args.reports)
        if not args.memory_only:
            print("\n".join(table(measure(sites, folder))))
        small = make_sites(Path(folder, "tenth"), args.data / "inspections-zh", args.reports // 10)
        print("\n".join(["", *table(measure_memory(small[-1], sites[-1], folder))]))


if __name__ == "__main__":
    main()
