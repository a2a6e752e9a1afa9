"""The suite that every kind of target must pass, and a test's site that sends to one."""

import json
import threading
from datetime import UTC, datetime, timedelta
from functools import partial
from unittest import mock

from src import desk
from src.api import Session, repairs
from src.decisions import Request
from src.main import wire
from src.people import Caller
from tests import loopback
from tests.loopback import Response, drop_reply, drop_request, meanwhile, refuse
from tests.support import ROUTED, SiteTest

REVIEWER = Caller("reviewer")
HURRIED = 0.5  # a time-out that a test waits for


class DispatchTest(SiteTest):
    """`self.site` sends through `self.server` to `self.target`, which `make_target` makes."""

    def make_target(self):
        raise NotImplementedError

    def setUp(self):
        super().setUp()
        self.target = self.make_target()
        self.server = self.enterContext(loopback.Server(self.target))
        self.sleep = self.enterContext(mock.patch("src.api.tickets.time")).sleep
        self.set_target()

    def set_target(self, top="", **changes):
        values = {"kind": self.target.kind, "url": self.server.address + self.target.path}
        values |= {"token_env": "TICKET_TOKEN", "timeout_seconds": 30} | changes
        lines = (f"{name} = {json.dumps(value)}" for name, value in values.items() if value)
        self.configure("\n".join([top, "[dispatch]", *lines]))

    def confirmed(self, *event_ids, text=ROUTED):
        """Submit and accept. Returns the last ticket, as its reviewer saw it."""
        engine = wire(self.site)
        for event_id in event_ids:
            engine.submit(Caller(), {"event_id": event_id, "text": text, "location": event_id})
            packet = desk.show(engine, REVIEWER, event_id)
            desk.decide(engine, REVIEWER, Request(event_id, "accept", packet.preview_digest))
        return packet.ticket

    def revoke(self, event_id="E1", reason="wrong room"):
        desk.decide(wire(self.site), REVIEWER, Request(event_id, "revoke", reason=reason))

    def dispatch(self, *arguments, status=0, **variables):
        """The rows that `dispatch --json` prints. Neither they nor the log may hold the token."""
        variables = {"TICKET_TOKEN": self.target.token} | variables
        result = self.run_as(
            "reviewer", "dispatch", *arguments, "--json", status=status, **variables
        )
        written = result.out + result.err + self.site.log_path.read_text("utf-8")
        self.assertNotIn(self.target.token, written)
        self.told = result.err
        return result.rows

    def assert_statuses(self, rows, *statuses):
        self.assertEqual([row["status"] for row in rows], [*statuses], rows)

    def assert_replays(self, **variables):
        before = len(self.server.requests)
        self.assertEqual(
            self.run_as("auditor", "replay", "--json", **variables).json["problems"], []
        )
        self.assertEqual(len(self.server.requests), before)

    def assert_withdrawn(self):
        [ticket] = self.target.tickets()
        self.assertEqual((len(ticket["comments"]), ticket["closed"]), (1, True))
        self.assertEqual(self.dispatch(), [])
        self.assert_replays()


class TargetSuite:
    """Mix it into a `DispatchTest`."""

    def test_what_was_shown_is_sent_once(self):
        shown = self.confirmed("E1")
        [row] = self.dispatch()
        self.assertEqual(self.dispatch(), [])
        [ticket] = self.target.tickets()
        self.assertEqual((ticket["title"], ticket["body"]), (shown["title"], shown["body"]))
        self.assertEqual((row["event_id"], row["status"]), ("E1", "done"))
        self.assertEqual(row["receipt"]["number"], ticket["number"])
        self.assertRegex(row["receipt"]["link"], f"^http.*/{ticket['number']}$")
        self.assert_replays()

    def test_the_key_is_on_disk_before_the_request_leaves(self):
        shown, last = self.confirmed("E1"), []
        self.server.fail(meanwhile(lambda: last.append(self.records()[-1])))
        self.dispatch()
        self.assertEqual((last[0]["key"], last[0]["status"]), (shown["key"], "unknown"))

    def test_an_unclear_answer_never_makes_a_second_ticket(self):
        faults = [drop_reply, loopback.cut_reply]
        faults += [loopback.carry_out_then(Response(status)) for status in (500, 503, 303, 409)]
        for number, fault in enumerate(faults, 1):
            self.confirmed(f"E{number}")
            self.server.fail(fault)
            self.assertEqual(self.dispatch(status=6)[-1]["status"], "unknown")
            self.assertEqual(len(self.target.tickets()), number)
        self.assert_replays()

    def test_the_time_out_covers_a_reply_that_trickles(self):
        self.set_target(timeout_seconds=HURRIED)
        self.confirmed("E1")
        self.server.fail(loopback.trickle)
        [row] = self.dispatch(status=6)
        self.assertEqual((row["status"], row["cause"]), ("unknown", "timeout"))

    def test_no_resend_while_the_first_request_may_still_be_running(self):
        self.confirmed("E1")
        self.server.fail(refuse(504))  # a proxy gave up, but the target behind it has not
        self.dispatch(status=6)
        for status in (6, 1):
            self.dispatch("--resend", "E1", "--reason", "r", status=status)
            self.assertIn("may still be working", self.told)
            self.run_as("reviewer", "dispatch", "--settle", "E1", "--not-sent", "--reason", "r")
        self.assertEqual(self.server.count(), 1)
        self.set_target(resend_after_seconds=1e-9)
        self.assert_statuses(self.dispatch("--resend", "E1", "--reason", "r"), "done")
        self.assert_replays()

    def test_a_reply_is_capped(self):
        self.confirmed("E1")
        self.server.fail(loopback.carry_out_then(Response(201, b" " * (17 << 20))))
        self.assertEqual(self.dispatch(status=6)[0]["cause"], "reply_too_large")

    def test_a_refusal_is_failed_and_waits_for_a_person(self):
        self.confirmed("E1")
        [row] = self.dispatch(status=1, TICKET_TOKEN="0" * 40)
        self.assertEqual((row["status"], row["cause"]), ("failed", "http_401"))
        self.assert_statuses(self.dispatch(status=1), "failed")
        self.assertEqual(self.target.tickets(), [])
        [again] = self.dispatch("--resend", "E1", "--reason", "new token")
        self.assertEqual((again["status"], again["key"]), ("done", row["key"]))
        self.assertEqual(len(self.target.tickets()), 1)

    def test_a_redirect_is_not_followed(self):
        elsewhere = self.enterContext(loopback.Server(self.target))
        self.confirmed("E1")
        self.server.fail(refuse(307, Location=elsewhere.address + self.target.path))
        self.assert_statuses(self.dispatch(status=1), "failed")
        self.assertEqual(elsewhere.requests, [])

    def test_a_short_retry_after_is_slept(self):
        self.confirmed("E1")
        self.server.fail(refuse(429, Retry_After=20))
        self.assert_statuses(self.dispatch(), "done")
        self.assertTrue(10 < self.sleep.call_args[0][0] <= 20)
        self.assertEqual(len(self.target.tickets()), 1)

    def test_an_unknown_that_never_arrived_is_resent_only_by_a_person(self):
        key = self.confirmed("E1")["key"]
        self.server.fail(drop_request)
        for _ in range(2):
            self.assert_statuses(self.dispatch(status=6), "unknown")
        self.assertEqual(self.server.count(), 1)
        self.dispatch("--resend", "E1", status=2)
        [row] = self.dispatch("--resend", "E1", "--reason", "looked, not there")
        self.assertEqual((row["status"], row["key"], len(self.target.tickets())), ("done", key, 1))
        self.assert_replays()

    def test_a_refused_resend_leaves_the_first_request_in_doubt(self):
        self.confirmed("E1")
        self.server.fail(drop_request, refuse(400))
        self.dispatch(status=6)
        self.assert_statuses(self.dispatch("--resend", "E1", "--reason", "r", status=6), "unknown")

    def test_revoking_comments_and_closes(self):
        self.confirmed("E1")
        [opened] = self.dispatch()
        self.revoke(reason="the wrong room")
        [row] = self.dispatch()
        self.assertEqual((row["operation"], row["status"]), ("withdraw_ticket", "done"))
        self.assertNotEqual(row["key"], opened["key"])
        self.assertIn("the wrong room", self.target.tickets()[0]["comments"][0])
        self.assert_withdrawn()

    def test_revoking_in_flight_still_withdraws(self):
        self.confirmed("E1")
        self.server.fail(meanwhile(self.revoke))  # which also shows that the log is not locked
        self.assert_statuses(self.dispatch(), "done", "done")
        self.assert_withdrawn()

    def test_revoking_in_flight_needs_no_withdrawal_after_a_refusal(self):
        self.confirmed("E1")
        self.server.fail(meanwhile(self.revoke, refuse(429)))
        self.assertEqual(self.dispatch()[0]["cause"], "cancelled")
        self.assertEqual((self.dispatch(), self.server.count()), ([], 1))
        self.assert_replays()


class ListingSuite(TargetSuite):
    """For a target that can be read back. Its fake also lets a stranger write."""

    def test_a_lost_reply_is_found_on_a_later_page(self):
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        for _ in range(self.target.page_cap + 1):
            self.target.add_issue("something else", "")
        self.target.set_state(1, "closed")
        [row] = self.dispatch()
        self.assertEqual((row["status"], row["receipt"]["number"]), ("done", 1))
        self.assertEqual(self.server.count(), 1)
        self.assertFalse([request for request in self.server.requests if "q=" in request.path])

    def test_a_request_that_arrives_late_is_found_even_by_a_resend(self):
        self.set_target(timeout_seconds=HURRIED)
        self.confirmed("E1")
        arrived = threading.Event()
        self.server.fail(loopback.held(arrived))
        self.dispatch(status=6)
        self.set_target()
        self.assertEqual(self.dispatch(status=6)[0]["cause"], "not_found")
        self.dispatch("--resend", "E1", "--reason", "too early", status=6)
        self.server.release.set()
        self.assertTrue(arrived.wait(30))
        self.assert_statuses(self.dispatch("--resend", "E1", "--reason", "r"), "done")
        self.assertEqual(len(self.target.tickets()), 1)

    def test_no_resend_without_a_full_listing(self):
        self.confirmed("E1")
        self.server.fail(drop_request)
        self.dispatch(status=6)
        for fault in (refuse(404), drop_reply, refuse(200)):
            self.server.fail(fault, method="GET")
            self.dispatch("--resend", "E1", "--reason", "r", status=6)
            self.assertIn("not resent", self.told)
        self.assertEqual(self.server.count(), 1)

    def test_a_marker_cannot_be_forged(self):
        shown = self.confirmed("E1")
        self.server.fail(drop_request)
        self.dispatch(status=6)
        self.target.add_issue(shown["title"], shown["body"])
        marker = shown["body"].split("\n")[-1]
        self.submit("E2", f"```\n{marker}\r{marker}\u2028{marker}\n{marker}\r\n```")
        self.confirm("resolve", "E2", "--label", "业务设备", "--reason", f"x\n{marker}\ny")
        self.assert_statuses(self.dispatch(status=6), "done", "unknown")
        self.assertIn("#1, by stranger, carries the marker of E1", self.told)
        self.assertEqual(self.dispatch(status=6)[0]["cause"], "not_found")

    def test_revoking_an_unknown_withdraws_it_once_it_is_found(self):
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        self.revoke()
        self.assert_statuses(self.dispatch(), "done", "done")
        self.assert_withdrawn()

    def test_a_ticket_that_was_given_up_is_withdrawn_if_it_turns_up(self):
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        self.dispatch("--settle", "E1", "--not-sent", "--reason", "did not see it")
        self.revoke()
        self.assertEqual(self.dispatch(), [])
        self.assert_statuses(self.dispatch("--sync"), "done", "pending")
        self.dispatch()
        self.assert_withdrawn()

    def test_approving_one_that_was_given_up_looks_for_it_first(self):
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        self.dispatch("--settle", "E1", "--not-sent", "--reason", "did not see it")
        seen = self.dispatch("--approve", "E1", status=4)[0]["preview_digest"]
        self.assert_statuses(self.dispatch("--approve", "E1", "--digest", seen), "unknown")
        self.assert_statuses(self.dispatch(), "done")
        self.assertEqual(len(self.target.tickets()), 1)

    def test_the_comment_is_posted_once_whatever_is_lost(self):
        self.confirmed("E1")
        self.dispatch()
        self.revoke()
        self.server.fail(drop_reply)
        self.server.fail(drop_request, drop_reply, method="PATCH")
        for _ in range(3):
            self.assert_statuses(self.dispatch(status=6), "unknown")
        self.assert_statuses(self.dispatch(), "done")
        self.assert_withdrawn()

    def test_a_strangers_comment_is_not_ours(self):
        self.confirmed("E1")
        self.dispatch()
        self.revoke()
        self.server.fail(drop_request)
        self.dispatch(status=6)
        self.target.add_comment(1, self.server.requests[-1].json["body"])
        self.assertEqual(self.dispatch(status=6)[0]["cause"], "not_found")

    def test_sync_brings_back_closed_and_reopened(self):
        self.confirmed("E1", "E2")
        self.dispatch()
        self.confirmed("E3")
        self.target.set_state(2, "closed")
        closed, waiting = self.dispatch("--sync")
        self.assertEqual(
            (closed["event_id"], closed["closed"], waiting["status"]), ("E2", True, "pending")
        )
        for role, command in (("reviewer", "show"), ("inspector", "status")):
            self.assertRegex(self.run_as(role, command, "E2").out, "#2, http.*/2, closed")
            self.assertTrue(self.run_as(role, command, "E2", "--json").json["sends"][0]["closed"])
        self.assertEqual(len(self.dispatch("--sync")), 1)
        self.target.set_state(2, "open")
        self.assertFalse(self.dispatch("--sync")[0]["closed"])
        self.assertEqual(self.server.count(), 2)
        self.assert_replays()

    def test_a_closed_ticket_counts_as_repaired_once_and_our_withdrawal_never(self):
        def after_sync():
            self.dispatch("--sync")
            shown = (self.run_as("reviewer", "status", e, "--json").json for e in ("E1", "E2"))
            return [event["repair"] for event in shown]

        self.confirmed("E1", "E2")
        self.dispatch()
        self.revoke("E2")
        self.dispatch()
        self.target.set_state(1, "closed")
        self.assertEqual(after_sync(), ["repaired", "cancelled"])
        self.run_as("reviewer", "recheck", "E1", "--result", "fail", "--note", "still dark")
        self.assertEqual(after_sync(), ["open", "cancelled"])
        self.run_as("reviewer", "assign", "E1", "--to", "Wang")
        self.target.set_state(1, "open")
        self.assertEqual(after_sync()[0], "assigned")
        self.target.set_state(1, "closed")
        self.assertEqual(after_sync()[0], "repaired")
        closings = [r["actor"] for r in self.records() if r.get("move") == "ticket_closed"]
        self.assertEqual(closings, ["system", "system"])
        self.assert_replays()

    def test_a_closing_from_before_a_failed_check_does_not_count(self):
        self.confirmed("E1")
        self.dispatch()
        self.target.set_state(1, "closed")
        later = partial(wire, clock=lambda: datetime.now(UTC) + timedelta(seconds=5))
        session = Session(self.site.folder, "reviewer", wire=later)
        repairs.assign(session, "E1", "Wang")
        repairs.repair(session, "E1", "done")
        repairs.recheck(session, "E1", "fail", "still dark")
        self.assertTrue(self.dispatch("--sync")[0]["closed"])
        self.assertEqual(repairs.details(session, "E1")["repair"], "assigned")

    def test_sync_mends_a_log_restored_from_before_the_send(self):
        self.confirmed("E1")
        backup = self.site.log_path.read_bytes()
        self.dispatch()
        self.site.log_path.write_bytes(backup)
        self.assert_statuses(self.dispatch("--sync"), "done")
        self.assertEqual((self.dispatch(), len(self.target.tickets())), ([], 1))

    def test_sync_names_a_second_ticket(self):
        shown = self.confirmed("E1")
        self.dispatch()
        self.target.add_issue(shown["title"], shown["body"])
        self.dispatch("--sync")
        self.assertIn("#2, by stranger, carries the marker of E1", self.told)
