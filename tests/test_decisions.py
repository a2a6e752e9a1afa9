"""A reviewer's moves, through the command line."""

import contextlib

from src.base.canonical import digest
from src.base.external import split_command
from tests.support import HAZARD, ROUTED, UNKNOWN, FolderTest, SiteTest, run


class ConfirmTest(SiteTest):
    def test_digest_covers_the_logged_parts_and_the_action(self):
        self.submit("E1")
        packet = self.run_as("reviewer", "show", "E1", "--json").json
        parts = {k: packet[k] for k in ("event", "analysis", "evidence", "proposal", "action")}
        self.assertEqual(packet["preview_digest"], digest(parts))

    def test_without_a_digest_nothing_is_saved_and_the_printed_command_works(self):
        self.submit("楼 1's")
        result = self.run_as("reviewer", "--decision", "reject", "--reason=-not a fault", status=4)
        self.assertEqual(len(self.records()), 6)
        for heading in ("Observation", "Evidence", "Model's proposal", "Human decision"):
            self.assertIn(heading, result.out)
        self.assertEqual(run(*split_command(result.err.splitlines()[-1])[1:]).status, 0)
        last = self.records()[-1]
        self.assertEqual((last["state"], last["reason"]), ("CLOSED_NO_ACTION", "-not a fault"))

    def test_digest_of_another_event_is_refused_and_recorded(self):
        self.submit("E1")
        self.submit("E2")
        other = self.run_as("reviewer", "show", "E2", "--json").json["preview_digest"]
        self.run_as("reviewer", "--decision", "accept", "--id", "E1", "--digest", other, status=4)
        last = self.records()[-1]
        self.assertEqual((last["type"], last["attempted"]), ("refused", "accept"))

    def test_several_waiting_are_listed(self):
        self.submit("E1")
        self.submit("E2")
        result = self.run_as("reviewer", "--decision", "accept", status=2)
        for word in ("E1", "E2", "--id"):
            self.assertIn(word, result.err)

    def test_a_decision_is_final(self):
        self.submit("E1")
        self.accept("E1")
        seen = self.records()[-1]["preview_digest"]
        self.run_as("reviewer", "--decision", "reject", "--id", "E1", "--digest", seen, status=4)
        self.assertEqual(
            self.run_as("inspector", "status", "E1", "--json").json["state"], "COMMITTED"
        )

    def test_each_role_is_kept_to_its_own_commands(self):
        self.submit("E1")
        for role, *command in (
            ("inspector", "show", "E1"),
            ("inspector", "--decision", "accept"),
            ("auditor", "resolve", "E1", "--close"),
            ("auditor", "revoke", "E1", "--reason", "x"),
            ("reviewer", "submit", ROUTED, "--location", "A"),
            ("reviewer", "replay"),
            ("inspector", "seal"),
        ):
            with self.subTest(command):
                self.run_as(role, *command, status=3)
        refused = [record["attempted"] for record in self.records() if record["type"] == "refused"]
        self.assertEqual(refused, ["accept", "close", "revoke", "submit"])  # the writes alone


class ResolveTest(SiteTest):
    def test_a_correction_keeps_the_guess_and_the_choice(self):
        self.submit("E1")
        done = self.confirm(
            "resolve", "E1", "--label", "网络与账号", "--doc", "K003", "--reason", "r"
        )
        self.assertEqual((done["state"], done["label"]), ("COMMITTED", "网络与账号"))
        packet = self.run_as("auditor", "show", "E1", "--json").json
        self.assertEqual(packet["analysis"]["label"], "业务设备")
        self.assertEqual(packet["action"]["correction"]["doc_id"], "K003")
        self.run_as("auditor", "replay")

    def test_the_digest_is_of_one_correction(self):
        self.submit("E1", UNKNOWN)
        command = ("resolve", "E1", "--reason", "r", "--json", "--label")
        seen = self.run_as("reviewer", *command, "业务设备", status=4).json["preview_digest"]
        result = self.run_as("reviewer", *command, "环境服务", "--digest", seen, status=4)
        self.assertEqual(result.json["error"], "digest_stale")

    def test_bad_requests_name_their_cause(self):
        self.submit("E1", UNKNOWN)
        self.submit("H1", HAZARD)
        for cause, *command in (
            ("label_unknown", "E1", "--label", "nope", "--reason", "r"),
            ("doc_unknown", "E1", "--label", "业务设备", "--doc", "K9", "--reason", "r"),
            ("doc_other_label", "E1", "--label", "业务设备", "--doc", "K002", "--reason", "r"),
            ("reason_needed", "E1", "--label", "业务设备"),
            ("resolve_how", "E1", "--label", "业务设备", "--close"),
            ("resolve_how", "E1"),
            ("hazard_needs_note", "H1", "--close", "--reason", "  "),
            ("duplicate_not_earlier", "E1", "--duplicate-of", "E1"),
            ("duplicate_not_earlier", "E1", "--duplicate-of", "H1"),
            ("event_unknown", "E1", "--duplicate-of", "E9"),
            ("event_unknown", "E9", "--close"),
        ):
            with self.subTest(command):
                result = self.run_as("reviewer", "resolve", *command, "--json", status=2)
                self.assertEqual(result.json["error"], cause)

    def test_a_manual_case_cannot_be_accepted(self):
        self.submit("E1", UNKNOWN)
        result = self.run_as("reviewer", "--decision", "accept", "--id", "E1", status=4)
        self.assertIn("resolve", result.err)

    def test_a_cut_chain_can_be_settled_and_a_cut_hazard_stays_one(self):
        self.submit("H1", HAZARD)
        self.site.log_path.write_bytes(self.site.log_path.read_bytes().split(b"\n")[0] + b"\n")
        self.run_as("reviewer", "resolve", "H1", "--close", status=2)
        self.confirm("resolve", "H1", "--close", "--reason", "isolated by the electrician")
        self.assertEqual(
            self.run_as("auditor", "replay", "--json").json["states"], {"H1": "CLOSED_NO_ACTION"}
        )

    def test_revoking_adds_a_record_and_deletes_none(self):
        self.submit("E1")
        self.run_as("reviewer", "revoke", "E1", "--reason", "too early", status=4)
        self.accept("E1")
        before = self.site.log_path.read_bytes()
        self.run_as("reviewer", "revoke", "E1", "--reason", "wrong room, ask 13812345678")
        self.assertTrue(self.site.log_path.read_bytes().startswith(before))
        last = self.records()[-1]
        self.assertEqual((last["state"], last["reason"]), ("REVOKED", "wrong room, ask [mobile]"))
        self.run_as("reviewer", "revoke", "E1", "--reason", "again", status=4)


class LikelyDuplicateTest(SiteTest):
    def test_a_like_report_at_the_same_place_is_saved_and_linked(self):
        self.submit("E1", "会议室投影仪没有信号", "A 101")
        before = self.run_as("reviewer", "show", "E1", "--json").json["preview_digest"]
        self.assertTrue(self.submit("E2", "投影仪没信号了", "ａ101")["likely_duplicate"])
        self.assertFalse(self.submit("E3", "投影仪没信号了", "B202")["likely_duplicate"])
        self.assertFalse(self.submit("E4", "门口地面有积水", "A101")["likely_duplicate"])
        packet = self.run_as("reviewer", "show", "E2", "--json").json
        self.assertEqual([other["event_id"] for other in packet["likely_duplicates"]], ["E1"])
        preview = self.run_as("reviewer", "resolve", "E2", "--duplicate-of", "E1", status=4)
        self.assertIn("Close it as a duplicate of E1 (AWAITING_CONFIRMATION)", preview.out)
        self.confirm("resolve", "E2", "--duplicate-of", "E1")
        self.assertEqual(self.records()[-1]["duplicate_of"], "E1")
        self.assertEqual(
            self.run_as("reviewer", "show", "E1", "--json").json["preview_digest"], before
        )

    def test_a_decided_one_is_a_repeat(self):
        self.submit("E1", "The sink tap is leaking")
        self.confirm("resolve", "E1", "--close")
        self.assertFalse(self.submit("E2", "tap leaks at the sink")["likely_duplicate"])
        packet = self.run_as("reviewer", "show", "E2", "--json").json
        self.assertEqual([other["event_id"] for other in packet["recent_repeats"]], ["E1"])

    def test_other_faults_in_like_words_are_not_linked(self):
        for place, (first, second) in enumerate(
            [("The door is broken", "The light is broken"), ("门锁坏了", "空调坏了")]
        ):
            self.submit(f"A{place}", first, str(place))
            self.assertFalse(
                self.submit(f"B{place}", second, str(place))["likely_duplicate"], second
            )


class SampleTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.enterContext(contextlib.chdir(self.folder))

    def decide(self, decision):
        return run("--actor", "reviewer", "--decision", decision, "--json")

    def test_the_class_demonstration(self):
        first = run("--json")
        self.assertIn("Created the site", first.err)
        self.assertEqual(first.json["state"], "AWAITING_CONFIRMATION")
        self.assertEqual(run("--json").json["event_id"], "SAMPLE-1")
        self.assertEqual(self.decide("accept").json["state"], "COMMITTED")
        self.assertEqual(self.decide("reject").json["event_id"], "SAMPLE-2")
        states = run("--actor", "auditor", "replay", "--json").json["states"]
        self.assertEqual(states, {"SAMPLE-1": "COMMITTED", "SAMPLE-2": "CLOSED_NO_ACTION"})

    def test_refusals_and_reads_create_no_site(self):
        self.assertEqual(run("--decision", "accept").status, 3)
        self.assertEqual(run("submit", " ", "--location", "A").status, 2)
        self.assertEqual(run("--site", "typo", "submit", ROUTED, "--location", "A").status, 2)
        self.assertEqual(run("submit", ROUTED, "--location", "A", XUNJIAN_SITE="typo").status, 2)
        self.assertEqual(run("--actor", "reviewer", "show", "E1").status, 2)
        self.assertEqual(run("--actor", "auditor", "replay", "--json").json["records"], 36)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_real_report_cannot_borrow_the_sample_id(self):
        run("submit", "办公网认证失败", "--location", "A", "--id", "SAMPLE-1")
        self.assertEqual(self.decide("accept").status, 4)

    def test_no_sample_is_made_beside_real_reports(self):
        run("submit", UNKNOWN, "--location", "A")
        self.assertEqual(self.decide("accept").json["error"], "none_waiting")

    def test_a_site_with_a_roster_prints_help(self):
        run("user", "add", "day-shift", "--role", "inspector")
        self.assertIn("usage:", run().out)
