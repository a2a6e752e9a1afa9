"""The rules of the workflow, with no I/O: who may do what, which moves exist, and `apply`.

The engine, the index and `replay` all learn what a record means from `apply`, and from nowhere
else. A record that breaks a rule raises, and changes nothing.
"""

import sys
from array import array
from collections.abc import Callable
from typing import NamedTuple, Protocol

from .base.canonical import Json, digest
from .errors import BadInput, CheckFailed, Conflict, PermissionDenied
from .log import told
from .tickets import sends

INSPECTOR, REVIEWER, AUDITOR, REPAIRER = ROLES = ("inspector", "reviewer", "auditor", "repairer")
OWNER, SYSTEM = "owner", "system"

# action -> who may take it
PERMISSIONS: dict[str, tuple[str, ...]] = {
    "submit": (INSPECTOR,),
    "status": ROLES,
    "escalate": (INSPECTOR, REVIEWER),
    "add_photo": (INSPECTOR, REVIEWER, REPAIRER),
    "delete_photo": (OWNER,),
    "advance": (SYSTEM,),
    "show": (REVIEWER, AUDITOR),
    "queue": (REVIEWER, AUDITOR),
    "accept": (REVIEWER,),
    "reject": (REVIEWER,),
    "resolve": (REVIEWER,),
    "close": (REVIEWER,),
    "revoke": (REVIEWER,),
    "correct": (REVIEWER,),
    "split": (REVIEWER,),
    "note": ROLES,
    "assign": (REVIEWER,),
    "repair": (REPAIRER, REVIEWER),
    "recheck": (REVIEWER, INSPECTOR),
    "settle_repair": (REVIEWER,),
    "import_history": (REVIEWER,),
    "follow_ticket": (SYSTEM,),
    "list": ROLES,
    "check": (INSPECTOR,),
    "rounds": ROLES,
    "record_schedule": (SYSTEM,),
    "dispatch": (REVIEWER,),
    "approve_send": (REVIEWER,),
    "resend_send": (REVIEWER,),
    "settle_send": (REVIEWER,),
    "record_send": (SYSTEM,),
    "record_notice": (SYSTEM,),
    "handover": (REVIEWER, AUDITOR),
    "stats": (REVIEWER, AUDITOR),
    "export": (REVIEWER, AUDITOR),
    "report": (REVIEWER, AUDITOR),
    "replay": (AUDITOR,),
    "seal": (AUDITOR,),
    "learn": ROLES,
    "list_releases": ROLES,
    "gate_release": ROLES,
    "activate_release": (REVIEWER,),
    "ask": ROLES,
    "watch_questions": (REVIEWER, AUDITOR),
    "add_feedback": ROLES,
    "list_feedback": (REVIEWER, AUDITOR),
    "review_feedback": (REVIEWER,),
    "list_users": (*ROLES, OWNER),
    "change_users": (OWNER,),
    "repair_log": (SYSTEM,),
    "backup": (REVIEWER, AUDITOR, OWNER),
    "acknowledge_restore": (OWNER,),
}

SUBMITTED = "SUBMITTED"  # the report is logged, and no step has followed yet
RECEIVED = "RECEIVED"
ANALYZED = "ANALYZED"
EVIDENCE_FOUND = "EVIDENCE_FOUND"
PROPOSAL_READY = "PROPOSAL_READY"
RESUMED = "RESUMED"
AWAITING_CONFIRMATION = "AWAITING_CONFIRMATION"
MANUAL_REVIEW = "MANUAL_REVIEW"
COMMITTED = "COMMITTED"
CLOSED_NO_ACTION = "CLOSED_NO_ACTION"
REVOKED = "REVOKED"
SPLIT = "split"  # the decision on a report that was closed because its parts took its place

ROUTINE, SERIOUS, EMERGENCY = URGENCIES = ("routine", "serious", "emergency")  # lowest first

_OR_STOP = {MANUAL_REVIEW: ("advance",), RESUMED: ("advance",)}

# state -> next state -> the actions that lead there
TRANSITIONS: dict[str, dict[str, tuple[str, ...]]] = {
    SUBMITTED: {RECEIVED: ("advance",), **_OR_STOP},
    RECEIVED: {ANALYZED: ("advance",), **_OR_STOP},
    ANALYZED: {EVIDENCE_FOUND: ("advance",), **_OR_STOP},
    EVIDENCE_FOUND: {PROPOSAL_READY: ("advance",), **_OR_STOP},
    PROPOSAL_READY: {AWAITING_CONFIRMATION: ("advance",), **_OR_STOP},
    RESUMED: {RECEIVED: ("advance",), **_OR_STOP},
    AWAITING_CONFIRMATION: {
        COMMITTED: ("accept", "resolve"),
        CLOSED_NO_ACTION: ("reject", "close"),
        MANUAL_REVIEW: ("advance",),  # only once someone has called it an emergency
    },
    MANUAL_REVIEW: {COMMITTED: ("resolve",), CLOSED_NO_ACTION: ("close",)},
    COMMITTED: {REVOKED: ("revoke",)},
    CLOSED_NO_ACTION: {},
    REVOKED: {},
}
# An event rests in one of these only if its chain was cut.
MIDWAY = tuple(state for state, moves in TRANSITIONS.items() if RESUMED in moves)
OPEN = (*MIDWAY, AWAITING_CONFIRMATION, MANUAL_REVIEW)
# What the record of a step must hold.
PRODUCTS = {
    ANALYZED: ("analysis", dict),
    EVIDENCE_FOUND: ("evidence", list),
    PROPOSAL_READY: ("proposal", dict),
    MANUAL_REVIEW: ("reason", str),
    RESUMED: ("release", str),
}


class Event:
    """What the rules need to know about a report. Its content stays in the log, at `offsets`."""

    def __init__(self, event_id: str, payload_digest: str, at: str, user: str | None) -> None:
        self.event_id = event_id
        self.payload_digest = payload_digest
        self.at = at
        self.user = user
        self.state = SUBMITTED
        self.reason: str | None = None  # why it went to a person
        self.guess: str | None = None  # the model's label
        self.label: str | None = None  # the same, until a reviewer corrects it
        self.hazard = False  # an emergency
        self.serious = False
        self.overruled = False  # a person set the urgency, so no analysis may change it
        self.cause: str | None = None  # the words that made it urgent, or that person's reason
        self.decision: str | None = None
        self.decided_at: str | None = None
        self.revoked_at: str | None = None
        self.finished_at: str | None = None  # when its repair was logged as finished
        self.emergency_rise: str | None = None  # when it last became one; see `log/told.py`
        self.serious_rise: str | None = None
        self.told = ""  # the notices that were delivered
        self.part_of: str | None = None  # the report that it was split from
        self.corrected_location: str | None = None
        # Once it is confirmed; see `repairs/rules.py`.
        self.repair: str | None = None
        self.earlier = False  # confirmed before repairs were followed, and not taken up since
        self.imported = False  # confirmed with a whole register, so it teaches no model
        self.assignee: str | None = None
        self.due: str | None = None  # the last day for the repair
        self.repair_step: str | None = None  # the key of its latest move; see `log/told.py`
        self.offsets = array("q")

    @property
    def urgency(self) -> str:
        return EMERGENCY if self.hazard else SERIOUS if self.serious else ROUTINE


class Events(Protocol):
    """A dict in `replay`, a table in the index."""

    def get(self, event_id: str, /) -> Event | None: ...
    def __setitem__(self, event_id: str, event: Event, /) -> None: ...


class Outbox(Protocol):
    """The sends of each event that has any: likewise a dict or a table."""

    def get(self, event_id: str, /) -> sends.Sends | None: ...
    def __setitem__(self, event_id: str, of_event: sends.Sends, /) -> None: ...


class SiteState:
    def __init__(self) -> None:
        self.releases: list[str] = []  # the live one last, after its forerunners
        self.owner_hash: str | None = None  # set once a roster exists
        self.users: dict[str, Json] = {}  # name -> roles, token_hash, active
        self.channels: dict[str, dict[str, str]] = {}  # name -> topic -> when its notices began

    def holds(self, user: str | None, role: str) -> bool:
        """Without a roster, a role is taken at its word."""
        if self.owner_hash is None:
            return user is None
        member = self.users.get(user or "")
        return member is not None and member["active"] and role in member["roles"]

    def is_reviewer(self, user: str | None) -> bool:
        return self.holds(user, REVIEWER)


class State(NamedTuple):
    events: Events
    site: SiteState
    outbox: Outbox


def check_permission(actor: str, action: str) -> None:
    if actor not in PERMISSIONS[action]:
        raise PermissionDenied("role_denied", actor=actor, action=action, roles=PERMISSIONS[action])


def decided_state(event: Event, decision: str, user: str | None) -> str:
    """The state that this person's decision leads to, if it is theirs to make now."""
    # A cut chain is handed to a person first, and decided from there.
    moves = TRANSITIONS[MANUAL_REVIEW if event.state in MIDWAY else event.state]
    for state, actions in moves.items():
        if decision in actions:
            if user is not None and user == event.user and decision != "revoke":
                raise PermissionDenied("own_report", event_id=event.event_id)
            return state
    raise Conflict("wrong_state", event_id=event.event_id, state=event.state, action=decision)


def check_escalation(
    event: Event, urgency: str, reason: str | None, actor: str, user: str | None
) -> None:
    """Anyone involved may raise an urgency. Lowering takes a reason and a second pair of eyes."""
    if event.state in (CLOSED_NO_ACTION, REVOKED):
        raise Conflict("wrong_state", event_id=event.event_id, state=event.state, action="escalate")
    if actor == INSPECTOR and user != event.user:
        raise PermissionDenied("not_own_report", event_id=event.event_id)
    if URGENCIES.index(urgency) < URGENCIES.index(event.urgency):
        if actor != REVIEWER:
            raise PermissionDenied("lowering_needs_reviewer", event_id=event.event_id)
        if user is not None and user == event.user:
            raise PermissionDenied("own_report", event_id=event.event_id)
        if not reason:
            raise BadInput("lowering_needs_reason", event_id=event.event_id)


def apply(state: State, record: Json) -> Event | None:
    """Fold one record into the state. Returns the event that it changed, if any."""
    meaning = _MEANINGS.get(record["type"])
    if meaning is None:
        raise CheckFailed("record_type_unknown", type=record["type"])
    return meaning(state, record)


def _check_author(state: State, record: Json, action: str) -> None:
    check_permission(record["actor"], action)
    if record["actor"] in ROLES and not state.site.holds(record["user"], record["actor"]):
        raise PermissionDenied("role_not_held", user=record["user"], actor=record["actor"])


def _require(record: Json, name: str, kind: type) -> None:
    if type(record.get(name)) is not kind:
        raise CheckFailed("record_field", field=name)


def _event_of(state: State, record: Json) -> Event:
    event = state.events.get(record["event_id"])
    if event is None:
        raise BadInput("event_unknown", event_id=record["event_id"])
    return event


def _submitted(state: State, record: Json) -> Event:
    is_history = record.get("imported") is True  # a reviewer brings it in, but did not report it
    action = "import_history" if is_history else "submit"
    _check_author(state, record, "split" if "part_of" in record else action)
    event_id, report = record["event_id"], record["report"]
    _require(record, "release", str)
    if report["event_id"] != event_id or digest(report) != record["payload_digest"]:
        raise CheckFailed("payload_mismatch", event_id=event_id)
    if state.events.get(event_id) is not None:
        raise Conflict("submitted_twice", event_id=event_id)
    reporter = None if is_history else record["user"]
    event = Event(event_id, record["payload_digest"], record["at"], reporter)
    if "part_of" in record:
        from .corrections.rules import adopt

        adopt(event, record)
    event.overruled = record.get("urgent") is True
    event.hazard = event.overruled or record.get("hazard") is True
    told.note_rise(event, ROUTINE, record)
    state.events[event_id] = event
    return event


def _state_changed(state: State, record: Json) -> Event:
    event, target = _event_of(state, record), record["state"]
    action, urgency = record.get("decision", "advance"), event.urgency
    if action not in TRANSITIONS[event.state].get(target, ()):
        raise Conflict(
            "illegal_move", event_id=event.event_id, state=event.state, to=target, action=action
        )
    _check_author(state, record, action)
    if target in PRODUCTS:
        _require(record, *PRODUCTS[target])
    if action != "advance":
        _decided(state, event, record, action)
    elif target == ANALYZED:
        _analysed(event, record["analysis"])
    elif target == MANUAL_REVIEW:
        if event.state == AWAITING_CONFIRMATION and not event.hazard:
            raise Conflict(
                "illegal_move", event_id=event.event_id, state=event.state, to=target, action=action
            )
        event.reason = sys.intern(record["reason"])
        if event.reason == "high_risk":
            event.hazard, event.serious = True, False
    elif target == AWAITING_CONFIRMATION and event.hazard:
        raise Conflict("hazard_routed", event_id=event.event_id)
    event.state = sys.intern(target)  # a million events share a dozen strings
    told.note_rise(event, urgency, record)
    return event


def _analysed(event: Event, analysis: Json) -> None:
    label = analysis["label"]
    event.guess = event.label = None if label is None else sys.intern(label)
    if not event.overruled:
        event.hazard = analysis["reason"] == "high_risk"
        event.serious = not event.hazard and bool(analysis.get("serious"))
    if event.cause is None and (found := analysis["hazards"] or analysis.get("serious")):
        event.cause = ", ".join(dict.fromkeys(each["phrase"] for each in found))


def _escalated(state: State, record: Json) -> Event:
    _check_author(state, record, "escalate")
    event, urgency = _event_of(state, record), record["urgency"]
    if urgency not in URGENCIES:
        raise CheckFailed("record_field", field="urgency")
    check_escalation(event, urgency, record.get("reason"), record["actor"], record["user"])
    before = event.urgency
    event.hazard, event.serious = urgency == EMERGENCY, urgency == SERIOUS
    told.note_rise(event, before, record)
    event.overruled, event.cause = True, record.get("reason")
    if event.hazard and event.state == MANUAL_REVIEW:
        event.reason = "high_risk"
    return event


def _decided(state: State, event: Event, record: Json, decision: str) -> None:
    decided_state(event, decision, record["user"])
    check_reason(event, decision, record.get("reason"))
    if decision == "revoke":
        of_event = state.outbox.get(event.event_id)
        if of_event or "grant" in record:
            state.outbox[event.event_id] = sends.revoked(of_event or {}, record)
        event.revoked_at = record["at"]
        if event.repair not in (None, "verified"):
            event.repair, event.earlier = "cancelled", False
        return
    _require(record, "preview_digest", str)
    label = event.label
    if decision == "resolve":
        label = sys.intern(record["action"]["correction"]["label"])
    # A ticket is shown before any decision, but only a confirmation grants its sending.
    if record["state"] == COMMITTED and "ticket" in (record.get("action") or ()):
        state.outbox[event.event_id] = sends.approved({}, sends.OPEN_TICKET, record)
    elif "grant" in record:
        raise CheckFailed("grant_mismatch", event_id=event.event_id)
    if decision == "close" and "parts" in (record.get("action") or ()):
        decision = SPLIT
    event.label, event.decision, event.decided_at = label, sys.intern(decision), record["at"]
    event.imported = record.get("imported") is True
    # A confirmation says `"repair": null` if there is nothing to mend, as after a question.
    if record["state"] == COMMITTED and record.get("repair", label != "question"):
        event.repair, event.earlier = "open", "repair" not in record


def _repair_changed(state: State, record: Json) -> Event:
    from .repairs import rules  # which a class never needs

    _check_author(state, record, rules.action_of(record["move"]))
    event = _event_of(state, record)
    rules.move(event, record, state.site)
    return event


def _amended(state: State, record: Json) -> Event:
    from .corrections.rules import MEANINGS  # which a class never needs

    action, meaning = MEANINGS[record["type"]]
    _check_author(state, record, action)
    event = _event_of(state, record)
    meaning(event, record)
    return event


def check_reason(event: Event, decision: str, reason: str | None) -> None:
    if not reason and event.hazard and decision != "revoke":
        raise BadInput("hazard_needs_note", event_id=event.event_id)
    if not reason and decision in ("resolve", "revoke"):
        raise BadInput("reason_needed", action=decision)


def _photo_changed(state: State, record: Json) -> Event:
    from .photos import rules  # which a report without a photo never needs

    _check_author(state, record, "add_photo" if record["type"] == "photo_added" else "delete_photo")
    event = _event_of(state, record)
    rules.check_record(event, record)
    return event


def operation_to_approve(event: Event, of_event: sends.Sends, user: str | None) -> str:
    """The send that a new approval of this event would be for, if it is this person's to give."""
    withdrawal = of_event.get(sends.WITHDRAW_TICKET)
    if withdrawal is not None and withdrawal.cause != sends.CANCELLED:
        return sends.WITHDRAW_TICKET
    if event.state != COMMITTED:
        raise Conflict("nothing_to_approve", event_id=event.event_id, state=event.state)
    if user is not None and user == event.user:
        raise PermissionDenied("own_report", event_id=event.event_id)
    return sends.OPEN_TICKET


def _send_approved(state: State, record: Json) -> Event:
    _check_author(state, record, "approve_send")
    _require(record, "preview_digest", str)
    event = _event_of(state, record)
    of_event = state.outbox.get(event.event_id) or {}
    operation = operation_to_approve(event, of_event, record["user"])
    state.outbox[event.event_id] = sends.approved(of_event, operation, record)
    return event


def _send_changed(state: State, record: Json) -> Event:
    _check_author(state, record, sends.ACTIONS[record["move"]])
    event = _event_of(state, record)
    state.outbox[event.event_id] = sends.changed(
        state.outbox.get(event.event_id) or {},
        record,
        event.state == REVOKED,
        state.site.is_reviewer,
    )
    return event


def _notified(state: State, record: Json) -> Event:
    _check_author(state, record, "record_notice")
    event = _event_of(state, record)
    told.delivered(event, record)
    return event


def _notices_begun(state: State, record: Json) -> None:
    _check_author(state, record, "record_notice")
    told.begun(state.site, record)


def _place_checked(state: State, record: Json) -> None:
    _check_author(state, record, "check")
    for name, kind in (("place", str), ("note", str | None), ("check_id", str | None)):
        if not isinstance(record[name], kind):
            raise CheckFailed("record_field", field=name)


def _rounds_scheduled(state: State, record: Json) -> None:
    _check_author(state, record, "record_schedule")
    _require(record, "schedule", list)


def _release_activated(state: State, record: Json) -> None:
    _check_author(state, record, "activate_release")
    _require(record, "release", str)
    _require(record, "previous", str)
    release, previous = record["release"], record["previous"]
    line = state.site.releases or [previous]  # the first release is older than the log
    if previous != line[-1] or release == previous:
        raise Conflict("release_not_live", release=previous)
    if record.get("rollback") is True:
        if release not in line:
            raise Conflict("release_not_earlier", release=release)
        # Cutting the line is what makes the next rollback go further back.
        state.site.releases = line[: len(line) - line[::-1].index(release)]
    else:
        gate = record.get("gate") or {}
        if gate.get("passed") is not True or (gate["digest"], gate["live"]) != (release, previous):
            raise CheckFailed("release_ungated", release=release)
        state.site.releases = [*line, release]


def _user_added(state: State, record: Json) -> None:
    _check_author(state, record, "change_users")
    site, name = state.site, record["name"]
    for required in ("name", "token_hash", *(["owner_hash"] if site.owner_hash is None else [])):
        _require(record, required, str)
    if not record["roles"] or not set(record["roles"]) <= set(ROLES):
        raise CheckFailed("record_field", field="roles")
    if name in site.users and site.users[name]["active"]:
        raise Conflict("user_exists", name=name)
    site.owner_hash = site.owner_hash or record["owner_hash"]
    site.users[name] = {
        "roles": record["roles"],
        "token_hash": record["token_hash"],
        "active": True,
    }


def _user_revoked(state: State, record: Json) -> None:
    _check_author(state, record, "change_users")
    member = state.site.users.get(record["name"])
    if member is None or not member["active"]:
        raise BadInput("user_unknown", name=record["name"])
    member["active"] = False


def _refused(state: State, record: Json) -> None:
    """Anyone can try anything; the attempt is on record and changes nothing."""
    _require(record, "attempted", str)


def _tail_set_aside(state: State, record: Json) -> None:
    _check_author(state, record, "repair_log")


def _restore_acknowledged(state: State, record: Json) -> None:
    _check_author(state, record, "acknowledge_restore")
    _require(record, "lost", str)


_MEANINGS: dict[str, Callable[[State, Json], Event | None]] = {
    "submitted": _submitted,
    "state_changed": _state_changed,
    "escalated": _escalated,
    "repair_changed": _repair_changed,
    **dict.fromkeys(("corrected", "noted", "split"), _amended),
    "send_approved": _send_approved,
    "send_changed": _send_changed,
    "photo_added": _photo_changed,
    "photo_deleted": _photo_changed,
    "notified": _notified,
    "notices_begun": _notices_begun,
    "place_checked": _place_checked,
    "rounds_scheduled": _rounds_scheduled,
    "refused": _refused,
    "tail_set_aside": _tail_set_aside,
    "restore_acknowledged": _restore_acknowledged,
    "release_activated": _release_activated,
    "user_added": _user_added,
    "user_revoked": _user_revoked,
}
