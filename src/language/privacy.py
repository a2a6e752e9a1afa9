"""Masking of personal data. It happens before anything is logged, because the log cannot forget."""

import re
import unicodedata
from functools import cache

from .text import has_chinese

_GAP = r"[ \-.]?"
_MONTH_DAY = r"(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_PROVINCE = r"(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])"
_PATTERNS = {
    "email": r"(?<![a-z0-9._%+-])[a-z0-9._%+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}",
    # A resident ID number, by its birth date: 18 characters, or the older 15 digits.
    "id_number": (
        rf"(?<!\d){_PROVINCE}\d{{4}}{_GAP}(?:(?:19|20)\d\d{_GAP}{_MONTH_DAY}{_GAP}\d{{3}}[\dx]"
        rf"|\d\d{_MONTH_DAY}\d{{3}})(?!\d)"
    ),
    # A mainland mobile, any number with a country code, a British mobile, a North American one.
    "mobile": (
        rf"(?<!\d)(?:(?:(?:\+|00)?86{_GAP})?1[3-9]\d{_GAP}(?:\d{{4}}{_GAP}\d{{4}}|\d{{3}}{_GAP}\d{{5}})"
        rf"|\+[1-9](?:[ \-()]{{0,2}}\d){{8,14}}|07\d{{3}} ?\d{{3}} ?\d{{3}}"
        rf"|(?:1[ \-.])?(?:\([2-9]\d\d\)|[2-9]\d\d){_GAP}[2-9]\d\d{_GAP}\d{{4}})(?!\d)"
    ),
}
# What stands just before a number and says whose it is. A person's wins.
_END = r"[ :#=.为是]*(?:(?:no|number|id|is)[ :#.]*)?$"
_OF_A_PERSON = (
    r"(?:(?:电话|手机|联系|微信|身份证|证件)[^\d,;。 ]{0,4}"
    r"|\b(?:tel|phone|mobile|mob|cell|call|contact|ph|[vw]x)|^id|[^a-z ] ?id)" + _END
)
_OF_A_THING = (
    r"(?:(?:编|序列|单|表|型|批|资产|设备|房|房间|合同|料|证书)号码?|编码|条码|读数|底数"
    r"|\b(?:serial|s/?n|asset|tag|order|wo|po|ticket|invoice|meter|model|part|batch|lot|barcode"
    r"|device|reading|rooms?|rms?))" + _END
)
_AFTER_A_THING = r" ?(?:室|房|号[房楼柜机]|度|元|kwh\b|cycles\b)|[a-z](?![a-z]{2}|\d{1,5}\b)"
_INSIDE_A_CODE = r"(?:[A-Z]{2}[-_]?|\d[a-zA-Z]+|\d[a-zA-Z]+\d*[-_])$"
_WORTH_A_LOOK = re.compile(r"[@＠]|\d{3}|[+＋]\d")


@cache
def _personal() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{k}>{v})" for k, v in _PATTERNS.items()), re.IGNORECASE)


def mask(text: str) -> str:
    """The text with `[mobile]`, `[id_number]` or `[email]` in place of each."""
    if not _WORTH_A_LOOK.search(text):
        return text
    # Matched on a narrow copy of equal length, so full-width digits count and the rest is kept.
    narrow = "".join(unicodedata.normalize("NFKC", character)[0] for character in text)
    for found in reversed(list(_personal().finditer(narrow))):
        if found.lastgroup == "email" or not _names_a_thing(found):
            text = f"{text[: found.start()]}[{found.lastgroup}]{text[found.end() :]}"
    return text


def masks_in(text: str) -> int:
    return sum(text.count(f"[{kind}]") for kind in _PATTERNS)


def _names_a_thing(found: re.Match[str]) -> bool:
    """Asset, order and room numbers can look like a phone's. The words around them tell."""
    whole, number = found.string, found[0]
    before, after = whole[max(0, found.start() - 30) : found.start()], whole[found.end() :][:10]
    if re.search(_OF_A_PERSON, before.lower(), re.ASCII) or _has_check_digit(number):
        return False
    # Ten bare digits are a phone only in English, and not when they start with a date.
    is_plain_number = re.fullmatch(r"[2-9]\d{9}", number) and (
        has_chinese(whole) or re.match(rf"20\d\d{_MONTH_DAY}", number)
    )
    return bool(
        is_plain_number
        or re.search(_OF_A_THING, before.lower(), re.ASCII)
        or re.search(_INSIDE_A_CODE, before)
        or re.match(_AFTER_A_THING, after.lower())
    )


def _has_check_digit(number: str) -> bool:
    """Whether it is an 18-character ID number beyond much doubt, by GB 11643."""
    values = [10 if c in "xX" else int(c) for c in number if c.isalnum()]
    return len(values) == 18 and sum(v << (17 - n) for n, v in enumerate(values)) % 11 == 1
