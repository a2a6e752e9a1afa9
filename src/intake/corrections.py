"""New rows that look like corrections of rows that were imported before and are now gone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache

from ..base.canonical import Json
from ..language.similarity import gist, likeness_test
from ..log import queries
from ..log.index import Index
from .row_ids import Seen, to_the_minute

COMPARED = 500  # new rows, and earlier reports at each place


def corrections(
    index: Index, new: Sequence[Json], in_table: Seen, id_prefix: str, is_known_table: bool
) -> Iterator[tuple[int, str]]:
    """The position of each such report in `new`, and the id of the one that it may correct.

    Two of its words, place and date are the same. In a table that has no row in common with the
    log, only the words may differ: the same fault on another day is simply another report.
    """
    made_id = re.compile(re.escape(id_prefix) + r"(R[0-9A-F]{16}|T[0-9A-F]{12})-\d+")
    first_id, taken = new[0]["event_id"], set()

    def is_gone(event_id: str) -> bool:
        return bool(made_id.fullmatch(event_id)) and event_id not in in_table

    @cache
    def logged(event_id: str) -> Json:
        return dict(index.first_record(event_id)["report"])

    @cache
    def gone_from(place: str) -> dict[str, list[str]]:
        by_date = defaultdict(list)
        for is_open in (True, False):
            for row in queries.earlier_at(index, place, is_open, first_id, COMPARED):
                if is_gone(row["event_id"]):
                    by_date[_when(logged(row["event_id"]))].append(row["event_id"])
        return by_date

    same_words = defaultdict(list)
    if is_known_table:
        gists = [gist(report["text"]) for report in new]
        for event_id, words in queries.earlier_with_gist(index, gists, first_id, 4 * COMPARED):
            if is_gone(event_id):
                same_words[words].append(event_id)
    for position, report in enumerate(new):
        words, place, when = gist(report["text"]), gist(report["location"]), _when(report)
        is_like = likeness_test(words, place)
        reworded = (
            old
            for old in map(logged, gone_from(place).get(when, [])[:20])
            if is_like(other := gist(old["text"])) or _mostly_same(words, other)
        )
        moved = (
            old
            for old in map(logged, same_words[words][:20])
            if gist(old["location"]) == place or _when(old) == when
        )
        if old := next((old for old in (*reworded, *moved) if old["event_id"] not in taken), None):
            taken.add(old["event_id"])
            yield position, old["event_id"]


def _when(report: Json) -> str:
    return to_the_minute(report.get("observed_at"))


def _mostly_same(one: str, other: str) -> bool:
    """One mistyped character spoils most of the pairs by which short texts are found alike."""
    return SequenceMatcher(None, one[:60], other[:60]).ratio() >= 0.7
