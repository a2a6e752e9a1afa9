"""A hash table on disk from each term to the entries it counts for. One look-up decodes one term.

All numbers are little-endian:

    bucket count B | B + 1 offsets | the records of bucket 0, of bucket 1, ...
    record: term length, frequency, named, entry count | term | entry numbers | weights
"""

import struct
from collections import namedtuple
from collections.abc import Mapping
from itertools import accumulate
from zlib import crc32

MAX_ENTRIES = 50_000  # Entry numbers take two bytes.
WEIGHT_LIMIT = 1 << 15  # So do weights, with their sign.

_HEAD = struct.Struct("<BHHH")

# frequency: how many entries have the term in their own words.
# named:     for this many of `entries`, the first ones, the term shows that the entry is relevant.
Posting = namedtuple("Posting", ["frequency", "named", "entries", "weights"])


def pack(postings: Mapping[str, Posting]) -> bytes:
    buckets = [bytearray() for _ in range(len(postings) // 2 + 1)]
    for term in sorted(postings):
        frequency, named, entries, weights = postings[term]
        key, count = term.encode(), len(entries)
        bucket = buckets[crc32(key) % len(buckets)]
        bucket += _HEAD.pack(len(key), frequency, named, count) + key
        bucket += struct.pack(f"<{count}H{count}h", *entries, *weights)
    offsets = accumulate(map(len, buckets), initial=4 * (len(buckets) + 2))
    return struct.pack(f"<{len(buckets) + 2}I", len(buckets), *offsets) + b"".join(buckets)


def look_up(table: bytes, term: str) -> Posting | None:
    key = term.encode()
    bucket = crc32(key) % int.from_bytes(table[:4], "little")
    at, end = struct.unpack_from("<2I", table, 4 + 4 * bucket)
    while at < end:
        length, frequency, named, count = _HEAD.unpack_from(table, at)
        at += _HEAD.size + length
        if table[at - length : at] == key:
            numbers = struct.unpack_from(f"<{count}H{count}h", table, at)
            return Posting(frequency, named, numbers[:count], numbers[count:])
        at += 4 * count
    return None
