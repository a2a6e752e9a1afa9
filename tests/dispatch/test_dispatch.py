"""Approval, grants, the ticket's content, `[dispatch]`, and what `replay` makes of send records."""

import copy
import json
import re
import socket
import sys
import unittest
from datetime import UTC, datetime
from email.message import Message
from itertools import product
from unittest import mock

from src.base.canonical import digest
from src.dispatch.journal import one_sender
from src.dispatch.pacing import TRIES
from src.dispatch.sender import MAX_MISSES_IN_A_ROW
from src.dispatch.transport import MAX_WAIT_SECONDS, retry_after
from src.errors import BadInput
from src.learning.starters import textbook_release
from src.main import wire
from src.rules import sends
from src.settings import read_settings
from src.sites import Site
from src.store import Disk
from src.tickets import ticket
from tests import loopback
from tests.dispatch.fake_targets import FakeGitea
from tests.dispatch.target_suite import DispatchTest
from tests.loopback import drop_reply, drop_request, meanwhile, refuse
from tests.support import HAZARD, ROOT, UNKNOWN, FolderTest, rechained

AT_ONCE = 1e-9  # hours in which a grant has expired


class GiteaSiteTest(DispatchTest):
    make_target = FakeGitea

    def show(self, event_id="E1", **more):
        return self.run_as("reviewer", "show", event_id, "--json", **more).json

    def approve(self, event_id="E1", **more):
        preview = self.dispatch("--approve", event_id, status=4, **more)[0]
        return self.dispatch("--approve", event_id, "--digest", preview["preview_digest"], **more)

    def assert_needs_approval(self, obstacle, **more):
        before = len(self.server.requests)
        [row] = self.dispatch(status=1, **more)
        self.assertEqual(
            (row["status"], row["obstacle"], row["needs"]), ("pending", obstacle, "approval")
        )
        self.assertEqual(len(self.server.requests), before)


class ApprovalTest(GiteaSiteTest):
    def test_the_packet_shows_the_ticket_and_the_decision_holds_its_grant(self):
        self.submit("E1")
        packet, screen = self.show(), self.run_as("reviewer", "show", "E1").out
        shown = packet["action"]["ticket"]
        for line in (shown["target"]["url"], shown["title"], *shown["body"].split("\n")):
            self.assertIn(line, screen)
        before = len(self.records())
        self.run_as("reviewer", "--decision", "accept", "--digest", packet["preview_digest"])
        [record] = self.records()[before:]
        self.assertEqual(record["grant"]["content_digest"], digest(shown))
        self.assertEqual(record["outbox"], {"operation": "open_ticket", "key": shown["key"]})
        self.assertEqual(self.server.requests, [])

    def test_declining_takes_the_digest_of_show_and_sends_nothing(self):
        for event_id, text, words in (
            ("E1", "投影显示无信号", ("--decision", "reject", "--id", "E1")),
            ("E2", "投影显示无信号", ("resolve", "E2", "--close")),
            ("E3", UNKNOWN, ("resolve", "E3", "--close")),
        ):
            self.submit(event_id, text)
            self.run_as("reviewer", *words, "--digest", self.show(event_id)["preview_digest"])
            self.assertNotIn("Ticket", self.run_as("reviewer", "show", event_id).out)
            self.assertEqual(
                self.dispatch("--approve", event_id, status=4)[0]["error"], "nothing_to_approve"
            )
        self.assertEqual((self.dispatch(), self.server.requests), ([], []))
        self.assert_replays()

    def test_another_target_makes_the_digest_stale(self):
        self.submit("E1")
        seen = self.show()["preview_digest"]
        self.set_target(url=f"{self.server.address}/api/v1/repos/bot/other")
        self.run_as("reviewer", "--decision", "accept", "--digest", seen, status=4)

    def test_a_correction_and_its_reason_are_in_the_ticket(self):
        self.submit("E1", HAZARD)
        self.confirm("resolve", "E1", "--label", "业务设备", "--doc", "K001", "--reason", "已断电")
        self.dispatch()
        for part in ("险情", "业务设备", "K001", "已断电"):
            self.assertIn(part, self.target.tickets()[0]["body"])

    def test_with_no_target_nothing_connects_and_earlier_events_wait_for_approval(self):
        self.configure("")
        with mock.patch("socket.socket", side_effect=AssertionError("a connection")):
            self.assertIsNone(self.confirmed("E1"))
            self.assertEqual(self.dispatch(status=2)[0]["error"], "no_target")
        self.set_target()
        self.assertEqual(self.dispatch(), [])
        self.assertIn("dispatch --approve E1", self.run_as("reviewer", "show", "E1").out)
        self.dispatch("--approve", "E1", "--digest", "0" * 64, status=4)
        self.approve()
        self.assert_statuses(self.dispatch(), "done")
        self.dispatch("--approve", "E1", status=4)
        self.assert_replays()

    def test_an_expired_grant_needs_a_new_approval(self):
        self.set_target(grant_hours=AT_ONCE)
        key = self.confirmed("E1")["key"]
        self.set_target()
        self.assert_needs_approval("grant_expired")
        self.approve()
        self.assertEqual(self.dispatch()[0]["key"], key)
        self.set_target(grant_hours=AT_ONCE)
        self.revoke()
        self.set_target()
        self.assert_needs_approval("grant_expired")
        self.approve()
        self.dispatch()
        self.assert_withdrawn()

    def test_a_changed_target_needs_a_new_approval(self):
        self.set_target(url=f"{self.server.address}/api/v1/repos/bot/other")
        self.confirmed("E1")
        self.set_target()
        self.assert_needs_approval("target_changed")
        self.approve()
        self.assert_statuses(self.dispatch(), "done")

    def test_an_unknown_cannot_be_moved_to_another_target(self):
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        self.set_target(url=f"{self.server.address}/api/v1/repos/bot/other")
        self.assertEqual(self.dispatch("--approve", "E1", status=4)[0]["error"], "target_must_stay")
        self.dispatch("--resend", "E1", "--reason", "r", status=4)
        self.dispatch(status=6)
        self.assertEqual(self.server.count(), 1)

    def test_a_new_approval_of_an_unknown_does_not_send_it(self):
        self.confirmed("E1")
        self.server.fail(drop_request)
        self.dispatch(status=6)
        self.assert_statuses(self.approve(), "unknown")
        self.dispatch(status=6)
        self.assertEqual(self.server.count(), 1)

    def test_a_grant_ends_with_its_givers_role(self):
        first = self.run_as("inspector", "user", "add", "ann", "--role", "reviewer", "--json").json
        owner, ann = {"XUNJIAN_TOKEN": first["owner_token"]}, {"XUNJIAN_TOKEN": first["token"]}
        bob, cat = (
            {
                "XUNJIAN_TOKEN": self.run_as(
                    "inspector", "user", "add", name, *roles, "--json", **owner
                ).json["token"]
            }
            for name, roles in (
                ("bob", ["--role", "inspector", "--role", "reviewer"]),
                ("cat", ["--role", "reviewer", "--role", "auditor"]),
            )
        )
        self.submit("E1", **bob)
        self.accept("E1", **ann)
        self.run_as("inspector", "user", "revoke", "ann", **owner)
        self.dispatch(status=3, **ann)
        self.assert_needs_approval("giver_gone", **cat)
        self.assertEqual(
            self.dispatch("--approve", "E1", status=3, **bob)[0]["error"], "own_report"
        )
        self.approve(**cat)
        self.assertEqual(self.dispatch(**bob)[0]["grant"]["by"], "cat")
        self.assert_replays(**cat)

    def test_only_a_reviewer_dispatches(self):
        self.confirmed("E1")
        ways = (
            [],
            ["--sync"],
            ["--dry-run"],
            ["--approve", "E1"],
            ["--resend", "E1", "--reason", "r"],
        )
        for role in ("inspector", "auditor"):
            for words in (*ways, ["--settle", "E1", "--not-sent", "--reason", "r"]):
                self.run_as(role, "dispatch", *words, status=3, TICKET_TOKEN=self.target.token)
        self.assertEqual(self.server.requests, [])

    def test_revoking_stops_a_pending_send_even_during_a_run(self):
        self.confirmed("E1", "E2", "E3")
        self.revoke("E1")
        self.server.fail(meanwhile(lambda: self.revoke("E3")))
        self.assertEqual([row["event_id"] for row in self.dispatch()], ["E2"])
        self.dispatch("--resend", "E1", "--reason", "r", status=4)
        self.assertEqual(self.server.count(), 1)
        self.assert_replays()

    def test_a_revoked_event_is_never_resent(self):
        for event_id, fault, status in (("E1", refuse(400), 1), ("E2", drop_request, 6)):
            self.confirmed(event_id)
            self.server.fail(fault)
            self.dispatch(status=status)
            self.dispatch("--settle", event_id, "--not-sent", "--reason", "r")
            self.revoke(event_id)
            self.dispatch("--resend", event_id, "--reason", "r", status=4)
            self.dispatch("--approve", event_id, status=4)
        self.assertEqual(self.target.tickets(), [])

    def test_twin_sites_have_different_keys(self):
        first = self.confirmed("E1")
        self.site = Site(self.folder / "twin")
        self.site.create(textbook_release(), "textbook")
        self.set_target()
        self.assertNotEqual(self.confirmed("E1")["key"], first["key"])


class RunTest(GiteaSiteTest):
    def test_a_dry_run_shows_the_content_and_changes_nothing(self):
        shown = self.confirmed("E1")
        before = self.site.log_path.read_bytes()
        self.assertIn(shown["title"], self.run_as("reviewer", "dispatch", "--dry-run").out)
        self.assert_statuses(self.dispatch("--dry-run"), "pending")
        self.assertEqual((self.site.log_path.read_bytes(), self.server.requests), (before, []))

    def test_a_token_without_a_name_takes_only_the_exact_body_for_its_own(self):
        self.target.user_status = 404
        shown = self.confirmed("E1")
        self.server.fail(drop_request)
        self.dispatch(status=6)
        self.target.add_issue("Quoting it", f"See:\n{shown['body']}")
        self.dispatch(status=6)
        self.target.add_issue(shown["title"], shown["body"].replace("\n", "\r\n"), "bot")
        self.assertEqual(self.dispatch()[0]["receipt"]["number"], 2)

    def test_a_sync_that_could_not_check_does_not_succeed(self):
        shown = self.confirmed("E1")
        self.target.add_issue(shown["title"], shown["body"], "bot")  # sent since the backup
        self.target.user_status = 500
        self.dispatch("--sync", status=1)
        self.assertIn("Send nothing", self.told)

    def test_an_unknown_is_worded_as_to_be_confirmed(self):
        self.confirmed("E1")
        self.server.fail(drop_request)
        for language, words in (("en", "to be confirmed"), ("zh", "待确认")):
            result = self.run_as(
                "reviewer", "dispatch", "--lang", language, status=6, TICKET_TOKEN=self.target.token
            )
            self.assertRegex(result.out, f"E1 .*{words}")
        self.assertIn("--resend E1", result.out)

    def test_retries_after_429_are_bounded(self):
        self.confirmed("E1", "E2")
        self.server.fail(*[refuse(429)] * 10)
        self.assert_statuses(self.dispatch(status=1), "pending", "pending")
        self.assertEqual((self.server.count(), self.sleep.call_count), (TRIES, TRIES - 1))

    def test_a_long_retry_after_holds_later_runs_too(self):
        self.confirmed("E1", "E2")
        self.server.fail(refuse(429, Retry_After=3600))
        for _ in range(2):
            self.assert_statuses(self.dispatch(status=1), "pending", "pending")
        self.assertEqual((self.server.count(), self.sleep.call_count), (1, 0))

    def test_a_target_that_is_down_leaves_all_pending(self):
        silent = self.enterContext(socket.socket())
        silent.bind(("127.0.0.1", 0))
        self.set_target(url=f"http://127.0.0.1:{silent.getsockname()[1]}{self.target.path}")
        self.confirmed("E1", "E2")
        rows = self.dispatch(status=1)
        self.assert_statuses(rows, "pending", "pending")
        self.assertEqual([row["cause"] for row in rows], ["unreachable", None])

    def test_a_broken_target_does_not_use_up_the_outbox(self):
        self.confirmed(*(f"E{number}" for number in range(MAX_MISSES_IN_A_ROW + 1)))
        self.server.fail(*[refuse(500)] * 10)
        self.assert_statuses(self.dispatch(status=6), *["unknown"] * MAX_MISSES_IN_A_ROW, "pending")

    def test_editing_the_target_stops_a_run(self):
        self.confirmed("E1", "E2")
        self.server.fail(meanwhile(lambda: self.configure("")))
        self.assert_statuses(self.dispatch(status=1), "done", "pending")
        self.assertEqual(self.dispatch(status=1)[0]["obstacle"], "target_changed")

    def test_one_sender_at_a_time(self):
        self.set_target("lock_timeout_seconds = 0.01")
        self.confirmed("E1")
        with one_sender(wire(self.site)):
            self.assert_statuses(self.dispatch(status=4), "pending")
            self.dispatch("--settle", "E1", "--not-sent", "--reason", "r", status=4)
        self.assertEqual(self.server.requests, [])

    def test_a_full_disk_before_the_request_sends_nothing_and_after_it_is_unknown(self):
        self.confirmed("E1")
        full = mock.patch.object(Disk, "write", side_effect=OSError(28, "No space left on device"))
        with full:
            self.dispatch(status=5)
        self.assertEqual(self.server.requests, [])
        self.addCleanup(full.stop)
        self.server.fail(meanwhile(full.start))
        self.assertEqual(self.dispatch(status=6)[0]["error"], "answer_not_saved")
        full.stop()
        self.assert_statuses(self.dispatch(), "done")
        self.assertEqual(self.server.count(), 1)

    def test_the_index_can_be_lost(self):
        self.confirmed("E1", "E2", "E3")
        self.server.fail(refuse(400), drop_request)
        self.dispatch(status=6)
        self.revoke("E3")
        before = self.dispatch("--dry-run", status=6), self.show("E3")
        self.site.index_path.unlink()
        self.assertEqual((self.dispatch("--dry-run", status=6), self.show("E3")), before)

    def test_proxy_variables_are_not_followed(self):
        proxy = self.enterContext(loopback.Server(self.target))
        self.confirmed("E1")
        names = ("http_proxy", "HTTP_PROXY", "ALL_PROXY")
        self.dispatch(**dict.fromkeys(names, proxy.address), no_proxy="", NO_PROXY="")
        self.assertEqual((proxy.requests, self.server.count()), ([], 1))

    def test_a_missing_or_broken_token_is_refused_before_anything_is_sent(self):
        self.confirmed("E1")
        for token in ("", f"{self.target.token}\r\nX-More: 1", f"{self.target.token}令牌"):
            self.assertIn("TICKET_TOKEN", self.dispatch(status=2, TICKET_TOKEN=token)[0]["message"])
        self.assertEqual(self.server.requests, [])

    def test_an_outside_proposer_does_not_get_the_token(self):
        script = "import os; open('seen', 'w').write(' '.join(os.environ))"
        self.set_target(f"[proposer]\ncommand = {json.dumps([sys.executable, '-c', script])}")
        self.submit("E1", TICKET_TOKEN="secret", SOMETHING_ELSE="1")
        seen = (self.site.folder / "seen").read_text().split()
        self.assertEqual(("SOMETHING_ELSE" in seen, "TICKET_TOKEN" in seen), (True, False))

    def test_options_that_do_not_go_together(self):
        for words in (
            "--sync --dry-run",
            "--reason r",
            "--settle E1 --reason r",
            "--settle E1 --ticket 1 --not-sent",
            "--resend E1 --digest d",
        ):
            self.assertEqual(self.dispatch(*words.split(), status=2)[0]["error"], "dispatch_how")


class DeskTest(GiteaSiteTest):
    def test_queue_and_handover_show_every_send_that_needs_a_person(self):
        self.confirmed("done", "failed", "unknown")
        self.server.fail(loopback.no_fault, refuse(400), drop_request)
        self.dispatch(status=6)
        self.revoke("unknown")
        self.set_target(grant_hours=AT_ONCE)
        self.confirmed("expired")
        self.set_target(url=f"{self.server.address}/api/v1/repos/bot/other")
        self.confirmed("moved")
        self.set_target()
        self.confirmed("pending")
        self.submit("open")
        needs = {
            "failed": "resend",
            "unknown": "confirmation",
            "expired": "approval",
            "moved": "approval",
        }
        waiting, *queued = self.run_as("reviewer", "queue", "--json").rows
        page = self.run_as("auditor", "handover", "--json").json
        self.assertEqual((waiting["event_id"], page["counts"]["sends"]), ("open", len(needs)))
        for rows in (queued, page["sends"], self.dispatch("--dry-run", status=6)):
            self.assertEqual({row["event_id"]: row["needs"] for row in rows if row["needs"]}, needs)
        for command in ("queue", "handover"):
            self.assertRegex(self.run_as("reviewer", command).out, "unknown .*to be confirmed")
            self.assertIn("need a person: 4", self.run_as("reviewer", command, "--limit", 1).out)

    def test_a_queue_with_only_a_send_is_not_called_empty(self):
        empty = self.run_as("reviewer", "queue").out
        self.confirmed("E1")
        self.run_as("reviewer", "repair", "E1", "--on-the-spot", "--note", "mended")
        self.assertEqual(self.run_as("reviewer", "queue").out, empty)
        self.configure("")
        self.assertNotIn(empty, self.run_as("reviewer", "queue").out)


class ForgeryTest(GiteaSiteTest):
    """Well-chained logs that break a rule of sending."""

    def test_replay_names_each(self):
        self.confirmed("E1")
        self.approve()
        self.server.fail(drop_request)
        self.dispatch(status=6)
        self.dispatch("--resend", "E1", "--reason", "not there")
        self.revoke()
        self.dispatch()
        records = self.records()
        place = {}
        for number, record in enumerate(records):
            place.setdefault(record.get("move") or record.get("decision") or record["type"], number)
        elsewhere = {"kind": "gitea", "url": "http://elsewhere.example"}
        for step, forge, code in (
            ("accept", lambda r: r["action"]["ticket"].update(body="other"), "grant_mismatch"),
            ("accept", lambda r: r["grant"].update(by="someone"), "grant_mismatch"),
            ("accept", lambda r: r["grant"].update(target=elsewhere), "grant_mismatch"),
            ("accept", lambda r: r["outbox"].update(key="0" * 32), "grant_mismatch"),
            (
                "accept",
                lambda r: r.update(decision="reject", state="CLOSED_NO_ACTION"),
                "grant_mismatch",
            ),
            ("accept", lambda r: r.pop("grant"), "record_field"),
            ("send_approved", lambda r: r.update(actor="auditor"), "role_denied"),
            ("send_approved", lambda r: r.update(preview_digest="0" * 64), "digest_mismatch"),
            ("start", lambda r: r.update(actor="system"), "role_denied"),
            ("start", lambda r: r.update(content_digest="0" * 64), "grant_mismatch"),
            ("start", lambda r: r.update(key="0" * 32), "send_not_granted"),
            ("start", lambda r: r.update(target=elsewhere), "send_blocked"),
            ("start", lambda r: r.update(at="2999-01-01T00:00:00Z"), "send_blocked"),
            (
                "start",
                lambda r: r.update(move="confirm", status="done", actor="system"),
                "send_wrong_status",
            ),
            ("search", lambda r: r.update(move="refuse", status="failed"), "send_unsafe"),
            ("search", lambda r: r.update(records[place["resend"]]), "send_unsafe"),
            ("resend", lambda r: r.update(move="repeat", idempotent=True), "send_unsafe"),
            ("resend", lambda r: r.update(move="start"), "send_wrong_status"),
            ("resend", lambda r: r.pop("reason"), "record_field"),
            ("confirm", lambda r: r.update(receipt=None), "record_field"),
            ("confirm", lambda r: r.update(actor="reviewer"), "role_denied"),
            ("revoke", lambda r: r.pop("grant"), "grant_mismatch"),
            ("progress", lambda r: r.update(records[place["resend"]]), "send_wrong_status"),
        ):
            with self.subTest(step=step, code=code):
                forged = copy.deepcopy(records)
                forge(forged[place[step]])
                path = self.write("forged.jsonl", rechained(forged))
                first = self.run_as("auditor", "replay", path, "--json", status=1).json["problems"][
                    0
                ]
                self.assertEqual((first["line"], first["code"]), (place[step] + 1, code))


class ManualTest(unittest.TestCase):
    def test_its_table_of_moves_is_the_codes(self):
        page = (ROOT / "contracts" / "log-format.md").read_text("utf-8")
        rows = re.findall(r"^\| `(\w+)` \| (`.*?) \| (`.*?) \| \w+ \|", page, re.MULTILINE)
        written = {
            (move, before, after)
            for move, *cells in rows
            for before, after in product(*(re.findall(r"\w+", cell) for cell in cells))
        }
        coded = {
            (move, before, after)
            for before, targets in sends.TRANSITIONS.items()
            for after, moves in targets.items()
            for move in moves
        }
        self.assertEqual(written, coded)


class TicketTest(unittest.TestCase):
    def opening(self, text):
        report = {"event_id": "E1", "text": text, "location": "A1"}
        correction = {"label": "lift", "evidence": None}
        return ticket.opening({"event": report}, correction, "seen", False, {}, "a" * 32)

    def test_no_text_closes_its_code_block(self):
        lines = self.opening("a\n````\r```\u202e``\x85\n@all")["body"].split("\n")
        self.assertEqual((lines[2], lines[-3]), ("``````text", "``````"))
        self.assertEqual(lines[5:8], ["Report: a", "    ```` ````` ", "    @all"])

    def test_a_title_is_one_short_inert_line(self):
        self.assertEqual(self.opening("@a #1\n:b:")["title"], "lift · A1 · ＠a ＃1 ：b：")
        self.assertEqual(len(self.opening("灯" * 4000)["title"]), ticket.MAX_TITLE)

    def test_a_marker_survives_an_edit_in_a_browser(self):
        edited = self.opening("x")["body"].replace("\n", "\r\n") + "\r\nA note."
        self.assertEqual(ticket.keys_marked(edited), ["a" * 32])


class RetryAfterTest(unittest.TestCase):
    def test_seconds_and_dates(self):
        now = datetime(2026, 9, 14, 8, 0, tzinfo=UTC)
        for value, date, seconds in (
            ("120", None, 120),
            ("9" * 5000, None, MAX_WAIT_SECONDS),
            ("Mon, 14 Sep 2026 08:01:00 GMT", None, 60),
            ("Monday, 14-Sep-26 08:01:00 GMT", None, 60),
            ("Mon Sep 14 08:01:00 2026", None, 60),
            ("Mon, 14 Sep 2026 07:01:00 GMT", "Mon, 14 Sep 2026 07:00:00 GMT", 60),
            ("Mon, 14 Sep 2026 07:01:00 GMT", None, 0),
            ("-1", None, None),
            ("soon", None, None),
        ):
            headers = Message()
            headers["Retry-After"], headers["Date"] = value, date
            self.assertEqual(retry_after(headers, now), seconds, value[:40])


class SettingsTest(FolderTest):
    def read(self, **changes):
        values = {"kind": "webhook", "url": "https://tickets.example/hook"} | changes
        lines = (f"{name} = {json.dumps(v)}" for name, v in values.items() if v is not None)
        return read_settings(self.write("site.toml", "\n".join(["[dispatch]", *lines]))).dispatch

    def test_addresses(self):
        for url in ("http://127.0.0.1:3000", "http://[::1]:80/a%20b/", "https://my_host/a@b"):
            self.assertEqual(self.read(url=url).target, {"kind": "webhook", "url": url})

    def test_each_slip_is_named_and_no_secret_is_echoed(self):
        addresses = (
            "https://bot:hush@h/x https://hush@h/x https://h/x?token=hush https://h/x#hush "
            "file:///hush h/x http:// http://h:0/ http://h:99999/ http://a..b/ http://工单/"
        )
        for changes, key in (
            *(
                ({"url": url}, "expect_address")
                for url in (*addresses.split(), "http://h/\n", None)
            ),
            ({"kind": "jira"}, "expect_kind"),
            ({"kind": ["gitea"]}, "expect_kind"),
            ({"kind": None}, "expect_kind"),
            ({"token": "hush"}, "setting_unknown"),
            ({"token_env": "hush0123"}, "expect_variable"),
            ({"token_env": "XUNJIAN_TOKEN"}, "expect_variable"),
            ({"timeout_seconds": 0}, "expect_positive"),
            ({"grant_hours": "1"}, "expect_positive"),
            ({"idempotent": "yes"}, "expect_switch"),
            ({"kind": "gitea", "idempotent": True}, "never_idempotent"),
            ({"kind": "gitea", "url": "https://h/bot/tickets"}, "expect_repository"),
        ):
            with self.subTest(changes), self.assertRaises(BadInput) as raised:
                self.read(**changes)
            self.assertEqual(raised.exception.note.key, key)
            self.assertNotIn("hush", str(raised.exception))
