"""What a ticket's key is made from, and sends that were logged by a wrong clock."""

import shutil
from datetime import UTC, datetime, timedelta
from functools import partial

from src import desk
from src.api import tickets
from src.api.session import Session
from src.base.canonical import digest
from src.decisions import Request
from src.main import wire
from src.people import Caller
from src.sites import Site
from tests.dispatch.fake_targets import FakeGitea
from tests.dispatch.target_suite import REVIEWER, DispatchTest
from tests.loopback import refuse
from tests.support import ROUTED, FakeClock


def a_year_ahead():
    return datetime.now(UTC) + timedelta(days=365)


class KeyTest(DispatchTest):
    make_target = FakeGitea

    def test_a_site_with_a_salt_keeps_its_keys(self):
        (self.site.folder / "dispatch.salt").write_bytes(b"abc\n")
        key = self.confirmed("E1")["key"]
        self.assertEqual(key, digest([b"abc".hex(), self.records()[0]["payload_digest"]])[:32])

    def test_twins_without_a_salt_differ_and_showing_writes_none(self):
        (self.site.folder / "dispatch.salt").unlink(missing_ok=True)
        twin, clock = Site(shutil.copytree(self.site.folder, self.folder / "twin")), FakeClock()
        keys = set()
        for site in (self.site, twin):
            clock.advance(seconds=1)
            engine = wire(site, clock)
            engine.submit(Caller(), {"event_id": "E1", "text": ROUTED, "location": "A"})
            keys.add(desk.show(engine, REVIEWER, "E1").ticket["key"])
            self.assertEqual([*site.folder.glob("*salt*")], [])
        self.assertEqual(len(keys), 2)


class ClockTest(DispatchTest):
    make_target = FakeGitea

    def send_a_year_ahead(self, fault):
        self.set_target(grant_hours=10_000)
        self.confirmed("E1")
        self.server.fail(fault)
        secrets, ahead = {"TICKET_TOKEN": self.target.token}, partial(wire, clock=a_year_ahead)
        tickets.dispatch(Session(self.site.folder, "reviewer", environment=secrets, wire=ahead))

    def test_a_wait_from_a_clock_that_ran_ahead_is_dropped(self):
        self.send_a_year_ahead(refuse(429, Retry_After=60))
        self.assertIsNone(self.dispatch("--dry-run")[0]["not_before"])
        self.assert_statuses(self.dispatch(), "done")
        self.assert_replays()

    def test_nor_does_that_clock_hold_back_a_resend(self):
        self.send_a_year_ahead(refuse(504))
        self.assert_statuses(self.dispatch("--resend", "E1", "--reason", "r"), "done")

    def test_a_grant_from_that_clock_does_not_last_a_year(self):
        self.submit("E1")
        engine = wire(self.site, a_year_ahead)
        seen = desk.show(engine, REVIEWER, "E1").preview_digest
        desk.decide(engine, REVIEWER, Request("E1", "accept", seen))
        [row] = self.dispatch(status=1)
        self.assertEqual((row["obstacle"], row["needs"]), ("grant_ahead", "approval"))
        self.dispatch("--approve", "E1", "--digest", seen)
        self.assert_statuses(self.dispatch(), "done")
        self.assert_replays()
