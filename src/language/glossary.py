"""A site's glossary: which other words a word in a question also finds.

A line is a group of words. Each finds the words after the line's "=", or all if it has none.
"""

import re
from collections.abc import Iterator

from ..errors import BadInput
from .terms import is_chinese, terms
from .text import fold

MAX_BYTES = 1 << 20
LONGEST_WORD = 40


class Glossary:
    def __init__(self, saved: bytes) -> None:
        self._finds: dict[str, list[str]] = {}
        for number, line in enumerate(_lines(saved), 1):
            sides = [_words(side) for side in fold(line).partition("#")[0].split("=")]
            words = [word for side in sides for word in side]
            if len(sides) > 2 or (len(sides) == 2 and not all(sides)) or len(words) == 1:
                raise BadInput("glossary_line", line=number)
            for word in words:
                if len(word) > LONGEST_WORD:
                    raise BadInput("glossary_line", line=number)
                self._finds.setdefault(_key(word), []).extend(w for w in sides[-1] if w != word)
        self._finds.pop("", None)
        self._longest = max(map(len, self._finds), default=0)

    def words_in(self, text: str) -> dict[str, list[str]]:
        """Each of its words that the text has, with the words that it finds."""
        stems = f" {' '.join(term for term in terms(text) if not is_chinese(term))} "
        found = {key: self._finds[key] for key in self._longest_first(fold(text))}
        for key in self._longest_first(stems):
            found[key.strip()] = self._finds[key]
        return found

    def _longest_first(self, text: str) -> Iterator[str]:
        """From left to right, so that 消防车道 is not also read as 车道."""
        start = 0
        while start < len(text):
            ends = range(min(len(text), start + self._longest), start, -1)
            key = next((text[start:end] for end in ends if text[start:end] in self._finds), "")
            if key:
                yield key
            start += max(1, len(key.rstrip()))


def with_own_lines(base: bytes, own: bytes, newer: bytes) -> bytes:
    """A site's edit of `base`, with the lines that `newer` adds and without those that it drops."""
    before, edited, after = map(_lines, (base, own, newer))
    if edited == before:
        return newer
    dropped, known = set(before) - set(after), {*before, *edited}
    kept = [line for line in edited if line not in dropped]
    added = [line for line in after if line not in known]
    return "\n".join([*kept, *added, ""]).encode() if kept != edited or added else own


def _lines(saved: bytes) -> list[str]:
    if len(saved) > MAX_BYTES:
        raise BadInput("glossary_too_large", limit=MAX_BYTES >> 20)
    try:
        return saved.decode("utf-8-sig").splitlines()
    except UnicodeError:
        raise BadInput("glossary_encoding") from None


def _words(side: str) -> list[str]:
    return [word for part in re.split("[,、;\t]", side) if (word := part.strip())]


def _key(word: str) -> str:
    """English is compared by stems, and the spaces round them keep `cab` out of `cable`."""
    if not word.isascii():
        return word
    stems = " ".join(terms(word))
    return f" {stems} " if stems else ""
