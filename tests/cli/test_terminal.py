"""What people typed stays text, in the log and on any terminal or pipe."""

import json
import os
import subprocess
import unicodedata
import unittest

from ..faults import EngineTest
from ..support import HAZARD, PROGRAM, ROUTED, environment, rechained, run, run_process

# Clear the screen, set the title, ring, rub out, a one-byte CSI, a direction override, line breaks.
NASTY = "\x1b[2J\x1b]0;title\x07\x08\r\x9b31m\u202e\x7f\u2028\u2029\x85\x0c\nforged line"


def raw_controls(text):
    kinds = ("Cc", "Cf", "Zl", "Zp")
    return {c for c in text if unicodedata.category(c) in kinds} - {"\n"}


class Controls(EngineTest):
    def assert_harmless(self, role, *words):
        for style in ([], ["--json"]):
            result = run("--site", self.site.folder, "--actor", role, *words, *style)
            printed = result.out + result.err
            self.assertEqual(raw_controls(printed), set(), words)
            self.assertNotIn("\nforged line", printed, words)
        return result

    def test_no_command_prints_them_raw(self):
        for event_id, text in (("A", ROUTED), ("B", ROUTED), ("C", HAZARD)):
            words = ("submit", text + NASTY, "--location", NASTY, "--id", event_id)
            self.assertEqual(self.assert_harmless("inspector", *words).status, 0)
        self.assert_harmless("reviewer", "--decision", "accept")  # lists the two that wait
        self.assert_harmless("reviewer", "resolve", "C", "--close", "--reason", NASTY)
        self.decide("A", reason=NASTY)
        rows = [{"text": HAZARD + NASTY, NASTY: 1}, {"text": ROUTED, "event_id": NASTY}]
        table = self.write("rows.jsonl", "\n".join(map(json.dumps, rows)))
        self.assert_harmless("inspector", "import", table, "--location", "L")
        self.assert_harmless("inspector", "classify", table)
        for words in (["show", "A"], ["show", "B"], ["queue"], ["handover"], ["stats"]):
            self.assertEqual(self.assert_harmless("auditor", *words).status, 0)
        self.assertEqual(self.assert_harmless("auditor", "replay", "--id", "A").status, 0)

    def test_nor_does_an_error(self):
        self.assert_harmless("reviewer", "show", NASTY)
        self.assert_harmless("auditor", "replay", "--seal", NASTY)
        self.assert_harmless("inspector", NASTY)
        self.assert_harmless("inspector", "submit", "x", "--observed-at", NASTY, "--location", "L")

    def test_nor_does_a_forged_log(self):
        self.add("A")
        for field in ("type", "actor", "user", "event_id", "state", "format"):
            *older, last = self.records()
            path = self.write("forged.jsonl", rechained([*older, last | {field: NASTY}]))
            self.assert_harmless("auditor", "replay", path, "--id", "A")

    def test_line_separators_stay_inside_their_record(self):
        text = f"{ROUTED}\u2028a\u2029b\x85c\x0bd\ne"
        self.add("A", text)
        self.site.index_path.unlink()
        self.assertEqual(self.run_as("reviewer", "show", "A", "--json").json["event"]["text"], text)
        self.assertEqual(
            (self.log.count(b"\n"), self.replay().problems), (self.replay().records, [])
        )


class Pipes(EngineTest):
    def test_a_pipe_that_cannot_carry_a_character_does_not_crash_the_command(self):
        site, text = ("--site", self.site.folder, "--lang", "zh"), f"{ROUTED} ✓🙂"
        for encoding in ("gbk", "ascii"):
            words = ("submit", text, "--location", "✓", "--id", f"✓{encoding}")
            self.assertEqual(run_process(*site, *words, PYTHONIOENCODING=encoding).status, 0)
            words = ("--actor", "reviewer", "show", f"✓{encoding}", "--json")
            shown = run_process(*site, *words, PYTHONIOENCODING=encoding)
            self.assertEqual(shown.json["event"]["text"], text)

    @unittest.skipUnless(os.name == "posix", "TZ is how POSIX names the zone")
    def test_times_are_stored_in_utc_and_shown_with_their_offset(self):
        self.add("A")
        self.assertEqual(self.records()[0]["at"], "2026-09-14T08:00:00Z")
        shown = run_process("--site", self.site.folder, "status", "A", TZ="CST-8").out
        self.assertIn("2026-09-14 16:00+08:00", shown)

    def test_a_closed_pipe_gives_no_traceback_and_loses_nothing(self):
        reading, writing = os.pipe()
        os.close(reading)
        words = ("--site", self.site.folder, "submit", ROUTED, "--location", "L", "--id", "A")
        with os.fdopen(writing, "wb") as closed:
            done = subprocess.run(
                [*PROGRAM, *words], env=environment(), stdout=closed, stderr=subprocess.PIPE
            )
        self.assertEqual((done.returncode, done.stderr), (141, b""))
        self.assertEqual([*self.verified_states()], ["A"])
