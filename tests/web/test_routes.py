"""What the JSON routes take and answer."""

import time
from unittest import mock

from src.web import limits
from tests.notify.robots import Robot
from tests.support import HAZARD, ROUTED
from tests.web.support import WebTest


class ReportTest(WebTest):
    def setUp(self):
        super().setUp()
        self.enrol(other=["inspector"], both=["inspector", "reviewer"])
        self.serve()

    def decide(self, event_id, who="reviewer", **fields):
        digest = self.get(f"/api/reports/{event_id}", who).json["preview_digest"]
        body = {"decision": "accept", "digest": digest} | fields
        return self.post(f"/api/reports/{event_id}/decision", body, who)

    def test_a_retry_is_one_report_and_other_words_are_a_conflict(self):
        replies = [self.report("E1"), self.report("E1"), self.report("E1", text="灯不亮")]
        self.assertEqual([reply.status for reply in replies], [201, 200, 409])
        self.assertNotIn("log", replies[0].json)
        self.assertEqual(
            [r["user"] for r in self.records() if r["type"] == "submitted"], ["inspector"]
        )

    def test_a_bad_body_is_a_400_that_saves_nothing(self):
        good, before = {"text": ROUTED, "location": "A101"}, self.records()
        bodies = [b"", b"[]", b"{", b"\xff", b"[" * 9999, {"text": ROUTED}, {"location": "A"}]
        faults = [{"user": "x"}, {"text": 5}, {"urgent": "false"}, {"urgent": 1}, {"text": " "}]
        faults += [{"observed_at": "soon"}, {"event_id": ["E"]}, {"kind": "?"}, {"\ud800": 1}]
        for body in [*bodies, *(good | fault for fault in faults)]:
            reply = self.post("/api/reports", body, "inspector")
            self.assertEqual(reply.status, 400, body)
            self.assertTrue(reply.json["message"])
        self.assertEqual(self.records(), before)

    def test_anothers_report_is_like_none(self):
        self.report("E1")
        replies = [self.get(f"/api/reports/{name}", "other") for name in ("E1", "E2")]
        self.assertEqual([(r.status, r.body) for r in replies], [(404, replies[1].body)] * 2)
        self.assertEqual(self.get("/api/reports", "other").json, [])
        self.assertNotIn("preview_digest", self.get("/api/reports/E1", "inspector").json)

    def test_from_report_to_verified_repair(self):
        path = "/api/reports/巡/1"
        self.assertEqual(self.report("巡/1").status, 201)
        self.assertEqual([r["event_id"] for r in self.get("/api/queue", "auditor").json], ["巡/1"])
        self.assertEqual(self.decide("巡/1", digest="0" * 64).status, 409)
        self.assertEqual(self.decide("巡/1").json["state"], "COMMITTED")
        for step, body, who, status in (
            ("assign", {"to": "repairer", "due": "3d"}, "reviewer", "assigned"),
            ("repair", {"note": "换线"}, "repairer", "repaired"),
            ("recheck", {"result": "pass", "note": "正常"}, "inspector", "verified"),
        ):
            self.assertEqual(self.post(f"{path}/{step}", body, who).json.get("repair"), status)
        self.assertEqual(len(self.get("/api/reports?repair=verified", "repairer").json), 1)

    def test_a_repairer_cannot_report_anothers_repair(self):
        self.report("E1")
        self.decide("E1")
        self.post("/api/reports/E1/assign", {"to": "firm"}, "reviewer")
        self.assertEqual(self.post("/api/reports/E1/repair", {"note": "x"}, "repairer").status, 404)

    def test_the_token_picks_the_role_and_nobody_decides_their_own(self):
        self.report("E1")
        self.assertEqual(self.report("E2", "both").status, 201)
        self.assertEqual([self.decide(e, "both").status for e in ("E1", "E2")], [200, 403])
        claim = {"X-Xunjian-Role": "reviewer"}
        self.assertEqual(self.get("/api/queue", "inspector", headers=claim).status, 403)

    def test_a_correction_is_previewed_for_its_digest(self):
        self.report("E1")
        body = {"decision": "reject", "reason": "重复"}
        digest = self.post("/api/reports/E1/preview", body, "reviewer").json["preview_digest"]
        self.assertEqual(self.decide("E1", digest=digest, **body).status, 200)

    def test_pages_of_the_queue(self):
        for name in "ABC":
            self.report(name)
        reply = self.get("/api/queue?limit=2&page=2", "reviewer")
        self.assertEqual((len(reply.json), reply.headers["X-Total-Count"]), (1, "3"))
        for query in ("page=0", "limit=1001", "limit=x", "colour=red", "state=x", "text=%ff"):
            self.assertEqual(self.get(f"/api/queue?{query}", "reviewer").status, 400, query)

    def test_a_check_sent_twice_is_one(self):
        body = {"place": "A101", "check_id": "C1"}
        statuses = [self.post("/api/checks", body, "inspector").status for _ in range(2)]
        self.assertEqual(statuses, [201, 200])

    def test_a_retried_note_is_added_once(self):
        self.report("E1")
        sent = [("inspector", "a"), ("reviewer", "a"), ("inspector", "a")]
        sent += [("inspector", "b"), ("inspector", "a")]
        replies = [self.post("/api/reports/E1/notes", {"text": text}, who) for who, text in sent]
        self.assertEqual([reply.status for reply in replies], [201, 201, 200, 201, 201])
        self.assertEqual(sum(record["type"] == "noted" for record in self.records()), 4)

    def test_an_emergency_is_warned_of_and_kept_though_the_log_is_damaged(self):
        self.report("E1")
        self.site.log_path.write_bytes(self.site.log_path.read_bytes().replace(b"A101", b"A10"))
        body = {"text": HAZARD, "location": "A101"}
        with self.assertLogs("xunjian"):
            reply = self.post("/api/reports?lang=zh", body, "inspector")
        self.assertEqual((reply.status, reply.json["kept"]), (500, True))
        self.assertIn("险情", reply.json["notes"][0]["message"])

    def test_a_fault_of_ours_shows_nothing(self):
        fault = mock.patch("src.api.views.queue", side_effect=OSError(str(self.site.folder)))
        with fault, self.assertLogs("xunjian"):
            reply = self.get("/api/queue", "reviewer")
        self.assertEqual((reply.status, reply.json["error"]), (500, "server_fault"))

    def test_unknown_routes_and_methods(self):
        self.assertEqual(self.get("/api/nothing").status, 404)
        reply = self.fetch("DELETE", "/api/queue")
        self.assertEqual((reply.status, reply.headers["Allow"]), (405, "GET"))
        self.assertEqual(self.fetch("HEAD", "/health")[::2], (200, b""))


class ChangeTest(WebTest):
    def test_commands_settings_and_releases_are_seen_at_once(self):
        self.serve()
        self.assertEqual(self.report("E1", None, "咖啡洒了").json["urgency"], "routine")
        self.submit("E2")
        self.assertEqual(len(self.get("/api/queue").json), 2)
        self.configure('emergency_contact = "5550123"\n')
        self.assertIn("5550123", self.report("E3", None, HAZARD).text)
        with self.site.draft_path("hazards.toml").open("a", encoding="utf-8") as draft:
            draft.write("\n# reworded\n")
        self.assertIn("drafts_unpromoted", self.report("E4", None).text)
        self.confirm("release", "promote")
        self.assertNotIn("drafts_unpromoted", self.report("E5", None).text)
        used = [record["release"] for record in self.records() if record["type"] == "submitted"]
        self.assertNotEqual(used[-1], used[-2])

    def test_owed_notices_are_sent_with_no_request(self):
        robot = self.enterContext(Robot("wecom"))
        self.enterContext(mock.patch.object(limits, "NOTICE_SECONDS", 0.05))
        self.enterContext(mock.patch.dict("os.environ", BOT=robot.url))
        self.configure('[[notify]]\nkind = "wecom"\nurl_env = "BOT"\n')
        self.assertFalse(self.submit("E1", HAZARD, BOT="")["notified"])
        self.serve()
        for _ in range(600):
            if robot.heard:
                break
            time.sleep(0.05)
        self.app.close()
        self.assertEqual(["E1" in text for text in robot.heard], [True])
