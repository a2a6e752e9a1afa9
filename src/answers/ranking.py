"""Every entry's score for a question: BM25 on its words, or on the glossary's for them."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..base.canonical import Json
from ..language.terms import is_chinese, is_telling, terms
from ..retrieval import MAX_HITS, MAX_MATCHED, WEIGHT_UNIT, Retriever, rarity

LONE_CHARACTER_SHARE = 0.7
ENGLISH_WORD_SHARE = 1.5
CHINESE_WORD_SHARE = 2.0  # a whole word, as the glossary gives it, against one pair of characters
BRIDGE_SHARE = 0.8  # the glossary's word, against the asker's own

Scores = dict[int, float]  # entry number -> score


class Best(NamedTuple):
    hits: list[Json]
    margin: float  # the first hit's lead, in words as rare as can be


class Ranking:
    """`reach` gives, for each word that the glossary knows, the entries with its counterparts."""

    def __init__(
        self, wanted: Sequence[str], reach: Mapping[str, Scores], retriever: Retriever
    ) -> None:
        self._retriever = retriever
        self._scores = scores = [0.0] * len(retriever)
        self._named: dict[str, Collection[int]] = {}  # word -> the entries it shows relevant
        shares = {term: _share(term) for term in wanted}
        for word, found in reach.items():
            discount = _discount(word, found, retriever)
            shares |= {term: _share(term) * discount for term in terms(word)}
        for term in wanted:
            if posting := retriever.posting(term):
                share = shares[term]
                for number, weight in zip(posting.entries, posting.weights, strict=True):
                    scores[number] += share * weight
                self._named[term] = posting.entries[: posting.named]
        for word, found in reach.items():
            own = [(shares[t], _weights(t, retriever)) for t in wanted if t in terms(word)]
            for number, score in found.items():  # the better of the two words counts, never both
                has = sum(share * weights.get(number, 0) for share, weights in own)
                scores[number] += max(0, BRIDGE_SHARE * score - has)
            self._named[word] = {*self._named.get(word, ()), *found}

    def scale(self, words: Sequence[str], factor: float) -> None:
        """Raises or lowers the entries that have any of these words."""
        for number in entries_with(words, self._retriever):
            self._scores[number] *= factor

    def best(
        self, eligible: frozenset[int], first: Collection[int], spelt: Mapping[str, str]
    ) -> Best:
        """Up to three of the eligible entries. Those in `first` lead whatever their score."""
        retriever, scores = self._retriever, self._scores
        relevant = sorted(eligible & set(first).union(*self._named.values()))
        order = sorted(relevant, key=lambda n: (n in first, scores[n]), reverse=True)
        if not order:
            return Best([], 0.0)
        rival = next((scores[n] for n in order[1:] if retriever.are_rivals(order[0], n)), 0)
        margin = max(0, scores[order[0]] - rival) / WEIGHT_UNIT / rarity(0, len(retriever))
        rarest_first = sorted(self._named, key=lambda word: len(self._named[word]))
        hits = []
        for number in order[:MAX_HITS]:
            matched = [spelt.get(w, w) for w in rarest_first if number in self._named[w]]
            hits.append(retriever.hit(number, matched[:MAX_MATCHED], round(scores[number])))
        return Best(hits, margin)


def entries_with(words: Sequence[str], retriever: Retriever) -> Scores:
    """The entries that have any of these words, each scored by the best that it has."""
    scores: Scores = {}
    for word in dict.fromkeys(words):
        parts = [*filter(is_telling, terms(word))] or terms(word)
        postings = sorted((_weights(term, retriever) for term in parts), key=len)
        if not postings:
            continue
        having = set(postings[0]).intersection(*postings[1:])
        # As the rarest of its parts would score, were that as rare as the whole word.
        scale = rarity(len(having), len(retriever)) / rarity(len(postings[0]), len(retriever))
        scale *= CHINESE_WORD_SHARE if is_chinese(word) else ENGLISH_WORD_SHARE
        for number in having:
            scores[number] = max(scores.get(number, 0), scale * postings[0][number])
    return scores


def _discount(word: str, counterparts: Scores, retriever: Retriever) -> float:
    """电梯 is less rare than it looks in a book that mostly says 特种设备."""
    own, entries = entries_with([word], retriever).keys(), len(retriever)
    if not own:
        return 1
    return math.sqrt(rarity(len(own | counterparts.keys()), entries) / rarity(len(own), entries))


def _share(term: str) -> float:
    if not is_chinese(term):
        return ENGLISH_WORD_SHARE
    return 1 if is_telling(term) else LONE_CHARACTER_SHARE


def _weights(term: str, retriever: Retriever) -> dict[int, int]:
    posting = retriever.posting(term)
    return dict(zip(posting.entries, posting.weights, strict=True)) if posting else {}
