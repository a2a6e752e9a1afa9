"""How a text becomes features: first clauses, then short pieces of each clause.

No feature crosses a clause, so any run of clauses can be scored as a text of its own.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain, pairwise
from operator import add
from typing import NamedTuple

from .text import CHINESE, FIRST_CHINESE, LAST_CHINESE, fold

LETTERS = "#"  # starts a feature that is only some letters of a word
LENGTH = "≤"  # starts a feature that says how short a run of Chinese is
_LENGTHS = [(longest, f"{LENGTH}{longest}") for longest in (3, 5, 7, 10, 14)]

# One character for one, so that a feature can be traced back to its place in the text.
_PLAIN = str.maketrans("123456789’", "000000000'")
_CLAUSE_END = re.compile(
    r"[,.;:!?。、\r\n]+|而且|并且|另外|同时|还有|\b(?:and|also)\b|(?<=[^ -~]) +(?=[^ -~])"
)
_WORD = re.compile(r"\w+(?:'\w+)*")


@cache  # slow to compile, and the textbook's features have no need of it
def _chinese_run() -> re.Pattern[str]:
    # With the rarest characters, beyond U+FFFF, since stored models have learned them as Chinese.
    return re.compile(f"([{CHINESE}\U00020000-\U0003ffff]+)")


def clauses(text: str) -> list[str]:
    parts = _CLAUSE_END.split(fold(text).translate(_PLAIN))
    return [part for part in parts if _WORD.search(part)]


def _runs(clause: str) -> list[str]:
    """Other scripts and Chinese by turns. Most clauses are all of one, and need no pattern."""
    if clause.isascii():
        return [clause]
    if min(clause) >= FIRST_CHINESE and max(clause) <= LAST_CHINESE:
        return ["", clause]
    return _chinese_run().split(clause)


def tokens(clause: str) -> list[str]:
    """Single characters of Chinese, and whole words of anything else."""
    runs = enumerate(_runs(clause))
    return [
        token for position, run in runs for token in (run if position % 2 else _WORD.findall(run))
    ]


def character_grams(clause: str) -> list[str]:
    """The textbook's features: every run of two and of three characters."""
    clause = " ".join(_WORD.findall(clause))
    return [clause[i : i + n] for n in (2, 3) for i in range(len(clause) - n + 1)]


@lru_cache(maxsize=32)  # the net and the model both ask about each clause of a report
def mixed_grams(clause: str) -> list[str]:
    """Characters for Chinese, words for scripts with spaces. ^ and $ mark where a run ends."""
    features: list[str] = []
    for position, run in enumerate(_runs(clause)):
        if position % 2:
            features += run
            features += map(add, "^" + run, run + "$")
            features += map("_".join, zip(run, run[2:], strict=False))  # 灭_器: one left out
            features += ("^" + run[:2], run[-2:] + "$")
            features += [name for longest, name in _LENGTHS if len(run) <= longest]
        elif words := _WORD.findall(run):
            features += words
            features += map(" ".join, pairwise(["^", *words, "$"]))
            for word in words:
                features += _letter_grams(word)
    return features


def _letter_grams(word: str) -> list[str]:
    """These let "leaking" and a mistyped "leeks" borrow from "leaks"."""
    word = f"^{word}$"
    return [LETTERS + word[i : i + n] for n in (2, 3, 4) for i in range(len(word) - n + 1)]


class FeatureSet(NamedTuple):
    of_clause: Callable[[str], list[str]]
    counts_repeats: bool  # False: a feature is either there or not

    def of_text(self, text: str) -> list[str]:
        return self.joined(map(self.of_clause, clauses(text)))

    def joined(self, parts: Iterable[list[str]]) -> list[str]:
        features = chain.from_iterable(parts)
        return list(features if self.counts_repeats else dict.fromkeys(features))


FEATURE_SETS = {
    "characters": FeatureSet(character_grams, counts_repeats=True),
    "mixed": FeatureSet(mixed_grams, counts_repeats=False),
}


def readable_pieces(features: Iterable[str]) -> dict[str, list[str]]:
    """The features that mean something to a person, each with the smaller features inside it."""
    return {
        piece: [piece, *(piece if piece >= FIRST_CHINESE else _letter_grams(piece))]
        for piece in features
        if len(piece) > 1 and piece.isalnum()
    }


def fragments(text: str, pieces: Iterable[str]) -> list[str]:
    """The stretches of the folded text that these pieces came from, joined where they overlap."""
    folded = fold(text)
    plain = folded.translate(_PLAIN)
    spans = [(*_span(plain, piece), rank) for rank, piece in enumerate(pieces)]
    joined: list[list[int]] = []
    for start, end, rank in sorted(spans):
        if joined and start < joined[-1][2]:
            joined[-1] = [min(rank, joined[-1][0]), joined[-1][1], max(end, joined[-1][2])]
        else:
            joined.append([rank, start, end])
    return [folded[start:end] for _, start, end in sorted(joined)]


def _span(text: str, piece: str) -> tuple[int, int]:
    """Where a piece occurs: the whole word if it is one, else the first word that holds it."""
    start = text.index(piece)
    if piece[0] >= FIRST_CHINESE or piece[-1] >= FIRST_CHINESE:
        return start, start + len(piece)
    words = [word for word in _WORD.finditer(_chinese_run().sub(_blank, text)) if piece in word[0]]
    exact = [word for word in words if word[0] == piece]
    return (exact or words)[0].span() if words else (start, start + len(piece))


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
