"""The service objective: what share of the last hour's questions ended well, and in time."""

from collections import Counter

from ..base.canonical import Json
from .limits import Seconds

WINDOW_MINUTES = 60
# Cancellations, bad input and a user's own rate limit count on neither side.
OUTCOMES = GOOD, SLOW, FAULT, OVERLOAD, PAUSED = "good", "slow", "fault", "overload", "paused"


class Objective:
    """Counts by the minute, so a flood takes no room. The caller holds a lock."""

    def __init__(self, clock: Seconds) -> None:
        self._clock = clock
        self._minutes: dict[int, Counter[str]] = {}

    def count(self, outcome: str) -> None:
        minute = self._this_minute()
        self._minutes.setdefault(minute, Counter())[outcome] += 1

    def as_json(self, percent: float, seconds: float) -> Json:
        self._this_minute()
        counts = sum(self._minutes.values(), Counter[str]())
        total = counts.total()
        return {
            "window_minutes": WINDOW_MINUTES,
            "target_percent": percent,
            "target_seconds": seconds,
            "counts": {outcome: counts[outcome] for outcome in OUTCOMES},
            "percent": round(100 * counts[GOOD] / total, 2) if total else None,
            "met": 100 * counts[GOOD] >= percent * total if total else None,
        }

    def _this_minute(self) -> int:
        """Forgets the minutes that have left the window."""
        now = int(self._clock() // 60)
        self._minutes = {m: c for m, c in self._minutes.items() if m > now - WINDOW_MINUTES}
        return now
