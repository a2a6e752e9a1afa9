"""Pages that are left open while someone else acts, imported faults, and the api's warnings."""

from datetime import date, timedelta
from functools import partial

from src.api import Session, decisions, imports, repairs, reports
from src.main import wire
from tests.support import ROUTED, FakeClock
from tests.web.reader import PageTest


class Pages(PageTest):
    def setUp(self):
        super().setUp()
        self.enrol(second=["reviewer"], other=["repairer"])
        self.serve()

    def session(self, who, **more):
        return Session(self.site.folder, None, self.tokens[who], **more)

    def assigned(self, **more):
        reviewer = self.session("reviewer", **more)
        reports.submit(self.session("inspector", **more), ROUTED, "A101", "A")
        decisions.decide(
            reviewer, "A", "accept", digest=decisions.show(reviewer, "A")["preview_digest"]
        )
        repairs.assign(reviewer, "A", "repairer")

    def test_two_reviewers_change_one_repair_and_both_changes_stand(self):
        self.assigned()
        first, second = self.event("A", "reviewer"), self.event("A", "second")
        major = {"to": "other", "grade": "major", "safeguard": "fenced", "reason": "worse"}
        self.send(first, "form-assign", "reviewer", **major)
        due = str(date.today() + timedelta(days=30))
        refused = self.send(second, "form-assign", "second", due=due, reason="parts are late")
        self.assertEqual(refused.status, 409)
        self.assertIn("changed while you were reading", refused.words)
        self.assertIn("Saved.", self.send(refused, "form-assign", "second").words)
        now = repairs.details(self.session("reviewer"), "A")
        self.assertEqual((now["assignee"], now["grade"], now["due"]), ("other", "major", due))

    def test_a_check_passes_only_the_repair_that_was_shown(self):
        self.assigned()
        repairs.repair(self.session("repairer"), "A", "new cable")
        old = self.event("A", "second")
        repairs.recheck(self.session("reviewer"), "A", "fail", "no picture")
        repairs.repair(self.session("repairer"), "A", "taped it")
        refused = self.send(old, "form-recheck", "second", result="pass", finding="fine")
        self.assertEqual(refused.status, 409)
        self.assertIn("taped it", refused.words)
        self.assertEqual(reports.status(self.session("reviewer"), "A")["repair"], "repaired")
        self.assertIn("failed its check, no picture", self.open("/timeline/A", "auditor").words)

    def test_an_imported_fault_shows_what_its_register_said_and_no_more(self):
        register = self.write(
            "register.csv",
            "编号,隐患描述,地点,发现日期,责任人,整改期限,完成日期,复查人,整改状态\n"
            "H1,楼道灯闪烁,三楼,2026-08-20,repairer,2026-09-09,2026-09-07,老钱,已整改\n",
        )
        reviewer = self.session("reviewer")
        imports.import_history(
            reviewer, register, digest=imports.import_history(reviewer, register)["preview_digest"]
        )
        for who in ("repairer", "auditor"):
            words = self.event("H1", who).words
            for said in ("Done on 2026-09-07", "Checked by 老钱", "due 2026-09-09"):
                self.assertIn(said, words)
            self.assertNotIn("Grade", words)
        self.assertNotIn("2026-09-09", self.open("/search", "auditor").words)

    def test_the_warnings_of_the_api_reach_the_page(self):
        self.site.places_path.write_text(f"place\nA101\n{'长' * 190}\n", "utf-8")
        words = self.open("/labels", "reviewer").words
        self.assertIn("A phone cannot reach 127.0.0.1", words)
        self.assertIn("too long for a code", words)
        self.assigned(wire=partial(wire, clock=FakeClock()))
        moved = self.send(
            self.event("A", "reviewer"), "form-assign", "reviewer", to="Acme", reason="away"
        )
        self.assertIn("Acme is not on the roster", moved.words)
        september = self.open("/month?month=2026-09", "auditor")
        self.assertIn("Later entries, left out here, concern 1", september.words)
        [up_to_now] = {link for link in september.links if link.startswith("/month?")}
        self.assertNotIn("Later entries,", self.open(up_to_now, "auditor").words)

    def test_searching_for_a_number_opens_its_event(self):
        self.assigned()
        number = reports.status(self.session("reviewer"), "A")["number"]
        self.assertEqual(self.open(f"/search?words={number}", "auditor").path, "/event/A")
