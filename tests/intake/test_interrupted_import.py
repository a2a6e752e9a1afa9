"""An import commits in groups, and running it again finishes it."""

import json
import os
import signal
import subprocess
import sys
import unittest
from unittest import mock

from src import workflow
from src.intake import lookahead
from src.intake.importing import ReportTable, import_reports
from src.intake.reports import make_report
from src.main import wire

from ..faults import INSPECTOR, Crash, EngineTest, report
from ..support import HAZARD, ROUTED, UNKNOWN, environment

ROWS = 25


class ImportTest(EngineTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch("src.intake.importing.GROUP_SIZE", 10))
        self.enterContext(
            mock.patch("src.main.wire", lambda site, notify: wire(site, self.clock, self.disk))
        )
        # No ids, and equal rows: each must still be saved exactly once.
        texts = [(ROUTED, ROUTED, UNKNOWN, ROUTED, HAZARD)[number % 5] for number in range(ROWS)]
        self.table = self.write("round.jsonl", "\n".join(json.dumps({"text": t}) for t in texts))

    def run_import(self, status=0):
        words = ("import", self.table, "--location", "A101", "--json")
        return self.run_as("inspector", *words, status=status)


class InterruptedImport(ImportTest):
    def test_one_sync_for_each_group(self):
        with mock.patch.object(self.disk, "sync") as sync:
            self.assertEqual(self.run_import().json["submitted"], ROWS)
        self.assertEqual(sync.call_count, 3)

    def test_a_crash_anywhere_and_a_second_run_end_as_one_run_would(self):
        self.run_import()
        size, expected = len(self.log), self.verified_states()
        for room in range(0, size, size // 12):
            self.put_log(b"")
            self.disk.room, self.disk.failure = room, Crash()
            self.assertRaises(Crash, self.run_import)
            self.disk.mend()
            counts = self.run_import().json
            self.assertEqual(counts["submitted"] + counts["duplicate"], ROWS)
            self.assertEqual(self.verified_states(), expected)

    def test_a_full_disk_says_what_was_saved_and_names_the_hazards_that_were_not(self):
        self.disk.room = 30_000
        told = self.run_import(status=5).err
        self.assertIn("first 10 were saved", told)
        self.assertEqual((len(self.verified_states()), told.count("NOT SAVED")), (10, 3))
        self.disk.mend()
        counts = self.run_import().json
        self.assertEqual((counts["submitted"], counts["duplicate"]), (15, 10))

    def test_ctrl_c_says_what_was_saved(self):
        self.disk.room, self.disk.failure = 30_000, KeyboardInterrupt()
        told = self.run_import(status=130).err
        self.disk.failure = None  # its traceback holds the table open, and Windows would keep it
        self.assertIn("first 10 were saved", told)
        self.assertIn("Rows that report a hazard: 2", told)

    def test_past_the_rows_that_are_kept_every_hazard_is_still_printed(self):
        with mock.patch("src.api.imports._KEPT", 2):
            result = self.run_import()
        self.assertEqual((len(result.json["hazards"]), result.json["hazard_count"]), (2, 5))
        self.assertEqual(result.err.count(HAZARD), 5)


class SecondProcess(ImportTest):
    def setUp(self):
        super().setUp()
        rows = self.table.read_text().split("\n")
        self.table.write_text("\n".join([*rows[:12], '{"text": " "}', *rows[12:]]))
        self.run_import(status=2)
        self.alone = self.log
        self.put_log(b"")
        self.enterContext(mock.patch("src.intake.importing.LOOKAHEAD_FROM_ROWS", 1))
        self.steps_here = self.enterContext(mock.patch("src.workflow.steps", wraps=workflow.steps))

    def test_it_does_all_but_the_first_group_and_the_log_is_the_same(self):
        self.run_import(status=2)
        self.assertEqual((self.steps_here.call_count, self.log), (10, self.alone))

    def test_if_it_dies_the_log_is_still_the_same(self):
        def start_and_kill(start=lookahead._start):
            pool = start()
            os.kill(pool.submit(os.getpid).result(), signal.SIGTERM)
            return pool

        with mock.patch("src.intake.lookahead._start", start_and_kill):
            self.run_import(status=2)
        self.assertEqual((self.steps_here.call_count, self.log), (ROWS, self.alone))

    def test_if_it_cannot_start_the_log_is_still_the_same(self):
        with mock.patch("src.intake.lookahead.ProcessPoolExecutor", side_effect=OSError):
            self.run_import(status=2)
        self.assertEqual((self.steps_here.call_count, self.log), (ROWS, self.alone))

    def test_a_program_gets_none_unless_it_asks(self):
        list(import_reports(self.engine, INSPECTOR, ReportTable(self.table, "A101")))
        self.assertEqual((self.steps_here.call_count, self.log), (ROWS, self.alone))

    def beside_a_worker(self, code):
        """What a program prints. Its pipes stay open until the worker, too, has ended."""
        start = "import os, signal; from src.intake.lookahead import _start; pool = _start()"
        done = subprocess.run(
            [sys.executable, "-P", "-c", f"{start}; {code}"],
            cwd=self.folder,
            env=environment(),
            capture_output=True,
            text=True,
            timeout=60,
            start_new_session=True,
        )
        return (done.stdout + done.stderr).strip()

    def test_it_ends_quietly_when_the_importing_process_is_killed(self):
        self.assertEqual(self.beside_a_worker("pool.submit(int).result(); os._exit(1)"), "")

    @unittest.skipUnless(os.name == "posix", "needs process groups")
    def test_ctrl_c_does_not_reach_it_even_while_it_starts(self):
        code = "signal.signal(signal.SIGINT, signal.SIG_IGN); os.killpg(0, signal.SIGINT)"
        self.assertEqual(self.beside_a_worker(f"{code}; print(pool.submit(int).result())"), "0")

    def test_it_loads_no_module_from_the_current_folder(self):
        self.write("pickle.py", "raise SystemExit('a homework file was run')")
        self.assertEqual(self.beside_a_worker("print(pool.submit(int).result())"), "0")

    def test_steps_for_another_release_or_day_are_not_used(self):
        live, today = self.engine.live_release().digest, self.clock().date()
        for name, release, day in (("A", "other", today), ("B", live, today.replace(year=2020))):
            prepared = workflow.Prepared(release, day, [[{"state": "RECEIVED"}]])
            [outcome] = self.engine.submit_all(INSPECTOR, [make_report(report(name))], prepared)
            self.assertEqual(outcome.event.state, "AWAITING_CONFIRMATION")
