"""How much of a question a text covers. Too little, and the text is no answer to it."""

import math

from ..base.canonical import Json
from ..language.terms import is_chinese, is_telling, spellings, terms
from ..retrieval import Retriever, rarity

# Among a handful of entries every word looks common, so rarity assumes at least this many.
_FEWEST_ENTRIES = 100
# A Chinese word of two characters gives three terms, where an English word gives one.
_CHINESE_SHARE = 0.33
# A pair of characters that no entry has usually straddles two words, and means nothing.
_UNKNOWN_PAIR_SHARE = 0.1


class Question:
    """A question's terms, weighed so that a word which no entry has counts 1."""

    def __init__(self, text: str, retriever: Retriever) -> None:
        self.text = text
        entries = max(len(retriever), _FEWEST_ENTRIES)
        self._weights = {}
        for term in dict.fromkeys(terms(text)):
            frequency = retriever.frequency(term)
            weight = rarity(frequency, entries) / rarity(0, entries)
            if is_chinese(term):
                unknown_pair = is_telling(term) and not frequency
                weight *= _UNKNOWN_PAIR_SHARE if unknown_pair else _CHINESE_SHARE
            self._weights[term] = weight

    def coverage(self, text: str) -> float:
        """From 0 to below 1. The added 1 keeps one common word from covering a short question."""
        present = set(terms(text))
        covered = math.fsum(weight for term, weight in self._weights.items() if term in present)
        return covered / (math.fsum(self._weights.values()) + 1)

    def support(self, entry: Json) -> float:
        return self.coverage(_words(entry))

    def missing_from(self, entry: Json) -> list[str]:
        """The words and characters that the entry lacks, for a reader to judge if they matter."""
        present, spelt = set(terms(_words(entry))), spellings(self.text)
        absent = [term for term in self._weights if term not in present]
        return [spelt.get(term, term) for term in absent if not (is_chinese(term) and term[1:])]


def _words(entry: Json) -> str:
    return "\n".join([entry.get("title", ""), entry["text"], *entry.get("keywords", ())])
