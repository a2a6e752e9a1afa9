"""Split Markdown or plain text at its headings, keeping the line numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..language.text import CHINESE

MAX_HEADING_LENGTH = 60  # in plain text; a longer numbered line is a clause

_HASHES = re.compile(rf" {{0,3}}(#{{1,6}})(?:\s+|(?=[{CHINESE}]))(\S.*)")
_UNDERLINE = re.compile(r" {0,3}(={3,}|-{3,})")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_STATED = re.compile(r"([\w-]+):(.*)")
_NUMERAL = "[0-9一二三四五六七八九十百零〇]+"
# How documents without markup number their parts, outermost first.
_NUMBERED = (
    re.compile(rf"第{_NUMERAL}[章编篇]|(chapter|part) [0-9ivx]+\b", re.IGNORECASE),
    re.compile(rf"第{_NUMERAL}节|[一二三四五六七八九十]+、|section \d", re.IGNORECASE),
    re.compile(rf"第{_NUMERAL}条|article \d", re.IGNORECASE),
)
_DECIMAL = re.compile(r"(\d+(?:\.\d+)*)(?:[.、]\s*|\s+)\D")
_SENTENCE_ENDS = tuple("。；;.!?！？，,")


class Section(NamedTuple):
    headings: tuple[str, ...]  # outermost first
    first_line: int
    text: str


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
    """The text under each heading. In `plain` text a short numbered line is a heading too."""
    path: list[tuple[int, str]] = []
    start = 0
    for at, after, level, heading in [*_headings(lines, plain), (len(lines), 0, 0, "")]:
        filled = [n for n in range(start, at) if lines[n].strip()]
        if filled:
            text = "\n".join(lines[filled[0] : filled[-1] + 1]).strip()
            yield Section(tuple(name for _, name in path if name), filled[0] + 1, text)
        path = [*(outer for outer in path if outer[0] < level), (level, heading)]
        start = after


def _headings(lines: Sequence[str], plain: bool) -> Iterator[tuple[int, int, int, str]]:
    """Each heading's index, the index where its text starts, its level and its words."""
    fence = ""
    for at, line in enumerate(lines):
        words = line.strip()
        below = lines[at + 1].rstrip() if at + 1 < len(lines) else ""
        after_gap = at == 0 or not lines[at - 1].strip()
        if fence:
            fence = "" if words.startswith(fence) else fence
        elif found := _FENCE.match(line):
            fence = found[1]
        elif found := _HASHES.match(line):
            yield at, at + 1, len(found[1]), found[2].rstrip().rstrip("#").rstrip() or found[2]
        elif words and after_gap and _UNDERLINE.fullmatch(below):
            yield at, at + 2, 1 if "=" in below else 2, words
        elif plain and (level := _numbered_level(words, after_gap, below)):
            if len(words) <= MAX_HEADING_LENGTH and not words.endswith(_SENTENCE_ENDS):
                # Below a chapter, a short line may be a whole clause, so it stays in the text too.
                yield at, at + (level == 1), level, words
            elif level <= len(_NUMBERED):
                yield at, at, level, ""


def _numbered_level(words: str, after_gap: bool, below: str) -> int:
    for level, pattern in enumerate(_NUMBERED, 1):
        if pattern.match(words):
            return level
    found = _DECIMAL.match(words)
    if found and after_gap and not _DECIMAL.match(below.strip()):  # else it is a list
        return len(_NUMBERED) + 1 + found[1].count(".")
    return 0
