"""The instructor's scripts, run on a copy of the checkout."""

import shutil
import subprocess
import sys

from tests.support import ROOT, FolderTest, environment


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
            env=environment(PYTHONPATH="", PYTHONDONTWRITEBYTECODE="1", **variables),
            capture_output=True,
            encoding="utf-8",
        )

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_it_passes_anywhere_and_nothing_changes(self):
        before = self.contents()
        elsewhere = {"PYTHONHASHSEED": "7", "TZ": "XXX+11", "LC_ALL": "C", "PYTHONUTF8": "0"}
        for name in ("build_replay.py", "acceptance.py"):
            done = self.script(name, **elsewhere)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertEqual(self.contents(), before)

    def test_a_changed_frozen_file_fails_with_a_diff_and_is_not_refrozen(self):
        pack = self.folder / "events.jsonl"
        pack.write_bytes(pack.read_bytes().replace(b'"multi_intent"', b'"unknown"', 1))
        before = self.contents()
        done = self.script("acceptance.py", "--refreeze")
        self.assertEqual(done.returncode, 1)
        self.assertIn('\n+"reason":"multi_intent"', done.stdout)
        self.assertEqual(self.contents(), before)

    def test_a_broken_rule_fails_its_constraint(self):
        rules = self.folder / "src" / "states.py"
        source = rules.read_text("utf-8")
        rules.write_text(source.replace('"accept": (REVIEWER,)', '"accept": ROLES'), "utf-8")
        done = self.script("acceptance.py")
        self.assertEqual(done.returncode, 1)
        self.assertIn("- only_a_reviewer_confirms", done.stdout)
