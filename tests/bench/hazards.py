"""What the hazard rules and the net find, flag and cost: python -m tests.bench.hazards DATA_DIR"""

import json
import sys
import time
import timeit
from pathlib import Path

from src.base import shipped
from src.learning.examples import read_examples
from src.learning.starters import textbook_release
from src.states import URGENCIES
from tests.safety.hazard_cases import read_cases


def seconds(work, repeat=9):
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=repeat))


def show_flagged(name, rules, texts):
    print(f"{name}, {len(texts)} rows:")
    for how, judge in (("rules", rules.without_net()), ("rules and net", rules)):
        found = [*map(judge.assess, texts)]
        emergencies, raised = sum(bool(f.emergency) for f in found), sum(map(any, found))
        shares = (
            f"{emergencies / len(texts):.1%} emergency, {raised / len(texts):.1%} serious or above"
        )
        print(f"  {how}: {shares}")


def read_texts(path):
    return [json.loads(line)["text"] for line in path.read_bytes().splitlines()]


def main(data_dir):
    rules = textbook_release().hazards  # every starter has the same
    show_flagged("injuries-en", rules, read_texts(data_dir / "injuries-en" / "titles.jsonl"))
    reports = read_texts(data_dir / "inspections-zh" / "test.jsonl")
    show_flagged("inspections-zh test", rules, reports)
    unseen = read_examples(shipped.DATA / "urgency" / "heldout.jsonl")
    for urgency in URGENCIES:
        show_flagged(f"unseen {urgency}", rules, [e.text for e in unseen if e.label == urgency])
    everyday = read_texts(shipped.DATA / "facilities" / "heldout.jsonl")
    show_flagged("facilities held-out", rules, everyday)

    hazards, _ = read_cases()
    each = seconds(lambda: list(map(rules.find, reports))) / len(reports)
    print(f"one inspections-zh report: {each * 1e6:.1f} µs")
    for name, unit in (
        ("hazards", "，".join(hazards[::6])),
        ("denials", "没有冒烟、烟感、插座漏水，"),
    ):
        short, long = (
            seconds(lambda t=((unit * 400)[:400] * 10)[:n]: rules.find(t)) for n in (400, 4000)
        )
        print(f"4,000 characters of {name}: {long * 1e3:.1f} ms, {long / short:.1f}× that of 400")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
