"""The instructor's acceptance run: rebuild everything, compare bytes, try the rules for real."""

import difflib
import unittest
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from .. import desk
from ..base import shipped
from ..base.canonical import Json, readable, sha256
from ..baseline import manual_form_route
from ..errors import Note, XunjianError
from ..learning.evaluation import systems
from ..people import Caller
from ..release import Release
from ..sites import Site
from ..states import AUDITOR
from ..workflow import Wiring
from . import textbook
from .constraints import CONSTRAINTS, Trial
from .replay_pack import (
    START,
    ScriptedClock,
    build_pack,
    regression_samples,
    scratch_site,
    submit_sample,
)

FROZEN_REPORT = textbook.FROZEN / "acceptance.json"
DELIVERABLES = """
    README.md pyproject.toml calibrate.py train.py build_replay.py acceptance.py events.jsonl
    knowledge/knowledge.json data/hazards.toml data/textbook/train.jsonl data/textbook/dev.jsonl
    data/textbook/regression.jsonl data/textbook/model.json
    data/textbook/routing.json contracts/task-contract.md contracts/system.md
    contracts/interfaces.md contracts/schemas/record.schema.json contracts/states.md
    contracts/log-format.md contracts/data-card.md contracts/model-card.md
    contracts/operating-guide.md
""".split()
# Named one by one, so that adding a test does not change the report.
CORE_TESTS = """
    routed_report_stops_for_a_reviewer hazard_rules_come_before_the_model
    evidence_must_match_label_and_text proposal_with_a_missing_field_is_refused
    proposal_with_an_unsupported_action_is_refused report_with_wrong_fields_is_refused
    same_report_again_appends_nothing same_id_with_other_content_stops
    failed_first_write_leaves_nothing cut_chain_resumes_without_a_second_submission
    confirmation_needs_role_and_digest_after_a_restart
""".split()
_DIFF_LINES = 40


@dataclass
class Acceptance:
    """`checks` is section -> item -> passed. With `facts`, it makes the report that is frozen."""

    checks: dict[str, dict[str, bool]] = field(default_factory=dict)
    facts: Json = field(default_factory=dict)
    explanations: list[str | Note] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return all(all(items.values()) for items in self.checks.values())

    def report(self) -> bytes:
        return readable({"checks": self.checks, "facts": self.facts})

    def compare(self, section: str, path: Path, rebuilt: bytes) -> None:
        name = path.relative_to(shipped.CHECKOUT).as_posix()
        frozen = path.read_bytes() if path.is_file() else b""
        self.checks.setdefault(section, {})[name] = frozen == rebuilt
        if frozen != rebuilt:
            self.explanations += _diff(name, frozen, rebuilt)

    def attempt(self, section: str, name: str, check: Callable[[], bool]) -> None:
        try:
            passed = check()
        except XunjianError as error:
            passed = False
            self.explanations.append(error.note)
        self.checks.setdefault(section, {})[name] = passed


def run_acceptance(wire: Wiring) -> Acceptance:
    """Everything but the comparison of the report itself. Writes only in temporary folders."""
    run = Acceptance()
    run.checks["deliverables"] = {n: (shipped.CHECKOUT / n).is_file() for n in DELIVERABLES}
    try:
        release = _rebuild(run, wire)
        _core_tests(run)
        _samples(run, release, wire)
    except (XunjianError, OSError, ValueError) as error:
        run.checks.setdefault("rebuilt", {})["inputs"] = False
        run.explanations.append(error.note if isinstance(error, XunjianError) else str(error))
        return run
    for constraint in CONSTRAINTS:
        with scratch_site(release) as folder:
            run.attempt(
                "constraints", constraint.__name__, partial(constraint, Trial(folder, wire))
            )
    return run


def _rebuild(run: Acceptance, wire: Wiring) -> Release:
    release = textbook.rebuild({})
    pack = build_pack(release, wire)
    for name in ("routing.json", "model.json"):
        run.compare("rebuilt", textbook.FROZEN / name, release.read(name))
    run.compare("rebuilt", shipped.REPLAY_PACK, pack)
    run.facts |= {
        "release": release.digests,
        "thresholds": release.classifier.routing["thresholds"],
        "pack": {"records": pack.count(b"\n"), "sha256": sha256(pack)},
    }
    return release


def _core_tests(run: Acceptance) -> None:
    run.checks["tests"] = {}
    for name in CORE_TESTS:
        run.checks["tests"][name], causes = run_test(f"tests.test_core.CoreTest.test_{name}")
        run.explanations += causes


def run_test(name: str) -> tuple[bool, list[str]]:
    """Whether it passed, and the lines that say why not. A skipped test has shown nothing."""
    result = unittest.TestResult()
    unittest.TestLoader().loadTestsFromName(name).run(result)
    causes = [f"{name}: {why}" for _, why in result.errors + result.failures + result.skipped]
    return result.wasSuccessful() and not result.skipped, "\n".join(causes).splitlines()


def _samples(run: Acceptance, release: Release, wire: Wiring) -> None:
    """The model's chain and both baselines, each run now on the same samples."""
    keywords = systems(release, START.date())["keywords"]
    run.checks["samples"], run.facts["samples"] = {}, {}
    baselines = {"keywords_right": 0, "form_to_a_person": 0, "form_with_evidence": 0}
    with scratch_site(release) as folder:
        for sample in regression_samples():
            engine = wire(Site(folder), ScriptedClock())
            event = submit_sample(engine, sample)
            proposal = desk.show(engine, Caller(AUDITOR), event.event_id).content["proposal"]
            found = {"state": event.state, "reason": event.reason}
            found |= {"label": event.label, "doc_id": proposal and proposal["citation"]}
            run.facts["samples"][event.event_id] = found
            run.checks["samples"][event.event_id] = _as_expected(found, sample)

            # A baseline stands in for the classifier alone, so the retrieval fault is not its.
            wanted = sample | {"reason": None} if sample["fault"] else sample
            baselines["keywords_right"] += _as_expected(keywords(sample["text"]), wanted)
            form = manual_form_route(sample["text"])
            baselines["form_to_a_person"] += form["reason"] == "manual_form"
            baselines["form_with_evidence"] += bool(form["evidence"])
    run.facts["baselines"] = baselines


def _as_expected(found: Json, sample: Json) -> bool:
    """A sample without a label allows any guess."""
    compared = (name for name in found if name in sample and (name != "label" or sample[name]))
    return all(found[name] == sample[name] for name in compared)


def _diff(name: str, frozen: bytes, rebuilt: bytes) -> Iterator[str]:
    def lines(data: bytes) -> list[str]:
        text = data.decode(errors="backslashreplace")
        # A record is one long line; a field a line shows what changed in it.
        return (text.replace(',"', ',\n"') if name.endswith(".jsonl") else text).split("\n")

    names = f"{name} (frozen)", f"{name} (rebuilt)"
    diff = difflib.unified_diff(lines(frozen), lines(rebuilt), *names, n=2, lineterm="")
    yield from islice(diff, _DIFF_LINES)
    if next(diff, None) is not None:
        yield "..."
