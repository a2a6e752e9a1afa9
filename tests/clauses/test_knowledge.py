import json
import unittest
from dataclasses import replace
from datetime import date

from src.clauses.knowledge import (
    Entry,
    check,
    knowledge_bytes,
    overwritten_versions,
    read_knowledge,
    stored_entries,
)
from src.clauses.sections import split_sections
from src.errors import BadInput
from tests.support import FolderTest, SiteTest

V1 = Entry("V1", "600", policy="p", valid_from=date(2025, 1, 1), valid_to=date(2025, 12, 31))
V2 = Entry("V2", "750", policy="p", valid_from=date(2026, 1, 1))
MANUAL = """Preface.

# Travel

## Hotels ##
Up to 600.

```
# not a heading
```

Meals
-----

Up to 80.
"""


def sections(text, plain=False):
    return [section[:3] for section in split_sections(text.split("\n"), plain)]


class SectionsTest(unittest.TestCase):
    def test_markdown(self):
        expected = [
            ((), 1, "Preface."),
            (("Travel", "Hotels"), 6, "Up to 600.\n\n```\n# not a heading\n```"),
            (("Travel", "Meals"), 15, "Up to 80."),
        ]
        self.assertEqual(sections(MANUAL), expected)

    def test_chinese_chapters_and_articles(self):
        text = "第一章 总则\n第一条 本办法适用于全体员工。\n第二条 住宿\n每晚600元。"
        expected = [
            (("第一章 总则", "第一条"), 2, "第一条 本办法适用于全体员工。"),
            (("第一章 总则", "第二条 住宿"), 3, "第二条 住宿\n每晚600元。"),
        ]
        self.assertEqual(sections(text, plain=True), expected)

    def test_numbered_headings_split_but_lists_do_not(self):
        text = "1. Hotels\nBring:\n\n1. a receipt\n2. a card\n\n2. Meals\nUp to 80."
        found = [(headings, line) for headings, line, _ in sections(text, plain=True)]
        self.assertEqual(found, [(("1. Hotels",), 1), (("2. Meals",), 7)])

    def test_a_short_numbered_clause_is_never_lost(self):
        text = "一、禁止吸烟\n二、禁止明火"
        self.assertEqual([body for _, _, body in sections(text, plain=True)], text.split("\n"))


class ReadingTest(FolderTest):
    def test_a_chinese_sheet(self):
        sheet = "编号;内容;关键词;制度;生效日期\r\nA;正文;投影、信号;差旅;2026年1月1日\r\n"
        expected = Entry("A", "正文", None, "", ("投影", "信号"), "差旅", date(2026, 1, 1))
        path = self.write("k.csv", sheet.encode("gb18030"))
        self.assertEqual(read_knowledge(path, "gb18030"), [expected])

    def test_a_document_keeps_its_name_and_lines_however_it_was_saved(self):
        plain = read_knowledge(self.write("rules.md", MANUAL))
        found = [(entry.doc_id, entry.source, entry.first_line) for entry in plain]
        self.assertEqual(found[1], ("rules-2", "rules.md", 6))
        windows = self.write("rules.md", "\ufeff" + MANUAL.replace("\n", "\r\n"))
        self.assertEqual(read_knowledge(windows), plain)

    def test_stored_entries_read_back_the_same(self):
        document = read_knowledge(self.write("rules.md", MANUAL))
        for entries in ([], [V1, replace(V2, keywords=("a b", "c"), version="2"), *document]):
            data = knowledge_bytes(entries)
            self.assertEqual(read_knowledge(self.write("k.json", data)), entries)
            self.assertEqual(stored_entries(data), entries)

    def test_a_bad_row_is_named_by_its_line(self):
        rows = {
            "entry_needs_start": {"policy": "p"},
            "entry_ends_first": {"valid_from": "2026-01-02", "valid_to": "2026-01-01"},
            "date_invalid": {"valid_from": "2026-02-30"},
            "entry_first_line": {"first_line": 0},
            "entry_too_long": {"title": "x" * 301},
        }
        for key, fields in rows.items():
            lines = [{"doc_id": "A", "text": "a"}, {"doc_id": "B", "text": "b", **fields}]
            with self.subTest(key), self.assertRaisesRegex(BadInput, f"'line': 2.*{key}"):
                read_knowledge(self.write("k.jsonl", "\n".join(map(json.dumps, lines))))

    def test_files_with_nothing_to_read(self):
        files = {"a.md": "# Title\n", "b.txt": "text".encode("utf-16-le"), "c.csv": ""}
        for name, content in files.items():
            with self.subTest(name), self.assertRaises(BadInput):
                read_knowledge(self.write(name, content))


class CheckTest(unittest.TestCase):
    def problems(self, entries, labels=()):
        return [note.key.removeprefix("knowledge_") for note in check(entries, labels)]

    def test_versions(self):
        self.assertEqual(self.problems([V2, V1]), [])
        self.assertEqual(self.problems([V1, replace(V2, valid_from=V1.valid_to)]), ["overlap"])
        self.assertEqual(self.problems([V1, replace(V2, valid_from=date(2026, 1, 2))]), ["gap"])
        self.assertEqual(self.problems([V1, replace(V2, doc_id="V1")]), ["duplicate_id"])
        self.assertEqual(self.problems([V1, replace(V2, policy="P")]), ["similar_policies"])

    def test_a_version_inside_another_leaves_no_gap(self):
        short = replace(V1, doc_id="S", valid_from=date(2025, 3, 1), valid_to=date(2025, 3, 2))
        self.assertEqual(self.problems([V1, short, V2]), ["overlap"])

    def test_labels(self):
        found = self.problems([Entry("A", "a", "lift")], ["hvac"])
        self.assertEqual(found, ["label_without_entry", "unknown_label"])
        self.assertEqual(self.problems([V1], ["hvac"]), [])

    def test_what_counts_as_overwriting(self):
        live = [V1, V2, Entry("U", "undated")]
        allowed = [replace(V1, keywords=("k",)), replace(V2, valid_to=date(2026, 12, 31))]
        self.assertEqual(overwritten_versions(live, allowed), [])
        self.assertEqual(overwritten_versions(live, [replace(V2, text="800")]), ["V1", "V2"])
        for change in ({"valid_to": None}, {"valid_to": date(2025, 6, 1)}, {"policy": "q"}):
            self.assertEqual(overwritten_versions(live, [replace(V1, **change), V2]), ["V1"])


class CommandsTest(SiteTest):
    def knowledge(self, *arguments, status=0):
        return self.run_as("inspector", "knowledge", *arguments, "--json", status=status)

    def add(self, name, content, *options, status=0):
        return self.knowledge("add", self.write(name, content), *options, status=status).json

    def draft(self):
        return {row["doc_id"]: row for row in self.knowledge("list").rows}

    def test_added_entries_are_a_draft_and_adding_again_changes_nothing(self):
        self.assertEqual(self.add("rules.md", MANUAL)["added"], 3)
        draft = self.draft()
        self.assertEqual((draft["K001"]["live"], draft["rules-3"]["live"]), (True, False))
        self.assertEqual(self.add("rules.md", MANUAL)["unchanged"], 3)
        self.assertEqual(self.draft(), draft)
        shown = self.run_as("auditor", "knowledge", "show", "rules-3")
        self.assertIn("15 | Up to 80.", shown.out)
        self.assertIn("release promote", shown.err)

    def test_a_dated_revision_ends_the_undated_document(self):
        self.add("rules.md", MANUAL)
        self.add("rules.md", MANUAL.replace("80", "120"), "--valid-from", "2026-01-01")
        self.confirm("release", "promote")
        for day, amount in (("2025-12-31", "80"), ("2026-01-01", "120")):
            answer = self.run_as("inspector", "ask", "Travel meals", "--date", day, "--json").json
            self.assertIn(f"Up to {amount}.", answer["answer"])

    def test_front_matter_dates_a_document_and_keeps_its_line_numbers(self):
        top = '---\npolicy: gym\nvalid_from: 2025-01-01\nvalid-to: "2025-12-31"\nauthor: HR\n---\n'
        self.assertEqual(self.add("gym.md", top + "# Gym\nUp to 50.\n")["added"], 1)
        entry = self.knowledge("show", "gym@2025-01-01-1").json
        self.assertEqual((entry["valid_to"], entry["first_line"]), ("2025-12-31", 8))

    def test_an_undated_document_replaces_its_old_sections(self):
        self.add("rules.md", MANUAL)
        result = self.add("rules.md", "# Hotels\nUp to 700.")
        self.assertEqual((result["replaced"], result["removed"]), (1, 2))
        self.assertEqual(list(self.draft()), ["K001", "K002", "K003", "rules-1"])

    def test_a_later_version_closes_the_open_one(self):
        self.add("rules.md", MANUAL, "--valid-from", "2025-01-01")
        result = self.add("rules.md", "# Hotels\nUp to 750.", "--valid-from", "2026-01-01")
        self.assertEqual([row["valid_to"] for row in result["closed"]], ["2025-12-31"] * 3)
        self.assertTrue(self.knowledge("check").json["ok"])
        self.assertEqual(self.add("rules.md", MANUAL, "--valid-from", "2025-01-01")["unchanged"], 3)
        self.assertEqual(len(self.knowledge("show", "rules").rows), 4)

    def test_a_temporary_version_closes_nothing_and_is_reported(self):
        self.add("a.json", knowledge_bytes([V2]))
        summer = replace(V1, valid_from=date(2026, 7, 1), valid_to=date(2026, 8, 31))
        result = self.add("b.json", knowledge_bytes([summer]))
        self.assertEqual((result["closed"], result["problems"][0]["problem"]), ([], "overlap"))
        self.assertEqual(self.knowledge("check", status=1).json["problems"][0]["later"], "V1")

    def test_a_refusal_saves_nothing(self):
        self.add("a.json", knowledge_bytes([V1, Entry("U", "one")]))
        before = self.draft()
        changed = knowledge_bytes([V2, replace(V1, text="650")])
        self.assertEqual(self.add("a.json", changed, status=4)["error"], "version_overwritten")
        clash = knowledge_bytes([Entry("U", "two")])
        self.assertEqual(self.add("b.json", clash, status=2)["error"], "knowledge_id_taken")
        self.knowledge("add", self.write("good.md", MANUAL), self.folder / "absent.md", status=2)
        self.add("rules.md", MANUAL, "--policy", "p", status=2)
        self.add("rules.md", MANUAL, "--label", "no such label", status=2)
        self.assertEqual(self.draft(), before)

    def test_an_unknown_id(self):
        self.assertEqual(self.knowledge("show", "K9", status=2).json["error"], "entry_unknown")
