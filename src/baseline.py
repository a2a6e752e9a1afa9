"""The two baselines that the model is measured against: a list of keywords, and a paper form."""

from collections.abc import Mapping, Sequence

from .base.canonical import Json
from .errors import BadInput
from .intake.reports import clean_text
from .language.text import fold
from .safety.hazards import HazardRules


class KeywordBaseline:
    def __init__(self, keywords: Mapping[str, Sequence[str]], hazards: HazardRules) -> None:
        self.keywords = {
            label: sorted(set(map(fold, keywords[label]))) for label in sorted(keywords)
        }
        self._hazards = hazards

    def classify(self, text: str) -> Json:
        """Routes a report that has terms of exactly one label. The guess has the most terms."""
        folded = fold(text)
        hits = {
            label: found
            for label, terms in self.keywords.items()
            if (found := sum(_contains(folded, term) for term in terms))
        }
        reason = None
        if self._hazards.find(text):
            reason = "high_risk"
        elif len(hits) != 1:
            reason = "multi_intent" if hits else "unknown"
        label = max(hits, key=hits.__getitem__, default=None)
        return {"route": "manual" if reason else "candidate", "reason": reason, "label": label}


def _contains(text: str, term: str) -> bool:
    """An English term must start a word: "tap" is in "taps", but not in "stapler"."""
    start = text.find(term)
    while start > 0 and (pair := text[start - 1 : start + 1]).isascii() and pair.isalpha():
        start = text.find(term, start + 1)
    return start >= 0


def manual_form_route(text: str) -> Json:
    """A properly filled form goes to a person; any other goes back to whoever wrote it."""
    try:
        clean_text("text", text)
        reason = "manual_form"
    except BadInput:
        reason = "invalid_form"
    return {"route": "manual", "reason": reason, "label": None, "evidence": []}
