"""The rules of the codebase, as tests."""

import ast
import re
import string
import sys
import tomllib
import unittest
from collections import Counter

from src import messages
from src.cli import commands
from src.cli.app import help_text
from src.cli.console import Console
from tests.support import ROOT

SOURCES = {
    path.relative_to(ROOT / "src").with_suffix("").parts: ast.parse(path.read_bytes())
    for path in sorted((ROOT / "src").rglob("*.py"))
}
# A module or folder knows nothing of those in later rows. The longest matching name counts.
LAYERS = [
    "errors base language _moved __init__",
    "messages",
    "states tickets.sends tickets.grants repairs.rules log.told"  # which `states.apply` folds
    " corrections.rules photos.rules",
    "small_model baseline classifier retrieval coordinator store decisions packet people sites"
    " settings release log safety clauses tickets intake views.duplicates notify.channels"
    " repairs.places repairs.every",
    "workflow",
    "photos",
    "desk intake.importing intake.lookahead intake.kept",
    "answers audit corrections course dispatch experiments learning notify promotion repairs views",
    "api",
    "drills",
    "cli web answers.mcp answers.tools",
    "main",
]
LAYER_OF = {tuple(name.split(".")): n for n, row in enumerate(LAYERS) for name in row.split()}
# Calls whose first argument is a catalogue key.
SPEAKERS = {"Note", "say", "tell", "word", "ask", "progress"}
SPEAKERS |= {
    "BadInput",
    "CheckFailed",
    "Conflict",
    "PermissionDenied",
    "WriteFailed",
    "OutcomeUnknown",
}
SPEAKERS |= {"NotSignedIn", "NotFound", "WrongMethod", "TooSlow", "TooLarge", "TooMany"}


def nodes(kind):
    return [
        (parts, n) for parts, tree in SOURCES.items() for n in ast.walk(tree) if isinstance(n, kind)
    ]


def imported(parts, node):
    """The full name of each thing that a relative import takes, as a tuple."""
    module = (*parts[: -node.level], *(node.module.split(".") if node.module else ()))
    return [(*module, alias.name) for alias in node.names] if node.level else []


def layer(name):
    return next(LAYER_OF[name[:n]] for n in (2, 1) if name[:n] in LAYER_OF)


def blanks(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


class ImportTest(unittest.TestCase):
    def test_only_the_standard_library(self):
        names = [alias.name for _, node in nodes(ast.Import) for alias in node.names]
        names += [node.module for _, node in nodes(ast.ImportFrom) if node.level == 0]
        self.assertEqual({name.split(".")[0] for name in names} - sys.stdlib_module_names, set())

    def test_imports_run_one_way(self):
        for parts, node in nodes(ast.ImportFrom):
            for name in imported(parts, node):
                self.assertLessEqual(layer(name), layer(parts), (parts, name))

    def test_no_guard_is_an_assert(self):
        self.assertEqual([parts for parts, _ in nodes(ast.Assert)], [])

    def test_every_subpackage_goes_into_the_wheel(self):
        listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
        found = {".".join(("xunjian", *parts[:-1])) for parts in SOURCES}
        self.assertLessEqual(found, set(listed["packages"]))


class DoorTest(unittest.TestCase):
    """The doors parse, call the api and render. A rule in one would be missed by the others."""

    def is_door(self, parts):
        return layer(parts) == layer(("cli",))

    def test_a_door_reaches_no_log_lock_or_file_of_a_site(self):
        behind = {"engine", "engine_for", "ledger", "index", "create_site_for", "mention_drafts"}
        for parts, node in nodes(ast.Attribute):
            self.assertFalse(self.is_door(parts) and node.attr in behind, (parts, node.attr))
        open_to_doors = {"api", "cli", "messages", "errors", "language", "wording", "dates"}
        open_to_doors |= {"drills"}  # which call the api as a door does
        open_to_doors |= {"windows", "markup"}  # for its console, and for pages
        types = {"Json", "Wiring", "Engine", "Tool", "parse_json", "cause_note", "sign_as"}
        for parts, node in nodes(ast.ImportFrom):
            for name in imported(parts, node) if self.is_door(parts) else ():
                allowed = open_to_doors & {*name[:2]} or self.is_door(name)
                self.assertTrue(allowed or name[-1].isupper() or name[-1] in types, (parts, name))

    def test_all_sql_is_in_the_log_folder(self):
        sql = re.compile(r"\b(SELECT|INSERT INTO|CREATE TABLE|WHERE|ORDER BY)\b")
        found = {parts[0] for parts, node in nodes(ast.Constant) if sql.search(str(node.value))}
        self.assertEqual(found, {"log"})


class CatalogueTest(unittest.TestCase):
    def setUp(self):
        self.catalogue = {key: pair for topic in messages.topics() for key, pair in topic.items()}

    def test_each_entry_has_both_languages_with_the_same_blanks(self):
        for key, (english, chinese) in self.catalogue.items():
            self.assertTrue(english and chinese, key)
            if key not in ("code_and_meaning", "by_language"):  # Chinese shows no English key
                self.assertEqual(blanks(english), blanks(chinese), key)

    def test_no_key_is_in_two_topics(self):
        counts = Counter(key for topic in messages.topics() for key in topic)
        self.assertEqual([key for key, count in counts.items() if count > 1], [])

    def test_every_key_in_the_source_is_there_and_gets_its_values(self):
        for parts, call in nodes(ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            key = getattr(call.args[0], "value", None) if call.args else None
            if name in SPEAKERS and isinstance(key, str):
                with self.subTest(module=parts, key=key):
                    self.assertTrue(key in self.catalogue)
                    given = {keyword.arg for keyword in call.keywords}
                    if None not in given:
                        self.assertLessEqual(blanks(self.catalogue[key][0]), given)

    def test_every_command_has_help_in_both_languages(self):
        for name in ["", *commands.MODULES]:
            self.assertIn("usage: xunjian", help_text(Console("en"), "xunjian", name))
            self.assertIn("用法：xunjian", help_text(Console("zh"), "xunjian", name))
