"""Ids for rows that have none. They survive sorting, inserting and renumbering.

Changing how they are made would double every register at its next import.
"""

import hashlib
from collections import defaultdict

from ..base.canonical import Json
from ..language.privacy import mask


def to_the_minute(observed_at: str | None) -> str:
    """A spreadsheet drops seconds when it saves, and adds a midnight."""
    return (observed_at or "")[:16].removesuffix("T00:00")


def row_key(report: Json, has_own_place: bool, is_masked: bool) -> str:
    """R, twelve digits for what the row says, and four for a place that --location gave it."""
    text, place = report["text"], report["location"]
    if not is_masked:  # an id is shown everywhere, and a phone number could be guessed from it
        text, place = mask(text), mask(place)
    when = to_the_minute(report.get("observed_at"))
    if has_own_place:
        return "R" + _hashed(text, place, when)[:16]
    return "R" + _hashed(text, "", when)[:12] + _hashed(place)[:4]


def without_given_place(key: str) -> str:
    return key[:-4]


def _hashed(*parts: str) -> str:
    spaced_alike = "\n".join([" ".join(part.split()) for part in parts])
    return hashlib.sha256(spaced_alike.encode()).hexdigest().upper()


class Seen:
    """Counts texts in eight bytes each, a tenth of what a Counter takes."""

    def __init__(self) -> None:
        self._once: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._again: dict[bytes, int] = {}

    def add(self, text: str) -> int:
        """How often it has now been added."""
        bucket, mark = self._place_of(text)
        if mark not in bucket:
            bucket += mark
            return 1
        self._again[mark] = self._again.get(mark, 1) + 1
        return self._again[mark]

    def __contains__(self, text: str) -> bool:
        bucket, mark = self._place_of(text)
        return mark in bucket

    def _place_of(self, text: str) -> tuple[bytearray, bytes]:
        hashed = hashlib.blake2b(text.encode(), digest_size=10).digest()
        return self._once[int.from_bytes(hashed[:2]) % 2048], hashed[2:]
