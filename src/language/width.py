"""How much room a text takes, where a Chinese character takes two columns."""

import unicodedata


def width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def clip(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    kept = text[:columns]
    while width(kept) > columns - 3:
        kept = kept[:-1]
    return kept + "..."
