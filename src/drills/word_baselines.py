"""Three plain ways to pick a card for a question. They share one way to cut text into words.

It is not the product's way, so that their scores stay put while the product changes.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping

Counts = Mapping[str, float]
Score = Callable[[Counts, Counts, Counts], float]  # question, card, each word's rarity


def words(text: str) -> Counter[str]:
    """English words and numbers, and each pair of Chinese characters."""
    pairs = re.findall(r"(?=([一-鿿]{2}))", text)
    return Counter(re.findall(r"[a-z0-9]+", text.lower()) + pairs)


def shared_words(question: Counts, card: Counts, rarity: Counts) -> float:
    return len(question.keys() & card.keys())


def cosine(question: Counts, card: Counts, rarity: Counts) -> float:
    product = math.fsum(weight * card.get(word, 0) for word, weight in question.items())
    return product and product / (math.hypot(*question.values()) * math.hypot(*card.values()))


def tf_idf(question: Counts, card: Counts, rarity: Counts) -> float:
    def weighed(counts: Counts) -> Counts:
        return {word: count * rarity.get(word, 0) for word, count in counts.items()}

    return cosine(weighed(question), weighed(card), rarity)


BASELINES: dict[str, Score] = {"overlap": shared_words, "counts": cosine, "tfidf": tf_idf}


def pick(score: Score, question: str, cards: Mapping[str, str]) -> str | None:
    """The id of the best card, the first among equals. None if no card scores at all."""
    counted = {doc_id: words(text) for doc_id, text in cards.items()}
    having = Counter(word for card in counted.values() for word in card)
    rarity = {word: math.log(len(cards) / count) for word, count in having.items()}
    scores = {doc_id: score(words(question), card, rarity) for doc_id, card in counted.items()}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None
