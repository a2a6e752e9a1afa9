"""A ticket whose reply is lost, and approvals that no longer fit what would be sent."""

from datetime import timedelta
from functools import partial

from ..api import audit, decisions, tickets
from ..errors import Note
from ..rules.sends import DONE, PENDING, UNKNOWN
from ..settings import GRANT_HOURS
from ..states import AUDITOR, COMMITTED, REVIEWER
from .bench import CONFLICT, Bench, Code, Step, Steps, Value, attempt, standing, state
from .layers import submitted
from .receiver import Receiver, receiving

send, obstacle = partial(Code, "send"), partial(Code, "drill_obstacle")


def _aim(bench: Bench, receiver: Receiver, idempotent: bool = False) -> None:
    bench.configure("dispatch", kind="webhook", url=receiver.url, idempotent=idempotent)


def _dispatch(bench: Bench) -> Value:
    """How the one ticket stands after a run, and what holds it back if anything does."""
    for sent in tickets.dispatch(bench.session(REVIEWER))["sends"]:
        status = send(sent["status"])
        return [status, obstacle(sent["obstacle"])] if sent["obstacle"] else status
    return None


def _received(receiver: Receiver, name: str, requests: int, opened: int) -> Step:
    found: Value = [receiver.requests, len(receiver.tickets)]
    return Step(Note("drill_received", name=name), [requests, opened], found)


def lost_reply(bench: Bench) -> Steps:
    with receiving() as receiver:
        _aim(bench, receiver)
        yield submitted(bench, "N01")
        event = bench.accept("N01")
        yield Step(Note("drill_accept", event_id="N01"), state(COMMITTED), standing(event))
        receiver.replies_to_lose = 1
        yield Step(Note("drill_reply_lost"), send(UNKNOWN), _dispatch(bench))
        yield _received(receiver, "A", 1, 1)
        yield Step(Note("drill_no_blind_retry"), send(UNKNOWN), _dispatch(bench))
        yield _received(receiver, "A", 1, 1)
        _aim(bench, receiver, idempotent=True)
        yield Step(Note("drill_same_key"), send(DONE), _dispatch(bench))
        yield _received(receiver, "A", 2, 1)
        audit.replay(bench.session(AUDITOR))
        _dispatch(bench)
        yield _received(receiver, "A", 2, 1)._replace(what=Note("drill_replay_sends_nothing"))
    bench.configure()  # the port may be someone else's from now on


def stale_approval(bench: Bench) -> Steps:
    bench.ago = timedelta(hours=GRANT_HOURS + 1)
    reviewer = bench.session(REVIEWER)
    with receiving() as approved, receiving() as other:
        _aim(bench, approved)
        yield submitted(bench, "N01")
        seen = decisions.show(reviewer, "N01")["preview_digest"]
        decide = partial(decisions.decide, reviewer, "N01", digest=seen)
        yield attempt(
            Note("drill_other_content"),
            CONFLICT,
            lambda: decide("resolve", label="环境服务", reason="改派"),
        )
        _aim(bench, other)
        yield attempt(Note("drill_other_target"), CONFLICT, lambda: decide("accept"))
        _aim(bench, approved)
        yield Step(Note("drill_as_seen"), state(COMMITTED), standing(decide("accept")))

        _aim(bench, other)
        moved: Value = [send(PENDING), obstacle("target_changed")]
        yield Step(Note("drill_target_moved"), moved, _dispatch(bench))
        _aim(bench, approved)
        bench.ago = timedelta()
        expired: Value = [send(PENDING), obstacle("grant_expired")]
        yield Step(Note("drill_grant_lapses", hours=GRANT_HOURS + 1), expired, _dispatch(bench))
        yield _received(approved, "A", 0, 0)
        tickets.approve(
            reviewer, "N01", tickets.preview_approval(reviewer, "N01")["preview_digest"]
        )
        yield Step(Note("drill_approve_again"), send(DONE), _dispatch(bench))
        yield _received(approved, "A", 1, 1)
        yield _received(other, "B", 0, 0)
    bench.configure()  # the ports may be someone else's from now on
