"""The dates of one column. What a cell leaves open, such as its year, the others may settle."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from ..base.dates import at_time, full_year, read_day, split_date
from ..errors import BadInput
from ..language.text import fold
from .reports import is_future

ORDERS = ("dmy", "mdy")
_DITTO = {"同上", "同前", "〃", "″", '"', "''", "“", "”", "ditto", "as above", "same as above"}
_YEAR_LAST = r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)"
_NO_YEAR = r"(\d\d?) ?月 ?(\d\d?) ?[日号]?|\d\d?[ -][a-z]{3,9}|[a-z]{3,9}\.? \d\d?"
_SERIAL = r"[2-7]\d{4}(?:\.\d+)?"  # a spreadsheet's count of days, for 1954 to 2119
_SERIAL_ZERO = datetime(1899, 12, 30)
_TITLE_YEAR = r"(?<![\da-z—-])((?:19|20)\d\d)(?![\d号室])(?: ?[年.-] ?(1[0-2]|0?[1-9])(?!\d|季))?"
_LEAP_YEAR = 2000  # in which every day without a year exists
_OVER_NEW_YEAR = timedelta(days=62)  # how far from the known dates another year is believed

_split = lru_cache(maxsize=1024)(split_date)  # neighbouring rows mostly share their date


def is_ditto(cell: str) -> bool:
    return len(cell) < 15 and cell.lower().rstrip("。.") in _DITTO


class ColumnDates:
    """Let it `see` every cell, `settle` it, and then `read` each."""

    def __init__(self, today: date, order: str | None = None, year: int | None = None) -> None:
        self._today, self.order, self._year = today, order, year
        self._proofs: dict[str, int] = {}  # order -> the first line that can only be read so
        # These two stay small, since a year has few days.
        self._read: dict[str, date] = {}
        self._unread: dict[str, None] = {}  # days that wait for the order
        self._span: tuple[date, date] | None = None  # of the dates that have a year
        self._months: set[int] = set()  # of those that have none
        self._may_cross: tuple[int, ...] = (11, 12, 1, 2)  # months that may be of another year

    def see(self, typed: str, line: int) -> None:
        day = _split(typed)[0]
        if re.fullmatch(_SERIAL, day):
            day = day[:5]
        if day in self._read:
            return
        with suppress(ValueError):
            if found := re.fullmatch(_YEAR_LAST, day):
                if order := self._proved_by(*found.groups()):
                    self._proofs.setdefault(order, line)
                self._unread[day] = None
            elif yearless := _without_year(day):
                self._months.add(yearless.month)
            else:
                self._read[day] = self._day(day, typed, None)
                self._widen(self._read[day])

    def settle(self, title: str) -> None:
        if self.order is None and len(self._proofs) == 1:
            [self.order] = self._proofs
        for day in self._unread:
            with suppress(ValueError):
                self._widen(self._day(day, day, None))
        named = re.findall(_TITLE_YEAR, fold(title))
        if self._year is None and len({year for year, _ in named}) == 1:
            year, month = int(named[0][0]), int(named[0][1] or 0)
            if month:
                self._span = date(year, month, 1), date(year, month, 28)
            elif self._span and self._span[0].year <= year <= self._span[1].year:
                self._may_cross = (12, 1)  # the other rows agree with it, and know more
            elif self._first_month() == 1:  # else it does not say which side of New Year it names
                self._year = year

    def read(self, typed: str, above: date | None = None) -> date | datetime:
        """`above` is the date of the row above, for a ditto mark."""
        day, time_of_day = _split(typed)
        if day in self._read:
            return at_time(self._read[day], time_of_day, typed)
        if is_ditto(day) or is_ditto(typed):
            if above is None:
                raise BadInput("ditto_alone", value=typed)
            return at_time(above, time_of_day, typed)
        if "." in day and not time_of_day and re.fullmatch(_SERIAL, day) and float(day) % 1:
            return _SERIAL_ZERO + timedelta(seconds=round(float(day) * 86400))
        try:
            return at_time(self._day(day, typed, above), time_of_day, typed)
        except BadInput:
            raise
        except ValueError:
            raise BadInput("date_invalid", value=typed[:80]) from None

    def _day(self, day: str, typed: str, above: date | None) -> date:
        if re.fullmatch(_SERIAL, day):
            return _SERIAL_ZERO.date() + timedelta(days=int(float(day)))
        if found := re.fullmatch(_YEAR_LAST, day):
            first, second, year = found.groups()
            order = self._proved_by(first, second, year) or self.order
            if order is None and (int(first) != int(second) or len(year) == 2):
                if len(self._proofs) == 2:
                    lines = self._proofs
                    raise BadInput("date_both_orders", value=typed, **lines)
                raise BadInput("date_order_needed", value=typed)
            month, number = (first, second) if order == "mdy" else (second, first)
            return read_day(f"{full_year(year)}-{month}-{number}", typed)
        if yearless := _without_year(day):
            return yearless.replace(year=self._year_of(yearless, typed, above))
        return read_day(day, typed)

    def _proved_by(self, first: str, second: str, year: str) -> str | None:
        if int(first) <= 12 < int(second) <= 31:
            return "mdy"
        # 26/03/02 may begin with its year, unless that year is still to come.
        year_first = len(year) == 2 and full_year(first) <= self._today.year and int(year) <= 31
        return "dmy" if int(second) <= 12 < int(first) <= 31 and not year_first else None

    def _widen(self, day: date) -> None:
        if not is_future(day, self._today):  # a slip such as 2062 says nothing of the others
            first, last = self._span or (day, day)
            self._span = min(first, day), max(last, day)

    def _first_month(self) -> int:
        """January, unless the months run over New Year and leave a gap elsewhere."""
        months = sorted(self._months)
        if len(months) < 2 or (months[0], months[-1]) != (1, 12):
            return 1
        gap, first = max((month - months[n], month) for n, month in enumerate(months[1:]))
        return first if gap > 3 else 1

    def _year_of(self, yearless: date, typed: str, above: date | None) -> int:
        """As far as can be, it does not depend on the rows' order, which sorting changes."""
        if self._year is not None:
            return self._year + (yearless.month < self._first_month())
        if self._span is None:
            raise BadInput("date_year_needed", value=typed)
        first, last = self._span
        choices = []
        for year in range(first.year - 1, last.year + 2):
            day = date(year, yearless.month, 1) + timedelta(days=yearless.day - 1)
            outside = max(first - day, day - last, timedelta())
            crosses = yearless.month in self._may_cross and outside <= _OVER_NEW_YEAR
            if crosses or first.year <= year <= last.year:
                choices.append((outside, abs(day - (above or last)), year))
        return min(choices)[-1]


def _without_year(day: str) -> date | None:
    if found := re.fullmatch(_NO_YEAR, day):
        if found[1]:
            return date(_LEAP_YEAR, int(found[1]), int(found[2]))
        with suppress(BadInput):
            return read_day(f"{day} {_LEAP_YEAR}", day)
    return None
