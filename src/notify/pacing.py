"""Staying under a robot's rate. All processes share one small, disposable file of recent turns."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..base.files import write_file
from ..base.locking import locked
from ..errors import WriteFailed

_MARGIN_SECONDS = 0.1  # requests do not arrive as evenly as they leave
_MAX_HOLD_SECONDS = 600  # however long a robot asks us to wait


class Pace:
    """One robot's turns, as seconds since 1970."""

    def __init__(self, path: Path, rates: Sequence[tuple[int, float]]) -> None:
        self._path, self._rates = path, rates

    def book(self, now: float, patience: float, is_emergency: bool) -> float | None:
        """The time of the next free turn, which is now ours; None if it is too long to wait."""
        with self._booked(now) as (turns, holds):
            turn = max([now, *holds])
            for most, seconds in self._rates:
                # The last quarter of the turns is kept for emergencies.
                allowed = most if is_emergency else most - most // 4
                if len(turns) >= allowed:
                    turn = max(turn, sorted(turns)[-allowed] + seconds + _MARGIN_SECONDS)
            if turn - now > patience:
                return None
            turns.append(turn)
            return turn

    def give_back(self, turn: float) -> None:
        """For a request that never left."""
        with self._booked(turn) as (turns, _), suppress(ValueError):
            turns.remove(turn)

    def hold(self, now: float, seconds: float) -> None:
        with self._booked(now) as (_, holds):
            holds.append(now + min(seconds, _MAX_HOLD_SECONDS))

    @contextmanager
    def _booked(self, now: float) -> Iterator[tuple[list[float], list[float]]]:
        """A file that cannot be had or saved must not silence an emergency."""
        path = self._path
        turns, holds = list[float](), list[float]()
        with ExitStack() as held:
            with suppress(OSError, WriteFailed):
                held.enter_context(locked(path.with_suffix(".lock"), 0.5))
            with suppress(OSError, ValueError, KeyError, TypeError):
                saved = json.loads(path.read_bytes())
                # Times that are too far ahead were noted before the clock was set back.
                turns = [turn for turn in saved["turns"] if abs(turn - now) < 120]
                holds = [hold for hold in saved["holds"] if 0 < hold - now <= _MAX_HOLD_SECONDS]
            yield turns, holds
            with suppress(WriteFailed):
                write_file(path, json.dumps({"turns": turns, "holds": holds}).encode())
