"""The instructor's scripts, run on a copy of the checkout."""

import json
import re
import shutil
import subprocess
import sys
import unittest

from src.cli.course import COLUMNS
from src.cli.layout import width, wrapped_row
from src.course.acceptance import run_test
from src.course.requirements import NO, TEXTS
from src.messages.requirements import MESSAGES
from tests.support import ROOT, FolderTest, environment

NEEDS = [need for text in TEXTS.values() for need in text]


class RequirementsTest(unittest.TestCase):
    def test_each_has_its_words_and_no_words_are_left_over(self):
        keys = [f"{part}_{need.key}" for need in NEEDS for part in ("need", "limit")]
        keys += [f"seen_{n.key}" for n in NEEDS if any(each.shows for each in n.evidence)]
        worded = [key for key in MESSAGES if key.startswith(("need_", "limit_", "seen_"))]
        self.assertCountEqual(keys, worded)

    def test_one_with_no_evidence_is_not_met_or_names_a_real_command(self):
        for need in NEEDS:
            self.assertTrue(need.evidence or need.elsewhere or need.met == NO, need.key)
            for module in re.findall(r"(?:tests|src)\.\S+", need.elsewhere or ""):
                self.assertTrue((ROOT / f"{module.replace('.', '/')}.py").is_file(), module)

    def test_a_test_that_is_gone_is_no_evidence(self):
        passed, causes = run_test("tests.test_core.CoreTest.test_that_was_renamed")
        self.assertFalse(passed)
        self.assertIn("test_that_was_renamed", causes[-1])

    def test_wrapping_keeps_every_word_inside_its_column(self):
        room = min(COLUMNS[1:])
        for text in (text for pair in MESSAGES.values() for text in pair):
            lines = [*wrapped_row([[text]], [room])]
            self.assertEqual("".join(lines).replace(" ", ""), text.replace(" ", ""))
            self.assertLessEqual(max(map(width, lines)), room, text)
            self.assertFalse([line for line in lines if line[0] in "，。；："], text)


class AcceptanceTest(FolderTest):
    def setUp(self):
        super().setUp()
        for name in ("src", "tests", "data", "knowledge", "contracts"):
            shutil.copytree(ROOT / name, self.folder / name)
        for path in (
            *ROOT.glob("*.py"),
            *ROOT.glob("*.md"),
            *ROOT.glob("*.toml"),
            ROOT / "events.jsonl",
        ):
            shutil.copy(path, self.folder)

    def script(self, *arguments, **variables):
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder,
            env=environment(PYTHONPATH="", **{"PYTHONDONTWRITEBYTECODE": "1"} | variables),
            capture_output=True,
            encoding="utf-8",
        )

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_it_passes_anywhere_and_nothing_changes(self):
        before = self.contents()
        elsewhere = {"PYTHONHASHSEED": "7", "TZ": "XXX+11", "LC_ALL": "C", "PYTHONUTF8": "0"}
        self.assertEqual(self.script("build_replay.py", **elsewhere).returncode, 0)
        done = self.script("acceptance.py", PYTHONDONTWRITEBYTECODE="", **elsewhere)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertEqual(self.contents(), before)
        lines = done.stdout.splitlines()
        self.assertEqual(lines[0], "[ok]   23/23 deliverables exist")
        self.assertEqual(lines[7], "Accepted. This proves the loop, not the model.")
        self.assertEqual(len(re.findall(r"(?m)^\d\.\d+ ", done.stdout)), len(NEEDS))
        self.assertLessEqual(max(map(width, lines)), 100)

    def only(self, *keys):
        """A table of just these rows, which is quicker."""
        with (self.folder / "src" / "course" / "requirements.py").open("a") as file:
            kept = f"[n for text in TEXTS.values() for n in text if n.key in {keys}]"
            print(f"TEXTS = dict(workflow={kept})", file=file)

    def test_a_broken_guard_fails_its_row_and_the_run_and_nothing_is_refrozen(self):
        self.only("samples", "quotes", "misuse", "browser", "licence")
        with (self.folder / "src" / "answers" / "verify.py").open("a") as file:
            print("is_faithful = lambda *anything: True", file=file)
        (self.folder / "data" / "textbook" / "acceptance.json").write_text("{}")
        before = self.contents()
        done = self.script("acceptance.py", "--json", "--refreeze", "--lang", "zh")
        result = json.loads(done.stdout)
        self.assertEqual((done.returncode, result["ok"]), (1, False))
        self.assertEqual(
            [row["status"] for row in result["requirements"]],
            ["shown", "failed", "failed", "not_run", "not_met"],
        )
        [drilled] = result["requirements"][2]["evidence"]
        self.assertEqual(drilled["total"] - drilled["passed"], 1)
        self.assertTrue(any(line.startswith("演练 misuse") for line in result["explanations"]))
        self.assertEqual(self.contents(), before)

    def test_a_changed_frozen_file_fails_with_a_diff_and_is_not_refrozen(self):
        self.only("rebuild")
        pack = self.folder / "events.jsonl"
        pack.write_bytes(pack.read_bytes().replace(b'"multi_intent"', b'"unknown"', 1))
        before = self.contents()
        done = self.script("acceptance.py", "--refreeze")
        self.assertEqual(done.returncode, 1)
        self.assertIn('\n+"reason":"multi_intent"', done.stdout)
        self.assertEqual(self.contents(), before)

    def test_a_broken_rule_fails_its_constraint(self):
        self.only("confirm")
        rules = self.folder / "src" / "rules" / "roles.py"
        source = rules.read_text("utf-8")
        rules.write_text(source.replace('"accept": (REVIEWER,)', '"accept": ROLES'), "utf-8")
        done = self.script("acceptance.py")
        self.assertEqual(done.returncode, 1)
        self.assertIn("- only_a_reviewer_confirms", done.stdout)
        self.assertIn("Failed rows: 1.1.", done.stdout)
