"""A grant: one person's permission to send exactly this content to exactly this target."""

from collections.abc import Callable
from datetime import datetime

from ..base.canonical import Json, digest
from ..errors import CheckFailed

# Whether a person, by name, holds the reviewer's role now.
IsReviewer = Callable[[str | None], bool]


def issue(user: str | None, operation: str, ticket: Json, expires_at: str) -> Json:
    """The grant and the outbox entry. They go in the decision's own record, so never apart."""
    return {
        "grant": {
            "by": user,
            "action": operation,
            "target": ticket["target"],
            "content_digest": digest(ticket),
            "expires_at": expires_at,
        },
        "outbox": {"operation": operation, "key": ticket["key"]},
    }


def check(record: Json, operation: str) -> None:
    """A record's grant must be its own author's, for the ticket that the same record holds."""
    ticket, expires_at = record["action"]["ticket"], record["grant"]["expires_at"]
    texts = (ticket["key"], ticket["title"], ticket["body"], ticket["target"]["url"])
    if not all(type(text) is str for text in texts):
        raise CheckFailed("record_field", field="ticket")
    expected = issue(record["user"], operation, ticket, expires_at)
    if any(record[name] != value for name, value in expected.items()) or _is_before(
        expires_at, record["at"]
    ):
        raise CheckFailed("grant_mismatch", event_id=record["event_id"])


def lapse(grant: Json, target: Json | None, at: str, is_reviewer: IsReviewer) -> str | None:
    """Why the grant does not cover a request to this target at this time; None if it does."""
    if grant["target"] != target:
        return "target_changed"
    if not _is_before(at, grant["expires_at"]):
        return "grant_expired"
    return None if is_reviewer(grant["by"]) else "giver_gone"


def _is_before(earlier: str, later: str) -> bool:
    return datetime.fromisoformat(earlier) < datetime.fromisoformat(later)
