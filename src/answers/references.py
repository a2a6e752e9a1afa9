"""Which article of which book a question asks for, if it asks for one at all."""

import re
from typing import NamedTuple

from ..base.canonical import Json
from ..clauses.numbering import BOOK_ENDINGS, NUMERAL, Number, number_of, short_name, value_of
from ..language.terms import is_chinese
from ..language.text import fold

LONG_NAME = 5  # so long a name is seldom the end of another, except after a place: 某市消防条例
SHORTEST_PART_OF_NAME = 4  # 安全管理办法 may stand for a longer title; 合同法 is a law of its own

_DECIMAL = r"\d{1,2}(?:\.\d{1,3}){1,5}[a-z]?"
_REFERENCE = re.compile(
    rf"(?<![\d.])(?P<chinese>(?:第\s*)?(?:{_DECIMAL}|{NUMERAL})\s*条(?![例件款])(?:之{NUMERAL})?)"
    rf"(?:\s*的?第?(?P<paragraph>{NUMERAL})款)?(?:\s*第?\(?{NUMERAL}\)?项)?"
    rf"|(?<![a-z])(?:article|art\.?|clause|(?P<loose>rule|section)|§)\s*"
    rf"(?P<english>{_DECIMAL}|\d{{1,5}}[a-z]?)(?![a-z\d])(?:\(\w{{1,3}}\))*"
    rf"|(?<![\da-z.])第?(?P<decimal>{_DECIMAL})(?!\.?[\da-z])"
)
# 第十一、十二条, 第11条至第13条, "Articles 11 and 12", 4.1.2和4.1.3
_AND = r"\s*(?:[和与及跟或至到、,~—-]|以及|还是|,? (?:and|or|to) )\s*"
_ANY = rf"(?:{_DECIMAL}|{NUMERAL})"
_SEVERAL = re.compile(
    rf"第{_ANY}(?:(?:条?{_AND}第?|条第){_ANY}){{1,20}}条(?![例件款之])"
    rf"|(?<![a-z])(?:article|clause)(?:s {_ANY}(?:{_AND}{_ANY}){{1,20}}"
    rf"| {_ANY}(?:{_AND}(?:article|clause) {_ANY}){{1,20}})"
    rf"|(?<![\da-z.]){_DECIMAL}(?:{_AND}{_DECIMAL}){{1,20}}"
)
_DIVISION = re.compile(rf"第{NUMERAL}分?[编章节][^第]*")
# What people say around a number when they only want the article read out.
_ASKING = re.compile(
    "请问|麻烦|帮我|给我|告诉我|我想|想知道|知道|了解|查询|查看|一下|看看|根据|依据|按照|依照|关于|具体|主要"
    "|内容|原文|全文|条文|条款|规定|要求|什么|怎么|怎样|如何|哪些|意思|解释|现行|最新|[本该](?:办法|条例|法)"
    "|[请问下查看念读按的地中里是有在了说讲写啥吗呢呀啊]"
    r"|\b(?:what|s|is|was|does|did|do|say|says|state|require|show|read|quote|tell|give|me|the|of|in"
    r"|on|under|about|please|text|full|content|mean|can|you)\b|[\W_]"
)
_AFTER_ARTICLE = re.compile(
    r"\s*(?:规定|关于|对于|要求|处?罚|[中里,:]|说的|讲的|所[称说指列]|的(?:规定|内容))"
)
_BREAKING = re.compile("违反|违背|不遵守|violat|breach")  # the penalty is in another article
_BEFORE_NAME = re.compile(
    r"(?:[问据照按查看下道解我在对于的和与及或年读念新以说释用依凭是有为从讲找搜了合]|共和国|[中我]国)$"
)
_LONGER_NAME = re.compile("的?(?:实施|施行|司法解释)|细则|条例|办法")


class Reference(NamedTuple):
    number: Number
    paragraph: int | None
    books: list[str]  # those it names; empty for any
    unknown_book: bool
    is_certain: bool  # a bare 4.1.2 is an article only if some book has it
    others: tuple[Number, ...] = ()  # named in the same breath


def find_reference(question: str, books: Json) -> Reference | None:
    text = fold(question)
    if _BREAKING.search(text):
        return None
    if several := _SEVERAL.search(text):  # it asks for them if it would ask for the first alone
        first, *others = re.findall(_ANY, several[0])
        form = "第{}条" if "条" in several[0] else "{}" if several[0][0].isdigit() else "article {}"
        alone = text[: several.start()] + form.format(first) + text[several.end() :]
        if wanted := _first_reference(alone, books):
            is_first = wanted.number == number_of(first)
            numbers = tuple(filter(None, map(number_of, others))) if is_first else ()
            return wanted._replace(others=numbers)
    return _first_reference(text, books)


def _first_reference(text: str, books: Json) -> Reference | None:
    found = (_reference(match, text, books) for match in _REFERENCE.finditer(text))
    return next(filter(None, found), None)


def _reference(found: re.Match[str], text: str, books: Json) -> Reference | None:
    number = number_of(found["chinese"] or found["english"] or found["decimal"])
    before, after = _DIVISION.sub("", text[: found.start()]), text[found.end() :]
    before = _plain(short_name(before[max(before.rfind("《"), 0) :]))
    named, rest = _named_books(f"{before}|{_plain(after)}", books)
    is_all = not _ASKING.sub("", rest)  # nothing else is asked
    follows_name = bool(named) and not _ASKING.sub("", rest.partition("|")[0].rpartition("^")[2])
    follows_name = follows_name and "^" in rest.partition("|")[0]
    other = "" if named else _other_book(before, _plain(after))
    if len(other) >= SHORTEST_PART_OF_NAME:
        named = [name for name in books if _is_part(other, _plain(name))]
    asks: object
    if found["chinese"] and not found["chinese"].startswith("第"):  # 三条 also counts things
        asks = (follows_name and is_all) or ((is_all or other) and not _ASKING.sub("", after))
        asks = asks and bool(named or other or found["chinese"][0].isdigit())
    elif found["chinese"]:
        is_marked = found["paragraph"] or _AFTER_ARTICLE.match(after)
        asks = is_all or follows_name or other or is_marked
    elif found["english"] and not found["loose"]:
        asks = True
    else:
        asks = is_all or (number and len(number.parts) > 2 and (follows_name or other))
    if not asks or not number:
        return None
    paragraph = value_of(found["paragraph"]) if found["paragraph"] else None
    is_certain = not found["loose"] and (
        not found["decimal"] or len(number.parts) > 2 or bool(named)
    )
    return Reference(number, paragraph, named, bool(other and not named), is_certain)


def _plain(text: str) -> str:
    """Without punctuation, and with spaces only between words that need them."""
    spaced = re.sub(r"[\W_]+", " ", fold(text))
    return re.sub(r"(?<![a-z\d]) | (?![a-z\d])", "", spaced)


def _named_books(text: str, books: Json) -> tuple[list[str], str]:
    """The books with the longest name in the text, and the text with ^ for that name."""
    found: dict[str, list[str]] = {}
    for book, listed in books.items():
        for name in {_plain(short_name(name)) for name in (book, *listed["files"])}:
            if len(name) > 1 and name in text and _stands_alone(name, text):
                found.setdefault(name, []).append(book)
    if not found:
        return [], text
    longest = max(sorted(found), key=len)
    name = rf"(?:中华人民共和国)?{re.escape(longest)}(?:\w{{1,5}}编|总则)?"
    return found[longest], re.sub(name, "^", text)


def _stands_alone(name: str, text: str) -> bool:
    """合同法 is not named by 劳动合同法, nor 消防法 by 消防法实施细则."""
    before, _, after = text.partition(name)
    if not is_chinese(name):
        return not any(c.isascii() and c.isalpha() for c in before[-1:] + after[:1])
    is_whole = not is_chinese(before[-1:]) or _BEFORE_NAME.search(before)
    is_long = len(name) >= LONG_NAME and not before.endswith(tuple("省市区县"))
    return bool(is_whole or is_long) and not _LONGER_NAME.match(after)


def _other_book(before: str, after: str) -> str:
    """What looks like a title, right before the number or after "of"."""
    title = re.sub("(?:里面|[的中里])+$", "", before)
    if english := re.match(r"of (?:the )?(.+?)(?: says?| states?| requires?|$)", after):
        return english[1]
    if not title.endswith(BOOK_ENDINGS) or not _ASKING.sub("", title):
        return ""
    while asking := _ASKING.match(title):
        title = title[asking.end() :]
    return "" if title in BOOK_ENDINGS else title


def _is_part(spoken: str, name: str) -> bool:
    """It starts or ends the title, or is the title with its middle left out: 青禾园区办法."""
    cuts = range(len(spoken) + 1)
    return any(name.startswith(spoken[:n]) and name.endswith(spoken[n:]) for n in cuts) and not (
        spoken.endswith("法") and not spoken.endswith("办法")  # each law goes by its whole name
    )
