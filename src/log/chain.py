"""Log format 1: how a record becomes a line that is chained to the one before, and back."""

import re
from datetime import datetime
from functools import lru_cache

from ..base.canonical import MAX_NESTING, Json, canonical, parse_json, sha256
from ..errors import BadInput, CheckFailed, Note, XunjianError
from ..states import State, apply
from .shapes import misshapen_part

FORMAT = 1
MAX_LINE_BYTES = 1 << 20
_ENVELOPE = (
    ("format", (int,)),
    ("sequence", (int,)),
    ("prev", (str,)),
    ("at", (str,)),
    ("type", (str,)),
    ("event_id", (str, type(None))),
    ("actor", (str,)),
    ("user", (str, type(None))),
)
# One spelling, so that times sort as text, and years that every time zone can show.
_TIME = re.compile(r"(19[7-9]|2\d\d)\d-\d\d-\d\dT\d\d:\d\d:\d\dZ")


class Head:
    """Where a log ends: enough to check, or to write, the next line."""

    def __init__(self, sequence: int = 0, hash: str = "0" * 64, length: int = 0) -> None:
        self.sequence = sequence
        self.hash = hash
        self.length = length

    @property
    def seal(self) -> str:
        return f"{self.sequence}:{self.hash}"


def extend(head: Head, state: State, content: Json) -> tuple[Json, bytes]:
    """Make the next record and its line. Raises, changing nothing, if the rules refuse it."""
    record = {**content, "format": FORMAT, "sequence": head.sequence + 1, "prev": head.hash}
    line = canonical(record)
    # A line that could not be read back must never be written.
    _check_fields(record)
    if len(line) >= MAX_LINE_BYTES:
        raise BadInput("line_too_long", limit=MAX_LINE_BYTES)
    if line.count(b"[") + line.count(b"{") > MAX_NESTING:
        parse_record(line)
    _apply_at(state, record, head.length)
    head.sequence += 1
    head.hash = sha256(line)
    head.length += len(line) + 1
    return record, line + b"\n"


def follow(head: Head, state: State, line: bytes) -> tuple[Json | None, list[Note]]:
    """Take in the next line, newline included. Returns its record, if applied, and its problems.

    The head moves on even over a bad line, so that one fault is not reported on every later line.
    """
    expected_prev, offset = head.hash, head.length
    head.sequence += 1
    head.hash = sha256(line[:-1])
    head.length += len(line)
    problems = []
    try:
        record = parse_record(line)
        if record["prev"] != expected_prev:
            problems.append(Note("chain_broken"))
        if record["sequence"] != head.sequence:
            problems.append(Note("sequence_gap", found=record["sequence"], expected=head.sequence))
            head.sequence = record["sequence"]
        _apply_at(state, record, offset)
    except XunjianError as error:
        return None, [*problems, error.note]
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        return None, [*problems, Note("record_field", field=str(error))]
    return record, problems


def parse_record(line: bytes) -> Json:
    if len(line) > MAX_LINE_BYTES:
        raise CheckFailed("line_too_long", limit=MAX_LINE_BYTES)
    if line.endswith(b"\r\n"):
        raise CheckFailed("line_crlf")
    try:
        text = line.decode()
        record = parse_json(text)
        if "\\" in text:
            canonical(record)  # an escape can spell half a character, which nothing can store
    except ValueError as error:
        raise CheckFailed("row_not_json", cause=getattr(error, "msg", str(error))) from None
    if type(record) is not dict:
        raise CheckFailed("row_not_object")
    if record.get("format", FORMAT) != FORMAT:
        raise CheckFailed("log_format_unknown", found=repr(record["format"])[:40], known=FORMAT)
    _check_fields(record)
    return record


def _check_fields(record: Json) -> None:
    try:
        for name, kinds in _ENVELOPE:
            if type(record[name]) not in kinds:
                raise CheckFailed("record_field", field=name)
    except KeyError as missing:
        raise CheckFailed("record_field", field=missing.args[0]) from None
    if bad := misshapen_part(record) if _is_time(record["at"]) else "at":
        raise CheckFailed("record_field", field=bad)


@lru_cache(maxsize=1)  # the records of one write share their time
def _is_time(text: str) -> bool:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return False
    return _TIME.fullmatch(text) is not None


def _apply_at(state: State, record: Json, offset: int) -> None:
    event = apply(state, record)
    if event is not None:
        event.offsets.append(offset)
