"""Articles found in real books, asking for each by number, and the cold cost of doing so.

python -m tests.bench.articles DATA
"""

import re
import sys
from collections import Counter
from datetime import date
from pathlib import Path

from src.answers.ask import ask
from src.clauses.knowledge import Entry, read_knowledge
from src.clauses.numbering import in_chinese, value_of
from src.learning.evidence import build_retrieval_files, question_files
from src.retrieval import Retriever
from tests.bench.answers import cold_seconds

TODAY = date(2026, 9, 14)
BOOKS = [f"{name}法" for name in "甲乙丙丁戊己庚辛壬癸"]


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


def books_of(texts, size):
    """Ten books that share their numbers."""
    numbered = ((book, f"第{in_chinese(n + 1)}条", n) for book in BOOKS for n in range(size // 10))
    return [
        Entry(f"{book}-{n}", f"{article} {texts[n]}", book=book, article=article)
        for book, article, n in numbered
    ]


def main(data):
    texts = by_number(Path(data) / "statutes-zh")
    small, large = (cold_seconds(books_of(texts, size), "丙法第1条") for size in (10, 10_000))
    print(f"cold, by number: 10,000 articles take {large / small:.2f} times as long as ten")


if __name__ == "__main__":
    main(sys.argv[1])
