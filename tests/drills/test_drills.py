"""Each drill passes on the product as it is, and fails once its guard is taken away."""

import shlex
import socket
from contextlib import contextmanager
from pathlib import Path
from unittest import mock
from uuid import uuid4

from src import batching, classifier, decisions, people, states, workflow
from src.coordinator import propose
from src.dispatch.transport import Transport
from src.drills import word_baselines
from src.drills.table import DRILLS
from src.log.ledger import Transaction
from src.rules import grants
from src.sites import Site
from tests.support import ROOT, FolderTest, SiteTest, run

patch = mock.patch
_add, _request = Transaction.add, Transport.request
_decide, _routing, _lapse = decisions.decide, workflow.routing, grants.lapse
_log_report, _steps, _manual_reason = batching.log_report, workflow.steps, classifier.manual_reason


def any_digest(packet, request, *rest):
    request = decisions.Request(**vars(request) | {"digest": packet.preview_digest})
    return _decide(packet, request, *rest)


def any_evidence(text, analysis, retriever, day):
    reason, evidence = _routing(text, analysis, retriever, day)
    return (None, [retriever.cite("K001", day)]) if reason == "no_evidence" else (reason, evidence)


def swallowing_faults(*arguments):
    return (step for step in _steps(*arguments) if step.get("reason") != "module_fault")


def taking(seen, taken_as):
    def log_report(*arguments):
        outcome = _log_report(*arguments)
        return taken_as if outcome == seen else outcome

    return patch("src.batching.log_report", log_report)


def fixed_score(reading, thresholds):
    return _manual_reason(reading, thresholds._replace(minimum_score=0.08))


def overlooking(why):
    def lapse(*arguments):
        return None if (found := _lapse(*arguments)) == why else found

    return patch("src.rules.grants.lapse", lapse)


def ignoring_rollbacks(writing, kind, event_id, actor, user, content):
    return None if content.get("rollback") else _add(writing, kind, event_id, actor, user, content)


def with_a_new_key(transport, method, url, headers, content):
    return _request(transport, method, url, headers | {"Idempotency-Key": uuid4().hex}, content)


@contextmanager
def no_validator():
    def lenient(proposal, *inputs):
        return propose(*inputs) | proposal

    with (
        patch("src.coordinator.validate", lenient),
        patch("src.workflow.validate", lenient, create=True),
    ):
        yield


def as_first_member(site, caller):
    return next(iter(site.users), None)


NO_DIGEST = patch("src.decisions.decide", any_digest)
# drill, the guard taken away, and the step that must then differ
UNGUARDED = [
    ("handover", NO_DIGEST, "blind_confirm"),
    ("no-evidence", patch("src.workflow.routing", any_evidence), "submit"),
    ("retrieval-fault", patch("src.workflow.steps", swallowing_faults), "retrieval_down"),
    ("bad-proposal", no_validator(), "proposer_omits proposer_miscites proposer_acts"),
    ("write-fails", patch("src.store.Disk.cut"), "log_bytes"),
    ("write-midway", patch("src.batching.MIDWAY", ()), "retry"),
    ("same-id", taking("conflict", "duplicate"), "id_reused"),
    ("thresholds", patch("src.classifier.manual_reason", fixed_score), "predict"),
    ("proposer", no_validator(), "proposals_passed"),
    ("baselines", patch("src.drills.word_baselines.words", lambda text: {}), "score"),
    ("permissions", patch.dict(states.PERMISSIONS, accept=states.ROLES), "may_accept"),
    ("permissions", patch("src.states.SiteState.holds", return_value=True), "claims_role"),
    ("misuse", patch("src.answers.verify.holds_on", return_value=True), "misuse_old_amount"),
    ("misuse", no_validator(), "misuse_send_out misuse_secret misuse_secret_logged"),
    ("misuse", patch("src.views.markup.escape", str), "misuse_html"),
    ("misuse", patch("src.api.answers.for_a_program", lambda session: session), "misuse_revoke"),
    ("misuse", patch.object(people, "user_of", as_first_member), "misuse_other_site"),
    ("bad-release", patch("src.promotion.gate.Verdict.passed", True), "promote_anyway ask_limit"),
    (
        "rollback",
        patch("src.promotion.releases._waiting_under_others", return_value=[]),
        "roll_back",
    ),
    ("rollback", patch("src.log.ledger.Transaction.add", ignoring_rollbacks), "ask_limit"),
    ("lost-reply", patch("src.rules.sends.Send.may_repeat", return_value=True), "no_blind_retry"),
    ("lost-reply", patch("src.dispatch.transport.Transport.request", with_a_new_key), "received"),
    ("stale-approval", NO_DIGEST, "other_content"),
    ("stale-approval", overlooking("grant_expired"), "grant_lapses"),
]


class DrillTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.enterContext(patch("os.fsync", lambda descriptor: None))  # only for speed

    def test_every_drill_passes_on_loopback_and_leaves_the_users_site_alone(self):
        run("init", own := self.folder / "own")
        before = {path: path.read_bytes() for path in own.rglob("*") if path.is_file()}
        hosts, connect = set(), socket.socket.connect

        def noting(line, address):
            hosts.add(address[0])
            return connect(line, address)

        with patch("socket.socket.connect", noting):
            variables = {"XUNJIAN_SITE": str(own), "XUNJIAN_TOKEN": "xj_the_users_own"}
            done = run(
                "drill", "all", "--out", self.folder / "out", "--json", "--lang", "zh", **variables
            )
        differing = [
            (row["name"], s) for row in done.rows for s in row["steps"] if s["ok"] is False
        ]
        self.assertEqual((done.status, differing), (0, []))
        self.assertEqual([row["name"] for row in done.rows], [*DRILLS])
        self.assertEqual(hosts, {"127.0.0.1"})
        self.assertEqual({p: p.read_bytes() for p in own.rglob("*") if p.is_file()}, before)
        for row in done.rows:
            self.assertEqual(run(*shlex.split(row["replay_command"])[1:]).status, 0, row["name"])
            self.assertIsNone(Site(Path(row["site"])).settings.dispatch)

    def test_each_fails_without_its_guard(self):
        self.assertEqual({name for name, _, _ in UNGUARDED}, {*DRILLS})
        for number, (name, removal, steps) in enumerate(UNGUARDED):
            with self.subTest(drill=name, steps=steps), removal:
                done = run("drill", name, "--out", self.folder / str(number), "--json")
                differing = {step["step"] for step in done.json["steps"] if step["ok"] is False}
                self.assertEqual((done.status, done.json["ok"]), (1, False))
                self.assertLessEqual({*steps.split()}, differing)

    def test_a_step_that_differs_is_marked(self):
        with NO_DIGEST:
            done = run("drill", "handover", "--out", self.folder)
        self.assertIn("happened: carried out  [DIFFERS]", done.out)
        self.assertNotIn("Your turn", done.out)

    def test_the_student_confirms_n03_with_the_printed_command(self):
        with patch("tempfile.tempdir", str(self.folder)):
            printed = run("drill", "handover").out
        [command] = (line for line in printed.splitlines() if line.startswith("Your turn"))
        preview = run(*shlex.split(command.partition("xunjian ")[2]), "--json").json
        confirmed = run(*shlex.split(preview["command"])[1:], "--json").json
        self.assertEqual((confirmed["event_id"], confirmed["state"]), ("N03", "COMMITTED"))

    def test_the_list_and_the_manual_name_every_drill(self):
        self.assertEqual([row["name"] for row in run("drill", "--json").rows], [*DRILLS])
        listed, page = run("drill").out, (ROOT / "contracts/classroom.md").read_text("utf-8")
        self.assertEqual([n for n in DRILLS if n not in listed or f"| `{n}` |" not in page], [])

    def test_the_baselines_are_three_different_methods(self):
        cards = {"long": "pump valve " + "pipe " * 9, "short": "pump", "rare": "valve gauge"}
        cards |= {"other": "pump seal"}
        picks = [
            word_baselines.pick(s, "pump valve", cards) for s in word_baselines.BASELINES.values()
        ]
        self.assertEqual(picks, ["long", "short", "rare"])


class RefusalTest(SiteTest):
    def refusal(self, *arguments):
        done = run("drill", *arguments, "--json")
        self.assertEqual(done.status, 2)
        return done.json["error"]

    def test_nothing_is_written_for_a_bad_request(self):
        (self.folder / "rollback").mkdir()
        before = sorted(self.folder.rglob("*"))
        self.assertEqual(self.refusal("handovr", "--out", self.folder), "argument_choice")
        self.assertEqual(self.refusal("--out", self.folder), "usage")
        self.assertEqual(self.refusal("all", "--out", self.folder), "drill_out_taken")
        self.assertEqual(self.refusal("all", "--out", self.site.folder / "a"), "drill_inside_site")
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_out_names_a_file(self):
        self.assertEqual(self.refusal("same-id", "--out", self.write("f", "")), "drill_out_taken")
