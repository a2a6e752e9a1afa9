"""What reviewers have taught a site: their decisions, and the examples that they admitted."""

from ..base.canonical import Json
from ..intake.reports import QUESTION
from ..learning.examples import Example
from ..log import queries
from ..log.index import Index
from ..people import Caller, in_own_role
from ..states import COMMITTED, EMERGENCY, REVOKED, ROUTINE, SPLIT, Event
from ..workflow import Engine
from . import feedback

# An example's `group_id` says where it came from, so that a later training can take it back.
_EVENT, _FEEDBACK = "event:", "feedback:"


def examples_from_log(engine: Engine, caller: Caller, latest: int | None = None) -> list[Example]:
    """Confirmed and corrected events, never rejected or revoked ones; then admitted examples.

    `latest` keeps to so many of the events that were submitted last.
    """

    def look(index: Index, user: str | None) -> tuple[list[Json], list[feedback.Item]]:
        return queries.newest_in(index, COMMITTED, latest), feedback.admitted(engine.site)

    events, admitted = engine.read(any_role(engine, caller), "learn", look)
    examples = []
    for event in events:  # written lines never change, so they are read without the lock
        [submitted] = engine.ledger.log.records_at(event["offsets"][:1])
        if submitted["report"].get("kind") != QUESTION:
            origin = _EVENT + event["event_id"]
            examples.append(Example(event["text"], event["label"], event["doc_id"], origin))
    return examples + [example_of(item) for item in admitted if item.kind == feedback.EXAMPLE]


def urgency_examples(engine: Engine, caller: Caller) -> list[Example]:
    """The urgencies that people set, and the hazards and false alarms that they admitted."""
    as_urgency = {feedback.HAZARD: EMERGENCY, feedback.NOT_HAZARD: ROUTINE}

    def look(index: Index, user: str | None) -> list[Example]:
        return [
            Example(text, event.urgency, None, _EVENT + event.event_id)
            for event, text in queries.overruled(index)
            if event.state != REVOKED and event.decision != SPLIT and not _is_carried(index, event)
        ] + [
            Example(item.text, as_urgency[item.kind], None, _FEEDBACK + item.id)
            for item in feedback.admitted(engine.site)
            if item.kind in as_urgency
        ]

    return engine.read(any_role(engine, caller), "learn", look)


def example_of(item: feedback.Item) -> Example:
    return Example(item.text, item.label, item.doc_id, _FEEDBACK + item.id)


def any_role(engine: Engine, caller: Caller) -> Caller:
    """For what every role may do: a member need not say which of theirs they mean."""
    return engine.ledger.read(lambda index: in_own_role(index.state.site, caller))


def is_from_log(example: Example) -> bool:
    return (example.group_id or "").startswith((_EVENT, _FEEDBACK))


def _is_carried(index: Index, event: Event) -> bool:
    """Whether a part only has the urgency of its whole, which says nothing about its words."""
    changes = [r for r in index.records(event) if r["type"] == "escalated"] if event.part_of else []
    return bool(changes) and "carried_from" in changes[-1]
