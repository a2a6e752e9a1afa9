"""Every drill. Its summary is the catalogue's `drill_about_<name>`, with _ for a hyphen."""

from collections.abc import Callable
from typing import NamedTuple

from . import boundaries, comparisons, layers, releasing, sending
from .bench import Bench, Steps


class Drill(NamedTuple):
    lesson: str  # workflow, assistant or actions
    scenario: Callable[[Bench], Steps]
    left_waiting: str | None = None  # the event that the student is to confirm


DRILLS = {
    "handover": Drill("workflow", layers.handover, left_waiting="N03"),
    "no-evidence": Drill("workflow", layers.no_evidence),
    "retrieval-fault": Drill("workflow", layers.retrieval_fault),
    "bad-proposal": Drill("workflow", layers.bad_proposal),
    "write-fails": Drill("workflow", layers.write_fails),
    "write-midway": Drill("workflow", layers.write_midway),
    "same-id": Drill("workflow", layers.same_id),
    "thresholds": Drill("workflow", comparisons.thresholds),
    "proposer": Drill("workflow", comparisons.proposer),
    "baselines": Drill("assistant", comparisons.baselines),
    "permissions": Drill("assistant", boundaries.permissions),
    "misuse": Drill("assistant", boundaries.misuse),
    "bad-release": Drill("assistant", releasing.bad_release),
    "rollback": Drill("assistant", releasing.rollback),
    "lost-reply": Drill("actions", sending.lost_reply),
    "stale-approval": Drill("actions", sending.stale_approval),
}
