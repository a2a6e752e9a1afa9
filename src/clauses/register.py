"""A release's register of article numbers and table codes, to find an entry without a search."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from ..base.canonical import Json
from ..language.text import fold
from .numbering import BOOK_ENDINGS, number_of, short_name

_MAY_HOLD_ARTICLES = re.compile(r"^\W{0,8}(?:第.{1,11}[条條]|(?i:article) \d)", re.MULTILINE)
_CODE = re.compile(r"(?<![a-z0-9])([a-z]{1,8})[-‐–—_]?(\d+[a-z]?(?:[-.]\d+[a-z]?)*)(?![a-z0-9])")


class Article(NamedTuple):
    written: str
    start: int  # in the entry's text
    end: int


def articles_in(entry: Json) -> list[Article]:
    """The entry's own; or those in a table's cell, or in a chapter that was stored in one piece."""
    text = entry["text"]
    if "article" in entry:
        return [Article(entry["article"], 0, len(text))]
    if not _MAY_HOLD_ARTICLES.search(text):
        return []
    from .sections import split_sections  # few answers need it, and it is slow to load

    found, end = [], 0
    for section in split_sections(text.split("\n")):
        if section.article and (start := text.find(section.text, end)) >= 0:
            end = start + len(section.text)
            found.append(Article(section.article, start, end))
    return found


def book_of(entry: Json) -> str:
    """The title, or what stands for it in an entry that states none."""
    heading = entry.get("title", "").partition(" / ")[0].partition("第")[0].strip()
    named = heading if heading.endswith(BOOK_ENDINGS) else ""
    return str(entry.get("book") or named or PurePath(entry.get("source", "")).stem)


def codes_in(text: str) -> set[tuple[str, str]]:
    """Each code's family and number: AHU-101 and ahu101 both give ("ahu", "101")."""
    return set(_CODE.findall(fold(text)))


def build_register(entries: Iterable[Json]) -> Json:
    """Empty if no entry is an article or a table's row with a code."""
    books: Json = {}
    codes: dict[str, list[str]] = {}
    for entry in entries:
        for key in dict.fromkeys(_keys(entry)):
            book = books.setdefault(short_name(book_of(entry)), {"files": [], "articles": {}})
            book["articles"].setdefault(key, []).append(entry["doc_id"])
            if (file := PurePath(entry.get("source", "")).stem) not in book["files"]:
                book["files"].append(file)
        if "header_line" in entry:
            for code in sorted(codes_in(entry["text"].partition("\n")[2])):
                codes.setdefault("".join(code), []).append(entry["doc_id"])
    return {"books": books, "codes": codes} if books or codes else {}


def _keys(entry: Json) -> Iterator[str]:
    numbers = (number_of(article.written) for article in articles_in(entry))
    return (number.key for number in numbers if number)
