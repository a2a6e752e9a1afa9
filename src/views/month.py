"""One month's register and figures, from the log as it stood at a cut.

`contracts/monthly-report.md` defines each figure.
"""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from ..base.canonical import Json
from ..base.dates import in_local_zone, log_time, parse_date
from ..errors import BadInput
from ..language.text import fold
from ..repairs.places import Places
from ..repairs.rules import ASSIGNED, CANCELLED, GENERAL, MAJOR, OPEN, REPAIRED, VERIFIED
from ..repairs.story import repair_of
from ..states import COMMITTED, REVOKED

NOW = "now"
# the move that finished a repair -> the figure that counts it
FINISHED_BY = {
    "pass": "verified",
    "on_the_spot": "on_the_spot",
    "settle": "settled_earlier",
    "import_done": "imported",
}
_FINISHED = set(FINISHED_BY.values())
UNFOLLOWED = "unfollowed"  # confirmed before repairs were followed, and not taken up since
STANDINGS = (*FINISHED_BY.values(), REPAIRED, ASSIGNED, "overdue", OPEN, UNFOLLOWED)
_SHAPING = ("state_changed", "repair_changed", "corrected")  # the records that a row is made of


class Month(NamedTuple):
    first: date
    after: date  # the first day of the next month
    cut: date | None  # the log is read up to this day's start; None for all of it
    today: date  # the day that a deadline is compared with

    @property
    def name(self) -> str:
        return self.first.isoformat()[:7]


def month_of(typed: str | None, as_of: str | None, today: date) -> Month:
    """By default, last month, as it stood at its end."""
    first = (today.replace(day=1) - timedelta(days=1)).replace(day=1)
    if typed is not None:
        pattern = r"(19[7-9][0-9]|2[0-9]{3}) ?[-/.年]? ?(0?[1-9]|1[0-2]) ?(?:月份?)?"
        if not (found := re.fullmatch(pattern, fold(typed).strip())):
            raise BadInput("month_invalid", value=typed[:80])
        first = date(int(found[1]), int(found[2]), 1)
    if first > today:
        raise BadInput("month_future", value=typed)
    cut = after = (first + timedelta(days=31)).replace(day=1)
    if as_of is not None:
        last_day = today if fold(as_of) in (NOW, "现在", "今天") else parse_date(as_of)
        if not first <= last_day <= today:
            raise BadInput("as_of_outside", value=as_of, first=first, today=today)
        cut = last_day + timedelta(days=1)
    return Month(first, after, cut if cut <= today else None, min(cut, today))


def midnight(day: date) -> datetime:
    return in_local_zone(datetime.combine(day, time()))


def start_of(day: date) -> str:
    return log_time(midnight(day))


def _day(logged: str) -> str:
    return in_local_zone(datetime.fromisoformat(logged)).date().isoformat()


def changes_a_row(records: Iterable[Json]) -> bool:
    return any(record["type"] in _SHAPING for record in records)


def row_of(records: list[Json], seen: str, month: Month) -> Json | None:
    """A fault's line in the register, from its records up to the cut. None if it has none."""
    confirmation = next((r for r in records if r.get("state") == COMMITTED), None)
    if confirmation is None:
        return None
    repair, report, first = repair_of(records), records[0]["report"], str(month.first)
    done = repair.imported_done or (repair.repaired_at and _day(repair.repaired_at))
    standing, ended = repair.status, None
    if revocation := next((r for r in records if r.get("state") == REVOKED), None):
        standing, ended = CANCELLED, _day(revocation["at"])
    elif repair.how:
        standing = FINISHED_BY[repair.how]
    elif "repair" not in confirmation and not repair.steps:
        standing, ended = UNFOLLOWED, _day(seen)
    elif standing == ASSIGNED and (repair.due or "") < str(month.today):
        standing = "overdue"
    if repair.status == VERIFIED:  # a register that gives no day says only that it is over
        ended = _day(repair.verified_at) if repair.verified_at else done or _day(seen)
    carried = _day(seen) < first
    if carried and ended and ended < first:
        return None
    deadlines = [step for step in repair.steps if step.get("due")]
    moved = repair.due != repair.first_due
    return {
        "event_id": report["event_id"],
        "seen": _day(seen),
        "carried": carried,
        "text": report["text"],
        **_label_and_location(records),
        **{name: getattr(repair, name) for name in ("grade", "measure", "safeguard", "assignee")},
        "due": repair.due,
        "first_due": repair.first_due,
        "moved_because": [s["note"] for s in deadlines[1:] if moved and s["note"]],
        "done": done,
        "checked_by": repair.verified_by if repair.how in ("pass", "on_the_spot") else None,
        "checked": ended if repair.how == "pass" else None,
        "imported_checker": repair.imported_checker,
        "standing": standing,
    }


def _label_and_location(records: list[Json]) -> Json:
    label, location = None, records[0]["report"]["location"]
    for record in records:
        if record["type"] == "corrected":
            label, location = record.get("label") or label, record.get("location") or location
        elif "analysis" in record:
            label = record["analysis"]["label"]
        elif record.get("decision") == "resolve":
            label = record["action"]["correction"]["label"]
    return {"label": label or None, "location": location}


def figures(rows: list[Json], month: Month, places: Places) -> Json:
    standing = [row for row in rows if row["standing"] != CANCELLED]
    found = [row for row in standing if not row["carried"]]
    own, carried = _tally(found), _tally([row for row in standing if row["carried"]])
    return {
        "found": len(found),
        "major": sum(row["grade"] == MAJOR for row in found),
        "general": sum(row["grade"] == GENERAL for row in found),
        **{name: own[name] for name in ("mended", "finished", *FINISHED_BY.values())},
        "overdue": own["overdue"] + carried["overdue"],
        "carried_in": carried["total"],
        "carried_out": own["unfinished"] + carried["unfinished"],
        "revoked": len(rows) - len(standing),
        "rate": _share(own["verified"], len(found)),
        "finished_rate": _share(own["finished"], len(found)),
        **_punctuality(standing, str(month.today)),
        "of_found": own,
        "of_carried": carried,
        "repeat_places": _repeats([row["location"] for row in found], places),
        "by_day": dict(Counter(row["seen"] for row in found)),
        "by_label": dict(Counter(row["label"] or "" for row in found).most_common()),
    }


def _repeats(locations: list[str], places: Places) -> dict[str, int]:
    """An unlisted place goes by its first spelling."""
    names: dict[str, str] = {}
    counts = Counter[str]()
    for location, count in Counter(locations).items():
        counts[names.setdefault(places.key(location), places.name(location))] += count
    return {name: count for name, count in counts.most_common() if count > 1}


def _tally(rows: list[Json]) -> dict[str, int]:
    counts = Counter(row["standing"] for row in rows)
    finished = sum(counts[name] for name in FINISHED_BY.values())
    return {name: counts[name] for name in STANDINGS} | {
        "total": len(rows),
        "finished": finished,
        "mended": finished + counts[REPAIRED],
        "unfinished": len(rows) - finished - counts[UNFOLLOWED],
    }


def _punctuality(rows: list[Json], today: str) -> Json:
    """By the first deadline, so that moving one cannot improve the figure."""
    judged = [
        row
        for row in rows
        if row["first_due"]
        and (row["done"] or (row["first_due"] < today and row["standing"] not in _FINISHED))
    ]
    kept = {
        name: sum(bool(row["done"]) and row["done"] <= (row[name] or "") for row in judged)
        for name in ("first_due", "due")
    }
    return {
        "on_time": kept["first_due"],
        "on_time_of": len(judged),
        "on_time_rate": _share(kept["first_due"], len(judged)),
        "on_time_as_moved": kept["due"],
        "moved": sum(row["due"] != row["first_due"] for row in rows),
    }


def _share(count: int, total: int) -> float | None:
    return round(count / total, 4) if total else None
