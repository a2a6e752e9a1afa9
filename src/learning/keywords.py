"""The terms that the keyword baseline looks for."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..base.canonical import Json
from ..language.features import FEATURE_SETS, readable_pieces
from .examples import Example

PER_LABEL = 10
PURITY = 0.7  # of the training texts with a term, at least this share must have its label


def keywords_for(entries: Sequence[Json], train: Sequence[Example]) -> dict[str, list[str]]:
    """A label's terms are the keywords of its entries or, if those list none, its typical words."""
    listed: defaultdict[str, list[str]] = defaultdict(list)
    for entry in entries:
        if entry.get("label") and entry.get("keywords"):
            listed[entry["label"]] += entry["keywords"]
    return _typical_words(train) | listed


def _typical_words(train: Sequence[Example]) -> dict[str, list[str]]:
    """The commonest words and character pairs of each label that other labels seldom use."""
    counts: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    overall: Counter[str] = Counter()
    for example in train:
        features = FEATURE_SETS["mixed"].of_text(example.text)
        words = [word for word in readable_pieces(features) if word.isalpha()]
        counts[example.label].update(words)
        overall.update(words)
    return {
        label: [word for word, n in seen.most_common() if n >= PURITY * overall[word]][:PER_LABEL]
        for label, seen in counts.items()
        if label is not None
    }
