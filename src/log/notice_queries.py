"""The events that a channel may not have heard of. Each question walks a partial index."""

from collections.abc import Iterator

from ..base.canonical import Json
from ..states import EMERGENCY, SERIOUS, Event
from .index import Index

Found = Iterator[tuple[Event, Json]]  # each event with its location and text, oldest first

_COLUMNS = {EMERGENCY: ("emergency_rise", "hazard"), SERIOUS: ("serious_rise", "serious")}


def risen(index: Index, urgency: str, channel: str, horizon: str) -> Found:
    """Those that rose to this urgency untold, unless that was all over before the horizon."""
    rise, still = _COLUMNS[urgency]
    return index.events_where(
        f"INDEXED BY by_{rise} WHERE {rise} IS NOT NULL AND NOT instr(told, ? || {rise} || ']')"
        f" AND ({rise} >= ? OR {still} AND (open OR decided_at >= ?)) ORDER BY {rise}",
        [f"[{channel} {urgency} ", horizon, horizon],
    )


def open_emergencies(index: Index, risen_before: str) -> Found:
    return index.events_where(
        "INDEXED BY by_emergency_rise WHERE emergency_rise < ? AND open AND hazard"
        " ORDER BY emergency_rise",
        [risen_before],
    )


def open_without(index: Index, entry: str, submitted_before: str) -> Found:
    """The open events whose `told` lacks this entry."""
    return index.events_where(
        "INDEXED BY waiting WHERE open AND at < ? AND NOT instr(told, ?) ORDER BY at, rowid",
        [submitted_before, entry],
    )


def repairs_moved(index: Index, status: str, since: str = "", before: str = "~") -> Found:
    """The repairs in this status whose latest move was made in that time."""
    return _repairs(index, status, "repair_step >= ? AND repair_step < ?", [since, before])


def repairs_due_before(index: Index, day: str) -> Found:
    return _repairs(index, "assigned", "due < ?", [day])


def _repairs(index: Index, status: str, condition: str, values: list[str]) -> Found:
    return index.events_where(
        f"INDEXED BY by_repair WHERE repair = ? AND earlier = 0 AND {condition}"
        " ORDER BY due, rowid",
        [status, *values],
    )
