"""The shift handover, and each layer of the main chain failing in turn."""

import errno
from datetime import timedelta

from ..api import decisions, models, reports, views
from ..course.constraints import FullDisk
from ..course.replay_pack import submit_sample
from ..errors import Note
from ..results import Status
from ..sites import Site
from ..states import AWAITING_CONFIRMATION, CLOSED_NO_ACTION, COMMITTED, MANUAL_REVIEW, REVIEWER
from .bench import (
    CONFLICT,
    DENIED,
    Bench,
    Step,
    Steps,
    Value,
    attempt,
    reason,
    result,
    sample,
    standing,
    state,
)

WAITING = state(AWAITING_CONFIRMATION)


class _DyingDisk(FullDisk):
    """Half is written and cannot be taken back, as when the power fails."""

    def cut(self, descriptor: int, length: int) -> None:
        raise OSError(errno.EIO, "Input/output error")


def to_a_person(why: str) -> Value:
    return [state(MANUAL_REVIEW), reason(why)]


def submitted(bench: Bench, event_id: str, expected: Value = WAITING, **changes: str) -> Step:
    event, text = bench.submit(event_id, None, **changes), (sample(event_id) | changes)["text"]
    return Step(
        Note("drill_submit", event_id=event["event_id"], text=text), expected, standing(event)
    )


def handover(bench: Bench) -> Steps:
    bench.ago = timedelta(hours=2)
    for event_id in ("N01", "N02", "N03"):
        yield submitted(bench, event_id)
    yield Step(
        Note("drill_accept", event_id="N01"), state(COMMITTED), standing(bench.accept("N01"))
    )
    early = bench.session(REVIEWER)
    other = decisions.show(early, "N02")["preview_digest"]
    closed = decisions.decide(early, "N02", "reject", digest=other, reason="地面已拖干")
    yield Step(
        Note("drill_reject", event_id="N02"), state(CLOSED_NO_ACTION), state(closed["state"])
    )
    seen = decisions.show(early, "N03")["preview_digest"]

    bench.ago = timedelta()
    Site(bench.folder).index_path.unlink()
    late = bench.session(REVIEWER)
    yield Step(Note("drill_next_shift"), 1, views.queue(late)["counts"]["total"])
    yield Step(
        Note("drill_same_packet"), True, decisions.show(late, "N03")["preview_digest"] == seen
    )
    yield attempt(
        Note("drill_inspector_confirms"),
        DENIED,
        lambda: decisions.decide(bench.session(), "N03", "accept", digest=seen),
    )
    yield attempt(
        Note("drill_blind_confirm"),
        CONFLICT,
        lambda: decisions.decide(late, "N03", "accept", digest=other),
    )
    yield Step(Note("drill_status", event_id="N03"), WAITING, standing(reports.status(late, "N03")))


def no_evidence(bench: Bench) -> Steps:
    text = "前台打印机又卡纸了"
    yield submitted(bench, "N01")
    label = models.classify(bench.session(), text)["label"]
    yield Step(Note("drill_classify", text=text), "业务设备", label)
    yield submitted(
        bench, "N01", to_a_person("no_evidence"), new_id="E01", text=text, location="前台"
    )
    yield attempt(Note("drill_accept", event_id="E01"), CONFLICT, lambda: bench.accept("E01"))


def retrieval_fault(bench: Bench) -> Steps:
    submit_sample(bench.session().engine, sample("F01"))
    event: Status = reports.status(bench.session(), "F01")
    yield Step(Note("drill_retrieval_down"), to_a_person("module_fault"), standing(event))
    yield Step(Note("drill_count_reports"), 1, bench.count("submitted"))
    event = bench.submit("F01", new_id="F02")
    yield Step(Note("drill_retrieval_back"), WAITING, standing(event))


def bad_proposal(bench: Bench) -> Steps:
    refused = to_a_person("invalid_proposal")
    cases: list[tuple[str, dict[str, object], Value]] = [
        ("copies", {}, WAITING),
        ("omits", {"citation": None}, refused),
        ("miscites", {"citation": "K002"}, refused),
        ("acts", {"next_step": "cut_the_power"}, refused),
        ("approves", {"needs_confirmation": False}, refused),
    ]
    for number, (name, changes, expected) in enumerate(cases, 1):
        bench.use_proposer(**changes)
        event = bench.submit("N01", new_id=f"P{number:02}")
        yield Step(Note(f"drill_proposer_{name}"), expected, standing(event))


def write_fails(bench: Bench) -> Steps:
    full = bench.session(disk=FullDisk())
    yield attempt(Note("drill_disk_full"), result("WriteFailed"), lambda: bench.submit("N01", full))
    yield Step(Note("drill_log_bytes"), 0, len(bench.log()))
    yield Step(Note("drill_retry"), WAITING, standing(bench.submit("N01")))
    yield Step(Note("drill_count_reports"), 1, bench.count("submitted"))


def write_midway(bench: Bench) -> Steps:
    dying = bench.session(disk=_DyingDisk())
    unknown = result("OutcomeUnknown")
    yield attempt(Note("drill_disk_dies"), unknown, lambda: bench.submit("N01", dying))
    yield Step(Note("drill_log_torn"), True, bench.log()[-1:] not in (b"", b"\n"))
    event = bench.submit("N01")
    yield Step(Note("drill_retry"), WAITING, standing(event))
    yield Step(Note("drill_resumed"), True, event["resumed"])
    yield Step(Note("drill_count_reports"), 1, bench.count("submitted"))


def same_id(bench: Bench) -> Steps:
    yield submitted(bench, "N01")
    before = len(bench.log())
    yield Step(Note("drill_same_again"), True, bench.submit("N01")["duplicate"])
    yield Step(Note("drill_log_growth"), 0, len(bench.log()) - before)
    yield attempt(Note("drill_id_reused"), CONFLICT, lambda: bench.submit("N02", new_id="N01"))
    yield Step(Note("drill_count_refusals"), 1, bench.count("refused"))
    event = reports.status(bench.session(), "N01")
    yield Step(Note("drill_status", event_id="N01"), WAITING, standing(event))
    yield Step(Note("drill_count_reports"), 1, bench.count("submitted"))
