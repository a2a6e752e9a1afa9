"""Appending: failing disks, damage that a writer meets, refusals and limits."""

import os
from unittest import mock

from src.base.canonical import MAX_NESTING
from src.base.files import change_time
from src.errors import BadInput, CheckFailed, OutcomeUnknown, PermissionDenied, WriteFailed
from src.intake.reports import MAX_TEXT
from src.log.chain import MAX_LINE_BYTES
from src.main import wire

from .faults import INSPECTOR, REVIEWER, EngineTest, io_error, report
from .support import ROUTED, rechained, run, run_process

TRIED = {"attempted": "submit"}


class FailingDisk(EngineTest):
    def setUp(self):
        super().setUp()
        self.add("A")
        self.before = self.log

    def submit_on_this_disk(self, status):
        def wire_with_faults(site, notify):
            return wire(site, self.clock, self.disk, notify)

        with mock.patch("src.main.wire", wire_with_faults):
            arguments = ("submit", ROUTED, "--location", "A101", "--id", "B", "--json")
            return self.run_as("inspector", *arguments, status=status).json

    def test_a_full_disk_leaves_nothing_of_the_request(self):
        for room in (0, 1, 500, 2000):
            self.disk.room = room
            error = self.submit_on_this_disk(status=5)
            self.assertEqual(error["result"], "STOP_WRITE_FAILED")
            self.assertIn("No space left on device. Nothing of this request", error["message"])
            self.assertEqual(self.log, self.before)
        self.disk.mend()
        self.assertEqual(self.add("B").result, "submitted")

    def test_short_writes_are_carried_on(self):
        self.disk.most_at_once = 7
        self.add("B")
        self.assertEqual(self.verified_states()["B"], "AWAITING_CONFIRMATION")
        self.assertEqual(self.disk.synced, len(self.log))

    def test_a_disk_that_takes_nothing_is_an_error_and_no_endless_loop(self):
        self.disk.most_at_once = 0
        self.assertRaises(WriteFailed, self.add, "B")

    def test_a_failed_sync_takes_the_write_back(self):
        self.disk.sync_failure = io_error()
        self.assertIn("Nothing of this request was saved", self.submit_on_this_disk(5)["message"])
        self.assertRaises(WriteFailed, self.decide, "A")
        self.assertEqual(self.log, self.before)
        self.disk.mend()
        self.assertEqual(self.decide("A").state, "COMMITTED")

    def test_a_write_that_cannot_be_taken_back_says_so_and_a_retry_syncs_it(self):
        self.disk.sync_failure = self.disk.cut_failure = io_error()
        message = self.submit_on_this_disk(status=6)["message"]
        self.assertIn("may or may not be saved", message)
        self.assertIn("--id B", message)
        self.assertRaises(OutcomeUnknown, self.add, "B")  # no "duplicate" without a sync
        self.disk.mend()
        self.assertEqual(self.add("B").result, "duplicate")
        self.assertEqual(self.disk.synced, len(self.log))

    def test_an_index_that_fails_after_the_save_does_not_fail_the_request(self):
        with mock.patch("src.log.index.Index.save", side_effect=io_error()) as save:
            self.engine.write(
                INSPECTOR, "submit", None, lambda w, _: w.add("refused", None, "a", None, TRIED)
            )
        save.assert_called_once()
        self.assertEqual(self.add("B").result, "submitted")
        self.assertEqual(self.replay().records, 13)

    def test_a_refusal_that_cannot_be_recorded_is_still_a_refusal(self):
        self.disk.room = 0
        with self.assertRaises(PermissionDenied) as refused:
            self.engine.submit(REVIEWER, report("B"))
        self.assertEqual(refused.exception.aftermath.key, "refusal_not_recorded")


class DamagedLog(EngineTest):
    def setUp(self):
        super().setUp()
        self.add("A")
        self.add("B")

    def assert_writer_stops(self, log, *words):
        self.put_log(log)
        result = self.run_as("inspector", "submit", ROUTED, "--location", "L", status=1)
        for word in words:
            self.assertIn(word, result.err)
        self.assertEqual(self.log, log)

    def test_an_edit_of_equal_length_stops_a_writer_even_with_the_time_put_back(self):
        was, changed = self.site.log_path.stat(), change_time(self.site.log_path)
        edited = self.log.replace(b'"RECEIVED"', b'"RECEIVEd"', 1)
        self.put_log(edited)
        os.utime(self.site.log_path, ns=(was.st_atime_ns, was.st_mtime_ns))
        if change_time(self.site.log_path) == changed:
            self.skipTest("this file system keeps no finer time of change")
        self.assertRaises(CheckFailed, self.add, "C")
        self.assert_writer_stops(edited, "line 2", "restore the log from a backup")

    def test_a_dropped_line_stops_a_writer_and_a_restore_lets_it_go_on(self):
        whole, lines = self.log, self.log.splitlines(keepends=True)
        self.assert_writer_stops(b"".join(lines[:3] + lines[4:]), "line 4", "Nothing was saved")
        self.put_log(whole)
        self.assertEqual(self.add("C").result, "submitted")

    def test_converted_line_ends_are_named(self):
        self.assert_writer_stops(self.log.replace(b"\n", b"\r\n"), "line 1", "CR LF")

    def test_a_newer_format_or_type_is_refused_by_name_and_is_not_called_damage(self):
        *older, last = self.records()
        self.assert_writer_stops(rechained([*older, last | {"format": 2}]), "format 2", "Upgrade")
        self.assert_writer_stops(rechained([*older, last | {"type": "merged"}]), "merged", "newer")

    def test_a_line_or_nesting_past_the_limit_is_refused(self):
        log = self.log
        self.assert_writer_stops(log + b"x" * (MAX_LINE_BYTES + 1), "line 13", str(MAX_LINE_BYTES))
        self.assert_writer_stops(log + b"[" * 100_000 + b"\n", "line 13", f"{MAX_NESTING} levels")

    def test_a_missing_log_is_not_started_again(self):
        self.site.log_path.unlink()
        result = self.run_as("inspector", "submit", ROUTED, "--location", "L", status=1)
        self.assertIn("restore it from a backup", result.err)
        self.assertFalse(self.site.log_path.exists())

    def test_a_write_without_the_lock_does_not_fork_the_chain(self):
        def change(writing, user):
            writing.add("refused", None, "inspector", None, TRIED)
            self.put_log(shorter)

        shorter = b"".join(self.log.splitlines(keepends=True)[:6])
        self.assertRaises(WriteFailed, self.engine.write, INSPECTOR, "submit", None, change)
        self.assertEqual(self.log, shorter)


class Refusals(EngineTest):
    def test_each_refused_write_says_who_tried_what(self):
        self.submit("A")
        self.run_as("auditor", "submit", ROUTED, "--location", "L", "--id", "B", status=3)
        self.submit("A", "另一件事", status=4)
        self.run_as("inspector", "--decision", "accept", "--id", "A", status=3)
        self.run_as("reviewer", "--decision", "reject", "--id", "A", "--digest", "0", status=4)
        self.accept("A")
        # A decision is final: a flipped one is refused, and a revocation is a new record.
        self.run_as("reviewer", "--decision", "reject", "--id", "A", status=4)
        before = self.log
        self.run_as("reviewer", "revoke", "A", "--reason", "wrong room")
        self.assertTrue(self.log.startswith(before))
        refused = [record for record in self.records() if record["type"] == "refused"]
        self.assertEqual(
            [(r["actor"], r["attempted"], r["event_id"], r["cause"]) for r in refused],
            [
                ("auditor", "submit", "B", "role_denied"),
                ("inspector", "submit", "A", "STOP_ID_CONFLICT"),
                ("inspector", "accept", "A", "role_denied"),
                ("reviewer", "reject", "A", "digest_stale"),
                ("reviewer", "reject", "A", "wrong_state"),
            ],
        )
        self.assertEqual(self.verified_states(), {"A": "REVOKED"})

    def test_with_a_roster_the_person_is_named(self):
        token = self.run_as("inspector", "user", "add", "li", "--role", "auditor", "--json").json
        self.submit("A", status=3, XUNJIAN_TOKEN=token["token"])
        self.assertEqual(self.records()[-1]["user"], "li")
        self.assertNotIn(token["token"].encode(), self.log)

    def test_reads_never_append_even_when_refused(self):
        self.submit("A")
        before = self.log
        for words in (["show", "A"], ["show", "Z"], ["queue"], ["replay"], ["seal"]):
            for role in ("inspector", "reviewer", "auditor"):
                run("--site", self.site.folder, "--actor", role, *words)
        self.run_as("inspector", "status", "A")
        self.run_as("reviewer", "--decision", "accept", "--id", "A", status=4)  # a preview
        self.assertEqual(self.log, before)


class ColdStart(EngineTest):
    def test_a_submit_loads_none_of_the_slow_modules(self):
        words = ("--site", self.site.folder, "submit", ROUTED, "--location", "L")
        told = run_process(*words, PYTHONPROFILEIMPORTTIME="1").err
        loaded = {line.split("|")[-1].strip() for line in told.split("\n")}
        self.assertIn("src.log.ledger", loaded)
        self.assertEqual(loaded & {"dataclasses", "subprocess", "urllib.request", "csv"}, set())


class Limits(EngineTest):
    def test_the_longest_text_is_saved_and_a_longer_one_is_not(self):
        self.add("A", "投影" + "\x01" * (MAX_TEXT - 2))  # six bytes each in the log
        error = self.submit("B", "字" * (MAX_TEXT + 1), status=2)
        self.assertIn(str(MAX_TEXT), error["message"])
        self.assertEqual([*self.verified_states()], ["A"])

    def test_a_record_that_could_not_be_read_back_is_not_written(self):
        def write(content):
            self.engine.ledger.write(lambda w: w.add("refused", None, "a", None, TRIED | content))

        nested = []
        for _ in range(MAX_NESTING):
            nested = [nested]
        self.assertRaises(BadInput, write, {"cause": "x" * MAX_LINE_BYTES})
        self.assertRaises(CheckFailed, write, {"analysis": 7})
        self.assertRaises(CheckFailed, write, {"cause": nested})
        self.assertEqual(self.log, b"")

    def test_a_log_at_its_limit_takes_no_more(self):
        self.add("A")
        before = self.log
        with mock.patch("src.store.MAX_LOG_BYTES", len(before) + 100):
            self.assertEqual(self.submit("B", status=5)["error"], "log_full")
        self.assertEqual(self.log, before)
