"""The terms by which a text is searched: word stems, and Chinese characters alone and in pairs."""

import re
from functools import lru_cache
from operator import add

from .text import FIRST_CHINESE, LAST_CHINESE, fold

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
    "为什么|什么时候|什么|多少|怎么样|怎么|怎样|如何|是否|请问|哪里|哪些|哪个|哪一|哪"
    "|这里|这个|这些|那里|那个|那些|一个|我们|可以|的|了|吗|呢|吧|是|谁|我"
)
# Words that make a sentence a question. Entries keep them, since stored releases index them.
_ASKING = (
    "为什么|什么时候|什么样|怎么办|怎么处理|如何处理|咋办|咋|啥|多长时间|多久|多少钱|多[长大高宽远]"
    "|几[个天次年点号]?|是不是|能不能|可不可以|要不要|需不需要|用不用|有没有|算不算|会不会|该不该|行不行"
    "|能否|可否|哪儿|哪边|找谁|有何|何时|到底|究竟|需要|应该|(?:有什么|有哪些|有啥)(?:要求|规定|讲究)|一下|您好|你好|[啊呀]"
    "|(?<![功性职技可才智节])能(?![力源])|(?<![主重必摘纪])要(?![求约素件害])"
    r"|(?<=\bhow )(?:long|often|far|soon)\b"
    r"|\b(?:allowed|need|needs|want|get|go|spend|happens?|deals? with|know|myself|okay|ok)\b"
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


def is_chinese(term: str) -> bool:
    # With the variants that folding leaves, such as 﨑, since stored releases index them so.
    first = term[:1]
    return FIRST_CHINESE <= first <= LAST_CHINESE or "\uf900" <= first <= "\ufaff"


class _Sieve(dict[int, str]):
    """For `str.translate`: keeps the Chinese characters, or the others, and blanks the rest.

    A pattern could do it, but compiling one that names all of Chinese is a twentieth of a submit.
    """

    def __init__(self, keep_chinese: bool) -> None:
        self._keep_chinese = keep_chinese

    def __missing__(self, code: int) -> str:
        kept = chr(code) if is_chinese(chr(code)) == self._keep_chinese else " "
        if code <= 0xFFFF:  # which bounds the table
            self[code] = kept
        return kept


_ONLY_CHINESE, _NO_CHINESE = _Sieve(keep_chinese=True), _Sieve(keep_chinese=False)


def _words(folded: str) -> list[str]:
    return _WORD.findall(folded.translate(_NO_CHINESE))


def chinese_runs(folded: str) -> list[str]:
    return _CHINESE_FILLERS.sub(" ", folded).translate(_ONLY_CHINESE).split()


def subject_of(question: str) -> str:
    """The question, folded, without the words that only ask."""
    return re.sub(_ASKING, " ", fold(question))


def terms(text: str) -> list[str]:
    """Every term of the text, repeats included."""
    folded = fold(text)
    found = [stem(word) for word in _words(folded) if word not in _ENGLISH_FILLERS]
    for run in chinese_runs(folded):
        found += map(add, run, run[1:])
        found += run
    return found


def is_telling(term: str) -> bool:
    """A lone character or a number helps to rank entries, but is no sign of relevance."""
    return len(term) > 1 and not term.isdigit()


def spellings(text: str) -> dict[str, str]:
    """Each stem's word as the text spells it, for showing matches to a person."""
    return {stem(word): word for word in _words(fold(text))}
