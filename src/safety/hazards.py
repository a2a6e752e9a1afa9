"""Finds wording that may mean danger. contracts/hazards.md explains the rules."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..base.canonical import Json
from .hazard_file import BETWEEN, DENIALS, DOUBTS, HARMLESS, JOINERS, Near, read_rules
from .phrases import (
    CLAUSE_ENDS,
    Match,
    PhraseIndex,
    compared_words,
    join_words,
    sort_by_initial,
    written_words,
)

_COMMAS = ",、"
_LONGEST_LIST = 5  # commas that one denial may cross
_ANY = "any list"
_SPACE_FOR_COMMA = re.compile(r"\s(?<=[^\s!-~]{2}\s)\s*(?=[^\s!-~]{2})")


@lru_cache(maxsize=4)  # a candidate mostly has the same rules as the live release
def prepare(data: bytes) -> Json:
    """A rules file, checked and sorted for matching. Raises BadInput with the cause."""
    rules = read_rules(data)
    return {
        "kinds": [*rules.kinds.items()],  # pairs, since their order counts
        "near": rules.near,
        "lists": [*rules.lists],
        "entries": sort_by_initial(rules.lists),
    } | ({"serious": rules.serious} if rules.serious else {})


class Findings(NamedTuple):
    """Each finding is a `kind` of danger and the `phrase` that told of it."""

    emergency: list[dict[str, str]]
    serious: list[dict[str, str]]


class HazardRules:
    """A site's rules, prepared for matching."""

    def __init__(self, prepared: Json) -> None:
        """From what `prepare` returns, which a release stores so that no submit need do it."""
        self._kinds: dict[str, str] = dict(prepared["kinds"])
        self._serious = set(prepared.get("serious", ()))
        self._near = [Near(*rule) for rule in prepared["near"]]
        # A text can hold a hazard only if it has a phrase from each list of one of these sets.
        self._needs = [{name} for name in self._kinds] + [set(rule.lists) for rule in self._near]
        self._index = PhraseIndex(prepared["lists"], prepared["entries"])

    @classmethod
    def from_bytes(cls, data: bytes) -> "HazardRules":
        """Read a rules file, or raise BadInput with the cause."""
        return cls(prepare(data))

    def find(self, text: str) -> list[dict[str, str]]:
        """One wording for each kind of emergency in `text`; an empty list if there is none."""
        return self.assess(text).emergency

    def assess(self, text: str) -> Findings:
        found = self._by_urgency(text)
        # Chinese often has a space for a comma, and then no name or denial may reach across it.
        if not found.emergency and _SPACE_FOR_COMMA.search(text):
            again = self._by_urgency(_SPACE_FOR_COMMA.sub(",", text))
            return Findings(again.emergency, found.serious or again.serious)
        return found

    def _by_urgency(self, text: str) -> Findings:
        found = Findings([], [])
        for each in self._find(text):
            (found.serious if each["kind"] in self._serious else found.emergency).append(each)
        return found

    def _find(self, text: str) -> list[dict[str, str]]:
        words = compared_words(text)
        matches = self._index.matches(words)
        # Exceptions only take matches away, so most reports are finished with here.
        if not any(map({match.name for match in matches}.issuperset, self._needs)):
            return []
        by_list = defaultdict(list)
        matches = _outside_names(matches)
        denied = _denied_places(words, matches)
        for match in matches:
            if match.start not in denied:
                by_list[match.name].append(match)
        found = {
            kind: [_longest_first(by_list[name])]
            for name, kind in self._kinds.items()
            if by_list[name]
        }
        # Distances are in half words: one for a Chinese character, two for a Latin word.
        places = [0, *accumulate(2 if word.isascii() else 1 for word in words)]
        for rule in self._near:
            if rule.kind not in found and (group := _close_group(rule, by_list, places)):
                found[rule.kind] = group
        return [{"kind": kind, "phrase": _quote(text, group)} for kind, group in found.items()]


def _longest_first(matches: list[Match]) -> Match:
    return min(matches, key=lambda match: (match.start, -match.end))


def _quote(text: str, group: list[Match]) -> str:
    """The report's own words from the first phrase of the group to the last."""
    start, end = min(match.start for match in group), max(match.end for match in group)
    return join_words(written_words(text)[start:end])


def _outside_names(matches: list[Match]) -> list[Match]:
    """Drop what lies wholly inside a longer harmless name, as 烟 does in 烟感."""
    names_at = defaultdict(list)
    for name in matches:
        if name.name == HARMLESS:
            for place in range(name.start, name.end):
                names_at[place].append(name)
    return [
        match
        for match in matches
        if not any(
            match.end <= name.end and match.end - match.start < name.end - name.start
            for name in names_at.get(match.start, ())
        )
    ]


def _denied_places(words: list[str], matches: list[Match]) -> set[int]:
    """The places of the words that a plain denial covers."""
    denials = [match for match in matches if match.name == DENIALS]
    if not denials:
        return set()
    clause_of = [0, *accumulate(word in CLAUSE_ENDS for word in words)]
    doubted = {clause_of[match.start] for match in matches if match.name == DOUBTS}
    ends: dict[str, dict[int, int]] = defaultdict(dict)
    for match in matches:  # the longest phrase at a place comes last, and so stays
        ends[match.name if match.name in (BETWEEN, JOINERS) else _ANY][match.start] = match.end
    denied: set[int] = set()
    for start, end, _ in denials:
        # 有没有, 是不是 and 漏不漏电 ask a question: the same word stands on both sides.
        asks = start > 0 and words[start - 1] in words[start + 1 : start + 2]
        if not asks and clause_of[start] not in doubted and start not in denied:
            denied.update(range(end, _denial_end(words, end, ends)))
    return denied


def _denial_end(words: list[str], place: int, ends: dict[str, dict[int, int]]) -> int:
    """How far a denial reaches: over one phrase, and on over joiners.

    It crosses commas only in a list that has a joiner and ends its clause. "No smoke, sparks or
    flames" denies all three; "no flames, smoke or steam is coming out" only the first.
    """
    reach, commas, joined = place, 0, False
    while commas <= _LONGEST_LIST:
        while place in ends[BETWEEN] and ends[BETWEEN][place] >= ends[_ANY].get(place, 0):
            place = ends[BETWEEN][place]
        place = ends[_ANY].get(place, place)
        following = words[place] if place < len(words) else "."
        if not commas or (joined and following in CLAUSE_ENDS):
            reach = place
        if place in ends[JOINERS]:
            place, joined = ends[JOINERS][place], True
        elif following in _COMMAS and not joined:
            place, commas = place + 1, commas + 1
        else:
            break
    return reach


def _close_group(rule: Near, by_list: dict[str, list[Match]], places: list[int]) -> list[Match]:
    """A phrase of the rule's first list with one of each other list close by, or nothing."""
    first, *others = rule.lists
    for anchor in by_list[first]:
        low, high = places[anchor.start] - 2 * rule.within, places[anchor.end] + 2 * rule.within
        group = [anchor]
        for name in others:
            matches = by_list[name]
            nearest = bisect_left(matches, low, key=lambda match: places[match.end])
            if nearest == len(matches) or places[matches[nearest].start] > high:
                break
            group.append(matches[nearest])
        else:
            return group
    return []
