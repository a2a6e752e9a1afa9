"""One event's timeline through the index: the same story, and no claim to have verified it."""

from unittest import mock

from ..api.test_access import RosterTest
from ..support import HAZARD, ROUTED

QUICK = ("replay", "--id", "E1", "--quick")


class QuickTimelineTest(RosterTest):
    def setUp(self):
        super().setUp()
        self.submit("E1", ROUTED)
        self.submit("E2", HAZARD)
        self.accept("E1")

    def full(self):
        return self.run_as("auditor", "replay", "--id", "E1", "--json").json

    def test_it_tells_the_same_story_without_reading_the_whole_log(self):
        full = self.full()
        with mock.patch("src.log.chain.apply", side_effect=AssertionError("a line was replayed")):
            quick = self.run_as("auditor", *QUICK, "--json").json
        same = {"timeline": full["timeline"], "log": full["log"]}
        self.assertEqual(quick, {"verified": False, "states": {"E1": "COMMITTED"}, **same})

    def test_it_says_what_it_did_not_do(self):
        self.assertIn("NOT verified", self.run_as("auditor", *QUICK).out)
        self.assertIn("未核验", self.run_as("auditor", *QUICK, "--lang", "zh").out)

    def test_only_a_full_replay_lists_refused_attempts(self):
        self.run_as("inspector", "submit", HAZARD, "--location", "B2", "--id", "E1", status=4)
        *story, refusal = self.full()["timeline"]
        self.assertEqual(refusal["type"], "refused")
        self.assertEqual(self.run_as("auditor", *QUICK, "--json").json["timeline"], story)

    def test_it_is_for_auditors_only(self):
        self.run_as("reviewer", *QUICK, status=3)
        self.enrol()
        for token in ({}, self.day, self.lead):
            self.assertEqual(self.run_as("auditor", *QUICK, status=3, **token).out, "")
        self.run_as("auditor", "replay", "--id", "E9", "--quick", status=3)
        self.run_as("auditor", *QUICK, **self.auditor)

    def test_what_it_cannot_do_is_refused(self):
        self.run_as("auditor", "replay", "--id", "E9", "--quick", status=2)
        self.assertIn("needs --id", self.run_as("auditor", "replay", "--quick", status=2).err)
        for more in (["--seal", self.full()["seal"]], ["--rerun"], [self.site.log_path]):
            self.assertIn("verifies nothing", self.run_as("auditor", *QUICK, *more, status=2).err)

    def test_a_missing_index_is_rebuilt(self):
        (self.site.folder / "index.sqlite3").unlink()
        quick = self.run_as("auditor", *QUICK, "--json").json
        self.assertEqual(quick["timeline"], self.full()["timeline"])

    def test_an_edited_log_is_not_shown(self):
        path = self.site.log_path
        path.write_bytes(path.read_bytes().replace(ROUTED.encode(), b"all is well", 1))
        self.assertEqual(self.run_as("auditor", *QUICK, status=1).out, "")
