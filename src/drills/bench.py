"""What a scenario works with: a throwaway site, its clock and disk, and the steps it reports."""

import json
import sys
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..api import Session, decisions, releases, reports
from ..api.wiring import wire
from ..base import shipped
from ..base.canonical import Json
from ..base.dates import system_clock
from ..base.files import write_file
from ..course.replay_pack import regression_samples
from ..errors import Note, XunjianError
from ..results import Decided, Status, Submitted
from ..sites import Site
from ..states import INSPECTOR, REVIEWER
from ..store import Disk

FIXTURES = shipped.DATA / "drills"


class Code(NamedTuple):
    """A value that a program reads as `code`, and a person as the catalogue's `kind_code`."""

    kind: str
    code: str


Value = Code | bool | int | str | list["Value"] | None


class Step(NamedTuple):
    what: Note
    expected: Value  # None for a measurement, which is shown and cannot differ
    happened: Value
    said: Note | None = None  # the product's own words, where it refused


Steps = Iterator[Step]
state, reason = partial(Code, "state"), partial(Code, "reason")
result = partial(Code, "drill_result")
ALLOWED, DENIED, CONFLICT = result("allowed"), result("PermissionDenied"), result("Conflict")


def attempt(what: Note, expected: Code, action: Callable[[], object]) -> Step:
    """A step whose outcome is that the action went through, or the kind of its refusal."""
    try:
        action()
    except XunjianError as error:
        return Step(what, expected, result(type(error).__name__), error.note)
    return Step(what, expected, ALLOWED)


def standing(event: Status) -> Value:
    """An event's state, and why it went to a person if it did."""
    where = state(event["state"])
    return [where, reason(event["reason"])] if event["reason"] else where


def sample(event_id: str) -> Json:
    [found] = (each for each in regression_samples() if each["event_id"] == event_id)
    return found


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.ago = timedelta()  # a scenario starts in the past, so no record lies in the future

    def clock(self) -> datetime:
        return system_clock() - self.ago

    def session(
        self, role: str = INSPECTOR, token: str | None = None, disk: Disk | None = None
    ) -> Session:
        """A new one each time, as after a restart. It has nothing of the user's environment."""
        wiring = partial(wire, clock=self.clock, disk=disk)
        return Session(self.folder, role, token, environment={}, wire=wiring)

    def submit(self, event_id: str, session: Session | None = None, **changes: str) -> Submitted:
        """The regression sample with this id; `text`, `location` and a `new_id` may replace its."""
        report = sample(event_id) | changes
        new_id = report.get("new_id", event_id)
        return reports.submit(session or self.session(), report["text"], report["location"], new_id)

    def accept(self, event_id: str, token: str | None = None) -> Decided:
        reviewer = self.session(REVIEWER, token)
        seen = decisions.show(reviewer, event_id)["preview_digest"]
        return decisions.decide(reviewer, event_id, "accept", digest=seen)

    def promote(self) -> Json:
        """Put the drafts to the gate, as a reviewer who says yes to whatever it passes."""
        return releases.promote(self.session(REVIEWER), confirm=lambda preview: True)

    def log(self) -> bytes:
        return Site(self.folder).log_path.read_bytes()

    def count(self, record_type: str) -> int:
        return sum(json.loads(line)["type"] == record_type for line in self.log().splitlines())

    def configure(self, section: str | None = None, **values: object) -> None:
        """The shipped site.toml with this one section added, or with none."""
        lines = [f"[{section}]"] if section else []
        lines += [f"{name} = {json.dumps(v, ensure_ascii=False)}" for name, v in values.items()]
        added = "\n".join(["", *lines, ""]).encode()
        write_file(
            Site(self.folder).settings_path, (shipped.DATA / "site.toml").read_bytes() + added
        )

    def use_proposer(self, **changes: object) -> None:
        """An outside program that returns the template with these fields changed."""
        write_file(self.folder / "proposer.py", (FIXTURES / "proposer.py").read_bytes())
        command = [sys.executable, "-I", "-S", "proposer.py", json.dumps(changes)]
        self.configure("proposer", command=command)
