"""Recognising the rows that release 0.1.0 imported.

Its ids came from a digest of the whole table, so a table that has grown since can only be
recognised by what its rows say. It also knew fewer headers, and masked other numbers.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import groupby, product
from sqlite3 import Row

from ..base.canonical import Json
from ..language.text import fold
from ..log import queries
from ..log.index import Index
from .register import ReportTable, Understood
from .reports import MAX_TEXT, one_spelling
from .row_ids import Seen, to_the_minute

# These describe what is in old logs, so they must never follow today's masking or headers.
_HEADERS = {
    "location": {"location", "位置", "地点"},
    "observed_at": {"observed_at", "日期", "时间", "date", "time"},
}
_GAP = r"[ \-.]?"
_MONTH_DAY = r"(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_MASKED = (
    r"(?i)(?P<email>(?<![a-z0-9._%+-])[a-z0-9._%+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,})"
    rf"|(?P<id_number>(?<!\d)[1-9]\d{{5}}{_GAP}(?:(?:19|20)\d\d{_GAP}{_MONTH_DAY}{_GAP}\d{{3}}[\dx]"
    rf"|\d\d{_MONTH_DAY}\d{{3}})(?!\d))"
    rf"|(?P<mobile>(?<!\d)(?:(?:(?:\+|00)?86{_GAP})?1[3-9]\d{_GAP}"
    rf"(?:\d{{4}}{_GAP}\d{{4}}|\d{{3}}{_GAP}\d{{5}})"
    r"|\+[1-9](?:[ \-()]{0,2}\d){8,14}|07\d{3} ?\d{3} ?\d{3}"
    r"|(?:\([2-9]\d\d\) ?|[2-9]\d\d[-.])[2-9]\d\d[-.]\d{4})(?!\d))"
)
_PAGE = 2000


def spellings(cell: str) -> list[str]:
    """How it may have stored a cell: with masking off, and on."""
    text = masked = one_spelling(cell.strip()[:MAX_TEXT])
    if re.search(r"[@＠]|\d{3}|[+＋]\d", text):
        narrow = "".join(unicodedata.normalize("NFKC", character)[0] for character in text)
        for found in reversed(list(re.finditer(_MASKED, narrow))):
            masked = f"{masked[: found.start()]}[{found.lastgroup}]{masked[found.end() :]}"
    return list(dict.fromkeys([text, masked]))


class FirstRelease:
    """The reports that it logged and that this table's rows may be. Each stands for one row."""

    def __init__(self, source: ReportTable) -> None:
        self._source = source
        self._unknown = {
            field
            for field, headers in source.table.mapping.items()
            if field in _HEADERS
            and not _HEADERS[field] & {re.sub("[ -]", "_", fold(name)) for name in headers}
        }
        self._unclaimed: dict[int, list[str]] = {}  # by the hash of text, place and date
        self._given_places: set[str] = set()  # the --location of each table that this grew from

    def load(self, index: Index) -> None:
        if not any(self._logged(index)):
            return
        texts = Seen()
        for row in self._source.table:
            for text in spellings(row.values.get("text", "")):
                texts.add(text)
        for _, events in groupby(self._logged(index), lambda row: row[0].rpartition("-")[0]):
            found, places, size = defaultdict(list), Counter[str](), 0
            for event_id, text, place in events:
                size += 1
                if text in texts:
                    places[place] += 1
                    when = index.first_record(event_id)["report"].get("observed_at")
                    found[hash((text, place, to_the_minute(when)))].append(event_id)
            if 2 * places.total() >= size:
                self._given_places.add(places.most_common(1)[0][0])
            # Each import of a growing table logged its rows again. Those copies count once.
            for key, ids in found.items():
                self._unclaimed[key] = max(self._unclaimed.get(key, []), ids, key=len)

    def claim(self, index: Index, each: Understood) -> str | None:
        """The id under which this row was logged."""
        for key in self._keys(each, self._missed(each, "location")) if self._unclaimed else ():
            if (ids := self._unclaimed.get(key)) and _not_after(each, index.first_record(ids[-1])):
                return ids.pop()
        return None

    def elsewhere(self, each: Understood) -> str | None:
        """Its id, if it was logged with another --location and not with this one."""
        if not self._unclaimed or any(key in self._unclaimed for key in self._keys(each, False)):
            return None
        return next(
            (ids[0] for k in self._keys(each, True) if (ids := self._unclaimed.get(k))), None
        )

    def may_have_made(self, record: Json, each: Understood) -> bool:
        """For a row with an id of its own, and the first record under that id."""
        stored = record["report"]
        return (
            stored["text"] in spellings(each.row.values["text"])
            and (stored["location"] in self._places(each) or self._missed(each, "location"))
            and to_the_minute(stored.get("observed_at")) in self._dates(each, True)
            and _not_after(each, record)
        )

    def _logged(self, index: Index) -> Iterator[Row]:
        start = after = self._source.id_prefix + "T"
        while page := queries.with_id_from(index, start, after, _PAGE):
            after = page[-1][0]
            yield from (r for r in page if re.fullmatch(r"[0-9A-F]{12}-\d+", r[0][len(start) :]))

    def _missed(self, each: Understood, field: str) -> bool:
        """Whether the row has a place, or a date, where that release saw none."""
        has_it = each.has_own_place if field == "location" else field in each.report
        return has_it and (field in self._unknown or field not in each.row.values)

    def _keys(self, each: Understood, any_given_place: bool) -> Iterator[int]:
        places = [*self._places(each), *(sorted(self._given_places) if any_given_place else ())]
        dates = self._dates(each, bool(self._given_places))
        return map(hash, product(spellings(each.row.values["text"]), places, dates))

    def _places(self, each: Understood) -> list[str]:
        typed = each.row.values.get("location") or self._source.location or ""
        return [each.report["location"], *spellings(typed)]

    def _dates(self, each: Understood, may_be_missed: bool) -> list[str]:
        when = each.report.get("observed_at", "")
        dates = [to_the_minute(when)]
        if "T" in when:
            if len(self._source.table.mapping.get("observed_at", ())) > 1:  # it may have read one
                dates.append(when[:10])
            if re.search(
                "中午|晚上", each.row.values.get("observed_at", "")
            ):  # read 12 hours early
                early = datetime.fromisoformat(when) - timedelta(hours=12)
                dates.append(to_the_minute(early.isoformat()))
        return [*dates, ""] if may_be_missed and self._missed(each, "observed_at") else dates


def _not_after(each: Understood, record: Json) -> bool:
    """What was seen after an undated report was logged is not that report."""
    if "observed_at" in record["report"] or "observed_at" not in each.report:
        return True
    return bool(each.report["observed_at"][:10] <= record["day"])
