"""The index is disposable: whatever happens to it, no answer differs."""

import os
import random
import sqlite3
from contextlib import closing
from unittest import mock

from src.errors import CheckFailed
from src.log import chain
from src.log.index import _VERSION
from src.log.stamp import Stamp

from ..faults import Crash, EngineTest
from ..support import HAZARD, ROUTED, UNKNOWN


class Disposable(EngineTest):
    def setUp(self):
        super().setUp()
        self.path = self.site.index_path
        self.add("A")
        self.early = self.index_files()
        for event_id, text in (("B", ROUTED), ("C", HAZARD), ("D", UNKNOWN)):
            self.add(event_id, text)
        self.decide("A")
        self.expected = self.answers()

    def index_files(self):
        return {path: path.read_bytes() for path in self.site.folder.glob("index.*")}

    def answers(self):
        def look(index):
            rows = [tuple(row) for row in index.query("SELECT * FROM events ORDER BY rowid")]
            records = [index.records(index.known(event_id)) for event_id in "ABCD"]
            return rows, records, vars(index.head), vars(index.state.site)

        return self.engine.ledger.read(look)

    def lines_read(self):
        """How many lines of the log it takes to give the usual answers."""
        with mock.patch("src.log.index.follow", wraps=chain.follow) as follow:
            self.assertEqual(self.answers(), self.expected)
        return follow.call_count

    def assert_rebuilt_once(self):
        self.assertEqual([self.lines_read(), self.lines_read()], [self.expected[2]["sequence"], 0])

    def overwrite(self, data):
        self.path.write_bytes(data)
        os.utime(self.path, (1, 1))  # some file systems would not see a change made so soon

    def test_a_level_index_spares_reading_the_log(self):
        self.assertEqual(self.lines_read(), 0)

    def test_missing(self):
        for path in self.index_files():
            path.unlink()
            self.assert_rebuilt_once()

    def test_empty_truncated_or_garbage(self):
        whole = self.path.read_bytes()
        for data in (b"", whole[:50], whole[: len(whole) // 2], b"garbage" * 5000):
            self.overwrite(data)
            self.assert_rebuilt_once()
        self.path.with_suffix(".stamp").write_bytes(b"\xff" * 1000)
        self.assert_rebuilt_once()

    def test_flipped_bytes(self):
        chance = random.Random(1)
        for _ in range(20):
            data = bytearray(self.path.read_bytes())
            data[chance.choice([at for at, byte in enumerate(data) if byte])] ^= 1
            self.overwrite(data)
            self.assert_rebuilt_once()

    def test_edited_rows_even_with_the_time_put_back(self):
        for edit in ("UPDATE events SET state = 'AWAITING_CONFIRMATION'", "DELETE FROM events"):
            was = self.path.stat()
            with closing(sqlite3.connect(self.path)) as database, database:
                database.execute(edit)
            os.utime(self.path, ns=(was.st_atime_ns, was.st_mtime_ns))
            self.run_as("reviewer", "--decision", "reject", "--id", "A", status=4)
            self.assertTrue(self.submit("B")["duplicate"])

    def test_an_older_copy_is_not_believed(self):
        for path, data in self.early.items():
            path.write_bytes(data)
        self.assert_rebuilt_once()

    def test_one_left_behind_by_a_crash_is_caught_up_and_not_rebuilt(self):
        self.disk.sync_failure = Crash()
        self.assertRaises(Crash, self.add, "E")
        self.disk.mend()
        with mock.patch("src.log.index.follow", wraps=chain.follow) as follow:
            self.assertEqual(self.add("E").result, "duplicate")
        self.assertEqual(follow.call_count, 6)

    def test_one_that_a_crash_left_half_written_is_not_believed(self):
        with mock.patch.object(Stamp, "renew", side_effect=Crash):
            self.assertRaises(Crash, self.add, "E")
        # After a power cut, the file's times need not show that it was written to.
        self.assertEqual(self.path.with_suffix(".stamp").read_bytes()[:50].strip(), b"")
        self.assertEqual(self.add("E").result, "duplicate")

    def test_a_log_restored_from_a_backup_wins_over_a_newer_index(self):
        backup = self.log
        self.add("E")
        self.put_log(backup)
        self.assert_rebuilt_once()
        self.assertEqual(self.add("E", UNKNOWN).result, "submitted")

    def test_where_none_can_be_written_the_log_alone_serves(self):
        self.path.unlink()
        self.path.mkdir()
        self.assertEqual(self.answers(), self.expected)
        self.assertEqual(self.decide("B").state, self.verified_states()["B"])

    def test_decay_that_the_stamp_cannot_see_is_met_on_reading(self):
        def decay(path, data):
            path.write_bytes(data)
            Stamp(self.path, self.site.log_path, _VERSION).renew()

        decay(self.path, b"garbage" * 5000)
        self.assertEqual(self.answers(), self.expected)
        self.assert_rebuilt_once()
        decay(self.site.log_path, self.log.replace(b'"RECEIVED"', b'"RECEIVED\0', 1))
        with self.assertRaisesRegex(CheckFailed, "log_damaged.*'line': 2"):
            self.answers()

    def test_a_chmod_costs_no_rebuild(self):
        for path in self.site.folder.iterdir():
            path.chmod(path.stat().st_mode | 0o020)
        self.assertEqual(self.lines_read(), 0)
