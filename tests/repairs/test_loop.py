"""Assign, repair, check: who may, when, and what replay makes of a forged step."""

from datetime import date, timedelta

from tests.repairs.support import TeamTest
from tests.support import rechained

DONE = ("repair", "E1", "--note", "new cable", "--json")
PASS = ("recheck", "E1", "--result", "pass", "--note", "works", "--json")
FAIL = ("recheck", "E1", "--result", "fail", "--note", "still dark", "--json")


class LoopTest(TeamTest):
    def setUp(self):
        super().setUp()
        self.assertEqual(self.confirmed("E1")["repair"], "open")

    def assign(self, *words, status=0):
        return self.by("rex", "assign", "E1", *words, "--json", status=status).json

    def test_a_failed_check_sends_it_back_and_a_passed_one_finishes_it(self):
        self.assertEqual(self.assign("--to", "pat")["due"], str(date.today() + timedelta(days=7)))
        steps = (("pat", DONE), ("ina", FAIL), ("pat", DONE), ("rex", PASS))
        seen = [self.by(name, *words).json["repair"] for name, words in steps]
        self.assertEqual(seen, ["repaired", "assigned", "repaired", "verified"])
        self.by("aud", "replay", "--rerun")

    def test_a_wrong_step_or_person_changes_nothing_and_names_the_next_command(self):
        self.assertIn("assign E1", self.by("rex", *DONE, status=4).err)
        self.assertIn("list --repair assigned", self.by("pat", *DONE, status=4).err)
        self.assign("--to", "pat")
        self.assertIn("repair E1", self.by("rex", *PASS, status=4).err)
        for name in ("kim", "rex", "ina"):
            self.by(name, *DONE, status=3)
        self.by("pat", *DONE)
        self.by("pat", *PASS, role="inspector", status=3)
        self.by("kim", *PASS, status=3)
        moves = [record["move"] for record in self.records() if "move" in record]
        self.assertEqual(moves, ["assign", "repair"])

    def test_a_reviewer_reports_for_a_firm(self):
        self.assign("--to", "ina", status=2)
        self.assign("--to", "城东机电")
        self.by("pat", *DONE, status=3)
        self.assertEqual(self.by("rex", *DONE).json["repair"], "repaired")

    def test_a_deadline_moves_only_with_a_reason_and_the_first_stays(self):
        self.assertTrue(
            self.assign("--to", "pat", "--due", "2020-01-31", "--measure", "m")["overdue"]
        )
        self.assign("--due", "3d", status=2)
        moved = self.assign("--due", "3天", "--reason", "parts")
        found = [moved[name] for name in ("first_due", "overdue", "assignee", "measure")]
        self.assertEqual(found, ["2020-01-31", False, "pat", "m"])

    def test_a_major_hazard_needs_its_safeguard(self):
        self.assign("--to", "pat", "--grade", "major", status=2)
        self.assign("--to", "pat", "--grade", "major", "--safeguard", "fenced off")

    def test_on_the_spot_is_one_step_and_named_so(self):
        self.by("pat", *DONE, "--on-the-spot", status=3)
        done = self.by("rex", *DONE, "--on-the-spot").json
        self.assertEqual((done["repair"], done["how"]), ("verified", "on_the_spot"))

    def test_revoking_cancels_it(self):
        self.assign("--to", "pat")
        self.by("rex", "revoke", "E1", "--reason", "wrong room")
        self.by("pat", *DONE, status=4)
        self.assertEqual(self.by("pat", "status", "E1", "--json").json["repair"], "cancelled")
        self.by("kim", "status", "E1", status=2)

    def test_replay_refuses_a_forged_step(self):
        self.assign("--to", "pat")
        self.by("pat", *DONE)
        self.by("ina", *PASS)
        *before, assigned, repaired, passed = self.records()
        for forged in (
            [assigned, passed],
            [assigned, repaired, passed | {"user": "pat"}],
            [assigned, repaired | {"user": "kim"}],
            [assigned, repaired | {"status": "verified"}],
            [assigned | {"due": "soon"}],
            [assigned | {"assignee": ["pat"]}],
        ):
            self.site.log_path.write_bytes(rechained([*before, *forged]))
            self.by("aud", "replay", status=1)
