"""Split Markdown or plain text at its headings and articles, keeping the line numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..language.text import CHINESE
from .article_starts import Start, article_start
from .numbering import BOOK_ENDINGS, NUMERAL, Number, short_name

MAX_HEADING_LENGTH = 60  # without markup; a longer numbered line is a clause
SHORT_TABLE_ROWS = 8  # a table this short stays with the notes around it

_HASHES = re.compile(rf" {{0,3}}(#{{1,6}})(?:\s+|(?=[{CHINESE}])|$)(.*)")
_UNDERLINE = re.compile(r" {0,3}(={3,}|-{3,})")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_STATED = re.compile(r"([\w-]+):(.*)")
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
# How documents without markup number their parts, outermost first. All lie below the six of `#`.
_DIVISIONS = {
    7: re.compile(rf"第{NUMERAL}[编篇]|part [0-9ivx]+\b", re.IGNORECASE),
    8: re.compile(rf"第{NUMERAL}分编"),
    9: re.compile(rf"第{NUMERAL}章|chapter [0-9ivx]+\b|附\s*则$", re.IGNORECASE),
    10: re.compile(rf"第{NUMERAL}节|section \d", re.IGNORECASE),
}
_ANNEX = re.compile(rf"附[件录表]\s*(?:{NUMERAL}|[A-Z])?(?:[\s:：]|$)|(?:Annex|Appendix) \w\b")
_CHINESE_POINT = re.compile("[一二三四五六七八九十]+、")
_POINT = re.compile(r"\d+(?:[.、]\s*|\s+)[^\d.]")
_CHAPTER, _SECTION, _ARTICLE = 9, 10, 11  # 4.1.2 lies three levels below _ARTICLE
_SENTENCE_ENDS = tuple("。；;.!?！？，,")
_LEAD_IN_ENDS = (":", "：")


class Section(NamedTuple):
    headings: tuple[str, ...]  # outermost first
    first_line: int
    text: str
    article: str | None = None
    book: str | None = None  # the title that the document gives itself
    header_line: int | None = None  # for a table's row, whose text starts with the header


class _Heading(NamedTuple):
    at: int
    text_at: int
    level: int
    words: str
    start: Start | None = None


def split_front_matter(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    """The `name: value` lines between two `---` at the top, and the lines with those blanked."""
    rules = [n for n, line in enumerate(lines) if line.rstrip() == "---"]
    if len(rules) < 2 or rules[0] != 0 or not _STATED.fullmatch(lines[1]):
        return {}, lines
    end = rules[1] + 1
    pairs = filter(None, map(_STATED.fullmatch, lines[:end]))
    stated = {pair[1].lower().replace("-", "_"): pair[2].strip(" \"'") for pair in pairs}
    return {name: value for name, value in stated.items() if value}, [""] * end + lines[end:]


def split_sections(lines: Sequence[str], plain: bool = False) -> Iterator[Section]:
    """Each article, and other text by its heading. In `plain` text, 一、 and `1.` are headings."""
    headings = list(_headings(lines, plain))
    path: list[_Heading] = []
    title = book = _opening_title(lines, headings)
    start, numbered = 0, False
    for heading in [*headings, _Heading(len(lines), 0, 0, "")]:
        filled = [n for n in range(start, heading.at) if lines[n].strip()]
        last = path[-1] if path else None
        if not filled and last and last.start and last.start.rest and heading.level <= last.level:
            filled = [last.at]  # the heading is all that the article says
        # A line that only names what follows is in the titles below it, and answers nothing.
        name = (last.words if heading.level > last.level else "") if last else title
        if filled and [lines[n].strip().replace("**", "") for n in filled] == [name]:
            opens_articles = heading.start or (not last and any(h.start for h in headings))
            filled = [] if opens_articles else filled
        if filled:
            names = tuple(outer.words for outer in path if outer.words)
            article = next((outer.start.article for outer in path[::-1] if outer.start), None)
            text = "\n".join(lines[filled[0] : filled[-1] + 1]).strip()
            yield from _by_row(Section(names, filled[0] + 1, text, article, book))
        is_subtitle = last is not None and last.level == 1 and not filled
        if heading.level == 1 and not is_subtitle and _may_be_title(heading.words):
            title = heading.words
        if heading.start:  # one file may hold several books, each with its own first article
            if not numbered or heading.start.number == Number((1,)):
                book = title
            numbered = True
        path = [*(outer for outer in path if outer.level < heading.level), heading]
        start = heading.text_at


def _opening_title(lines: Sequence[str], headings: Sequence[_Heading]) -> str | None:
    """Above the first heading, a line that sounds like a title, or else the first."""
    top = [line.strip(" *\t\u3000") for line in lines[: headings[0].at if headings else 0]]
    top = [line for line in top if line] or [heading.words for heading in headings[:1]]
    likely = [line for line in top if short_name(line).lower().endswith(BOOK_ENDINGS)]
    return next(filter(_may_be_title, [*likely, *top[:1]]), None)


def _may_be_title(words: str) -> bool:
    numbered = _division(words) or _CHINESE_POINT.match(words) or _POINT.match(words)
    is_label = "".join(words.split()) in ("", "总则", "目录", "前言") or words.startswith("|")
    return _is_short(words) and not (numbered or is_label or article_start(words))


def _is_short(words: str) -> bool:
    return len(words) <= MAX_HEADING_LENGTH and not words.endswith(_SENTENCE_ENDS)


def _division(words: str) -> int:
    found = (level for level, pattern in _DIVISIONS.items() if pattern.match(words))
    return next(found, _CHAPTER if _ANNEX.match(words) else 0)


def _headings(lines: Sequence[str], plain: bool) -> Iterator[_Heading]:
    fence = above = ""  # `above` is the line before, unless that is blank or only a heading
    inside: _Heading | None = None  # the article being read
    before: Number | None = None
    for at, line in enumerate(lines):
        words, heading = line.strip(), None
        if fence:
            fence = "" if words.startswith(fence) else fence
        elif found := _FENCE.match(line):
            fence = found[1]
        elif words:
            heading = _marked(lines, at)
            if not heading and (start := article_start(words, before, above)):
                heading = None if _is_part_of(start, inside) else _article(at, words, start)
            elif not heading:
                heading = _unmarked(lines, at, plain, inside)
        if heading:
            yield heading
            inside = heading if heading.start else None
            before = heading.start.number if heading.start else before
        above = "" if heading and not heading.start else words


def _marked(lines: Sequence[str], at: int) -> _Heading | None:
    below = lines[at + 1].rstrip() if at + 1 < len(lines) else ""
    if found := _HASHES.match(lines[at]):
        words = found[2].rstrip().rstrip("#").rstrip() or found[2]
        heading = _Heading(at, at + 1, len(found[1]), words)
    elif _after_gap(lines, at) and _UNDERLINE.fullmatch(below):
        heading = _Heading(at, at + 2, 1 if "=" in below else 2, lines[at].strip())
    else:
        return None
    start = article_start(heading.words)
    if start and heading.words.endswith(("。", "；", *_LEAD_IN_ENDS)):  # text, set as a heading
        heading = heading._replace(text_at=at, words=start.article)
    return heading._replace(start=start)


def _article(at: int, words: str, start: Start) -> _Heading:
    is_named = _is_short(words.rstrip("*_")) and not words.endswith(_LEAD_IN_ENDS)
    name = words.replace("**", "") if is_named else start.article
    depth = len(start.number.parts)
    return _Heading(at, at, _ARTICLE + (depth if depth > 1 else 0), name, start)


def _is_part_of(start: Start, inside: _Heading | None) -> bool:
    """12.1 is a paragraph of Article 12, and 4.1.1 an item if 4.1 leads in to a list."""
    if inside is None or inside.start is None or len(start.number.parts) == 1:
        return False
    outer = inside.start.number.parts
    leads_in = inside.start.rest.endswith(_LEAD_IN_ENDS)
    return len(outer) == 1 or (leads_in and start.number.parts[: len(outer)] == outer)


def _unmarked(
    lines: Sequence[str], at: int, plain: bool, inside: _Heading | None
) -> _Heading | None:
    words = lines[at].strip().strip("*")
    below = next((lines[n].strip() for n in range(at + 1, len(lines)) if lines[n].strip()), "")
    following = article_start(below)
    level = _division(words)
    if level and not (_is_short(words) and (plain or inside or following)):
        return _Heading(at, at, level, "") if plain and not inside else None
    if not level and (plain or following):
        # Inside an article these number a list, unless a new run of articles starts below.
        has_list = inside and any(s.strip().endswith(_LEAD_IN_ENDS) for s in lines[inside.at : at])
        opens = not inside or (following is not None and _is_short(words) and not has_list)
        if _CHINESE_POINT.match(words) and opens:
            level = _SECTION
        elif _POINT.match(words) and _is_short(words):
            first = following.number.parts if following else ()
            is_parent = first[1:] in ((1,), (0, 1)) and words.startswith(str(first[0]))
            is_list = _POINT.match(lines[at + 1].strip()) if at + 1 < len(lines) else None
            if is_parent or (plain and not inside and _after_gap(lines, at) and not is_list):
                level = _ARTICLE + 1
    if not level:
        return None
    # Below a chapter, a short line may be a whole clause, so it stays in the text too.
    is_only_heading = level <= _CHAPTER or (following is not None and _is_short(words))
    return _Heading(at, at + is_only_heading, level, words if _is_short(words) else "")


def _after_gap(lines: Sequence[str], at: int) -> bool:
    return at == 0 or not lines[at - 1].strip()


def _by_row(section: Section) -> Iterator[Section]:
    """A long table gives a section for each row, with the header. An article stays whole."""
    lines, done = section.text.split("\n"), 0

    def between(start: int, end: int) -> Iterator[Section]:
        filled = [n for n in range(start, end) if lines[n].strip()]
        if filled:
            text = "\n".join(lines[filled[0] : end]).strip()
            yield section._replace(first_line=section.first_line + filled[0], text=text)

    for rule in range(1, len(lines)) if section.article is None else ():
        if rule <= done or not TABLE_RULE.fullmatch(lines[rule]):
            continue
        end = next((n for n in range(rule, len(lines)) if "|" not in lines[n]), len(lines))
        if end - rule - 1 > SHORT_TABLE_ROWS:
            yield from between(done, rule - 1)
            for row in range(rule + 1, end):
                yield section._replace(
                    first_line=section.first_line + row - 1,
                    text=f"{lines[rule - 1].strip()}\n{lines[row].strip()}",
                    header_line=section.first_line + rule - 1,
                )
            done = end
    yield from between(done, len(lines))
