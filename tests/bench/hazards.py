"""What the hazard rules find, flag and cost: python -m tests.bench.hazards DATA_DIR"""

import json
import sys
import time
import timeit
from pathlib import Path

from src.base import shipped
from src.release import hazard_files
from src.safety.hazards import HazardRules
from tests.safety.hazard_cases import read_cases


def seconds(work, repeat=9):
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=repeat))


def show_flagged(name, rules, texts):
    flagged = sum(bool(rules.find(text)) for text in texts)
    print(f"{name}: {flagged} of {len(texts)} flagged ({flagged / len(texts):.1%})")


def read_texts(path):
    return [json.loads(line)["text"] for line in path.read_bytes().splitlines()]


def main(data_dir):
    content = (shipped.DATA / "hazards.toml").read_bytes()
    rules = HazardRules.from_bytes(content)
    hazards, harmless = read_cases(Path(__file__).with_name("hazard_unseen.txt"))
    show_flagged("unseen hazards", rules, hazards)
    show_flagged("unseen harmless reports", rules, harmless)
    show_flagged(
        "facilities held-out", rules, read_texts(shipped.DATA / "facilities/heldout.jsonl")
    )
    for split in ("train", "dev", "test"):
        reports = read_texts(data_dir / "inspections-zh" / f"{split}.jsonl")
        show_flagged(f"inspections-zh {split}", rules, reports)

    stored = hazard_files(content)["hazards.json"]
    cold = seconds(lambda: HazardRules(json.loads(stored)).find("客户洽谈室投影显示无信号"))
    print(f"load a release's rules and check one report: {cold * 1e3:.1f} ms")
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
