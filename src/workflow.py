"""The main chain from a report to a person, and the one transaction behind every write."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from .base.canonical import Json, digest
from .base.dates import Clock
from .coordinator import InvalidProposal, Proposer, valid_proposal
from .errors import CheckFailed, Conflict, Note, Notify, PermissionDenied, XunjianError
from .intake.reports import make_report
from .log.index import Index
from .log.ledger import Ledger, Transaction
from .packet import day_of
from .people import Caller, authorize, user_of
from .release import Release
from .retrieval import Retriever
from .sites import Site
from .states import (
    ANALYZED,
    AWAITING_CONFIRMATION,
    EMERGENCY,
    EVIDENCE_FOUND,
    MANUAL_REVIEW,
    MIDWAY,
    PROPOSAL_READY,
    RECEIVED,
    RESUMED,
    ROUTINE,
    SERIOUS,
    SYSTEM,
    Event,
)
from .store import Disk

T = TypeVar("T")
DAMAGED = "release_damaged: "  # then the file, as the `detail` of why a person takes a report
# Something more to look up about a report, while the index is open for it anyway.
Also = Callable[[Index, Json], None]


def steps(report: Json, day: date, release: Release, proposer: Proposer) -> Iterator[Json]:
    """The main chain. It always ends in front of a person, and it decides nothing."""
    yield {"state": RECEIVED}
    try:
        analysis = release.classifier.classify(report["text"])
        yield {"state": ANALYZED, "analysis": analysis}
        reason, evidence = routing(report["text"], analysis, release.retriever, day)
        fields = None if reason == "high_risk" else release.fields  # an emergency always wins
        if fields and (findings := fields.findings(report, day)):
            yield _to_a_person("field_rule", findings=findings)
            return
        if reason:
            yield _to_a_person(reason)
            return
        yield {"state": EVIDENCE_FOUND, "evidence": evidence}

        proposed = valid_proposal(proposer, report, analysis, evidence)  # with one revision at most
        yield {"state": PROPOSAL_READY, **proposed}
        yield {"state": AWAITING_CONFIRMATION}
    except InvalidProposal as error:
        yield _to_a_person("invalid_proposal", **error.for_the_log())
    except CheckFailed as damage:  # what is damaged is never used, so a person takes over
        yield _to_a_person("module_fault", detail=DAMAGED + damage.note.values.get("file", "?"))
    except Exception as error:  # whatever else breaks, the report must still reach a person
        yield _to_a_person("module_fault", detail=getattr(error, "cause", type(error).__name__))


def _to_a_person(reason: str, **more: object) -> Json:
    return {"state": MANUAL_REVIEW, "reason": reason, **more}


def as_emergency(chain: Iterable[Json]) -> Iterator[Json]:
    """The chain of a report that its writer marked urgent: analysed, then straight to a person."""
    for step in chain:
        if step["state"] not in (RECEIVED, ANALYZED):
            yield (step if step["state"] == MANUAL_REVIEW else {}) | _to_a_person("high_risk")
            return
        yield step


def routing(
    text: str, analysis: Json, retriever: Retriever, day: date
) -> tuple[str | None, list[Json]]:
    """The routing rule: why a text must go to a person, if it must, and the evidence found."""
    if analysis["reason"]:
        return analysis["reason"], []
    if not (evidence := retriever.search(text, analysis["label"], day)):
        return "no_evidence", []
    return "evidence_conflict" if retriever.in_conflict(evidence, day) else None, evidence


class Classifies(Protocol):
    def classify(self, text: str) -> Json: ...


def triage(text: str, classifier: Classifies, retriever: Retriever, day: date) -> Json:
    """Where `steps` would send a text, with the evidence for the best guess either way."""
    analysis = classifier.classify(text)
    reason, evidence = routing(text, analysis, retriever, day)
    if analysis["reason"] and analysis["label"]:
        evidence = retriever.search(text, analysis["label"], day)
    route = "manual" if reason else "candidate"
    by_words = SERIOUS if "serious" in analysis else ROUTINE
    urgency = EMERGENCY if reason == "high_risk" else by_words
    return analysis | {"route": route, "reason": reason, "urgency": urgency, "evidence": evidence}


class Outcome(NamedTuple):
    """What became of one submitted report. `event` is the logged one, also after a conflict."""

    event: Event
    result: str  # submitted, resumed, duplicate or conflict


class Prepared(NamedTuple):
    """The steps of each of a group's reports, worked out ahead for this release and day."""

    release: str
    day: date
    steps: list[list[Json]]


class _Chain(NamedTuple):
    day: date
    steps: list[Json]


class _ReleaseChanged(Exception):
    """Another release went live between the analysis and the lock."""


class Engine:
    def __init__(
        self,
        site: Site,
        ledger: Ledger,
        clock: Clock,
        proposer: Proposer,
        after_write: Callable[["Engine"], None] = lambda engine: None,
    ) -> None:
        self.site = site
        self.ledger = ledger
        self.clock = clock
        self._proposer = proposer
        self._after_write = after_write

    def read(
        self,
        caller: Caller,
        action: str,
        look: Callable[[Index, str | None], T],
        only: str | None = None,
    ) -> T:
        """What `look` finds, given the state and the caller's name, if the caller may look."""
        return self.ledger.read(
            lambda index: look(index, authorize(index.state.site, caller, action)), only=only
        )

    def write(
        self,
        caller: Caller,
        action: str,
        event_id: str | None,
        change: Callable[[Transaction, str | None], T],
        only: str | None = None,
    ) -> T:
        """The one transaction: lock, check permission, decide, append, sync."""

        def checked(writing: Transaction) -> T:
            return change(writing, authorize(writing.index.state.site, caller, action))

        with self.recording_refusal(caller, action, event_id):
            result = self.ledger.write(checked, only)
        if caller.hashed is None:  # else this write is itself one that follows another
            self._after_write(self)
        return result

    @contextmanager
    def recording_refusal(
        self, caller: Caller, action: str, event_id: str | None
    ) -> Iterator[None]:
        """Around a write, or the look ahead of one: who was refused what goes on record."""
        try:
            yield
        except (PermissionDenied, Conflict) as refusal:
            cause = refusal.note.key
            try:
                self.ledger.write(lambda w: _refuse(w, caller, action, event_id, cause), only="")
            except XunjianError as failure:
                refusal.aftermath = Note("refusal_not_recorded", cause=failure.note)
            else:
                refusal.aftermath = Note("refusal_recorded", path=self.site.log_path)
            raise

    def live_release(self, wait_seconds: float | None = None) -> Release:
        return self.ledger.read(
            lambda index: self.site.live_release(index.state.site), wait_seconds, only=""
        )

    def submit(
        self,
        caller: Caller,
        fields: Mapping[str, object],
        also: Also | None = None,
        urgent: bool = False,
        asked: Json | None = None,
    ) -> Outcome:
        """Log a report and take it through the chain. A reused id raises Conflict."""
        report = make_report(fields, self.site.settings.mask_personal_data)
        noted = ({"urgent": True} if urgent else Json()) | ({"asked": asked} if asked else {})
        [outcome] = self.submit_all(caller, [report], also=also, noted=noted)
        if outcome.result == "conflict":
            raise Conflict("STOP_ID_CONFLICT", event_id=report["event_id"])
        return outcome

    def submit_all(
        self,
        caller: Caller,
        reports: Sequence[Json],
        prepared: Prepared | None = None,
        also: Also | None = None,
        noted: Json | None = None,
    ) -> list[Outcome]:
        """Reports from `make_report`, committed as one group, with `noted` in each first record."""
        event_id = reports[0]["event_id"] if len(reports) == 1 else None
        noted = noted or {}
        for _ in range(5):
            with self.recording_refusal(caller, "submit", event_id):
                release, days = self.read(
                    caller, "submit", lambda i, _: self._to_do(i, reports, also), only=event_id
                )
            # The slow part runs before the lock, so that one proposer holds nobody else up.
            chains = list(self._chains(reports, days, release, prepared, "urgent" in noted))
            try:
                return self.write(
                    caller,
                    "submit",
                    event_id,
                    partial(self._log_all, caller, release, reports, chains, noted),
                    only=event_id,
                )
            except _ReleaseChanged:
                continue
        raise Conflict("release_unsteady")

    def steps_of(self, report: Json, day: date, release: Release) -> list[Json]:
        """For a report that another kind of write will log, with `log_report`."""
        [chain] = self._chains([report], [day], release, None, False)
        return chain.steps if chain else []

    def log_report(
        self,
        writing: Transaction,
        caller: Caller,
        user: str | None,
        report: Json,
        day: date,
        taken: list[Json],
        noted: Json,
    ) -> str:
        return _log_report(writing, caller, user, report, _Chain(day, taken), noted)

    def _to_do(
        self, index: Index, reports: Sequence[Json], also: Also | None
    ) -> tuple[Release, list[date | None]]:
        """The live release, and the day of submission of each report that still needs its steps."""
        today = self.clock().date()
        days: list[date | None] = []
        for report in reports:
            if also is not None:
                also(index, report)
            event = index.event(report["event_id"])
            if event is None:
                days.append(today)
            else:
                days.append(day_of(index.records(event)) if event.state in MIDWAY else None)
        return self.site.live_release(index.state.site), days

    def _chains(
        self,
        reports: Sequence[Json],
        days: Sequence[date | None],
        release: Release,
        prepared: Prepared | None,
        urgent: bool,
    ) -> Iterator[_Chain | None]:
        for position, (report, day) in enumerate(zip(reports, days, strict=True)):
            if day is None:
                yield None
                continue
            if prepared and (prepared.release, prepared.day) == (release.digest, day):
                taken = prepared.steps[position]
            else:
                chain = steps(report, day, release, self._proposer)
                taken = list(as_emergency(chain) if urgent else chain)
            if (detail := taken[-1].get("detail", "")).startswith(DAMAGED):
                file = detail.removeprefix(DAMAGED)
                self.ledger.notify(Note("release_not_used", release=release.digest, file=file))
                if self.site.hazard_rules(release).find(report["text"]):
                    taken[-1]["reason"] = "high_risk"
            yield _Chain(day, taken)

    def _log_all(
        self,
        caller: Caller,
        release: Release,
        reports: Sequence[Json],
        chains: Sequence[_Chain | None],
        noted: Json,
        writing: Transaction,
        user: str | None,
    ) -> list[Outcome]:
        if self.site.live_release(writing.index.state.site).digest != release.digest:
            raise _ReleaseChanged
        outcomes = []
        for report, chain in zip(reports, chains, strict=True):
            result = _log_report(
                writing, caller, user, report, chain, noted | {"release": release.digest}
            )
            outcomes.append(Outcome(writing.index.known(report["event_id"]), result))
        return outcomes


class Wiring(Protocol):
    """The shape of `main.wire`, for the layers that `main` hands it to."""

    def __call__(
        self, site: Site, clock: Clock = ..., disk: Disk | None = ..., notify: Notify = ...
    ) -> Engine: ...


def _log_report(
    writing: Transaction,
    caller: Caller,
    user: str | None,
    report: Json,
    chain: _Chain | None,
    noted: Json,
) -> str:
    event_id, payload_digest = report["event_id"], digest(report)
    event = writing.index.event(event_id)
    if event is not None and event.payload_digest != payload_digest:
        _refuse(writing, caller, "submit", event_id, "STOP_ID_CONFLICT")
        return "conflict"
    if event is not None and event.state not in MIDWAY:
        return "duplicate"
    if chain is None:  # the log was restored from a backup between our two looks at it
        raise _ReleaseChanged
    if event is None:
        content: Json = {"report": report, "payload_digest": payload_digest, **noted}
        # Said here too, so that a hazard heads the queue even if the chain is cut after this line.
        hazard = chain.steps[-1].get("reason") == "high_risk"
        content |= {"day": str(chain.day), "hazard": hazard}
        writing.add("submitted", event_id, caller.role, user, content)
    else:
        content = {"state": RESUMED, "previous_state": event.state, **noted}
        writing.add("state_changed", event_id, SYSTEM, None, content)
    was_urgent = event is not None and event.overruled and event.hazard
    for step in as_emergency(chain.steps) if was_urgent else chain.steps:
        writing.add("state_changed", event_id, SYSTEM, None, step)
    return "submitted" if event is None else "resumed"


def _refuse(
    writing: Transaction, caller: Caller, action: str, event_id: str | None, cause: str
) -> None:
    user = user_of(writing.index.state.site, caller)
    writing.add("refused", event_id, caller.role, user, {"attempted": action, "cause": cause})
