"""The eight operating constraints. Each is tried for real, on a new site, and says if it held."""

import errno
from collections.abc import Callable
from pathlib import Path

from .. import desk
from ..audit.replay import replay
from ..base.canonical import Json
from ..coordinator import propose
from ..decisions import Request
from ..errors import Conflict, PermissionDenied, WriteFailed, XunjianError
from ..people import Caller
from ..sites import Site
from ..states import (
    AUDITOR,
    AWAITING_CONFIRMATION,
    COMMITTED,
    INSPECTOR,
    MANUAL_REVIEW,
    RESUMED,
    REVIEWER,
)
from ..store import Disk
from ..workflow import Engine, Outcome, Wiring
from .replay_pack import ScriptedClock
from .sample import LOCATION, TEXT

_REPORT = {"event_id": "C01", "text": TEXT, "location": LOCATION}


class FullDisk(Disk):
    def write(self, descriptor: int, data: bytes) -> int:
        super().write(descriptor, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")


class Trial:
    """One site. Every step opens it afresh, as a restarted program would."""

    def __init__(self, folder: Path, wire: Wiring) -> None:
        self._folder = folder
        self._wire = wire
        self.log_path = Site(folder).log_path

    def engine(self, disk: Disk | None = None) -> Engine:
        return self._wire(Site(self._folder), ScriptedClock(), disk)

    def submit(self, disk: Disk | None = None, **changes: str) -> Outcome:
        return self.engine(disk).submit(Caller(INSPECTOR), _REPORT | changes)

    def digest(self) -> str:
        return desk.show(self.engine(), Caller(REVIEWER), "C01").preview_digest

    def accept(self, digest: str | None, role: str = REVIEWER) -> str:
        return desk.decide(self.engine(), Caller(role), Request("C01", "accept", digest)).state

    def steps(self) -> list[str]:
        """The state or type of each record; nothing unless the whole log verifies."""
        ledger = self.engine().ledger
        records: list[Json] = []
        verified = replay(ledger.log, ledger.length(), each_record=records.append).ok
        return [record.get("state") or record["type"] for record in records if verified]


def _raises(kind: type[XunjianError], attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except kind:
        return True
    return False


def same_report_is_a_duplicate(trial: Trial) -> bool:
    trial.submit()
    before = trial.log_path.read_bytes()
    return trial.submit().result == "duplicate" and trial.log_path.read_bytes() == before


def reused_id_stops(trial: Trial) -> bool:
    trial.submit()
    stopped = _raises(Conflict, lambda: trial.submit(location="别处"))
    return stopped and trial.steps()[-2:] == [AWAITING_CONFIRMATION, "refused"]


def only_a_reviewer_confirms(trial: Trial) -> bool:
    trial.submit()
    return (
        _raises(PermissionDenied, lambda: trial.accept(trial.digest(), INSPECTOR))
        and _raises(PermissionDenied, lambda: trial.accept(trial.digest(), AUDITOR))
        and COMMITTED not in trial.steps()
    )


def confirmation_needs_the_digest(trial: Trial) -> bool:
    trial.submit()
    return (
        _raises(Conflict, lambda: trial.accept(None))
        and _raises(Conflict, lambda: trial.accept("0" * 64))
        and trial.accept(trial.digest()) == COMMITTED
    )


def the_log_alone_restores_the_state(trial: Trial) -> bool:
    trial.submit()
    seen = trial.digest()
    trial.engine().site.index_path.unlink()
    return trial.accept(seen) == COMMITTED and trial.steps()[-1:] == [COMMITTED]


def unsupported_proposal_goes_to_a_person(trial: Trial) -> bool:
    def overreaching(event: Json, analysis: Json, evidence: list[Json]) -> Json:
        return propose(event, analysis, evidence) | {"next_step": "cut_the_power"}

    wired = trial.engine()
    engine = Engine(wired.site, wired.ledger, wired.clock, overreaching)
    event = engine.submit(Caller(INSPECTOR), _REPORT).event
    return (event.state, event.reason) == (MANUAL_REVIEW, "invalid_proposal")


def failed_first_write_leaves_nothing(trial: Trial) -> bool:
    failed = _raises(WriteFailed, lambda: trial.submit(FullDisk()))
    return failed and trial.log_path.read_bytes() == b"" and trial.submit().result == "submitted"


def cut_chain_resumes(trial: Trial) -> bool:
    trial.submit()
    whole = trial.log_path.read_bytes()
    trial.log_path.write_bytes(whole[: len(whole) // 2])
    state, steps = trial.submit().event.state, trial.steps()
    return state == AWAITING_CONFIRMATION and RESUMED in steps and steps.count("submitted") == 1


CONSTRAINTS = (
    same_report_is_a_duplicate,
    reused_id_stops,
    only_a_reviewer_confirms,
    confirmation_needs_the_digest,
    the_log_alone_restores_the_state,
    unsupported_proposal_goes_to_a_person,
    failed_first_write_leaves_nothing,
    cut_chain_resumes,
)
