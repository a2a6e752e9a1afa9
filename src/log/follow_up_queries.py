"""What the repair commands ask of the index. Each question walks `by_repair`."""

from .index import Index
from .notice_queries import Found


def any_assigned(index: Index) -> bool:
    found = index.events_where(
        "INDEXED BY by_repair WHERE repair IN ('assigned', 'repaired', 'verified')"
        " AND predates_repairs = 0 AND due IS NOT NULL LIMIT 1",
        [],
    )
    return bool([*found])


def earlier(index: Index, confirmed_before: str | None, label: str | None) -> Found:
    """What was confirmed before repairs were followed, and not taken up since. Oldest first."""
    return index.events_where(
        "INDEXED BY by_repair WHERE repair = 'open' AND predates_repairs = 1"
        " AND (? IS NULL OR decided_at < ?) AND (? IS NULL OR label = ?) ORDER BY rowid",
        [confirmed_before, confirmed_before, label, label],
    )
