"""A server that starts on a damaged log, and so has never seen its roster."""

import logging
from unittest import mock

from src.kept import all_kept
from src.web import limits
from tests.photos.support import png
from tests.support import HAZARD
from tests.web.reader import PageTest


class DamagedAtStartTest(PageTest):
    def start_damaged(self):
        self.whole = self.site.log_path.read_bytes()
        self.site.log_path.write_bytes(b"spoilt\n" + self.whole)
        logging.disable()
        self.addCleanup(logging.disable, logging.NOTSET)
        self.serve()

    def report_with(self, event_id, token, text=HAZARD):
        body = {"event_id": event_id, "text": text, "location": "A101"}
        return self.post("/api/reports", body, token=token)

    def test_an_emergency_is_kept_and_its_sender_is_checked_later(self):
        self.enrol()
        self.start_damaged()
        for event_id, token in (("ours", self.tokens["inspector"]), ("theirs", "xj_guess")):
            reply = self.report_with(event_id, token)
            self.assertEqual((reply.status, reply.json["kept"]), (500, True))
            self.assertIn("emergency", [note["code"] for note in reply.json["notes"]])
        self.site.log_path.write_bytes(self.whole)
        self.assertEqual(self.report("next").status, 201)
        logged = {r["event_id"]: r["user"] for r in self.records() if r["type"] == "submitted"}
        self.assertEqual(logged, {"next": "inspector", "ours": "inspector"})

    def test_strangers_get_little_room_and_nothing_else(self):
        self.enrol()
        self.configure(
            '[[notify]]\nname = "g"\nkind = "wecom"\nurl_env = "GROUP_URL"\non = ["emergency"]'
        )
        self.assertTrue(self.site.settings.notify)
        self.start_damaged()
        with (
            mock.patch("src.kept.MOST_FOR_STRANGERS", 2),
            mock.patch("src.api.notices.tell_of_unlogged") as tell,
        ):
            replies = [self.report_with(f"E{n}", "xj_guess") for n in range(3)]
        self.assertEqual([bool(r.json.get("kept")) for r in replies], [True, True, False])
        tell.assert_not_called()
        self.assertEqual(self.report_with("E4", None).status, 401)
        too_long = b"x" * (limits.BODY_BYTES + 1)  # really sent, since waitress waits for it
        self.assertEqual(self.post("/report", too_long, token="xj_guess").status, 413)
        self.assertEqual(self.get("/api/queue", token="xj_guess").status, 500)
        self.assertEqual(len([*self.site.kept_path.iterdir()]), 2)
        self.assertTrue(self.app.sites[0].has_roster())  # so it may listen beyond loopback

    def test_without_a_roster_only_this_machine_is_heard(self):
        self.submit("E1")
        self.start_damaged()
        self.assertTrue(self.report_with("E2", None).json["kept"])
        self.assertFalse(self.app.sites[0].has_roster())

    def test_a_form_that_was_already_open_is_kept_too(self):
        self.enrol()
        self.start_damaged()
        form = {"text": HAZARD, "location": "A101"}
        self.post("/report", who="inspector", form=form, headers={"Origin": self.url})
        [(_, kept)] = all_kept(self.site.kept_path)
        self.assertEqual(kept.report["text"], HAZARD)

    def test_a_report_that_is_kept_says_that_its_photos_are_not(self):
        self.enrol()
        self.serve()
        form = self.open("/report?place=A101", "inspector")
        self.start_damaged()
        page = self.send(form, "report", "inspector", [png()], text=HAZARD)
        self.assertIn("it is kept", page.words)
        self.assertIn("photos were NOT saved. Keep them", page.words)
