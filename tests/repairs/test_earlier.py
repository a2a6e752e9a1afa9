"""Settling what a released version confirmed."""

import json
import shutil
from unittest import mock

from src import desk
from src.api import Session
from src.decisions import Request
from tests.support import ROOT, FolderTest, run

RELEASED = min((ROOT / "tests" / "released").iterdir())


class SettleTest(FolderTest):
    def setUp(self):
        super().setUp()
        shutil.unpack_archive(RELEASED / "site.zip", self.folder)
        self.expected = json.loads((RELEASED / "expected.json").read_bytes())
        # It has one confirmed event. A second is confirmed as that version would have done it.
        session = Session(self.folder, "reviewer", self.expected["token"])
        request = Request("E2", "accept", self.expected["digest_of_E2"])
        desk.decide(session.engine, session.caller, request, follow_up=False)
        states = self.expected["states"] | {"E2": "COMMITTED"}
        self.confirmed = [name for name, state in states.items() if state == "COMMITTED"]

    def command(self, *words, status=0):
        result = run("--site", self.folder, *words, "--json", XUNJIAN_TOKEN=self.expected["token"])
        self.assertEqual(result.status, status, result.out + result.err)
        return result.json

    def listed(self, *words):
        preview = self.command("settle", *words, status=4)
        return [row["event_id"] for row in preview["events"]], preview["preview_digest"]

    def test_exactly_the_list_that_was_shown_is_settled(self):
        ids, digest = self.listed()
        self.assertEqual(ids, self.confirmed)
        self.command("settle", "--digest", digest, status=2)
        self.command("--actor", "inspector", "settle", "--digest", digest, "--note", "x", status=3)
        self.command("assign", ids[0], "--to", "Acme")
        self.command("settle", "--digest", digest, "--note", "mended", status=4)
        rest, digest = self.listed()
        self.assertEqual(rest, ids[1:])
        done = self.command("settle", "--digest", digest, "--note", "mended")
        self.assertEqual(done, {"settled": rest, "left": 0})
        found = [self.command("status", event_id)["repair"] for event_id in ids]
        self.assertEqual(found, ["assigned"] + ["verified"] * len(rest))
        self.assertEqual(self.command("settle")["settled"], [])
        self.assertTrue(self.command("replay", "--seal", self.expected["seal"])["ok"])

    def test_the_list_can_be_narrowed_and_is_bounded(self):
        events = self.command("settle", status=4)["events"]
        label = events[0]["label"]
        alike = [row["event_id"] for row in events if row["label"] == label]
        self.assertEqual(self.listed("--label", label, "--before", "2999-01-01")[0], alike)
        for narrower in (("--before", "2001-01-01"), ("--label", "none such")):
            self.assertEqual(self.command("settle", *narrower)["events"], [])
        self.command("settle", "--before", "soon", status=2)
        with mock.patch("src.api.earlier.MOST_AT_ONCE", 1):
            done = self.command("settle", "--digest", self.listed()[1], "--note", "mended")
        self.assertEqual(done, {"settled": self.confirmed[:1], "left": len(events) - 1})
