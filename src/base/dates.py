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
    r"(?:(\d\d?)(?:st|nd|rd|th)?[ -]([a-z]{3,9})|([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?)"
    r"\.?,?[ -](\d{4})"
)
_WITH_TIME = (
    r"(.+?)(?:[ t]|(?<=[日号]))(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(z|[+-]\d\d:?\d\d)?"
)
_CHINESE_TIME = r"(上午|早上|中午|下午|晚上)? ?(\d\d?)[时点:](?:(\d\d?)分?|(半))?(?::?(\d\d?)秒?)?"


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
    text = " ".join(re.sub(_CHINESE_TIME, _in_digits, fold(typed[:80])).split())
    try:
        found = re.fullmatch(_WITH_TIME, text)
        if found is None:
            return _day(text, typed)
        return datetime.combine(_day(found[1].rstrip(", "), typed), _time(*found.groups()[1:]))
    except BadInput:
        raise
    except ValueError:
        raise BadInput("date_invalid", value=typed[:80]) from None


def _in_digits(found: re.Match[str]) -> str:
    """下午3点半 as 3:30 pm."""
    part_of_day, hour, minute, half_past, second = found.groups()
    if not part_of_day and ":" in found[0]:
        return found[0]
    half = "pm" if part_of_day in ("下午", "晚上") and int(hour) < 12 else ""
    return f" {hour}:{int(minute or (30 if half_past else 0)):02}:{int(second or 0):02} {half}"


def _day(text: str, typed: str) -> date:
    if found := re.fullmatch(_YEAR_FIRST, text):
        year, month, day = (int(part) for part in found.groups() if part)
    elif found := re.fullmatch(_YEAR_LAST, text):
        first, second, year = map(int, found.groups())
        month, day = sorted((first, second))
        if month != day and day <= 12:
            raise BadInput("date_ambiguous", value=typed)
    elif found := re.fullmatch(_NAMED_MONTH, text):
        year, day = int(found[5]), int(found[1] or found[4])
        month = _MONTHS.index((found[2] or found[3])[:3]) + 1
    elif re.fullmatch(r"\d\d?[-/.]\d\d?[-/.]\d\d", text):
        raise BadInput("date_ambiguous", value=typed)
    else:
        raise ValueError(text)
    if not 1900 <= year <= 9998 and (year, month, day) != (9999, 12, 31):  # "no end" in many tables
        raise ValueError(text)
    return date(year, month, day)


def _time(hour: str, minute: str, second: str | None, half: str | None, zone: str | None) -> time:
    hours = int(hour) if half is None else int(hour) % 12 + 12 * (half == "pm")
    return time.fromisoformat(f"{hours:02}:{minute}:{second or '00'}{(zone or '').upper()}")


def seen_time(observed: str | None, submitted: str) -> str:
    """When a thing was seen, as a logged time: as its report says, or else when it was sent."""
    try:
        return min(submitted, log_time(in_local_zone(datetime.fromisoformat(observed or ""))))
    except (ValueError, OverflowError):
        return submitted
