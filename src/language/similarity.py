"""Whether two reports look like the same fault, and two locations like the same place."""

import re
from collections.abc import Callable
from functools import lru_cache

from .text import fold

_PUNCTUATION = re.compile(r"[\W_]+")
_NEEDLESS_SPACE = re.compile(r"(?<![a-z0-9]) | (?![a-z0-9])|(?<=[a-z]) (?=\d)|(?<=\d) (?=[a-z])")
_PIECE = re.compile(r"[a-z]+|\d+|\S")
_FILLER = frozenset(
    "a again an and are at been has have in is it no not of on still the there to very was".split()
) | frozenset("的了有没无不未在是又还也都很已被个一")
# Of the pieces of both texts (a cosine): a rewording passes, and "X is broken" twice does not.
_SHARED = 0.62
_DIGITS = str.maketrans("〇零一二两三四五六七八九", "001223456789")
_NUMERAL = r"[〇零一二两三四五六七八九十]+(?=\s*(?:[#号栋幢座楼层室区期]|单元|车间|$))"
_FLOOR = r"(?<![\d.])0?(\d\d?)\s*"
_F = r"/?f(?![a-z0-9])"
# In this order. What could mean two places is left as it is: B1 may be a building.
_SPELLINGS = (
    (r"(?<!\d)0*(\d+)\s*(?:[#号]\s*[楼栋幢]|[栋幢])", r" \1号楼"),
    (r"第\s*(?=\d)", " "),
    (r"(?<=\d)\s*#(?=\s*[^\W\da-z])", "号"),
    (rf"(?:负|地下|(?<!\S)[-−])\s*{_FLOOR}(?:[楼层]|{_F})", r"负\1层"),
    (rf"(?<![a-z0-9])b{_FLOOR}(?:层|{_F})", r"负\1层"),
    (rf"[-−]([12])\s*(?:[楼层]|{_F})", r"杠\1层"),  # a basement, or only a dash
    (rf"(?<![a-z]){_FLOOR}(?:[楼层]|{_F})", r" \1层"),
    (rf"{_FLOOR}(?:st|nd|rd|th)\s+floor\b|\bfloor\s*0?(\d\d?)\b", r" \1\2层"),
)


def gist(text: str) -> str:
    """The text without case, width or punctuation, and spaced only where Latin words need it."""
    words = _PUNCTUATION.sub(" ", fold(text))
    return (_NEEDLESS_SPACE.sub("", words) if " " in words else words) or text


@lru_cache(maxsize=4096)
def place_key(location: str) -> str:
    """The gist of a location, the same for 一号楼三楼, 1号楼3层 and 1#楼 3F."""
    text = fold(location)
    if not text.isascii():
        text = re.sub(_NUMERAL, lambda found: f" {in_digits(found[0])}", text)
    if not text.isascii() or "f" in text:  # A101 need not wait for patterns to be compiled
        for pattern, spelling in _SPELLINGS:
            text = re.sub(pattern, spelling, text)
    return gist(text)


def in_digits(numeral: str) -> str:
    """二十三 as 23, and 三〇一 as 301."""
    tens, ten, ones = numeral.translate(_DIGITS).partition("十")
    return f"{tens or 1}{ones or 0}" if ten else tens


def is_numbered(part_key: str) -> bool:
    """1号楼 is no part of 11号楼, nor 1层 of 负1层; but 01 is a part of A101."""
    return re.match(r"\d+[^\d a-z]", part_key) is not None


def has_place_part(key: str, part_key: str) -> bool:
    before = "(?<![0-9负杠b])" if is_numbered(part_key) else ""
    return re.search(before + re.escape(part_key), key) is not None


def likeness_test(text_gist: str, place_gist: str = "") -> Callable[[str], bool]:
    """A test of other gists against this one. Words that only name the place do not count."""
    place = _pieces(place_gist)
    ours = _pieces(text_gist) - place

    def is_like(other: str) -> bool:
        # Substring tests are cheap, and turn away nearly all that the full test would.
        if not ours or sum(map(other.__contains__, ours)) < _SHARED**2 * len(ours):
            return other == text_gist
        theirs = _pieces(other) - place
        return len(ours & theirs) ** 2 > _SHARED**2 * len(ours) * len(theirs)

    return is_like


def _pieces(text_gist: str) -> set[str]:
    """Chinese characters, numbers, and the first four letters of words as a rough stem."""
    return {piece[:4] for piece in _PIECE.findall(text_gist) if piece not in _FILLER}
