"""Many signed numbers side by side in one Python integer, so one addition adds them all.

That is what makes pure Python fast enough to score and to search, and it is exact everywhere.
"""

import struct
from collections.abc import Iterable
from typing import Literal


class Lanes:
    def __init__(self, count: int, bits: Literal[32, 64]) -> None:
        code = "i" if bits == 32 else "q"
        self._bits = bits
        self._half = 1 << (bits - 1)
        self._lane, self._layout = struct.Struct(f"<{code}"), struct.Struct(f"<{count}{code}")
        self._signs = int.from_bytes(self._lane.pack(-self._half) * count, "little")

    def pack(self, numbers: Iterable[tuple[int, int]]) -> int:
        """From (lane, number) pairs. The other lanes hold 0."""
        data, put, size = bytearray(self._layout.size), self._lane.pack_into, self._lane.size
        for lane, number in numbers:
            put(data, lane * size, number)
        return (int.from_bytes(data, "little") ^ self._signs) - self._signs

    def unpack(self, packed: int) -> tuple[int, ...]:
        # Adding the sign bits stops a negative lane borrowing from the next; xor takes them back.
        separate = (packed + self._signs) ^ self._signs
        return self._layout.unpack(separate.to_bytes(self._layout.size, "little"))

    def one(self, packed: int, lane: int) -> int:
        return ((packed + self._signs) >> (self._bits * lane) & (2 * self._half - 1)) - self._half
