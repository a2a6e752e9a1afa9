"""A program that stays running and calls the api, as a server does."""

import json
import sqlite3
import subprocess
import sys
import threading
from operator import attrgetter
from unittest import mock

from src.api import Session, audit, decisions, imports, reports, users, views
from src.errors import BadInput, Conflict, PermissionDenied
from src.states import Event

from ..support import HAZARD, ROUTED, SiteTest, environment


class LongLived(SiteTest):
    def setUp(self):
        super().setUp()
        self.notes = []
        self.inspector, self.reviewer = map(self.session, ("inspector", "reviewer"))

    def session(self, role, token=None):
        return Session(self.site.folder, role, token, notify=self.notes.append)

    def test_the_whole_loop_gives_plain_data(self):
        table = self.write("t.csv", f"text,location\n{HAZARD},B2\n")
        results = [reports.submit(self.inspector, ROUTED, "A101", "A")]
        results += [imports.import_table(self.inspector, str(table))]
        results += [packet := decisions.show(self.reviewer, "A")]
        results += [decisions.decide(self.reviewer, "A", "accept", digest=packet["preview_digest"])]
        results += [look(self.reviewer) for look in (views.queue, views.handover, views.stats)]
        results += [audit.replay(self.session("auditor"), event_id="A")]
        self.assertEqual(json.loads(json.dumps(results)), results)
        self.assertEqual(results[-1]["states"]["A"], "COMMITTED")

    def test_a_hazard_is_warned_of_before_the_report_is_refused(self):
        self.configure('emergency_contact = "5119"')
        self.assertRaises(BadInput, reports.submit, self.inspector, HAZARD, None)
        keys = [note.key for note in self.notes]
        self.assertEqual(keys, ["emergency", "emergency_contact", "emergency_still"])

    def test_a_decision_that_makes_no_sense_is_refused_and_not_logged(self):
        reports.submit(self.inspector, ROUTED, "A101", "A")
        reports.submit(self.inspector, ROUTED, "A101", "B")
        digest, before = decisions.show(self.reviewer, "B")["preview_digest"], self.records()
        for decision, details in (
            ("approve", {}),
            ("submit", {}),
            ("accept", {"duplicate_of": "A"}),
            ("reject", {"label": "network"}),
            ("close", {"doc_id": "K1"}),
        ):
            with self.subTest(decision), self.assertRaises(BadInput):
                decisions.decide(self.reviewer, "B", decision, digest=digest, **details)
        self.assertEqual(self.records(), before)
        self.assertRaises(Conflict, decisions.decide, self.reviewer, "B", "accept")

    def test_nobody_can_call_as_the_system(self):
        for role in ("system", "owner", ""):
            self.assertRaises(BadInput, self.session, role)

    def test_changed_settings_and_rosters_are_seen(self):
        text = f"{ROUTED} 13812345678"
        self.assertTrue(reports.submit(self.inspector, text, "A101")["masked"])
        self.site.settings_path.write_text("mask_personal_data = false")
        self.assertFalse(reports.submit(self.inspector, text, "A101")["masked"])
        added = users.add(self.inspector, "li", ["inspector"])
        self.assertRaises(PermissionDenied, reports.submit, self.inspector, ROUTED, "A101")
        member = self.session("inspector", added["token"])
        event_id = reports.submit(member, ROUTED, "A101")["event_id"]
        users.revoke(self.inspector, "li", added["owner_token"])
        self.assertRaises(PermissionDenied, reports.status, member, event_id)

    def test_a_new_release_is_seen_by_the_warning_too(self):
        reports.submit(self.inspector, ROUTED, "A101")
        rules = self.site.draft_path("hazards.toml")
        rules.write_bytes(rules.read_bytes() + b'\n[kinds.bees]\nphrases = "bees"\n')
        self.confirm("release", "promote")
        self.assertRaises(BadInput, reports.submit, self.inspector, "bees in the hall", None)
        self.assertIn("emergency", [note.key for note in self.notes])

    def test_readers_do_not_shut_each_other_out(self):
        self.configure("lock_timeout_seconds = 2")
        reports.submit(self.inspector, ROUTED, "A101")
        inside, met = threading.Barrier(3, timeout=10), []

        def read():
            met.append(self.reviewer.engine.ledger.read(lambda _: inside.wait()))

        readers = [threading.Thread(target=read) for _ in range(3)]
        for step in (threading.Thread.start, threading.Thread.join):
            for reader in readers:
                step(reader)
        self.assertEqual(sorted(met), [0, 1, 2])

    def test_a_submit_opens_the_index_twice(self):
        self.submit("A")
        with mock.patch("sqlite3.connect", wraps=sqlite3.connect) as connect:
            told = self.run_as("inspector", "submit", ROUTED, "--location", "A101").err
        self.assertEqual(sum(c.args[0] != ":memory:" for c in connect.call_args_list), 2)
        self.assertIn("already open at this place", told)

    def test_a_mistake_in_our_sql_is_not_taken_for_a_damaged_index(self):
        self.submit("A")
        with self.assertRaisesRegex(sqlite3.OperationalError, "no such column"):
            self.reviewer.engine.ledger.read(lambda i: i.query("SELECT colour FROM events"))
        self.assertTrue(self.site.index_path.exists())

    def test_the_index_keeps_every_field_of_an_event(self):
        for event_id in ("routed", "raised", "confirmed"):
            self.submit(event_id)
        self.run_as("inspector", "escalate", "raised", "--to", "emergency", "--reason", "smoke")
        self.accept("confirmed")
        self.run_as("reviewer", "assign", "confirmed", "--to", "Wang")
        replayed = audit.replay_site(Session(self.site.folder, "auditor"), "replay").events
        for _ in ("as it was kept up", "as it is rebuilt"):
            for event_id, event in replayed.items():
                stored = self.reviewer.engine.ledger.read(lambda i, name=event_id: i.known(name))
                fields = attrgetter(*Event.__slots__)
                self.assertEqual(fields(stored), fields(event))
            self.site.index_path.unlink()

    def test_importing_and_calling_leave_the_garbage_collector_alone(self):
        program = (
            "import gc; was = gc.get_threshold(), gc.get_freeze_count()\n"
            "import src.main, src.api.reports; src.main.main(['--help'])\n"
            "raise SystemExit((gc.get_threshold(), gc.get_freeze_count()) != was)"
        )
        done = subprocess.run(
            [sys.executable, "-c", program], env=environment(), capture_output=True
        )
        self.assertEqual(done.returncode, 0)
