"""Splitting a report: plan its parts, then log them and close the whole in one write."""

from collections.abc import Sequence
from datetime import date
from itertools import count
from typing import NamedTuple

from .. import decisions, desk
from ..base.canonical import Json, digest
from ..batching import Chain, log_report
from ..errors import BadInput, Conflict
from ..intake.faults import MAX_PARTS, proposed_parts
from ..intake.reports import MAX_ID
from ..log.index import Index
from ..log.ledger import Transaction
from ..packet import Packet, check_version, day_of
from ..people import Caller
from ..release import Release
from ..rules.corrections import check_splittable, part_report
from ..states import EMERGENCY, ROUTINE, SERIOUS, SYSTEM, URGENCIES, Event
from ..workflow import Engine


class Plan(NamedTuple):
    packet: Packet  # of the whole; its action lists the parts, so its digest covers them
    release: Release
    day: date
    reports: list[Json]
    chains: list[list[Json]]


def plan(
    engine: Engine, caller: Caller, event_id: str, texts: Sequence[str], version: str | None
) -> Plan:
    """Without `texts`, the proposed ones. Nothing is written."""

    def look(index: Index, user: str | None) -> tuple[Packet, Release, list[Json]]:
        whole = index.known(event_id)
        check_splittable(whole, user)
        packet = desk.logged_packet(engine, index, whole)
        check_version(packet.records, version)
        parts = texts or proposed_parts(packet.content["event"]["text"])
        if not parts:
            raise BadInput("split_none_proposed", event_id=event_id)
        if not 2 <= len(set(parts)) == len(parts) <= MAX_PARTS:
            raise BadInput("split_part_count", limit=MAX_PARTS)
        return packet, engine.site.live_release(index.state.site), _reports(index, packet, parts)

    with engine.recording_refusal(caller, "split", event_id):
        packet, release, reports = engine.read(caller, "split", look)
    day = day_of(packet.records)  # so the clauses that held for the whole hold for its parts
    chains = [engine.steps_of(report, day, release) for report in reports]
    own = [_urgency(chain) for chain in chains]
    # If no part's words are as urgent as the whole, nobody knows which is, so all of them are.
    carried = max(map(URGENCIES.index, own)) < URGENCIES.index(packet.event.urgency)
    packet.action = {
        "parts": [
            {"id": report["event_id"], "text": report["text"], "urgency": urgency}
            | ({"urgency": packet.event.urgency, "carried": True} if carried else {})
            for report, urgency in zip(reports, own, strict=True)
        ]
    }
    return Plan(packet, release, day, reports, chains)


def _reports(index: Index, packet: Packet, texts: Sequence[str]) -> list[Json]:
    """Numbered after the whole. A part that a cut write left behind keeps its number."""
    whole, reports, numbers = packet.event, [], count(1)
    for text in texts:
        for number in numbers:
            event_id = f"{whole.event_id[: MAX_ID - 1 - len(str(number))]}-{number}"
            report = part_report(packet.content["event"], whole.at, event_id, text)
            taken = index.event(event_id)
            if not taken or (taken.part_of, taken.payload_digest) == (
                whole.event_id,
                digest(report),
            ):
                reports.append(report)
                break
    return reports


def _urgency(chain: list[Json]) -> str:
    if chain[-1].get("reason") == "high_risk":
        return EMERGENCY
    return SERIOUS if any(step.get("analysis", {}).get("serious") for step in chain) else ROUTINE


def split(
    engine: Engine,
    caller: Caller,
    planned: Plan,
    shown: str,
    reason: str | None,
    version: str | None,
) -> tuple[Event, list[Event]]:
    """The whole and its parts. The whole closes last, so a write that is cut loses no fault."""
    event_id, action = planned.packet.event.event_id, planned.packet.action or {}
    reason = reason or "→ " + ", ".join(part["id"] for part in action["parts"])

    def change(writing: Transaction, user: str | None) -> tuple[Event, list[Event]]:
        index = writing.index
        check_splittable(whole := index.known(event_id), user)
        packet = desk.logged_packet(engine, index, whole)
        check_version(packet.records, version)
        packet.action = action
        if (
            shown != packet.preview_digest
            or whole.urgency != planned.packet.event.urgency
            or engine.site.live_release(index.state.site).digest != planned.release.digest
            or planned.reports != _reports(index, packet, [p["text"] for p in action["parts"]])
        ):
            raise Conflict("digest_stale", event_id=event_id)
        writing.add(
            "split", event_id, caller.role, user, {"preview_digest": shown, "action": action}
        )
        link = {"part_of": event_id, "reporter": whole.user, "release": planned.release.digest}
        for part, report, chain in zip(
            action["parts"], planned.reports, planned.chains, strict=True
        ):
            log_report(writing, caller, user, report, Chain(planned.day, chain), link)
            if part.get("carried"):
                raised = {"urgency": whole.urgency, "reason": whole.cause, "carried_from": event_id}
                desk.set_urgency(writing, index.known(part["id"]), caller.role, user, raised)
        closing = decisions.Request(event_id, "close", shown, reason)
        for actor, content in decisions.decide(packet, closing, caller.role, user, ""):
            writing.add(
                "state_changed", event_id, actor, None if actor == SYSTEM else user, content
            )
        return whole, [index.known(part["id"]) for part in action["parts"]]

    return engine.write(caller, "split", event_id, change)
