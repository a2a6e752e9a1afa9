"""The check between choosing an answer and showing it. It trusts nothing that the chooser said."""

from collections.abc import Callable
from datetime import date

from ..base.canonical import Json
from ..retrieval import KNOWLEDGE_FILE, holds_on, version_of


def is_faithful(answer: Json, day: date, look_up: Callable[[str], Json | None]) -> bool:
    """Whether the answer is its quotes and nothing else, and each stands where it is said to."""
    cited = answer["citations"]
    return (
        bool(cited)
        and answer["answer"] == "\n".join(citation["quote"] for citation in cited)
        and all(_stands(citation, look_up(citation["doc_id"]), day) for citation in cited)
    )


def _stands(citation: Json, entry: Json | None, day: date) -> bool:
    if entry is None or citation["source"] != entry.get("source", KNOWLEDGE_FILE):
        return False
    lines = entry["text"].split("\n")
    first, last = (number - entry.get("first_line", 1) for number in citation["lines"])
    quote = citation["quote"]
    return (
        holds_on(entry.get("valid_from"), entry.get("valid_to"), day.isoformat())
        and version_of(entry).items() <= citation.items()
        and citation.get("header_line") == entry.get("header_line")
        and 0 <= first <= last < len(lines)
        and bool(quote.strip())
        and quote.count("\n") == last - first
        and quote in "\n".join(lines[first : last + 1])
    )
