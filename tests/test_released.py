"""What a release stored must open, and what it offered must work. Never edit its folder."""

import json
import pkgutil
import shutil
import unittest

from tests.support import ROOT, FolderTest, run
from tests.surface import arguments

RELEASED = FIRST, SECOND = sorted((ROOT / "tests" / "released").iterdir())


def part_like(now, before):
    """`now` without the fields that `before` lacks: a later release may add some."""
    if isinstance(now, dict) and isinstance(before, dict):
        return {name: part_like(now[name], before[name]) for name in before if name in now}
    if isinstance(now, list) and isinstance(before, list) and len(now) == len(before):
        return [*map(part_like, now, before)]
    return now


class ReleasedTest(FolderTest):
    maxDiff = None

    def unpacked(self, version):
        shutil.unpack_archive(version / "site.zip", self.folder / version.name)
        return self.folder / version.name, json.loads((version / "expected.json").read_bytes())

    def test_each_replay_pack_still_replays(self):
        for version in RELEASED:
            result = run("--actor", "auditor", "replay", version / "pack.jsonl", "--json").json
            self.assertEqual((result["ok"], result["records"]), (True, 36), version.name)

    def test_each_site_gives_the_answers_that_0d06a38_gave(self):
        for version, answers in ((FIRST, "answers-0.1.0.jsonl"), (SECOND, "answers.jsonl")):
            site, expected = self.unpacked(version)
            for before in map(json.loads, (SECOND / answers).read_bytes().splitlines()):
                role, words = before["role"], before["words"]
                member = "aud" if role == "auditor" else "rex"
                token = expected.get("token") or expected["tokens"][member]
                words += [] if words[0] == "export" else ["--json"]
                now = run("--site", site, "--actor", role, *words, XUNJIAN_TOKEN=token)
                with self.subTest(version=version.name, words=words):
                    self.assertEqual(now.status, before["status"], now.err)
                    self.assertEqual(part_like(now.rows, before["rows"]), before["rows"])

    def test_the_second_site_goes_on_and_logs_its_kept_report(self):
        site, expected = self.unpacked(SECOND)

        def command(member, *words):
            result = run("--site", site, *words, "--json", XUNJIAN_TOKEN=expected["tokens"][member])
            self.assertEqual(result.status, 0, result.err)
            return result.json

        checked = command("rex", "recheck", "WHOLE-1", "--result", "pass", "--note", "好了")
        self.assertEqual(checked["repair"], "verified")
        self.assertEqual(command("ina", "status", "KEPT")["state"], "AWAITING_CONFIRMATION")
        self.assertEqual(command("ina", "check", "配电室")["place"], "配电房")
        self.assertTrue(command("aud", "replay", "--rerun", "--seal", expected["seal"])["ok"])

    def test_the_first_site_opens_and_goes_on(self):
        site, expected = self.unpacked(FIRST)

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
