"""The terms by which a text is searched: word stems, and Chinese characters alone and in pairs."""

import re
from functools import lru_cache
from operator import add

from .text import CHINESE, fold

# With the variants that folding leaves, such as 﨑, since stored releases index them as Chinese.
_HAN_RUN = re.compile(f"[{CHINESE}\uf900-\ufaff]+")
_WORD = re.compile(r"[^\W_]{1,40}")

# Words that hold a sentence or a question together and say nothing about its subject.
_ENGLISH_FILLERS = frozenset(
    """a about after also am an and any are as at be been before being but by can could d did do
    does doesn don for from had has have he her here his how i if in into is isn it its just ll m
    many may me might much must my no not of on or our please re s shall she should so some
    something t tell than that the their them then there these they this those to us ve very was we
    were what when where which while who whom whose why will with would you your""".split()
)
_CHINESE_FILLERS = re.compile(
    "为什么|什么时候|什么|多少|怎么样|怎么|怎样|如何|是否|请问|哪[里些个一]?"
    "|这[里个些]|那[里个些]|一个|我们|可以|[的了吗呢吧是谁我]"
)
_ENDINGS = (("ies", "y"), ("ied", "y"), ("ing", ""), ("ed", ""), ("ly", ""), ("s", ""))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Cut the commonest English endings, so that leak, leaks and leaking meet."""
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(word) > len(ending) + 2 and not word.endswith("ss"):
            word = word.removesuffix(ending) + replacement
    if len(word) > 3 and word.isalpha() and (word[-1] == "e" or word[-1] == word[-2]):
        word = word[:-1]
    return word


def _words(folded: str) -> list[str]:
    # Two steps, since each pattern that names all Chinese characters adds a millisecond to a start.
    return _WORD.findall(_HAN_RUN.sub(" ", folded))


def terms(text: str) -> list[str]:
    """Every term of the text, repeats included."""
    folded = fold(text)
    found = [stem(word) for word in _words(folded) if word not in _ENGLISH_FILLERS]
    for run in _HAN_RUN.findall(_CHINESE_FILLERS.sub(" ", folded)):
        found += map(add, run, run[1:])
        found += run
    return found


def is_telling(term: str) -> bool:
    """A lone character or a number helps to rank entries, but is no sign of relevance."""
    return len(term) > 1 and not term.isdigit()


def is_chinese(term: str) -> bool:
    return _HAN_RUN.match(term) is not None


def spellings(text: str) -> dict[str, str]:
    """Each stem's word as the text spells it, for showing matches to a person."""
    return {stem(word): word for word in _words(fold(text))}
