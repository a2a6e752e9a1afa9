"""Dates as people type them, and times as the log stores them."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta

from ..errors import BadInput
from ..language.text import fold

# Returns the time in the site's own zone, so that `.date()` is the day people there would name.
Clock = Callable[[], datetime]
CLOCK_SLACK = timedelta(minutes=5)  # a logged time further ahead than this shows a wrong clock

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_FIRST = r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号]?|(\d{4})(\d\d)(\d\d)"
_YEAR_LAST = r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})"
_NAMED_MONTH = (
    r"(?:(\d\d?)(?:st|nd|rd|th)?[ /-]?([a-z]{3,9})|([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?)"
    r"\.?,?[ /-](\d{4}|\d\d)"
)
_WITH_TIME = (
    r"(.+?)(?:[ t]|(?<=[日号]))(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?"
    r" ?([ap]m|night)? ?(z|[+-]\d\d:?\d\d)?"
)
_PART_OF_DAY = "凌晨|清晨|早晨|早上|上午|中午|下午|傍晚|晚上|晚间|夜间|夜里|深夜|半夜"
_CHINESE_TIME = (
    rf"({_PART_OF_DAY})? ?(\d\d?)[时点:](?:(\d\d?)分?|(半))?(?::?(\d\d?)秒?)?(?:钟|整|许|左右)?"
)
# A weekday, or a part of the day with no hour, adds nothing that can be stored.
_ASIDE = (
    rf"\(?(?:星期|周)[一二三四五六日天]\)?|(?:{_PART_OF_DAY})$"
    r"|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
)


def system_clock() -> datetime:
    return datetime.now().astimezone()


def in_local_zone(moment: datetime) -> datetime:
    """The same moment in this machine's zone. One with no zone is taken to be in it already."""
    try:
        return moment.astimezone()
    except OSError:  # Windows knows no offset before 2 January 1970 or after the year 3000
        zone = system_clock().tzinfo
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def log_time(moment: datetime) -> str:
    """UTC at a fixed width, so that stored times sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def local_time(logged: str) -> str:
    """A logged time for a person: in this machine's zone, and always with the offset."""
    return in_local_zone(datetime.fromisoformat(logged)).isoformat(" ", "minutes")


def on_this_clock(logged: str) -> date | datetime | str:
    """A logged day or time. One with no zone stays as typed, and one out of range stays text."""
    try:
        if len(logged) <= len("2026-03-02"):
            return date.fromisoformat(logged)
        moment = datetime.fromisoformat(logged)
        return moment.astimezone() if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        return logged


def parse_date(typed: str) -> date:
    """The day that a date, with or without a time, names."""
    parsed = parse_date_or_time(typed)
    return parsed.date() if isinstance(parsed, datetime) else parsed


def parse_moment(typed: str) -> datetime:
    """A point in time. A bare date is its midnight; without an offset, local time is meant."""
    parsed = parse_date_or_time(typed)
    moment = parsed if isinstance(parsed, datetime) else datetime.combine(parsed, time())
    if moment.year > 9998:
        raise BadInput("date_invalid", value=typed)
    return in_local_zone(moment)


def parse_date_or_time(typed: str) -> date | datetime:
    """Exactly as much as was typed: no time and no zone is made up."""
    day, time_of_day = split_date(typed)
    return at_time(read_day(day, typed), time_of_day, typed)


def split_date(typed: str) -> tuple[str, tuple[str, ...]]:
    """The day, folded but not yet read, and the parts of the time if there is one."""
    text = fold(typed[:80])
    if not (text.isascii() and text[:1].isdigit()):  # most dates have no words to rewrite
        text = re.sub(_CHINESE_TIME, _in_digits, re.sub(_ASIDE, " ", text))
    text = " ".join(text.split())
    found = re.fullmatch(_WITH_TIME, text)
    return (found[1].rstrip(", "), found.groups("")[1:]) if found else (text, ())


def read_day(day: str, typed: str) -> date:
    try:
        return _day(day, typed)
    except BadInput:
        raise
    except ValueError:
        raise BadInput("date_invalid", value=typed[:80]) from None


def at_time(day: date, time_of_day: tuple[str, ...], typed: str) -> date | datetime:
    if not time_of_day:
        return day
    hour, minute, second, half, zone = time_of_day
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    try:
        if half == "night" or (hours, minute) == (24, "00"):  # that day's night, past midnight
            day, hours = day + timedelta(days=1), hours % 12
        clock = time.fromisoformat(f"{hours:02}:{minute}:{second or '00'}{zone.upper()}")
    except (ValueError, OverflowError):
        raise BadInput("date_invalid", value=typed[:80]) from None
    return datetime.combine(day, clock)


def full_year(digits: str) -> int:
    """Two digits as POSIX reads them: 69 to 99 are of the last century."""
    year = int(digits)
    return year if len(digits) > 2 else year + (1900 if year >= 69 else 2000)


def _in_digits(found: re.Match[str]) -> str:
    """下午3点半 as 3:30 pm."""
    part_of_day, hour, minute, half_past, second = found.groups()
    if not part_of_day and ":" in found[0]:
        return found[0]
    half = _half(part_of_day or "", int(hour))
    return f" {hour}:{int(minute or (30 if half_past else 0)):02}:{int(second or 0):02} {half}"


def _half(part_of_day: str, hour: int) -> str:
    if hour > 12:
        return ""
    if part_of_day in ("晚上", "晚间"):
        return "night" if hour % 12 < 5 else "pm"
    if "夜" in part_of_day:
        return "night" if hour == 12 else "pm" if hour > 6 else ""
    if part_of_day in ("下午", "傍晚") or (part_of_day == "中午" and hour < 6):
        return "pm"
    return "am" if part_of_day == "凌晨" else ""


def _day(text: str, typed: str) -> date:
    if found := re.fullmatch(_YEAR_FIRST, text):
        year, month, day = (int(part) for part in found.groups() if part)
    elif found := re.fullmatch(_YEAR_LAST, text):
        first, second, year = map(int, found.groups())
        month, day = sorted((first, second))
        if month != day and day <= 12:
            raise BadInput("date_ambiguous", value=typed)
    elif found := re.fullmatch(_NAMED_MONTH, text):
        year, day = full_year(found[5]), int(found[1] or found[4])
        month = _MONTHS.index((found[2] or found[3])[:3]) + 1
    elif re.fullmatch(r"\d\d?[-/.]\d\d?[-/.]\d\d", text):
        raise BadInput("date_ambiguous", value=typed)
    else:
        raise ValueError(text)
    if not 1900 <= year <= 9998 and (year, month, day) != (9999, 12, 31):  # "no end" in many tables
        raise ValueError(text)
    return date(year, month, day)


def seen_time(observed: str | None, submitted: str) -> str:
    """When a thing was seen, as a logged time: as its report says, or else when it was sent."""
    try:
        return min(submitted, log_time(in_local_zone(datetime.fromisoformat(observed or ""))))
    except (ValueError, OverflowError):
        return submitted
