"""The class's first commands, which need no id, no digest and no site."""

from ..base.canonical import Json
from ..course import sample
from ..log import queries
from ..log.index import Index
from ..people import Caller
from ..states import AWAITING_CONFIRMATION, INSPECTOR
from .session import Session

_LISTED = 20


def sample_report(session: Session) -> Json | None:
    """The sample to submit next. Only a plain textbook site has one."""
    session.create_site_for("submit", even_if_named=True)
    return session.engine.ledger.read(
        lambda index: sample.current(index) if sample.offered(session.site, index) else None
    )


def is_sample(session: Session, event_id: str) -> bool:
    """The sample is known by heart, so a door may decide it without asking again."""
    return session.engine.ledger.read(lambda index: sample.is_sample(session.site, index, event_id))


def waiting(session: Session, decision: str, or_sample: bool) -> list[Json]:
    """The oldest events that await confirmation. A class that has none gets a new sample."""

    def look(index: Index, user: str | None) -> tuple[list[Json], Json | None]:
        rows = [dict(row) for row in queries.oldest_in(index, AWAITING_CONFIRMATION, _LISTED)]
        in_class = not rows and sample.offered(session.site, index) and sample.only_samples(index)
        return rows, sample.current(index) if in_class and or_sample else None

    session.create_site_for(decision)
    engine = session.engine_for(decision)
    with engine.recording_refusal(session.caller, decision, None):
        rows, next_sample = engine.read(session.caller, decision, look)
    if next_sample is not None:
        engine.submit(Caller(INSPECTOR), next_sample)
        return [next_sample]
    return rows
