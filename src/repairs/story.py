"""All that the records of one event say about its repair."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..base.canonical import Json
from ..states import COMMITTED, REVOKED
from .rules import ASSIGNED, CANCELLED, IMPORTS, OPEN, REPAIRED, VERIFIED

_ASSIGNMENT = ("assignee", "due", "grade", "measure", "safeguard")


@dataclass
class Repair:
    status: str | None = None
    assignee: str | None = None
    due: str | None = None
    first_due: str | None = None  # it stays visible, however often the deadline moves
    grade: str | None = None
    measure: str | None = None
    safeguard: str | None = None  # what keeps people safe until a major hazard is mended
    repaired_at: str | None = None
    verified_at: str | None = None
    verified_by: str | None = None
    how: str | None = None  # the move that finished it: pass, on_the_spot, settle or import_done
    imported_done: str | None = None  # the day, if an imported register gave one
    imported_checker: str | None = None
    steps: list[Json] = field(default_factory=list)


def repair_of(records: Iterable[Json]) -> Repair:
    """Give it only the records up to some time, and it tells how things stood then."""
    repair = Repair()
    for record in records:
        if record["type"] == "repair_changed":
            _take(repair, record)
        elif record.get("state") == COMMITTED and record.get("repair", OPEN):
            repair.status = OPEN
        elif record.get("state") == REVOKED and repair.status not in (None, VERIFIED):
            repair.status = CANCELLED
    return repair


def _take(repair: Repair, record: Json) -> None:
    name, at, who = record["move"], record["at"], record["user"] or record["actor"]
    repair.status = record["status"]
    step = {"move": name, "at": at, "by": who, "note": record.get("note") or record.get("reason")}
    if name == "assign" or name in IMPORTS:
        for part in _ASSIGNMENT:
            setattr(repair, part, record.get(part))
        repair.first_due = repair.first_due or repair.due
        step |= {"assignee": repair.assignee, "due": repair.due}
    repair.steps.append(step)
    if repair.status in (OPEN, ASSIGNED):
        repair.repaired_at = None
    elif repair.status == REPAIRED or name == "on_the_spot":
        repair.repaired_at = at
    if repair.status == VERIFIED:
        repair.verified_at, repair.verified_by, repair.how = at, who, name
    if name == "import_done":  # the register says when and by whom; nobody checked it here
        repair.verified_at = repair.verified_by = None
        repair.imported_done, repair.imported_checker = record.get("done"), record.get("checker")
