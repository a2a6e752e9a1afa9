"""An answer in words, for every door, and what its asker was shown, for the packet."""

from collections.abc import Iterator

from ..base.canonical import Json
from ..errors import Note


def headline(result: Json) -> Note:
    """The sentence that an answer begins with, or that stands in for one."""
    if result["status"] == "own_report":
        return Note("as_given", text=result["answer"])
    if result["status"] != "answered":
        return Note(f"unanswered_{result['reason']}", date=result["date"])
    return (
        Note("answer_for_date", date=result["date"]) if result["date"] else Note("answer_undated")
    )


def validity_note(version: Json) -> Note:
    first, last = version["valid_from"], version["valid_to"]
    if first is None:
        return Note("valid_until" if last else "valid_always", last=last)
    return Note("valid_between" if last else "valid_since", first=first, last=last)


def asked_notes(asked: Json) -> Iterator[Note]:
    yield Note("answer_day_taken", date=asked["date"]) if asked["date"] else Note("asked_no_day")
    yield headline(asked)
    for version in asked["versions"]:
        yield Note("version_line", version=version["version"], validity=validity_note(version))
    for cited in asked["citations"]:
        yield Note("quoted_from", **cited)
        if cited["valid_from"] or cited["valid_to"]:
            name = cited["version"] or cited["doc_id"]
            yield Note("version_line", version=name, validity=validity_note(cited))
        for n, line in enumerate(cited["quote"].split("\n")):
            first = cited["lines"][0] + n
            yield Note(
                "asked_quote", line=first if n else cited["header_line"] or first, quote=line
            )
    for name in asked["choices"]:
        yield Note("article_choice", name=name)
    for hit in asked["nearest"]:
        yield Note("nearest_entry", doc_id=hit["doc_id"], title=hit["title"])
        yield Note("line_excerpt", excerpt=hit["excerpt"])
