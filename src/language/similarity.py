"""Whether two reports look like the same fault."""

import re
from collections.abc import Callable

from .text import fold

_PUNCTUATION = re.compile(r"[\W_]+")
_NEEDLESS_SPACE = re.compile(r"(?<![a-z0-9]) | (?![a-z0-9])|(?<=[a-z]) (?=\d)|(?<=\d) (?=[a-z])")
_PIECE = re.compile(r"[a-z]+|\d+|\S")
_FILLER = frozenset(
    "a again an and are at been has have in is it no not of on still the there to very was".split()
) | frozenset("的了有没无不未在是又还也都很已被个一")
# Of the pieces of both texts (a cosine): a rewording passes, and "X is broken" twice does not.
_SHARED = 0.62


def gist(text: str) -> str:
    """The text without case, width or punctuation, and spaced only where Latin words need it."""
    words = _PUNCTUATION.sub(" ", fold(text))
    return (_NEEDLESS_SPACE.sub("", words) if " " in words else words) or text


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
