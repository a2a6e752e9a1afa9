"""Articles found in real books, asking for each by number, and the cold cost of doing so.

python -m tests.bench.articles DATA
"""

import re
import resource
import sys
import tempfile
from collections import Counter
from datetime import date
from pathlib import Path

from src.answers.ask import ask
from src.clauses.knowledge import read_knowledge
from src.clauses.numbering import in_chinese, value_of
from src.learning.evidence import build_retrieval_files, question_files
from src.retrieval import Retriever
from tests.support import run, run_process

TODAY = date(2026, 9, 14)


def by_number(folder):
    entries, wanted = [], []
    for path in sorted(folder.glob("*.md")):
        # The truth comes from the files' own regular layout, not from the splitter.
        written = re.findall(r"^(第(\S+?)条 .*)", path.read_text("utf-8"), re.MULTILINE)
        entries += (found := read_knowledge(path))
        print(path.name, sum(bool(entry.article) for entry in found), "of", len(written))
        book = "民法典" if path.stem.startswith("民法典") else path.stem
        wanted += [(book, numeral, line.strip()) for line, numeral in written]
    files = build_retrieval_files(entries, ()) | question_files(entries, {})
    retriever, right = Retriever(files.__getitem__, files), Counter()
    for book, numeral, line in wanted:
        for style, number in (("Chinese", numeral), ("Arabic", value_of(numeral))):
            result = ask(retriever, f"{book}第{number}条", None, TODAY)
            right[style] += (result["answer"] or "").startswith(line)
    print(dict(right), "of", len(wanted))
    return [line.partition(" ")[2] for _, _, line in wanted]


def site_of(texts, size, folder):
    site = str(folder / str(size))
    run("init", site, "--starter", "facilities")
    books = [folder / f"第{size}号{name}法.md" for name in "甲乙丙丁戊己庚辛壬癸"]
    for book in books:
        lines = (f"第{in_chinese(n + 1)}条 {texts[n]}" for n in range(size // len(books)))
        book.write_text(f"# {book.stem[-2:]}\n" + "\n".join(lines), "utf-8")
    run("--site", site, "knowledge", "add", *map(str, books))
    run("--site", site, "--actor", "reviewer", "release", "promote", "--confirm")
    return site


def cpu_seconds(site):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    if "《丙法》第一条" not in run_process("--site", site, "ask", "丙法第1条").out:
        raise SystemExit("not answered")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(data):
    texts = by_number(Path(data) / "statutes-zh")
    with tempfile.TemporaryDirectory() as folder:
        sites = [site_of(texts, size, Path(folder)) for size in (10, 10_000)]
        rounds = [[cpu_seconds(site) for site in sites] for _ in range(7)]
    small, large = map(min, zip(*rounds, strict=True))
    print(f"cold, by number: 10,000 articles take {large / small:.2f} times as long as ten")


if __name__ == "__main__":
    main(sys.argv[1])
