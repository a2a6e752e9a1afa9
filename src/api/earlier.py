"""Events that were confirmed before repairs were followed, and settling them in one go."""

from ..base import canonical
from ..base.canonical import Json
from ..base.dates import log_time, parse_moment
from ..desk import clean_reason
from ..errors import BadInput, Conflict
from ..log import follow_up_queries
from ..log.index import Index
from ..log.ledger import Transaction
from ..rules.repairs import VERIFIED
from .reports import label_names
from .session import Session

MOST_AT_ONCE = 1000  # so that the list can be read, and the write keeps no submit waiting


def preview(session: Session, before: str | None = None, label: str | None = None) -> Json:
    """The `events` that `settle` would finish, their `preview_digest`, and how many are `left`."""
    engine, wanted = session.engine_for("settle_repair"), _wanted(session, before, label)
    with engine.recording_refusal(session.caller, "settle_repair", None):
        return engine.read(session.caller, "settle_repair", lambda i, _: _batch(i, *wanted))


def settle(
    session: Session,
    digest: str,
    note: str | None,
    before: str | None = None,
    label: str | None = None,
) -> Json:
    """Finish exactly the list that was shown. The log says that none of it was checked here."""
    engine, wanted = session.engine_for("settle_repair"), _wanted(session, before, label)
    content = {"move": "settle", "status": VERIFIED, "note": clean_reason(engine, note)}

    def change(writing: Transaction, user: str | None) -> Json:
        batch = _batch(writing.index, *wanted)
        if not content["note"]:
            raise BadInput("settle_needs_note")
        if digest != batch["preview_digest"]:
            raise Conflict("settle_list_changed")
        ids = [row["event_id"] for row in batch["events"]]
        for event_id in ids:
            record = content | {"list_digest": digest}
            writing.add("repair_changed", event_id, session.caller.role, user, record)
        return {"settled": ids, "left": batch["left"]}

    return engine.write(session.caller, "settle_repair", None, change)


def _wanted(
    session: Session, before: str | None, label: str | None
) -> tuple[str | None, str | None]:
    """A label may be typed by its display name."""
    named = (code for code, names in label_names(session).items() if label in names.values())
    return None if before is None else log_time(parse_moment(before)), next(named, label)


def _batch(index: Index, before: str | None, label: str | None) -> Json:
    rows, left = list[Json](), 0
    for event, report in follow_up_queries.earlier(index, before, label):
        if len(rows) == MOST_AT_ONCE:
            left += 1
        else:
            shown = {"event_id": event.event_id, "confirmed_at": event.decided_at}
            rows.append(shown | {"label": event.label, "urgency": event.urgency} | report)
    return {"events": rows, "preview_digest": canonical.digest({"settle": rows}), "left": left}
