"""Choose the few sentences of an entry that answer a question, and those that qualify them."""

import re
from collections.abc import Iterable, Iterator

from ..base.canonical import Json
from ..retrieval import KNOWLEDGE_FILE, Retriever, version_of
from .question import Question

ANSWER_SENTENCES = 2
MAX_SCOPE_SENTENCES = 4
MAX_SENTENCE_LENGTH = 500
SHORT_CLAUSE_LENGTH = 400  # cutting a clause this short saves little and may lose an exception
OPENING_SECTIONS = 4  # where a document states its scope

Span = tuple[int, int]

_SENTENCE_END = re.compile(
    r"[。！？；]+[”’」』）]*"
    r"|(?<![\s.][A-Z])(?<!\b[A-Z][a-z])(?<!\n\d)[.!?][\"”')]*(?= +[A-Z\"“])"  # not "Dr. J. Li"
    r"|(?<![,，、])\n(?![a-z])"  # not a wrapped line
)
_PIECE = re.compile(rf"\S(?:.{{0,{MAX_SENTENCE_LENGTH - 2}}}\S)?", re.DOTALL)
_SCOPE_OR_UNIT = re.compile(
    r"\b(?:scope|appl(?:y|ies|icable) (?:only )?to|units?:|except|unless|excluding"
    r"|(?:amounts|figures|limits|rates|prices) (?:\w+ )?are (?:\w+ )?(?:in|per))"
    r"|适用|范围[:：]|单位[:：为是]|按每|除外|不含",
    re.IGNORECASE,
)
_SCOPE_HEADING = re.compile(r"\b(?:scope|applicability|units)$|(?:范围|单位)$", re.IGNORECASE)
_ITEM = re.compile(r"[-*+|] ?|[(（]?[\d一二三四五六七八九十]+[.)、）]")


def citations(question: Question, entry: Json, retriever: Retriever) -> list[Json]:
    """Quotes from the entry, then any from the scope section of the document it came from."""
    text = entry["text"]
    spans = _sentences(text)
    is_clause = "\n" in text or "valid_from" in entry  # else a paragraph of prose
    if is_clause and len(text) <= SHORT_CLAUSE_LENGTH:
        chosen = set(range(len(spans)))
    else:
        sentences = [text[start:end] for start, end in spans]
        scope = _scope(sentences) if is_clause else []
        chosen = _best(question, sentences, scope)
        chosen |= {*scope, *_lead_ins(sentences, chosen)}
    return [*_cite(entry, spans, chosen), *_document_scope(entry, retriever)]


def _sentences(text: str) -> list[Span]:
    ends = [*(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
    bounds = zip([0, *ends], ends, strict=False)
    return [piece.span() for start, end in bounds for piece in _PIECE.finditer(text, start, end)]


def _scope(sentences: list[str]) -> list[int]:
    found = [n for n, sentence in enumerate(sentences) if _SCOPE_OR_UNIT.search(sentence)]
    return found[:MAX_SCOPE_SENTENCES]


def _best(question: Question, sentences: list[str], quoted_anyway: list[int]) -> set[int]:
    """The sentences that cover most. Among equals, one that states a figure."""
    merit = {
        n: (question.coverage(sentence), bool(re.search(r"\d", sentence)))
        for n, sentence in enumerate(sentences)
        if n not in quoted_anyway
    }
    ranked = sorted(merit, key=merit.__getitem__, reverse=True)
    return set(ranked[:ANSWER_SENTENCES])


def _lead_ins(sentences: list[str], chosen: Iterable[int]) -> Iterator[int]:
    """A table row means nothing without the header, nor an item without the line above the list."""
    for n in chosen:
        top = n
        while top > 0 and _ITEM.match(sentences[top]) and _ITEM.match(sentences[top - 1]):
            top -= 1
        if sentences[top].startswith("|"):
            yield top
        if top > 0 and sentences[top - 1].endswith((":", "：")):
            yield top - 1


def _document_scope(entry: Json, retriever: Retriever) -> Iterator[Json]:
    if "first_line" not in entry:  # a table's row, or a document's very first lines
        return
    document = entry["doc_id"].rpartition("-")[0]
    for number in range(1, OPENING_SECTIONS + 1):
        section = retriever.entry(f"{document}-{number}")
        if section is None or section == entry or not _same_edition(section, entry):
            continue
        title, spans = section.get("title", ""), _sentences(section["text"])
        under = entry.get("title", "").startswith
        if _SCOPE_HEADING.search(title) and under(title.rpartition(" / ")[0]):
            yield from _cite(section, spans, range(min(len(spans), MAX_SCOPE_SENTENCES)))
        elif under(title + " / ") or not title:
            yield from _cite(section, spans, _scope([section["text"][a:b] for a, b in spans]))


def _same_edition(one: Json, other: Json) -> bool:
    return all(one.get(key) == other.get(key) for key in ("source", "valid_from", "valid_to"))


def _cite(entry: Json, spans: list[Span], chosen: Iterable[int]) -> Iterator[Json]:
    """One citation for each run of neighbouring sentences."""
    text, numbers = entry["text"], set(chosen)
    firsts = sorted(n for n in numbers if n - 1 not in numbers)
    lasts = sorted(n for n in numbers if n + 1 not in numbers)
    for first, last in zip(firsts, lasts, strict=True):
        start, end = spans[first][0], spans[last][1]
        yield {
            "doc_id": entry["doc_id"],
            "title": entry.get("title", ""),
            "source": entry.get("source", KNOWLEDGE_FILE),
            **version_of(entry),
            "lines": [entry.get("first_line", 1) + text.count("\n", 0, at) for at in (start, end)],
            "quote": text[start:end],
        }
