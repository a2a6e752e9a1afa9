"""What a group hears of repairs."""

from functools import partial

from src import desk
from src.api import Session, notices, repairs, reports
from src.decisions import Request
from src.main import wire
from tests.notify.test_notices import CONTACT, NoticeTest, table
from tests.support import ROUTED


class RepairNoticesTest(NoticeTest):
    def setUp(self):
        super().setUp()
        self.heard, self.notes = self.robot("wecom").heard, []
        self.configure(CONTACT + table("wecom"))
        more = {"environment": self.env, "wire": partial(wire, clock=self.clock)}
        self.reviewer = Session(self.site.folder, "reviewer", notify=self.notes.append, **more)
        engine, caller = self.reviewer.engine, self.reviewer.caller
        for event_id in ("OLD", "E1"):
            reports.submit(Session(self.site.folder, **more), ROUTED, "A101", event_id)
            request = Request(
                event_id, "accept", desk.show(engine, caller, event_id).preview_digest
            )
            desk.decide(engine, caller, request, follow_up=event_id != "OLD")

    def news(self, **later):
        self.clock.advance(**later)
        self.assertTrue(notices.send_owed(self.reviewer)["ok"])
        news, self.heard[:] = "\n".join(self.heard), []
        self.assertNotIn("OLD", news)
        return news

    def test_each_occasion_is_told_once(self):
        self.assertIs(repairs.assign(self.reviewer, "E1", "@all", "1d")["notified"], True)
        self.assertEqual([note.key for note in self.notes], ["told_group"])
        self.assertRegex(self.news(), "(?s)Repair assigned.*With ＠all, due 2026-09-15")
        self.assertEqual(self.news(days=1), "")
        self.assertIn("Repair overdue", self.news(days=1))
        self.assertEqual(self.news(days=1), "")
        repairs.assign(self.reviewer, "E1", "Li", "0d", reason="parts came late")
        self.assertIn("With Li", self.news())
        self.assertIn("Repair overdue", self.news(days=1))
        for result in ("fail", "pass"):
            self.assertIs(repairs.repair(self.reviewer, "E1", "done")["notified"], False)
            self.assertEqual(self.news(hours=23), "")
            self.assertIn("not yet checked", self.news(hours=2))
            self.assertEqual(self.news(days=3), "")
            repairs.recheck(self.reviewer, "E1", result, "looked")
            self.assertEqual(self.news().count("Check failed"), result == "fail")
        self.assertEqual(self.news(days=30), "")
        self.command("replay", role="auditor")

    def test_what_could_not_be_told_at_once_stays_owed(self):
        address = self.env.pop("WECOM")
        self.assertIs(repairs.assign(self.reviewer, "E1", "Li")["notified"], False)
        self.assertEqual([n.key for n in self.notes], ["channel_failed", "notice_still_owed"])
        self.env["WECOM"] = address
        self.assertIn("Repair assigned", self.news(days=2))

    def test_a_channel_hears_only_what_it_asks_for(self):
        self.configure(table("wecom", 'on = ["overdue"]'))
        repairs.assign(self.reviewer, "E1", "Li", "0d")
        self.assertEqual((self.news(), self.notes), ("", []))
        self.assertIn("Repair overdue", self.news(days=1))
