"""Each kind of target against its fake: the shared suite, and what is its own."""

import unittest

from src.rules.sends import MAX_REPEATS, TARGET_KINDS
from tests.dispatch.fake_targets import FakeGitea, FakeReceiver
from tests.dispatch.identity_suite import IdentitySuite
from tests.dispatch.target_suite import DispatchTest, ListingSuite, TargetSuite
from tests.loopback import (
    Response,
    as_json,
    carry_out_then,
    drop_reply,
    meanwhile,
    no_fault,
    refuse,
)


class GiteaTest(ListingSuite, IdentitySuite, DispatchTest):
    make_target = FakeGitea

    def lose_a_reply(self):
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6)

    def test_a_page_that_is_not_an_issue_is_no_receipt(self):
        self.confirmed("E1")
        self.server.fail(carry_out_then(Response(200, b"<html>Sign in</html>")))
        self.assertEqual(self.dispatch(status=6)[0]["cause"], "reply_unusable")

    def test_a_listing_that_shrinks_or_repeats_itself_is_not_full(self):
        self.lose_a_reply()
        for _ in range(self.target.page_cap):
            self.target.add_issue("something else", "")
        same_page = carry_out_then(as_json(200, self.target.issues[1:]))
        for faults in ([same_page] * 2, [no_fault, meanwhile(self.target.issues.pop)]):
            self.server.fail(*faults, method="GET")
            self.dispatch("--resend", "E1", "--reason", "r", status=6)
            self.assertIn("the list changed", self.told)
        self.assertEqual(self.server.count(), 1)

    def test_a_listing_honours_retry_after_too(self):
        self.lose_a_reply()
        before = self.server.count("GET")
        self.server.fail(refuse(429, Retry_After=3600), method="GET")
        for _ in range(2):
            self.dispatch(status=6)
        self.assertEqual(self.server.count("GET"), before + 1)

    def test_a_ticket_number_given_by_hand_is_a_number(self):
        self.lose_a_reply()
        self.dispatch("--settle", "E1", "--ticket", "../../x", "--reason", "r", status=2)
        [row] = self.dispatch("--settle", "E1", "--ticket", "#1", "--reason", "r")
        self.assertEqual(row["receipt"], {"number": 1, "link": None})


class WebhookTest(TargetSuite, DispatchTest):
    make_target = FakeReceiver

    def test_an_idempotent_receiver_gets_the_same_bytes_under_the_same_key(self):
        self.target.idempotent = True
        key = self.confirmed("E1")["key"]
        self.server.fail(drop_reply, refuse(409), refuse(429))
        for _ in range(2):
            self.dispatch(status=6)
        self.assertEqual(self.server.count(), 1)  # until the site says so, it is not assumed
        self.set_target(idempotent=True)
        self.dispatch(status=6)
        self.assert_statuses(self.dispatch(), "done")
        sent = {(r.headers["Idempotency-Key"], r.body) for r in self.server.requests}
        self.assertEqual([header for header, _ in sent], [f'"{key}"'])
        self.assertEqual((self.server.count(), len(self.target.tickets())), (4, 1))
        self.assert_replays()

    def test_repeats_are_bounded(self):
        self.set_target(idempotent=True)
        self.confirmed("E1")
        self.server.fail(*[refuse(500)] * 20)
        for _ in range(MAX_REPEATS + 3):
            self.dispatch(status=6)
        self.assertEqual(self.server.count(), 1 + MAX_REPEATS)

    def test_a_revoked_unknown_is_not_repeated_and_is_withdrawn_on_a_persons_word(self):
        self.set_target(idempotent=True)
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        self.revoke()
        self.assert_statuses(self.dispatch(status=6), "unknown", "pending")
        self.dispatch("--resend", "E1", "--reason", "r", status=4)
        self.assertEqual(self.server.count(), 1)
        self.dispatch("--settle", "E1", "--ticket", "WO-1", "--reason", "seen there")
        self.dispatch()
        self.assert_withdrawn()

    def test_only_what_is_fit_is_kept_of_a_receipt(self):
        token = self.target.token
        replies = [
            Response(204),
            as_json(200, ["ok"]),
            as_json(200, {"id": token, "url": f"https://tickets.example/?t={token}"}),
            as_json(200, {"number": "\x1b[2J", "link": "javascript:alert(1)"}),
            as_json(200, {"number": 10**30, "link": "https://tickets.example/\ud800"}),
        ]
        self.confirmed(*(f"E{number}" for number in range(len(replies))))
        self.server.fail(*map(carry_out_then, replies))
        receipts = [row["receipt"] for row in self.dispatch()]
        self.assertEqual(receipts, [{"number": None, "link": None}] * len(replies))

    def test_there_is_nothing_to_sync(self):
        self.assertEqual(self.dispatch("--sync", status=2)[0]["error"], "sync_unsupported")


class CoverageTest(unittest.TestCase):
    def test_every_kind_of_target_takes_the_suite(self):
        suites = (
            c for c in globals().values() if isinstance(c, type) and issubclass(c, TargetSuite)
        )
        kinds = {suite.make_target.kind for suite in suites if issubclass(suite, DispatchTest)}
        self.assertEqual(kinds, set(TARGET_KINDS))
