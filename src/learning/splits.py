"""Splitting examples so that no part is tested on what another part has nearly seen."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from ..base.canonical import digest
from ..language.features import clauses, tokens
from .examples import Example

NEAR_DUPLICATE = 0.7  # shared pieces over all pieces of the two texts
_COMPARED_PER_PIECE = 20  # keeps a table of look-alike rows from taking quadratic time


def split(
    examples: Sequence[Example], shares: Sequence[float], seed: int = 0
) -> list[list[Example]]:
    """One part for each share, with each label divided in about those shares.

    A group of `groups` is never divided, and every label reaches the first part. The same rows
    and seed give the same parts, and each part keeps the rows' order.
    """
    sizes = Counter(example.label for example in examples)
    whole, salt = math.fsum(shares), f" {seed}" if seed else ""
    placed: list[Counter[str | None]] = [Counter() for _ in shares]
    part_of: dict[int, int] = {}

    def room(part: int, labels: Counter[str | None]) -> float:
        share = shares[part] / whole
        return math.fsum(n * (share * sizes[at] - placed[part][at]) for at, n in labels.items())

    def turn(group: list[int]) -> tuple[bool, str]:
        """A digest shuffles without a generator. Small groups go last, to even out the parts."""
        return len(group) < 5, min(digest(examples[row].text + salt) for row in group)

    for group in sorted(groups(examples), key=turn):
        labels = Counter(examples[row].label for row in group)
        if all(placed[0][label] for label in labels):
            part = max(range(len(shares)), key=lambda part: room(part, labels) / shares[part])
        else:
            part = 0
        placed[part] += labels
        part_of |= dict.fromkeys(group, part)
    return [
        [example for row, example in enumerate(examples) if part_of[row] == part]
        for part in range(len(shares))
    ]


def groups(examples: Sequence[Example]) -> list[list[int]]:
    """Row numbers that belong together: equal or nearly equal texts, or one `group_id`."""
    leader = list(range(len(examples)))

    def find(row: int) -> int:
        while leader[row] != row:
            leader[row] = leader[leader[row]]  # shortens the way for the next search
            row = leader[row]
        return row

    for one, other in _related(examples):
        leader[find(one)] = find(other)
    members = defaultdict(list)
    for row in range(len(examples)):
        members[find(row)].append(row)
    return list(members.values())


def unlike(examples: Sequence[Example], others: Sequence[Example]) -> list[Example]:
    """The examples that share no group with any of the others."""
    apart = [group for group in groups([*examples, *others]) if group[-1] < len(examples)]
    return [examples[row] for row in sorted(chain.from_iterable(apart))]


def wording(text: str) -> tuple[str, ...]:
    """The text without what two copies of a report differ in: case, punctuation, which digits."""
    return tuple(chain.from_iterable(map(tokens, clauses(text))))


def _related(examples: Sequence[Example]) -> Iterator[tuple[int, int]]:
    first_in_group: dict[str, int] = {}
    first_worded: dict[tuple[str, ...], int] = {}
    for row, example in enumerate(examples):
        yield row, first_worded.setdefault(wording(example.text), row)
        if example.group_id is not None:
            yield row, first_in_group.setdefault(example.group_id, row)
    pieces = {row: {*words, *map(" ".join, pairwise(words))} for words, row in first_worded.items()}
    yield from _near_duplicates(pieces)


def _near_duplicates(pieces: dict[int, set[str]]) -> Iterator[tuple[int, int]]:
    """Two sets that overlap this much share one of their few rarest pieces: look only there."""
    frequency = Counter(chain.from_iterable(pieces.values()))
    rows_with: defaultdict[str, list[int]] = defaultdict(list)
    for row, ours in pieces.items():
        spare = len(ours) - math.ceil(NEAR_DUPLICATE * len(ours))
        rarest = sorted(sorted(ours), key=frequency.__getitem__)[: spare + 1]
        for other in {r for piece in rarest for r in rows_with[piece][-_COMPARED_PER_PIECE:]}:
            shared = len(ours & pieces[other])
            if shared >= NEAR_DUPLICATE * (len(ours) + len(pieces[other]) - shared):
                yield row, other
        for piece in rarest:
            rows_with[piece].append(row)
