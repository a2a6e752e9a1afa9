"""The one way text is folded before it is compared, and what counts as a Chinese character."""

import unicodedata
from functools import lru_cache

from .traditional import SIMPLIFIED, TRADITIONAL

FIRST_CHINESE, LAST_CHINESE = "\u3400", "\u9fff"
CHINESE = f"{FIRST_CHINESE}-{LAST_CHINESE}"  # to go between the brackets of a pattern

# Characters that show nothing and arrive with pasted text. They are listed, not looked up by
# category, so that every Python version drops the same ones.
_INVISIBLE_RANGES = (
    (0x00AD, 0x00AD),  # soft hyphen
    (0x034F, 0x034F),  # grapheme joiner
    (0x061C, 0x061C),  # Arabic letter mark
    (0x180B, 0x180F),  # Mongolian selectors and separator
    (0x200B, 0x200F),  # zero-width spaces and joiners, direction marks
    (0x202A, 0x202E),  # direction overrides
    (0x2060, 0x206F),  # word joiner, invisible operators, isolates
    (0xFE00, 0xFE0F),  # variation selectors
    (0xFEFF, 0xFEFF),  # byte order mark
    (0xFFF9, 0xFFFB),  # annotation marks
    (0xE0001, 0xE007F),  # tags
)

_REPLACEMENTS = str.maketrans(TRADITIONAL, SIMPLIFIED, "") | {
    code: None for first, last in _INVISIBLE_RANGES for code in range(first, last + 1)
}


@lru_cache(maxsize=8)  # the rules, the net, the model and the search each fold the same report
def fold(text: str) -> str:
    """Make full-width, upper-case and traditional spellings alike, and drop invisible marks."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).lower().translate(_REPLACEMENTS)


def has_chinese(text: str) -> bool:
    """Whether to write about this text in Chinese."""
    # The rare characters below U+4E00 do not count: logged proposals must come out the same again.
    return any("\u4e00" <= character <= LAST_CHINESE for character in text)
