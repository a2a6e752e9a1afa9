"""The README and the manual, held against the product."""

import contextlib
import re
import shlex
import unittest

from src.base import shipped
from src.cli import commands
from tests.generated_pages import PAGES
from tests.support import ROOT, FolderTest, run

README = (ROOT / "README.md").read_text("utf-8")
MANUAL = {path: path.read_text("utf-8") for path in sorted(shipped.CONTRACTS.glob("*.md"))}


class ManualTest(unittest.TestCase):
    def test_generated_pages_are_current(self):
        for name, page in PAGES.items():
            self.assertEqual(
                MANUAL[shipped.CONTRACTS / name], page(), "python -m tests.generated_pages"
            )

    def test_every_command_is_explained_outside_the_reference(self):
        prose = "\n".join(text for path, text in MANUAL.items() if path.name not in PAGES)
        for name in commands.MODULES:
            self.assertTrue(re.search(rf"[` ]{name}[` \n]", prose), name)

    def test_the_readme_lists_every_page(self):
        self.assertEqual([p.name for p in MANUAL if f"(contracts/{p.name})" not in README], [])

    def test_links_lead_somewhere(self):
        for path, text in {**MANUAL, ROOT / "README.md": README}.items():
            for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", text):
                self.assertTrue((path.parent / target).exists(), f"{path.name}: {target}")

    def test_the_risk_register_names_real_tests(self):
        named = re.findall(r"`(test_\w+)\.(test_\w+)`", MANUAL[shipped.CONTRACTS / "risks.md"])
        self.assertGreater(len(named), 10)
        for module, test in named:
            source = next((ROOT / "tests").rglob(f"{module}.py")).read_text("utf-8")
            self.assertTrue(f"def {test}(" in source, f"{module}.{test}")


class ReadmeTest(FolderTest):
    def test_its_commands_run_and_print_what_it_shows(self):
        self.enterContext(contextlib.chdir(self.folder))
        sessions = "".join(re.findall(r"```console\n(.*?)```", README, re.DOTALL))
        steps = re.findall(r"\$ (?:python -m src.main|xunjian)(.*)\n((?:[^$].*\n)*)", sessions)
        self.assertGreater(len(steps), 3)
        for command, shown in steps:
            result = run(*shlex.split(command, comments=True))
            self.assertEqual(result.status, 0, command)
            printed = (result.err + result.out).replace("xunjian --", "python -m src.main --")
            for line in shown.replace("xunjian --", "python -m src.main --").splitlines():
                self.assertIn(line.strip(" ."), printed, command)
