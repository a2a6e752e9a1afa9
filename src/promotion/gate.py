"""The gate: the candidate and the live release on the same cases, in three separate counts."""

from dataclasses import dataclass, replace
from datetime import date

from ..base.canonical import Json
from ..errors import Note, Progress, no_progress
from ..learning.examples import Example
from ..log import queries
from ..log.index import Index
from ..people import Caller
from ..release import Release
from ..safety.hazards import HazardRules
from ..sites import Site
from ..workflow import Engine
from . import feedback
from .candidates import base_rules
from .from_log import any_role, example_of, examples_from_log
from .gate_answers import compare_answers
from .gate_fields import compare_fields
from .gate_hazards import compare_hazards
from .gate_routing import compare_routing

MAX_DECISIONS = 10_000  # more would make the gate slower, and hardly surer


@dataclass(frozen=True)
class Cases:
    """What a site has to judge by, beside the shipped hazards and the live release itself."""

    from_log: list[Example]
    admitted: list[feedback.Item]
    logged_hazards: dict[str, str]  # event id -> text
    today: date


@dataclass(frozen=True)
class Verdict:
    live: Release
    candidate: Release
    cases: Cases
    parts: dict[str, Json]  # routing, hazards and answers; never added up
    refusals: list[Note]
    warnings: list[Note]

    @property
    def passed(self) -> bool:
        return not self.refusals

    def for_log(self) -> Json:
        """Digests and counts. No case's text goes in: the log cannot forget."""
        counts = {
            name: {key: value for key, value in part.items() if not isinstance(value, list)}
            for name, part in self.parts.items()
        }
        digests = {"digest": self.candidate.digest, "live": self.live.digest}
        return {"passed": self.passed, **digests, **counts}


def site_cases(engine: Engine, caller: Caller) -> Cases:
    def look(index: Index, user: str | None) -> tuple[list[feedback.Item], dict[str, str]]:
        return feedback.admitted(engine.site), queries.hazard_texts(index)

    admitted, hazards = engine.read(any_role(engine, caller), "gate_release", look)
    from_log = examples_from_log(engine, caller, latest=MAX_DECISIONS)
    return Cases(from_log, admitted, hazards, engine.clock().date())


def without_old_alarms(
    cases: Cases, site: Site, live: Release, candidate: Release
) -> tuple[Cases, list[str]]:
    """For an upgrade, which is meant to end false alarms, and so must be free to drop some.

    Gives the cases without what only the old shipped rules flagged, and the ids now let pass.
    """
    old, new = HazardRules.from_bytes(base_rules(site, live)), candidate.hazards.without_net()
    logged = cases.logged_hazards
    standing = {i: text for i, text in logged.items() if new.find(text) or not old.find(text)}
    dropped = [i for i in logged if i not in standing and not candidate.hazards.find(logged[i])]
    return replace(cases, logged_hazards=standing), dropped


def judge(
    live: Release, candidate: Release, cases: Cases, progress: Progress = no_progress
) -> Verdict:
    candidate.files()  # a damaged file is refused, whether or not a case would read it
    admitted, today = cases.admitted, cases.today
    labelled = cases.from_log + [example_of(i) for i in admitted if i.kind == feedback.ROUTING]
    routing, worse, diverted = compare_routing(live, candidate, labelled, today, progress)
    hazards = compare_hazards(live.hazards, candidate.hazards, admitted, cases.logged_hazards)
    answers, bad_versions, remarks = compare_answers(live, candidate, admitted, today)
    refusals = [*worse, *bad_versions]
    if missed := len(hazards["failures"]):
        refusals.append(Note("gate_hazards_missed", count=missed))
    if wrong := len(answers["failures"]):
        refusals.append(Note("gate_answers_wrong", count=wrong))
    remarks += compare_fields(live, candidate)
    parts = {"routing": routing, "hazards": hazards, "answers": answers}
    return Verdict(live, candidate, cases, parts, refusals, diverted + remarks)
