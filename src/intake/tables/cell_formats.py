"""A workbook stores dates, times and codes as numbers. Only a cell's format tells them apart."""

import math
import re
from collections.abc import Callable
from datetime import datetime, time, timedelta
from functools import partial

Show = Callable[[float], str]

EPOCH_1900, EPOCH_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
# Formats that a file names by number alone. Those in 27-36 and 50-58 are East Asian.
BUILT_IN = dict.fromkeys((*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)), "yyyy-mm-dd")
BUILT_IN |= {9: "0%", 10: "0.00%", 46: "[h]:mm:ss"}

_DAY_SECONDS = 24 * 60 * 60
_EXACT_BELOW = 1e15  # a spreadsheet keeps 15 digits, and turns the rest into zeros
_MAX_CODE = 255
# Quoted text, an escaped character, padding, a colour or a locale, a word, or any one character.
_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|g/通用格式|.', re.IGNORECASE)
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]", re.IGNORECASE)


def shown_by(code: str, epoch: datetime) -> Show:
    """How to write the numbers that have this format. No digit is rounded away."""
    tokens = _TOKEN.findall(code[:_MAX_CODE])
    if ";" in tokens:  # the other sections are for negative numbers, zero and text
        tokens = tokens[: tokens.index(";")]
    if any(map(_ELAPSED.fullmatch, tokens)):
        return _elapsed
    if any(token in [*"ymdhsYMDHS"] for token in tokens):
        return partial(_moment, epoch)
    if "%" in tokens:
        return lambda number: f"{plain(number * 100)}%"
    tokens = [token for token in tokens if token[0] not in "_*["]
    if "0" in tokens and {*"#?.,/eE@"}.isdisjoint(tokens):
        return partial(_padded, tokens)
    return plain


def plain(number: float) -> str:
    """Past 15 digits it keeps the exponent, so that a rounded id cannot pass for a real one."""
    return f"{number:.15g}" if abs(number) < _EXACT_BELOW else f"{number:.5E}"


def iso_text(stored: str) -> str:
    """Strict files store a date or a time as ISO text."""
    try:
        if stored.lstrip("T")[2:3] == ":":
            return _clock(time.fromisoformat(stored))
        return _date_and_clock(datetime.fromisoformat(stored) + timedelta(seconds=0.5))
    except (ValueError, OverflowError):
        return stored


def _padded(tokens: list[str], number: float) -> str:
    """7 as 007 under `000`, and as A-007 under `"A-"000`."""
    if not (number.is_integer() and 0 <= number < _EXACT_BELOW):
        return plain(number)
    digits = [*f"{int(number):0{tokens.count('0')}}"]
    first = tokens.index("0")
    pieces = []
    for place, token in reversed([*enumerate(tokens)]):
        if token == "0":
            pieces.append("".join(digits) if place == first else digits.pop())
        else:
            pieces.append(token[1:] if token[0] == "\\" else token.strip('"'))
    return "".join(reversed(pieces)).strip()


def _moment(epoch: datetime, days: float) -> str:
    if (
        not 0 <= days < 2_950_000
    ):  # near the year 9999: 20260302 typed into a date column is past it
        return plain(days)
    if epoch == EPOCH_1900 and 1 <= days < 60:  # Excel counts a 29 February 1900
        days += 1
    moment = epoch + timedelta(seconds=round(days * _DAY_SECONDS))
    return _clock(moment.time()) if days < 1 else _date_and_clock(moment)


def _date_and_clock(moment: datetime) -> str:
    day, clock = moment.date().isoformat(), _clock(moment.time())
    return day if clock == "00:00" else f"{day} {clock}"


def _clock(moment: time) -> str:
    return moment.isoformat("seconds" if moment.second else "minutes")


def _elapsed(days: float) -> str:
    if days < 0 or not math.isfinite(days * _DAY_SECONDS):
        return plain(days)
    minutes, seconds = divmod(round(days * _DAY_SECONDS), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
