"""What a release stored must open, and what it offered must work. Never edit its folder."""

import json
import pkgutil
import shutil
import unittest

from tests.support import ROOT, FolderTest, run
from tests.surface import arguments

RELEASED = sorted((ROOT / "tests" / "released").iterdir())


class ReleasedTest(FolderTest):
    def test_each_replay_pack_still_replays(self):
        self.assertTrue(RELEASED)
        for version in RELEASED:
            result = run("--actor", "auditor", "replay", version / "pack.jsonl", "--json").json
            self.assertEqual((result["ok"], result["records"]), (True, 36), version.name)

    def test_each_site_opens_and_goes_on(self):
        for version in RELEASED:
            with self.subTest(version.name):
                shutil.unpack_archive(version / "site.zip", self.folder / version.name)
                expected = json.loads((version / "expected.json").read_bytes())
                self.check_site(self.folder / version.name, expected)

    def check_site(self, site, expected):
        def command(role, *words):
            words = ("--site", site, "--actor", role, *words, "--json")
            result = run(*words, XUNJIAN_TOKEN=expected["token"])
            self.assertEqual(result.status, 0, result.err)
            return result.rows[0]

        verified = command("auditor", "replay", "--rerun", "--seal", expected["seal"])
        self.assertEqual(verified["states"], expected["states"])
        self.assertIn(
            "750", command("inspector", "ask", "住宿限额", "--date", "2026-09-14")["answer"]
        )
        self.assertEqual(command("reviewer", "feedback", "list")["text"], "碎纸机转不动")
        self.assertEqual(command("reviewer", "status", "E4")["sends"][0]["status"], "pending")
        seen = expected["digest_of_E2"]
        command("reviewer", "--decision", "reject", "--id", "E2", "--digest", seen)
        submitted = command("inspector", "submit", "办公网认证失败", "--location", "C")
        self.assertEqual(submitted["label"], "网络与账号")
        command("reviewer", "release", "rollback")
        command("auditor", "replay", "--seal", expected["seal"])


class PythonSurfaceTest(unittest.TestCase):
    def test_each_function_and_class_imports_from_its_old_path_with_its_arguments(self):
        for version in RELEASED:
            for line in (version / "python.txt").read_text("utf-8").splitlines():
                path, *before = line.split()
                with self.subTest(path):
                    now = arguments(pkgutil.resolve_name(f"src.{path}"))
                    self.assertEqual(now[: len(before)], before)
                    required = [name for name in now[len(before) :] if not name.endswith("=")]
                    self.assertEqual(required, [])

    def test_an_old_path_gives_the_very_same_module(self):
        from src import tables
        from src.intake import tables as moved

        self.assertIs(tables, moved)
        with self.assertRaises(ModuleNotFoundError):
            import src.never_was  # noqa: F401
