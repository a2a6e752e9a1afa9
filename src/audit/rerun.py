"""A check apart from replay: that each logged analysis follows from the release that it names."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from ..base.canonical import Json
from ..batching import as_emergency
from ..coordinator import propose
from ..errors import Note
from ..release import Release, is_digest
from ..states import MIDWAY, RESUMED
from ..workflow import steps
from .replay import MAX_PROBLEMS, Problem

# These come from a fault or an outside program at the time, and not from the release.
_ACCIDENTS = ("module_fault", "invalid_proposal", "interrupted")


@dataclass
class _Chain:
    report: Json
    day: str
    urgent: bool = False
    expected: Iterator[Json] | None = None  # None once nothing more can be compared


class Rerun:
    """Give `follow` each record that replay has accepted, in order."""

    def __init__(self, release_of: Callable[[str], Release], first: str | None = None) -> None:
        """`first` is the release that the site started with, where that is known."""
        self.analyses = 0
        self.problems: list[Problem] = []
        self._release_of = release_of
        self._live = first
        self._whole: dict[str, bool] = {}
        self._chains: dict[str, _Chain] = {}

    def follow(self, record: Json) -> None:
        event_id = record["event_id"]
        if record["type"] == "release_activated":
            self._live = record["release"]
        elif record["type"] == "submitted":
            self._chains[event_id] = _Chain(record["report"], record.get("day", ""))
            self._start(self._chains[event_id], record)
        elif record["type"] == "state_changed" and event_id in self._chains:
            if record["state"] == RESUMED:
                self._start(self._chains[event_id], record)
            else:
                self._compare(self._chains[event_id], record)
            if record["state"] not in MIDWAY:
                del self._chains[event_id]

    def _start(self, chain: _Chain, record: Json) -> None:
        digest, chain.expected = record["release"], None
        if self._live not in (None, digest):
            self._report(record, Note("rerun_not_live", release=digest, live=self._live))
        try:
            day = date.fromisoformat(chain.day)
        except (ValueError, TypeError):
            self._report(record, Note("record_field", field="day"))
            return
        if self._is_usable(digest, record):
            chain.expected = steps(chain.report, day, self._release_of(digest), propose)
            chain.urgent |= record.get("urgent") is True
            if chain.urgent:
                chain.expected = as_emergency(chain.expected)

    def _is_usable(self, digest: str, record: Json) -> bool:
        """A missing or damaged release is reported once, at the first line that needs it."""
        if digest not in self._whole:
            # The log is not trusted here, and a digest is used as a folder's name.
            self._whole[digest] = is_digest(digest) and self._release_of(digest).is_whole()
            if not self._whole[digest]:
                self._report(record, Note("rerun_no_release", release=digest))
        return self._whole[digest]

    def _compare(self, chain: _Chain, record: Json) -> None:
        if chain.expected is None or record.get("reason") in _ACCIDENTS or "detail" in record:
            return
        step = next(chain.expected, {"state": None})
        self.analyses += "analysis" in record
        if differing := [name for name in step if step[name] != record.get(name)]:
            chain.expected = None
            note = Note("rerun_differs", event_id=record["event_id"], fields=differing)
            self._report(record, note)

    def _report(self, record: Json, note: Note) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(record["sequence"], note))
