"""Undated entries that give another figure than a dated entry does on the same subject."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ..errors import Note
from ..language.terms import is_chinese, terms
from ..language.text import fold
from .knowledge import Entry

MOSTLY = 0.8  # of a sentence's words, for it to be about little else
ONE_SUBJECT = 60  # different words; an entry with more is taken a sentence at a time

# A unit's spellings. A number without one, such as a room or an article, is no figure.
_UNITS = {
    spelling: spellings.split()[0]
    for spellings in """元 块 yuan rmb cny ¥, 美元 dollar usd $, 欧元 euro eur €, pound gbp £,
    % percent, 年 year, 个月 month, 周 week, 天 日 个工作日 day, 小时 个小时 hour h,
    分钟 minute min, 秒 second, 米 metre meter m, 厘米 cm, 毫米 mm, 公里 千米 km, 公斤 千克 kg,
    吨 tonne ton, 升 litre liter, 度 °c degree, 兆帕 mpa, 千帕 kpa, 伏 volt v, 分贝 db,
    勒克斯 lux, ppm, 次 time, 人 名 people person, 倍, 周岁 岁""".split(",")
    for spelling in spellings.split()
}
_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_POWERS = {"十": 10, "百": 100, "千": 1000}
_NUMBER = r"(?<![\d.a-z第])(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)? ?万?"
_NUMERALS = "".join([*_DIGITS, *_POWERS, "万"])
_SPELT = f"(?<![第{_NUMERALS}])(?![零百千万])[{_NUMERALS}]{{1,13}}"
_UNIT = "|".join(
    re.escape(unit) + ("s?(?![a-z])" if unit[-1] in "abcdefghijklmnopqrstuvwxyz" else "")
    for unit in sorted(_UNITS, key=len, reverse=True)
)
_FIGURE = re.compile(
    rf"(?P<sign>[¥$€£]|rmb|cny|usd) ?(?P<sum>\d[\d,]*(?:\.\d+)?)"
    rf"|(?P<number>{_NUMBER}|{_SPELT}) ?(?:working |business )?(?P<unit>{_UNIT})"
)
_DATE = re.compile(r"(?<!\d)\d{4} ?年|(?<!\d)\d{1,2} ?月(?: ?\d{1,2} ?日)?")
_SENTENCE_END = re.compile(r"[\n。;!?]|\.(?!\d)")
# Words that any rule about an amount may use, whatever its subject.
_OF_ANY_RULE = frozenset(
    terms(
        """limit cap capped maximum minimum most least more less up per each every now new within
        exceed standard rule raised changed 上限 下限 限额 标准 最多 最高 至少 不得 不超过 以内
        每 为 应 须 可 现 调整 改 规定"""
    )
)


class _Claim(NamedTuple):
    """One figure, in its sentence."""

    written: str
    unit: str
    amount: Decimal
    words: frozenset[str]


class _Rule(NamedTuple):
    """What a dated entry says on one subject, in one unit."""

    entry: Entry
    claims: list[_Claim]
    title: frozenset[str]
    words: frozenset[str]


def contradictions(live: Sequence[Entry], draft: Sequence[Entry], today: date) -> Iterator[Note]:
    """Only new wording is judged: what is live already must not block every later release."""
    known = {(e.doc_id, e.title, e.text, e.valid_to) for e in live if e.valid_from is None}
    current = [entry for entry in draft if (entry.valid_to or today) >= today]
    undated = [
        e
        for e in current
        if not e.valid_from and (e.doc_id, e.title, e.text, e.valid_to) not in known
    ]
    if not undated:
        return
    rules = _Rules([entry for entry in current if entry.valid_from])
    for entry in undated:
        if note := rules.against(entry):
            yield note


class _Rules:
    def __init__(self, dated: Sequence[Entry]) -> None:
        self._by_word: defaultdict[tuple[str, str], list[_Rule]] = defaultdict(list)
        self._by_name: defaultdict[tuple[str, str], list[_Rule]] = defaultdict(list)
        for entry in dated:
            for rule in _rules_of(entry):
                unit = rule.claims[0].unit
                for word in rule.words:
                    self._by_word[unit, word].append(rule)
                for name in filter(None, (entry.title, entry.policy)):
                    self._by_name[unit, fold(name)].append(rule)

    def against(self, entry: Entry) -> Note | None:
        claims, title = list(_claims(entry.text)), _words(entry.title)
        for claim in claims:
            # "Raised from 600 to 750" agrees with 750.
            stated = {c.amount for c in claims if (c.unit, c.words) == (claim.unit, claim.words)}
            alike = [rule for rule in self._near(claim) if _same_subject(claim, title, rule)]
            alike += self._by_name.get((claim.unit, fold(entry.title)), ())
            agreeing = [r.entry for r in alike if stated & {c.amount for c in r.claims}]
            for rule in alike:
                start = rule.entry.valid_from or date.min
                # Another part of the same rule book may be the one that it repeats.
                if start <= (entry.valid_to or date.max) and not any(
                    (other.valid_from or date.min) >= start for other in agreeing
                ):
                    return Note(
                        "gate_contradicts",
                        doc_id=entry.doc_id,
                        figure=claim.written,
                        other=rule.entry.doc_id,
                        figures=[theirs.written for theirs in rule.claims[:5]],
                    )
        return None

    def _near(self, claim: _Claim) -> Iterator[_Rule]:
        """A rule with most of the words has one of the rarest few, so only those are looked up."""
        found = sorted(
            (self._by_word.get((claim.unit, w), []) for w in sorted(claim.words)), key=len
        )
        for rules in found[: len(found) - int(MOSTLY * len(found)) + 1]:
            yield from rules


def _rules_of(entry: Entry) -> Iterator[_Rule]:
    title, body = _words(entry.title), _words(entry.text)
    about = title | _words(" ".join(entry.keywords))
    together = defaultdict(list)
    for claim in _claims(entry.text):
        together[claim.unit, body if len(body) <= ONE_SUBJECT else claim.words].append(claim)
    for (_, words), claims in together.items():
        yield _Rule(entry, claims, title, about | words)


def _same_subject(claim: _Claim, title: frozenset[str], rule: _Rule) -> bool:
    """It names what the rule is about and little else, or it has no word that the rule lacks."""
    if len(claim.words & rule.words) < MOSTLY * len(claim.words):
        return False
    ours = claim.words | title
    for theirs in rule.claims:
        subject = theirs.words & rule.title or theirs.words
        if subject and subject <= ours:
            return True
        if (
            ours <= rule.words
            and len(ours) > 1
            and 3 * len(ours & theirs.words) >= len(theirs.words)
        ):
            return True
    return False


def _claims(text: str) -> Iterator[_Claim]:
    for line in text.splitlines():
        for sentence in _SENTENCE_END.split(_DATE.sub(" ", fold(line))):
            figures = list(_FIGURE.finditer(sentence))
            words = _words(_FIGURE.sub(" ", sentence)) if figures else frozenset()
            for found in figures:
                unit = found["sign"] or found["unit"]
                amount = _amount(found["sum"] or found["number"])
                yield _Claim(found[0], _UNITS.get(unit) or _UNITS[unit[:-1]], amount, words)


def _amount(written: str) -> Decimal:
    many, wan, rest = written.replace(",", "").partition("万")
    if wan:
        return _amount(many) * 10_000 + _amount(rest)
    if written[:1].isdigit():
        return Decimal(many.strip())
    total = digit = 0
    for character in written:
        if character in _POWERS:
            total, digit = total + (digit or 1) * _POWERS[character], 0
        else:
            digit = _DIGITS[character]
    return Decimal(total + digit)


def _words(text: str) -> frozenset[str]:
    """Stems, and single Chinese characters, since pairs would straddle two words."""
    single = (t for t in terms(text) if (len(t) == 1 if is_chinese(t) else not t.isdigit()))
    return frozenset(single) - _OF_ANY_RULE
