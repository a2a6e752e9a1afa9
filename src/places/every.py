"""How often a place must be visited, and the rounds into which that cuts the calendar."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from ..base.dates import in_local_zone, log_time
from ..errors import BadInput
from ..language.similarity import in_digits
from ..language.text import fold

HOURS, MONTHS = "h", "mo"
_A_MONDAY = datetime(2001, 1, 1)  # and a New Year's Day, so weeks and quarters both begin here
_LONGEST = {HOURS: 24 * 3660, MONTHS: 120}
# pattern -> how many hours or months
_UNITS = {
    "h|hrs?|hours?|hourly|小时|时|钟头": (1, HOURS),
    "d|days?|daily|天|日": (24, HOURS),
    "w|wks?|weeks?|weekly|周|星期|礼拜": (168, HOURS),
    "fortnight(?:ly)?|双周": (336, HOURS),
    "mo|months?|monthly|月|月度": (1, MONTHS),
    "quarters?|quarterly|季度?": (3, MONTHS),
    "半年": (6, MONTHS),
    "y|years?|yearly|annual(?:ly)?|年|年度": (12, MONTHS),
}
_TIMES = {"once": "1次", "twice": "2次", "times": "次"}
_NEVER = ("", "-", "—", "/", "无", "不定期", "none", "never", "n/a")


class Every(NamedTuple):
    length: int
    unit: str  # HOURS or MONTHS

    def __str__(self) -> str:
        in_days = self.unit == HOURS and self.length % 24 == 0
        return f"{self.length // 24}d" if in_days else f"{self.length}{self.unit}"

    def rounds_after(self, at: str) -> Iterator[tuple[str, str]]:
        """The start and end of each round, as logged times, from the one that holds `at`."""
        local = in_local_zone(datetime.fromisoformat(at)).replace(tzinfo=None)
        if self.unit == HOURS:
            number = (local - _A_MONDAY) // timedelta(hours=self.length)
        else:
            number = (local.year * 12 + local.month - 1) // self.length
        start = self._start(number)
        while True:
            number += 1
            if (end := self._start(number)) > start:  # the clocks may skip an hour in spring
                if end > at:
                    yield start, end
                start = end

    def _start(self, number: int) -> str:
        if self.unit == HOURS:
            return log_time(in_local_zone(_A_MONDAY + timedelta(hours=number * self.length)))
        year, month = divmod(number * self.length, 12)
        return log_time(in_local_zone(datetime(year, month + 1, 1)))


def parse_every(typed: str, bare_unit: str = "") -> Every | None:
    """8h, daily, 每周, 每天两次 and the like. A bare number is in `bare_unit`, if there is one."""
    text = "".join(fold(typed[:80]).split())
    if text in _NEVER:
        return None
    text = re.sub("[一二两三四五六七八九十]+", lambda found: in_digits(found[0]), text)
    text = re.sub("|".join(_TIMES), lambda found: _TIMES[found[0]], text)
    text = re.sub(r"^(\d+次)(?:/|per|an?(?=[dhmwy])|)(.+)", r"\2\1", text)
    text = re.sub(r"^(每隔?|every|each)|巡[检查]|检查?|[/,]", "", text)
    if re.fullmatch(r"[\d.]+", text):
        text += bare_unit
    for pattern, (size, unit) in _UNITS.items():
        if found := re.fullmatch(rf"(\d+(?:\.\d+)?)?个?(?:{pattern})(?:([1-9]\d?)次)?", text):
            length = float(found[1] or 1) * size / int(found[2] or 1)
            if length.is_integer() and 1 <= length <= _LONGEST[unit]:
                return Every(int(length), unit)
    raise BadInput("every_invalid", value=typed[:80])
