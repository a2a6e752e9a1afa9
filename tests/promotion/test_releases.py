"""Promotion, rollback and retraining."""

import json
from dataclasses import replace
from unittest import mock

from src.base import shipped
from src.base.external import split_command
from src.cli.console import Console
from src.errors import CheckFailed, Conflict, WriteFailed
from src.learning.assembly import stored_examples
from src.learning.examples import read_examples
from src.main import wire
from src.people import Caller
from src.promotion import candidates
from src.promotion import releases as promotion
from src.promotion.candidates import Retraining, read_drafts, retrained
from src.promotion.from_log import examples_from_log
from src.promotion.gate import judge, site_cases
from src.store import Disk
from tests.promotion.release_support import ReleaseTest
from tests.support import ROUTED, UNKNOWN, rechained, run

REVIEWER = Caller("reviewer")
NOTICE = "are not live"


class FullDisk(Disk):
    def write(self, descriptor, data):
        raise OSError(28, "No space left on device")


class PromoteTest(ReleaseTest):
    def notices(self):
        return self.run_as("inspector", "submit", ROUTED, "--location", "A").err

    def verdict(self):
        engine = wire(self.site)
        live = engine.live_release()
        candidate = candidates.with_drafts(live, candidates.read_drafts(self.site, live))
        return judge(live, candidate, site_cases(engine, REVIEWER))

    def test_an_edit_takes_one_command_and_one_confirmation(self):
        first = self.live()
        self.edit_clause()
        self.assertIn("--actor reviewer release promote", self.notices())
        preview = self.run_as("reviewer", "release", "promote", "--json", status=4).json
        self.assertEqual(preview["digest"], preview["preview_digest"])
        self.assertEqual(preview["changed"]["edited"], ["K001"])
        self.assertEqual(self.live(), first)

        for _ in range(2):  # the second time changes nothing
            self.assertEqual(run(*split_command(preview["command"])[1:]).status, 0)
        self.assertEqual(self.live(), preview["digest"])
        [record] = [r for r in self.records() if r["type"] == "release_activated"]
        self.assertEqual((record["previous"], record["gate"]["passed"]), (first, True))
        self.submit("E1")
        packet = self.run_as("reviewer", "show", "E1", "--json").json
        self.assertIn("并拍照", packet["evidence"][0]["excerpt"])
        self.run_as("auditor", "replay", "--rerun")

    def test_a_terminal_asks(self):
        first = self.live()
        self.edit_clause()
        with mock.patch.object(Console, "interactive", True):
            self.run_as("reviewer", "release", "promote", stdin="n\n", status=4)
            self.assertEqual(self.live(), first)
            self.run_as("reviewer", "release", "promote", stdin="y\n")
        self.assertNotEqual(self.live(), first)

    def test_the_notice_goes_and_the_drafts_keep_their_bytes(self):
        entries = self.entries()
        entries[0] |= {"text": entries[0]["text"] + "并拍照。", "备注": "问过物业"}
        saved = {
            "knowledge.json": json.dumps(entries, ensure_ascii=False, indent="\t"),
            "hazards.toml": self.site.draft_path("hazards.toml").read_text("utf-8"),
        }
        for name, text in saved.items():
            self.site.draft_path(name).write_text(text, "utf-8-sig", newline="\r\n")
        before = [self.site.draft_path(name).read_bytes() for name in saved]
        self.promote()
        self.assertNotIn(NOTICE, self.notices())
        self.assertEqual([self.site.draft_path(name).read_bytes() for name in saved], before)
        self.rollback()
        self.assertIn(NOTICE, self.notices())

    def test_a_draft_that_was_only_saved_again_makes_no_release(self):
        self.save_entries(self.entries())
        self.assertTrue(self.run_as("reviewer", "release", "promote", "--json").json["unchanged"])
        self.assertEqual((self.records(), len(self.releases())), ([], 1))
        self.assertNotIn(NOTICE, self.notices())

    def test_the_gate_changes_nothing(self):
        first = self.live()
        self.edit_clause()
        self.run_as("inspector", "release", "gate")
        self.assertEqual([row["digest"] for row in self.releases()], [first])
        self.assertEqual(self.records(), [])

    def test_only_a_reviewer_promotes_or_rolls_back(self):
        self.edit_clause()
        digest = self.gate()["digest"]
        for role in ("inspector", "auditor"):
            self.run_as(role, "release", "promote", "--digest", digest, status=3)
            self.run_as(role, "release", "rollback", status=3)
        self.assertEqual({record["type"] for record in self.records()}, {"refused"})

    def test_an_edit_after_the_preview_needs_a_new_look(self):
        first = self.live()
        self.edit_clause()
        digest = self.gate()["digest"]
        self.edit_clause("再改。")
        self.run_as("reviewer", "release", "promote", "--digest", digest, status=4)
        self.assertEqual(self.live(), first)

    def test_a_kept_candidate_needs_a_new_look_after_another_promotion(self):
        command = self.gate("--retrain")["command"]
        self.edit_clause()
        other = self.promote()
        self.assertEqual(run(*split_command(command)[1:]).status, 4)
        self.assertEqual(self.live(), other)

    def test_what_the_gate_saw_is_checked_again_under_the_lock(self):
        self.edit_clause()
        verdict = self.verdict()
        self.admit("hazard", "插座冒烟")
        with self.assertRaisesRegex(Conflict, "gate_cases_changed"):
            promotion.promote(wire(self.site), REVIEWER, verdict)
        verdict = self.verdict()
        self.edit_clause("再改。")
        self.promote()
        with self.assertRaisesRegex(Conflict, "release_not_live"):
            promotion.promote(wire(self.site), REVIEWER, verdict)

    def test_a_failed_gate_is_never_promoted(self):
        self.admit("hazard", "院子里有蛇")
        self.edit_clause()
        digest = self.gate(status=1)["digest"]
        self.run_as("reviewer", "release", "promote", "--digest", digest, status=1)
        with self.assertRaises(CheckFailed):
            promotion.promote(wire(self.site), REVIEWER, self.verdict())
        self.assertEqual((self.records(), len(self.releases())), ([], 1))

    def test_a_failed_write_leaves_the_old_release_live(self):
        first = self.live()
        self.edit_clause()
        with self.assertRaises(WriteFailed):
            promotion.promote(wire(self.site, disk=FullDisk()), REVIEWER, self.verdict())
        self.assertEqual(self.live(), first)
        self.assertEqual(self.promote(), self.live())

    def test_bad_requests_name_their_cause(self):
        def error(*arguments):
            return self.gate(*arguments, status=2)["message"]

        self.assertIn("No stored release", error("../site"))
        self.assertIn("one place", error(self.live(), "--retrain"))
        self.assertIn("finished experiment", error("--run", self.folder))
        self.save_entries([*self.entries(), self.entries()[0]])
        self.assertIn("K001", error())
        self.edit_rules(lambda rules: rules + "[[[")
        self.assertIn("hazards.toml", error())
        self.site.draft_path("hazards.toml").unlink()
        self.assertIn("Cannot read", error())


class RollbackTest(ReleaseTest):
    def setUp(self):
        super().setUp()
        self.line = [self.live()]
        for words in ("一。", "二。"):
            self.edit_clause(words)
            self.line.append(self.promote())

    def damage(self, digest):
        (self.site.releases_path / digest / "manifest.json").write_text("?")

    def test_each_rollback_goes_further_back(self):
        self.assertEqual([self.rollback()["release"] for _ in range(2)], self.line[1::-1])
        self.assertEqual(self.rollback(status=4)["error"], "release_is_first")
        statuses = {row["digest"]: row["status"] for row in self.releases()}
        self.assertEqual([statuses[d] for d in self.line], ["live", "rolled_back", "rolled_back"])
        self.assertEqual(self.promote(self.line[2][:8]), self.line[2])
        self.assertEqual(self.rollback()["release"], self.line[0])
        self.run_as("auditor", "replay")

    def test_a_rollback_is_no_way_round_the_gate(self):
        self.rollback()
        self.assertEqual(self.rollback(self.line[2], status=4)["error"], "release_not_earlier")

    def test_waiting_events_keep_their_release_and_are_listed(self):
        self.submit("W1")
        self.submit("W2", UNKNOWN)
        self.submit("DONE")
        self.accept("DONE")
        waiting = [(event["event_id"], event["release"]) for event in self.rollback()["waiting"]]
        self.assertEqual(waiting, [("W1", self.line[2]), ("W2", self.line[2])])
        packet = self.run_as("reviewer", "show", "W1", "--json").json
        self.assertIn("二。", packet["evidence"][0]["excerpt"])
        self.assertEqual(self.accept("W1")["state"], "COMMITTED")
        self.run_as("auditor", "replay", "--rerun")

    def test_a_damaged_live_release_can_be_left_but_not_returned_to(self):
        self.damage(self.line[2])
        self.damage(self.line[1])
        self.assertEqual([row["damaged"] for row in self.releases()], [False, True, True])
        self.assertEqual(self.rollback(status=1)["error"], "rollback_damaged")
        self.rollback(self.line[0][:8])
        self.assertEqual(self.submit("E1")["state"], "AWAITING_CONFIRMATION")

    def test_replay_refuses_an_activation_that_was_not_earned(self):
        first, second = self.records()
        forgeries = [
            ("release_ungated", {"gate": None}),
            ("release_ungated", {"gate": second["gate"] | {"passed": False}}),
            ("release_ungated", {"release": "f" * 64}),
            ("release_not_earlier", {"rollback": True}),
            ("release_not_live", {"previous": self.line[0]}),
        ]
        for code, change in forgeries:
            path = self.write("forged.jsonl", rechained([first, second | change]))
            [problem] = self.run_as("auditor", "replay", path, "--json", status=1).json["problems"]
            self.assertEqual((problem["line"], problem["code"]), (2, code))


class RetrainTest(ReleaseTest):
    def rows(self, digest, name="train.jsonl"):
        return stored_examples(self.site.release(digest).read(name))

    def test_only_standing_decisions_are_examples(self):
        self.submit("OK")
        self.accept("OK")
        self.correct("FIXED", "门禁读卡器没反应", "网络与账号", "--doc", "K003")
        self.correct("BACK", "饮水机不出水", "环境服务")
        self.run_as("reviewer", "revoke", "BACK", "--reason", "看错了")
        self.submit("NO")
        self.confirm("--decision", "reject", "--id", "NO")
        self.submit("WAITING")
        self.run_as("inspector", "feedback", "add", "还没有审核", "--label", "环境服务")
        self.admit("routing", "大厅地面有水", "--label", "环境服务")
        self.admit("example", "几点下班", "--none")
        found = [(e.text, e.label, e.doc_id) for e in examples_from_log(wire(self.site), Caller())]
        wanted = [(ROUTED, "业务设备", "K001"), ("门禁读卡器没反应", "网络与账号", "K003")]
        self.assertEqual(found, [*wanted, ("几点下班", None, None)])

    def test_with_a_roster_any_member_may_learn_and_nobody_else(self):
        added = self.run_as("inspector", "user", "add", "a", "--role", "auditor", "--json").json
        self.run_as("inspector", "release", "gate", XUNJIAN_TOKEN=added["token"])
        self.run_as("inspector", "release", "gate", status=3)

    def test_retraining_learns_once_and_forgets_what_was_taken_back(self):
        own, dev = self.rows(self.live()), self.rows(self.live(), "dev.jsonl")
        self.correct("E1", "门禁读卡器没反应", "网络与账号")
        self.correct("DEV", dev[0].text + "！", dev[0].label)
        example = self.admit("example", "碎纸机转不动", "--label", "业务设备")
        learned = self.promote("--retrain")
        self.assertEqual(
            [row.text for row in self.rows(learned)[len(own) :]],
            ["门禁读卡器没反应", "碎纸机转不动"],
        )
        self.assertEqual(self.rows(learned, "dev.jsonl"), dev)
        self.assertEqual(self.submit("E2", "门禁读卡器没反应")["label"], "网络与账号")
        self.assertEqual(self.gate("--retrain")["digest"], learned)

        self.run_as("reviewer", "revoke", "E1", "--reason", "看错了")
        self.run_as("reviewer", "feedback", "delete", example)
        self.assertEqual(self.rows(self.promote("--retrain")), own)

    def test_a_growing_log_also_feeds_the_dev_rows_and_keeps_them_apart(self):
        live = self.site.release(self.live())
        logged = read_examples(shipped.DATA / "facilities" / "dev.jsonl")[::3]
        logged = [replace(row, group_id=f"event:{n}") for n, row in enumerate(logged) if row.label]
        grown = retrained(live, read_drafts(self.site, live), Retraining(logged))
        train, dev = (set(stored_examples(grown.read(f"{n}.jsonl"))) for n in ("train", "dev"))
        self.assertAlmostEqual(len(dev & set(logged)) / len(logged), 0.25, delta=0.08)
        self.assertEqual(train & dev, set())
        again = retrained(grown, read_drafts(self.site, grown), Retraining(logged))
        self.assertEqual(again.digest, grown.digest)

    def test_a_kept_model_is_promoted_though_the_log_has_moved_on(self):
        self.edit_clause()
        preview = self.run_as(
            "reviewer", "release", "promote", "--retrain", "--json", status=4
        ).json
        self.correct("E1", "门禁读卡器没反应", "网络与账号")
        self.assertEqual(run(*split_command(preview["command"])[1:]).status, 0)
        self.assertEqual(self.live(), preview["digest"])
        self.assertEqual(self.site.unpromoted(self.site.release(preview["digest"])), [])

    def test_the_model_of_a_run_must_match_its_data(self):
        release = self.site.release(self.gate("--learner", "naive_bayes")["digest"])
        (self.folder / "candidate").mkdir()
        for name in ("model.json", "routing.json", "train.jsonl", "dev.jsonl"):
            self.write(f"candidate/{name}", release.read(name))
        self.assertEqual(self.promote("--run", self.folder), release.digest)
        self.write("candidate/train.jsonl", b"")
        self.assertEqual(
            self.gate("--run", self.folder, status=1)["error"], "candidate_data_changed"
        )
