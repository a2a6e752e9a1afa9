"""How long a cold submit takes while long work goes on, to its usual time.

python -m tests.bench.busy DATA [REPORTS]

Each submit is followed by one to an idle site, which shows how far the machine itself was slowed.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from ..support import PROGRAM, ROUTED, environment

QUIET = {"env": environment(), "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def seconds_to_submit(site):
    command, start = [*PROGRAM, "--site", site, "submit", ROUTED], time.perf_counter()
    subprocess.run([*command, "--location", "L"], check=True, **QUIET)
    return time.perf_counter() - start


def main(data, reports=100_000):
    lines = (Path(data) / "inspections-zh" / "test.jsonl").read_text("utf-8").splitlines()
    texts = [json.loads(line)["text"] for line in lines]
    with tempfile.TemporaryDirectory() as scratch:
        folder, site = Path(scratch), Path(scratch, "site")
        command, idle = [*PROGRAM, "--site", site], folder / "idle"
        # Compiling the source on every run would pad the usual time, and flatter the ratio.
        QUIET["env"] |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}

        def table(name, rows):
            chosen = enumerate(islice(cycle(texts), rows))
            lines = (
                json.dumps({"text": text, "location": f"{name}{n % 300}"}) for n, text in chosen
            )
            (folder / name).write_text("\n".join(lines), "utf-8")
            return folder / name

        def submit():
            return seconds_to_submit(site), seconds_to_submit(idle)

        def during(*words):
            with subprocess.Popen([*command, "--actor", *words], **QUIET) as work:
                time.sleep(0.3)  # for it to get under way
                times = [submit()]
                while work.poll() is None:
                    time.sleep(0.3)
                    times.append(submit())
            if work.returncode:
                raise SystemExit(f"{words} ended with {work.returncode}")
            return times

        def after(change):
            change()
            return [submit() for _ in range(5)]

        def chmod():
            for path in site.rglob("*"):
                path.chmod(path.stat().st_mode | 0o020)

        for each in (site, idle):
            subprocess.run([*PROGRAM, "init", each, "--starter", "facilities"], check=True, **QUIET)
        subprocess.run([*command, "import", table("a.jsonl", int(reports))], check=True, **QUIET)
        usual = median(seconds_to_submit(site) for _ in range(15))
        print(f"{reports} reports, {(site / 'events.jsonl').stat().st_size >> 20} MB", end=", ")
        print(f"usually {usual * 1000:.0f} ms")
        for name, measure in {
            "chmod -R": lambda: after(chmod),
            "no index": lambda: after((site / "index.sqlite3").unlink),
            "rebuild": lambda: during("reviewer", "queue"),
            "backup": lambda: during("auditor", "backup", folder / "copy"),
            "export": lambda: during("auditor", "export", "--out", folder / "all.csv"),
            "import": lambda: during("inspector", "import", table("b.jsonl", 20_000)),
        }.items():
            times, controls = zip(*measure(), strict=True)
            ratios = f"median {median(times) / usual:.1f}x, worst {max(times) / usual:.1f}x"
            slowed = (
                f"idle site {median(controls) / usual:.1f}x, worst {max(controls) / usual:.1f}x"
            )
            print(f"{name:10}{len(times):3} submits: {ratios}; {slowed}", flush=True)
            shutil.rmtree(folder / "copy", ignore_errors=True)
        subprocess.run([*command, "--actor", "auditor", "replay"], check=True, **QUIET)


if __name__ == "__main__":
    main(*sys.argv[1:])
