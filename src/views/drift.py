"""Whether the model now fares differently from what its calibration measured."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from ..base.canonical import Json
from ..learning.binomial import supports
from ..release import Release
from ..store import Log
from .stats import Fact, Share, overruled_share, unknown_share

# Only the newest reports are compared, or a good year would hide a bad week.
WINDOW = 1000
_STEPS = 10_000


class Comparison(NamedTuple):
    measure: str  # overruled or unknown
    observed: Share
    calibrated: Share

    @property
    def verdict(self) -> str:
        """Both figures come from samples, so they differ only if their exact bounds do not meet."""
        if not self.observed.of or not self.calibrated.of:
            return "no_data"
        if _least(self.observed) > _most(self.calibrated):
            return "higher"
        return "lower" if _most(self.observed) < _least(self.calibrated) else "within_chance"

    @property
    def drifted(self) -> bool:
        return self.verdict in ("higher", "lower")

    def as_json(self) -> Json:
        return {
            "measure": self.measure,
            "observed": self.observed.as_json(),
            "calibrated": self.calibrated.as_json(),
            "verdict": self.verdict,
            "drifted": self.drifted,
        }


def compare(facts: Sequence[Fact], release: Release, log: Log) -> list[Comparison]:
    """The release's own reports beside its own dev rows: another release's say nothing of it."""

    def newest_handled(candidates: Sequence[Fact]) -> list[Fact]:
        newest = candidates[-WINDOW:]
        records = log.records_at(fact.offset for fact in newest)
        return [f for f, r in zip(newest, records, strict=True) if r["release"] == release.digest]

    measured = release.classifier.routing["measured"]
    rows, routed = measured["rows"], measured["routed"]
    return [
        Comparison(
            "overruled",
            overruled_share(newest_handled([fact for fact in facts if fact.judged])),
            Share(routed - measured["right"], routed),
        ),
        Comparison(
            "unknown",
            unknown_share(newest_handled([f for f in facts if f.reason != "imported"])),
            Share(round(rows * (measured["unknown_share"] or 0)), rows),
        ),
    ]


def _least(share: Share) -> float:
    """The highest true rate that the sample supports, to four places (Clopper-Pearson)."""

    def unsupported(step: int) -> bool:
        return not supports(share.count, share.of, step / _STEPS)

    return bisect_left(range(1, _STEPS), True, key=unsupported) / _STEPS


def _most(share: Share) -> float:
    return 1 - _least(Share(share.of - share.count, share.of))
