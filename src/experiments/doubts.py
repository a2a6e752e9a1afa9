"""Reasons to doubt an experiment's figures: a split that collapsed, or labels inside the texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from ..base.canonical import Json
from ..errors import BadInput, Note
from ..language.terms import is_chinese
from ..language.text import fold
from ..learning.examples import Example
from ..learning.splits import wording

COLLAPSED, LOPSIDED = 0.25, 0.6  # of the rows that a part should have: stop below, warn below
FEW = 10  # groups in a part, or rows of a label: too few to conclude anything from
FEW_POSITIVE = 5
TAGGED = 0.2  # of a label's rows, with its name set apart like a tag
NEARLY_ALL, HARDLY_ANY = 0.95, 0.02
MAX_NOTES = 3

Parts = Mapping[str, Sequence[Example]]


def require_whole_split(
    parts: Parts, shares: Mapping[str, float], groups: Sequence[Sequence[Example]]
) -> None:
    if _fill(parts, shares) < COLLAPSED:
        raise BadInput("split_collapsed", cause=_why_uneven(groups), **_sizes(parts))


def split_doubts(
    parts: Parts,
    shares: Mapping[str, float],
    groups: Sequence[Sequence[Example]],
    positive: str | None,
) -> Iterator[Note]:
    if _fill(parts, shares) < LOPSIDED:
        yield Note("split_lopsided", cause=_why_uneven(groups), **_sizes(parts))
    labels = {example.label for example in parts["train"]} - {None}
    for name in ("validation", "test"):
        part, rows = Note(f"part_{name}"), set(parts[name])
        sizes = Counter(example.label for example in parts[name])
        if (different := sum(group[0] in rows for group in groups)) < FEW:
            yield Note("split_few_groups", part=part, rows=len(parts[name]), groups=different)
        if positive is not None and sizes[positive] < FEW_POSITIVE:
            yield Note("split_few_positive", part=part, label=positive, rows=sizes[positive])
        elif absent := sorted(str(label)[:40] for label in labels - sizes.keys()):
            yield Note("split_labels_absent", part=part, count=len(absent), labels=absent[:10])


def _sizes(parts: Parts) -> dict[str, int]:
    return {name: len(part) for name, part in parts.items()}


def _fill(parts: Parts, shares: Mapping[str, float]) -> float:
    """How much of its due the worst-filled part has."""
    rows = sum(map(len, parts.values()))
    return min(len(part) / (shares[name] * rows) for name, part in parts.items())


def _why_uneven(groups: Sequence[Sequence[Example]]) -> Note:
    largest = max(groups, key=len)
    if len(largest) == 1:
        return Note("uneven_rare_labels")
    [(group_id, rows)] = Counter(example.group_id for example in largest).most_common(1)
    if group_id is not None and 2 * rows > len(largest):
        return Note("uneven_group_id", group=group_id[:40], rows=rows, groups=len(groups))
    return Note("uneven_look_alikes", rows=len(largest), groups=len(groups))


def leaks(train: Sequence[Example], positive: str | None) -> list[Note]:
    """Only the training rows are read, so that looking for a leak spends no other row."""
    texts = defaultdict(list)
    for example in train:
        texts[example.label].append(fold(example.text))
    judged = {k: rows for k, rows in texts.items() if k is not None and len(rows) >= FEW}
    tags = [note for label, rows in judged.items() if (note := _tag(label, rows))]
    return (tags or _giveaways(texts, judged, positive))[:MAX_NOTES]


def _tag(label: str, texts: Sequence[str]) -> Note | None:
    """The label between punctuation, as in "[spam] ..." or "...，类别：消防"."""
    tag = re.compile(rf"(?:^|[^\w\s])\s*{re.escape(fold(label))}\s*(?:$|[^\w\s])")
    found = sum(bool(tag.search(text)) for text in texts)
    if found < TAGGED * len(texts):
        return None
    return Note("leak_tag", label=label[:40], found=found, rows=len(texts))


def _giveaways(
    texts: Mapping[str | None, list[str]], judged: Mapping[str, list[str]], positive: str | None
) -> list[Note]:
    """One word that nearly all texts of a label have, and hardly any other text."""
    having = {k: Counter(p for text in rows for p in _pieces(text)) for k, rows in texts.items()}
    overall: Counter[str] = Counter()
    for counts in having.values():
        overall.update(counts)
    total, notes = sum(map(len, texts.values())), {}
    for label, rows in judged.items():
        telling = [
            (found, len(piece), piece)
            for piece, found in having[label].items()
            if found >= NEARLY_ALL * len(rows)
            and overall[piece] - found <= HARDLY_ANY * (total - len(rows))
        ]
        if telling:
            found, _, word = max(telling)
            values = {"label": label[:40], "word": word[:40], "found": found, "rows": len(rows)}
            notes[label] = Note("leak_word", **values)
    # Among many labels, a few have such a word honestly: every lift report may say "lift".
    return list(notes.values()) if positive in notes or 2 * len(notes) >= len(judged) else []


def _pieces(text: str) -> set[str]:
    words = wording(text)
    return {*words, *(a + b for a, b in pairwise(words) if is_chinese(a) and is_chinese(b))}


def too_good(validations: Sequence[Json]) -> list[Note]:
    """A leak that no single word gives away still shows as a perfect score."""
    perfect = [one for one in validations if one["f1"] == 1 and one["rows"] >= 5 * FEW]
    return [Note("validation_perfect", rows=one["rows"]) for one in perfect[:1]]
