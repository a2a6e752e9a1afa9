"""Which issue is an event's ticket, after slips, deletions, renames and restores."""

import shutil

from src.sites import Site
from tests.loopback import drop_reply, drop_request, refuse


class IdentitySuite:
    """Mix it into a `DispatchTest` whose target can be read back."""

    def settle(self, *words, status=0):
        return self.dispatch("--settle", "E1", *words, "--reason", "r", status=status)[0]

    def sent_and_revoked(self):
        self.confirmed("E1")
        self.dispatch()
        self.revoke()

    def rename(self):
        self.target.rename()
        self.set_target()

    def approve(self):
        seen = self.dispatch("--approve", "E1", status=4)[0]["preview_digest"]
        self.dispatch("--approve", "E1", "--digest", seen)

    def backup(self):
        return Site(shutil.copytree(self.site.folder, self.folder / "backup"))

    def test_a_mistyped_number_is_not_adopted(self):
        self.target.add_issue("Someone else's", "")
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        self.assertEqual(self.settle("--ticket", "1", status=2)["error"], "settle_unmarked")
        self.assertEqual(self.settle("--ticket", "9", status=2)["error"], "settle_no_such_ticket")
        self.server.fail(refuse(500), method="GET")
        self.assertEqual(self.settle("--ticket", "2", status=1)["error"], "settle_unread")
        self.assertEqual(self.settle("--ticket", "2")["status"], "done")

    def test_a_ticket_made_by_hand_is_adopted_only_with_the_marker(self):
        shown = self.confirmed("E1")
        marker = shown["body"].split("\n")[-1]
        self.target.add_issue(shown["title"], "Typed from the preview")
        message = self.settle("--ticket", "1", status=2)["message"]
        self.assertTrue("--not-sent" in message and marker in message, message)
        self.target.add_issue(shown["title"], f"Typed from the preview\n{marker}")
        self.assertEqual(self.settle("--ticket", "2")["status"], "done")

    def test_a_recreated_repositorys_issue_is_left_alone(self):
        self.sent_and_revoked()
        self.target.recreate()
        self.target.add_issue("Someone else's", "")
        self.target.set_state(1, "closed")
        self.assertEqual(len(self.dispatch("--sync")), 1)  # only the withdrawal, still pending
        self.assertIn("lacks the marker", self.told)
        self.assertEqual(self.dispatch(status=1)[0]["cause"], "ticket_unmarked")
        self.assertEqual((self.server.count(), self.server.count("PATCH")), (1, 0))

    def test_a_ticket_is_withdrawn_under_the_number_that_it_has_now(self):
        shown = self.confirmed("E1")
        self.dispatch()
        self.revoke()
        self.target.recreate()
        self.target.add_issue("Someone else's", "")
        self.target.add_own_issue(shown["title"], shown["body"])
        self.assertEqual(self.dispatch()[0]["receipt"]["number"], 2)
        self.assert_withdrawn()

    def assert_a_deletion_ends_it(self):
        self.target.delete_issue(1)
        [row] = self.dispatch(status=1)
        self.assertEqual((row["cause"], row["next"]), ("ticket_gone", ["give_up"]))
        self.settle("--not-sent")
        self.assertEqual(self.dispatch(), [])
        self.assert_replays()

    def test_an_issue_deleted_before_its_withdrawal(self):
        self.sent_and_revoked()
        self.assert_a_deletion_ends_it()

    def test_an_issue_deleted_with_the_comment_in_doubt(self):
        self.sent_and_revoked()
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        self.assert_a_deletion_ends_it()

    def test_an_issue_deleted_with_the_closing_in_doubt(self):
        self.sent_and_revoked()
        self.server.fail(drop_request, method="PATCH")
        self.dispatch(status=6)
        self.assert_a_deletion_ends_it()

    def test_after_a_rename_old_tickets_are_found_followed_and_withdrawn(self):
        self.confirmed("E1")
        self.server.fail(drop_reply)
        self.dispatch(status=6)
        self.rename()
        self.assert_statuses(self.dispatch(), "done")
        self.target.set_state(1, "closed")
        self.assertTrue(self.dispatch("--sync")[0]["closed"])
        self.revoke()
        self.dispatch()
        self.assert_withdrawn()

    def test_a_withdrawal_that_met_the_redirect_is_approved_for_the_new_address(self):
        self.sent_and_revoked()
        self.target.rename()
        self.assertRegex(self.dispatch(status=1)[0]["cause"], "http_30[17]")
        self.set_target()
        self.approve()
        self.dispatch()
        self.assert_withdrawn()

    def test_a_withdrawal_in_doubt_follows_a_rename(self):
        self.sent_and_revoked()
        self.server.fail(drop_request)
        self.dispatch(status=6)
        self.rename()
        self.assertIn("approve", self.dispatch(status=6)[0]["next"])
        self.approve()
        self.dispatch("--resend", "E1", "--reason", "r")
        self.assert_withdrawn()

    def assert_sent_once_after_restoring(self, backup):
        for site in (self.site, backup):
            self.site = site
            self.confirmed("E1")
            self.assert_statuses(self.dispatch(), "done")
            self.revoke()
            self.dispatch()
            self.assert_withdrawn()

    def test_a_backup_of_a_new_site_sends_nothing_twice(self):
        self.assert_sent_once_after_restoring(self.backup())

    def test_a_backup_of_a_site_without_a_salt_sends_nothing_twice(self):
        (self.site.folder / "dispatch.salt").unlink(missing_ok=True)  # as version 0.1.0 made it
        self.submit("E0")
        self.assert_sent_once_after_restoring(self.backup())

    def test_nothing_is_sent_unchecked(self):
        self.confirmed("E1")
        self.server.fail(refuse(500), method="GET")
        self.assert_statuses(self.dispatch(status=1), "pending")
        self.assertEqual(self.server.count(), 0)
        self.assert_statuses(self.dispatch(), "done")
