"""Masking of personal data. It happens before anything is logged, because the log cannot forget."""

import re
import unicodedata
from functools import cache

_GAP = r"[ \-.]?"
_MONTH_DAY = r"(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_PATTERNS = {
    "email": r"(?<![a-z0-9._%+-])[a-z0-9._%+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}",
    # A resident ID number, by its birth date: 18 characters, or the older 15 digits.
    "id_number": (
        rf"(?<!\d)[1-9]\d{{5}}{_GAP}(?:(?:19|20)\d\d{_GAP}{_MONTH_DAY}{_GAP}\d{{3}}[\dx]"
        rf"|\d\d{_MONTH_DAY}\d{{3}})(?!\d)"
    ),
    # A mainland mobile, any number with a country code, a British mobile, a North American one.
    "mobile": (
        rf"(?<!\d)(?:(?:(?:\+|00)?86{_GAP})?1[3-9]\d{_GAP}(?:\d{{4}}{_GAP}\d{{4}}|\d{{3}}{_GAP}\d{{5}})"
        rf"|\+[1-9](?:[ \-()]{{0,2}}\d){{8,14}}|07\d{{3}} ?\d{{3}} ?\d{{3}}"
        r"|(?:\([2-9]\d\d\) ?|[2-9]\d\d[-.])[2-9]\d\d[-.]\d{4})(?!\d)"
    ),
}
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
        text = f"{text[: found.start()]}[{found.lastgroup}]{text[found.end() :]}"
    return text
