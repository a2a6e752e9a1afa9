"""Whatever else is broken, a report reaches a person."""

import shutil
from unittest import mock

from src.base.locking import locked, sign_as
from src.learning.starters import textbook_release
from src.store import Log

from ..support import HAZARD, ROUTED, SiteTest, run

CONTACT = 'emergency_contact = "5119"\n'
WITH_PHONE = f"{ROUTED} 13812345678"


class BrokenSite(SiteTest):
    def report(self, text, event_id, status=0, **more):
        words = ("submit", text, "--location", "L", "--id", event_id, "--json")
        return self.run_as("inspector", *words, status=status, **more)

    def verified_states(self, *options, **more):
        return self.run_as("auditor", "replay", *options, "--json", **more).json["states"]

    def problems(self, *options, status=1):
        checks = self.run_as("inspector", "doctor", *options, "--json", status=status).json[
            "checks"
        ]
        return [problem["code"] for problems in checks.values() for problem in problems]


class BadSettings(BrokenSite):
    def test_a_slip_is_named_and_stops_neither_the_report_nor_the_contact(self):
        slips = {
            "[time_limits]\nhazard_hour = 2": "hazard_hour",
            "[time_limits]\nhazard_hours = two": "line 3",
            '[dispatch]\nkind = "gitea"': "dispatch.url",
            "[dispatch\nkind = 1": "line 2",
            "[proposer]\ncommand = 5": "proposer.command",
            "lock_timeout_seconds = “30”": "line 2",
            "colour = 1": "colour",
        }
        for number, (slip, named) in enumerate(slips.items()):
            with self.subTest(slip):
                self.configure(CONTACT + slip)
                told = self.report(HAZARD, f"H{number}").err
                self.assertIn(named, told)
                self.assertIn("5119", told)
                self.assertIn(f"H{number}", self.run_as("reviewer", "queue").out)
                self.assertEqual(self.report(ROUTED, f"R{number}").json["reason"], None)
                self.assertEqual(self.accept(f"R{number}")["state"], "COMMITTED")
                self.assertEqual(self.verified_states()[f"H{number}"], "MANUAL_REVIEW")
                self.assertEqual(len(self.problems()), 1)

    def test_the_part_that_it_configures_does_stop(self):
        for slip in (
            '[dispatch]\nkind = "gitea"',
            '[dispach]\nkind = "gitea"',
            "[dispatch]\nkind =",
        ):
            self.configure(slip)
            error = self.run_as("reviewer", "dispatch", "--json", status=2).json["error"]
            self.assertNotEqual(error, "no_target")

    def test_a_guard_whose_setting_is_bad_is_on(self):
        for number, slip in enumerate(("data = no", 'data = "false"', "date = false")):
            self.configure(f"mask_personal_{slip}")
            self.assertTrue(self.report(WITH_PHONE, f"A{number}").json["masked"])
        self.configure("mask_personal_data = false\n[time_limits]\nhazard_hours = two")
        self.assertFalse(self.report(WITH_PHONE, "B").json["masked"])
        for slip in (
            "token_to_read = yes",
            "token_to_red = true",
            "[proposer]\ntoken_to_read = true",
        ):
            self.configure(slip)
            self.assertTrue(self.site.settings.token_to_read, slip)

    def test_a_file_that_is_lost_or_in_another_encoding(self):
        self.site.settings_path.write_bytes(f"# 设置\n{CONTACT}".encode("gbk"))
        self.assertIn("5119", self.report(HAZARD, "A").err)
        self.site.settings_path.unlink()
        self.assertIn("site.toml", self.report(HAZARD, "B").err)


class DamagedRelease(BrokenSite):
    def setUp(self):
        super().setUp()
        self.release = self.site.releases_path / textbook_release().digest

    def test_with_any_file_lost_a_hazard_is_still_one_and_doctor_mends_it(self):
        for number, path in enumerate([*sorted(self.release.iterdir()), self.site.origin_path]):
            with self.subTest(path.name):
                path.unlink()
                event = self.report(HAZARD, f"H{number}").json
                self.assertEqual((event["state"], event["reason"]), ("MANUAL_REVIEW", "high_risk"))
                for view in ("queue", "handover", "stats"):
                    self.run_as("reviewer", view)
                self.confirm(
                    "resolve", f"H{number}", "--label", "业务设备", "--reason", "made safe"
                )
                self.assertEqual(len(self.problems()), 1)
                self.assertEqual(self.problems("--mend", status=0), [])
        self.assertEqual({*self.verified_states("--rerun").values()}, {"COMMITTED"})

    def test_an_edited_model_is_never_used_and_the_reviewer_sees_why(self):
        model = self.release / "model.json"
        model.write_bytes(model.read_bytes() + b" ")
        event = self.report(ROUTED, "A").json
        self.assertEqual((event["reason"], event["label"]), ("module_fault", None))
        self.assertIn("model.json", self.run_as("reviewer", "show", "A").out)
        self.assertIn("doctor --mend", self.run_as("reviewer", "release", "rollback", status=4).err)

    def test_the_whole_folder_lost(self):
        shutil.rmtree(self.release)
        self.assertTrue(self.report(HAZARD, "A").json["hazard"])
        self.confirm("resolve", "A", "--label", "anything", "--reason", "made safe")
        self.assertEqual(self.problems("--mend", status=0), [])

    def test_retraining_works_from_a_damaged_release(self):
        (self.release / "model.json").unlink()
        self.run_as("reviewer", "release", "promote")
        self.assertIsNone(self.report(ROUTED, "A").json["reason"])
        (self.release / "model.json").unlink()
        self.assertTrue(self.confirm("release", "promote", "--retrain")["promoted"])
        self.assertEqual(self.problems(status=0), [])

    def test_a_site_of_its_own_examples(self):
        rows = [f"{thing} {n} is broken,{thing}" for thing in ("lamp", "tap") for n in range(20)]
        examples = self.write("own.csv", "\n".join(["text,label", *rows]))
        own = self.folder / "own"
        digest = run("init", own, "--train", examples, "--json").json["release"]
        self.site = type(self.site)(own)
        (own / "releases" / digest / "model.json").unlink()
        self.assertEqual(self.problems("--mend", status=0), [])  # trained again, byte for byte
        for name in ("model.json", "train.jsonl"):
            (own / "releases" / digest / name).unlink()
        self.assertIn("--train", self.run_as("reviewer", "release", "promote", status=1).err)
        more = self.write("more.csv", "\n".join(["text,label", *rows, "lamp gone,lamp"]))
        self.assertTrue(self.confirm("release", "promote", "--train", more)["promoted"])
        self.assertEqual(self.problems(status=0), [])


class LogOutOfReach(BrokenSite):
    def setUp(self):
        super().setUp()
        self.configure("lock_timeout_seconds = 0.05")
        self.report(ROUTED, "first")

    def keep(self, event_id, text=HAZARD, **more):
        sign_as("xunjian import")
        with Log(self.site.log_path).locked(1):
            return self.report(text, event_id, status=5, **more)

    def submitted(self):
        return [record for record in self.records() if record["type"] == "submitted"]

    def test_a_held_lock_is_named_and_the_next_writer_logs_the_report_once(self):
        result = self.keep("A", f"{HAZARD} 13812345678")
        self.assertTrue(result.json["kept"])
        self.assertRegex(result.err, r"xunjian import \(process \d+.*NOT LOGGED YET")
        [kept] = self.site.kept_path.iterdir()
        saved = kept.read_bytes()
        self.assertNotIn(b"13812345678", saved)
        self.assertIn(HAZARD, self.run_as("reviewer", "queue").err)
        self.accept("first")
        kept.write_bytes(saved)  # as after a kill between the append and the file's removal
        self.report(ROUTED, "B")
        self.assertEqual([record["event_id"] for record in self.submitted()], ["first", "A", "B"])
        self.assertTrue(self.submitted()[1]["hazard"] and self.submitted()[1]["kept_at"])
        self.assertEqual([*self.site.kept_path.iterdir()], [])

    def test_its_id_being_taken_meanwhile_does_not_lose_it(self):
        self.keep("A")
        self.report(ROUTED, "A")
        self.assertEqual([r["report"]["text"] for r in self.submitted()], [ROUTED, ROUTED, HAZARD])

    def test_it_is_logged_in_the_name_of_whoever_made_it_and_no_token_is_kept(self):
        added = self.run_as("inspector", "user", "add", "li", "--role", "inspector", "--json").json
        self.keep("A", XUNJIAN_TOKEN=added["token"])
        [kept] = self.site.kept_path.iterdir()
        self.assertNotIn(added["token"], kept.read_text("utf-8"))
        with self.site.log_path.open("ab") as log:
            log.write(b"\n")
        self.report(HAZARD, "stranger", status=1, XUNJIAN_TOKEN="xj_guess")
        self.assertEqual(self.problems("--mend"), ["doctor_kept_refused"])
        self.assertEqual([(r["event_id"], r["user"]) for r in self.submitted()[1:]], [("A", "li")])

    def test_a_blank_last_line(self):
        for number, blank in enumerate((b"\n", b"\r\n\r\n", b" \n")):
            with self.site.log_path.open("ab") as log:
                log.write(blank)
            self.assertTrue(self.report(HAZARD, f"A{number}", status=1).json["kept"])
            self.assertEqual(self.problems(), ["doctor_kept", "doctor_blank_lines"])
            self.assertEqual(self.problems("--mend", status=0), [])
            self.assertEqual(self.verified_states()[f"A{number}"], "MANUAL_REVIEW")

    def test_a_lost_log(self):
        backup = self.site.log_path.read_bytes()
        self.site.log_path.unlink()
        self.assertTrue(self.report(HAZARD, "A", status=1).json["kept"])
        self.site.log_path.write_bytes(backup)
        self.report(ROUTED, "B")
        self.assertEqual([*self.verified_states()], ["first", "B", "A"])

    def test_a_wrong_role_is_not_kept(self):
        with Log(self.site.log_path).locked(1):
            self.run_as("auditor", "submit", HAZARD, "--location", "L", status=3)
        self.assertFalse(self.site.kept_path.exists())


class IndexNotAtHand(BrokenSite):
    """Here every log counts as long."""

    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch("src.log.index._LONG_READ_BYTES", 0))
        self.enterContext(mock.patch("src.log.ledger._PATIENCE_SECONDS", 0.01))
        self.report(ROUTED, "first")

    def test_a_submit_reads_no_other_report_and_checks_as_much_as_ever(self):
        added = self.run_as("inspector", "user", "add", "li", "--role", "inspector", "--json").json
        li = {"XUNJIAN_TOKEN": added["token"]}
        self.site.index_path.unlink()
        with mock.patch("src.log.index.follow") as follow:
            self.assertFalse(self.report(HAZARD, "A", **li).json["duplicate"])
            self.assertTrue(self.report(HAZARD, "A", **li).json["duplicate"])
            self.report(ROUTED, "A", status=4, **li)
            self.report(HAZARD, "first", status=4, **li)
            self.report(ROUTED, "B", status=3)
            self.report('"event_id":null "event_id":"C"', 'odd"id', **li)
            self.assertFalse(self.report(ROUTED, "C", **li).json["duplicate"])
        self.assertEqual(follow.call_count, 0)
        self.assertEqual(self.run_as("inspector", "status", "A", **li).status, 0)
        self.assertEqual(self.problems(status=0), [])

    def test_a_chain_that_was_cut_is_resumed(self):
        log = self.site.log_path.read_bytes()
        self.site.log_path.write_bytes(log[: len(log) // 2])
        self.assertTrue(self.report(ROUTED, "first").json["resumed"])
        self.assertEqual(self.verified_states(), {"first": "AWAITING_CONFIRMATION"})

    def test_a_submit_does_not_wait_for_whoever_holds_the_index(self):
        with locked(self.site.folder / "read.lock", 1):
            self.report(HAZARD, "A")
        self.assertIn("A", self.run_as("reviewer", "queue").out)

    def test_nor_does_a_call_for_help_that_names_a_number(self):
        self.report(ROUTED, "A")
        self.report(ROUTED, "B")
        number = self.run_as("reviewer", "status", "A", "--json").json["number"]
        with locked(self.site.folder / "read.lock", 1):
            raised = self.run_as("inspector", "escalate", number, "--to", "emergency", "--json")
        self.assertEqual((raised.json["event_id"], raised.json["urgency"]), ("A", "emergency"))

    def test_a_rebuild_is_announced_and_a_report_can_come_in_the_middle_of_it(self):
        from src.log import index

        def follow_and_report(*arguments):
            if patched.call_count == 2:
                self.report(HAZARD, "A")
            return follow(*arguments)

        self.site.index_path.unlink()
        follow = index.follow
        with mock.patch("src.log.index.follow", side_effect=follow_and_report) as patched:
            result = self.run_as("reviewer", "queue", "--json")
        self.assertIn("rebuild the index", result.err)
        self.assertEqual([row["event_id"] for row in result.rows], ["A", "first"])

    def test_nothing_is_added_to_a_log_that_is_known_to_be_damaged(self):
        self.site.log_path.write_bytes(
            self.site.log_path.read_bytes().replace(b"RECEIVED", b"X", 1)
        )
        self.run_as("reviewer", "queue", status=1)
        self.assertTrue(self.report(HAZARD, "A", status=1).json["kept"])
