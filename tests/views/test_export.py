"""CSV, JSON Lines and the HTML audit report."""

import csv
import io
import json
import re
import shutil
import sqlite3
import sys
from contextlib import suppress
from html.parser import HTMLParser
from unittest import mock

from src.api import Session, exports
from src.messages import UNSAFE
from tests.desk_support import DeskTest
from tests.support import HAZARD, ROUTED, run_process

MARKUP = '<script>alert(1)</script><img src=x onerror="alert(2)">'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


class ExportTest(DeskTest):
    def export(self, name, *arguments, status=0):
        self.run_as("auditor", "export", "--out", self.folder / name, *arguments, status=status)
        return (self.folder / name).read_bytes().decode()

    def test_a_row_has_the_models_guess_and_the_persons_choice(self):
        self.report("E1")
        self.report("E2", "one line\u2028and\x85another")
        self.decide("E1", "resolve", label="环境服务", doc_id="K002", reason="a leak")
        self.decide("E1", "revoke", reason="wrong room")
        first, second = map(json.loads, self.export("out.jsonl").splitlines())
        expected = {"state": "REVOKED", "model_label": "业务设备", "label": "环境服务"}
        expected |= {"doc_id": "K002", "note": "a leak", "revoke_note": "wrong room"}
        self.assertEqual({name: first[name] for name in expected}, expected)
        self.assertEqual(second["text"], "one line\u2028and\x85another")

    def test_csv_has_a_bom_offsets_and_no_formulas(self):
        formulas = ["=1+1", "+1", "-2", "@SUM(A1)", "＝1+1", "\u200b=1"]
        for number, formula in enumerate(formulas):
            self.report(f"={number}", formula, location=formula)
        self.report("plain", 'a "b",\nc')
        self.decide("=0", "close", reason="=2+2")
        text = self.export("OUT.CSV")
        self.assertEqual(text[0], "\ufeff")
        *risky, plain = csv.DictReader(io.StringIO(text[1:], newline=""))
        for column in ("text", "location"):
            self.assertEqual([row[column] for row in risky], [f"'{each}" for each in formulas])
        self.assertEqual((risky[0]["event_id"], risky[0]["note"]), ("'=0", "'=2+2"))
        self.assertEqual(plain["text"], 'a "b",\nc')
        self.assertRegex(plain["submitted_at"], r"[+-]\d\d:\d\d$")

    def test_no_cell_is_live_wherever_a_reader_splits(self):
        starts = (";", "\t", "\n", "\r\n", "\r", '; "', ';""', ";\u200b", ";\t", ";\x0b", "\x85")
        for number, start in enumerate(starts):
            self.report(f"{number};=1", f"x{start}=1+1{start}＠a{start}-2;")
        self.report("plain", "a; b-c;\nd=e")
        text = self.export("out.csv")[1:]
        for delimiter in ",;\t":
            for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
                rows = csv.reader(
                    io.StringIO(text, newline=""), delimiter=delimiter, quoting=quoting
                )
                cells = [cell.lstrip(' \t\r\n"\u200b') for row in rows for cell in row]
                self.assertEqual([cell for cell in cells if cell.startswith(tuple("=＠-"))], [])
        self.assertIn("a; b-c;\nd=e", text)

    def test_no_format_has_a_code_that_a_terminal_obeys_and_json_loses_nothing(self):
        text = "a\x1b[2Jb\x9b2Jc\x07\x7f\u202ed\re\\x1b"
        self.report("E1", text)
        for kind in ("csv", "jsonl", "html"):
            piped = self.run_as("auditor", "export", "--format", kind).out
            for written in (piped, self.export(f"out.{kind}")):
                self.assertEqual(
                    re.findall(UNSAFE, written.replace("\r\n", "\n").replace("\n", "")), []
                )
        self.assertEqual(self.run_as("auditor", "export", "--json").json["text"], text)

    def test_rows_are_the_same_when_they_wait_on_the_disk(self):
        self.reports([f"E{number}" for number in (5, 3, 9, 1, 7, 2, 8)])
        for event_id in ("E3", "E8", "E5"):
            self.decide(event_id, "accept")
        self.decide("E3", "revoke", reason="wrong room")
        in_memory = self.export("a.csv")
        with mock.patch("src.log.disk_dict.IN_MEMORY", 2):
            self.assertEqual(self.export("b.csv"), in_memory)

    def test_a_slow_reader_gets_a_row_at_a_time_and_holds_nobody_up(self):
        self.reports(["E1", "E2"])
        self.configure("lock_timeout_seconds = 0.2")
        pipe = mock.Mock(spec=["write"])
        pipe.write.side_effect = lambda row: self.report(f"late {pipe.write.call_count}")
        done = exports.export(Session(self.site.folder, "auditor"), pipe, "jsonl")
        self.assertEqual((done["events"], done["ok"], pipe.write.call_count), (2, True, 2))

    def test_an_export_that_stops_leaves_the_old_file_and_no_other(self):
        self.reports(["E1", "E2"])
        self.write("old.csv", "old")
        for fault, status in ((KeyboardInterrupt, 130), (sqlite3.OperationalError("full"), 5)):
            with mock.patch("src.views.export.Collector.row", side_effect=fault):
                self.assertEqual(self.export("old.csv", "--overwrite", status=status), "old")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"site", "old.csv"})

    def test_nothing_is_written_for_a_caller_who_may_not_export(self):
        self.report("E1")
        self.run_as("inspector", "user", "add", "day", "--role", "inspector")
        self.assertEqual(self.run_as("auditor", "export", status=3).out, "")
        self.run_as("auditor", "export", "--out", self.folder / "new" / "a.csv", status=3)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["site"])

    def test_the_page_tells_of_a_torn_tail_and_later_of_where_it_went(self):
        self.report("E1")
        with self.site.log_path.open("ab") as log:
            log.write(b'{"actor":')
        self.assertIn("The log ends in a torn line", self.export("now.html", status=1))
        # As a writer leaves it that dies between moving the tail and recording that.
        self.engine().ledger.log.set_aside(
            b'{"actor":', self.site.log_path.read_bytes().count(b"\n")
        )
        [tail] = (self.site.folder / "torn").iterdir()
        self.assertIn(tail.name, self.export("unrecorded.html"))
        self.report("E2")
        for name, period in (("later.html", ()), ("past.html", ("--until", "2020-1-1"))):
            text = Page(self.export(name, *period)).text
            self.assertIn("Torn lines set aside: 1.", text)
            self.assertIn(f"torn/{tail.name}", text)

    def test_a_pipe_gets_the_bytes_of_the_file_whatever_its_encoding(self):
        self.report("E1")
        shared = ("--site", self.site.folder, "--actor", "auditor")
        piped = run_process(*shared, "export", "--format", "csv", PYTHONIOENCODING="gbk")
        self.assertEqual(piped.out, self.export("out.csv"))
        self.assertEqual(self.run_as("auditor", "export", "--json").json["text"], ROUTED)
        self.assertEqual(self.terminal("export").finish()[0], 2)

    def test_a_period(self):
        self.report("old", hours_ago=24 * 365 * 30)
        self.report("new")
        self.decide("old", "accept")
        self.assertEqual(
            json.loads(self.export("a.jsonl", "--since", "2020-1-1"))["event_id"], "new"
        )
        old = json.loads(self.export("b.jsonl", "--until", "2020-1-1"))
        self.assertEqual((old["event_id"], old["decided_by"]), ("old", "reviewer"))

    def test_no_file_is_replaced_unasked(self):
        self.write("mine.csv", "mine")
        self.assertEqual(self.export("mine.csv", status=2), "mine")
        self.assertIn("event_id", self.export("mine.csv", "--overwrite"))
        self.run_as("auditor", "export", "--out", self.folder / "a.xls", status=2)
        self.assertEqual(self.export("a.txt", "--format", "jsonl"), "")
        impossible = "which?.csv" if sys.platform == "win32" else "n" * 300
        for unusable in (self.folder, self.folder / impossible):
            self.run_as("auditor", "export", "--format=csv", "--out", unusable, status=2)

    def test_no_sites_own_files_are_ever_written(self):
        self.report("E1")
        before = self.site.log_path.read_bytes()
        shutil.copytree(self.site.folder, self.folder / "other")
        link = self.folder / "link.jsonl"
        with suppress(OSError):  # Windows lets few users make links
            link.symlink_to(self.site.log_path)
        others = ["other/events.jsonl", *([link.name] if link.is_symlink() else [])]
        inside = ("events.jsonl", "site.toml", "index.sqlite3-journal", "knowledge/new.csv")
        for name in (*(f"site/{each}" for each in inside), *others):
            arguments = ("export", "--format", "csv", "--overwrite", "--out", self.folder / name)
            self.assertIn("a file of the site", self.run_as("auditor", *arguments, status=2).err)
        self.assertEqual(self.site.log_path.read_bytes(), before)
        self.assertIn("E1", self.export("site/new.csv"))

    def test_the_page_is_self_contained_and_users_text_stays_text(self):
        self.report(MARKUP, f"{MARKUP} \u202e", location=f'">{MARKUP}')
        self.decide(MARKUP, "close", reason=f"</td>{MARKUP}")
        self.run_as("auditor", "revoke", MARKUP, "--reason", "x", status=3)
        seal = self.run_as("auditor", "seal", "--json").json["seal"]
        for language, passed in (
            ("en", ("Verification passed", "CLOSED_NO_ACTION", "refused")),
            ("zh", ("核验通过", "复核关闭", "操作被拒绝")),
        ):
            page = Page(self.export(f"{language}.html", "--lang", language))
            self.assertFalse({"script", "img", "link"} & set(page.tags))
            links = [value for name, value in page.attributes if name in ("href", "src", "onerror")]
            self.assertEqual({link[0] for link in links}, {"#"})
            for text in (*passed, seal, f"</td>{MARKUP}", "\\u202e"):
                self.assertIn(text, page.text)

    def test_a_large_log_keeps_its_figures_and_its_rare_events(self):
        self.report("the hazard", HAZARD)
        self.reports([f"E{number}" for number in range(30)])
        page = Page(self.export("out.html", "--limit", 5))
        self.assertEqual(page.tags.count("details"), 5)
        for text in ("Reports: 31.", "the hazard", "E29", "Shown: 4 of 30."):
            self.assertIn(text, page.text)

    def test_a_damaged_log_is_exported_and_says_so(self):
        self.reports(["E1", "E2"])
        log = self.site.log_path
        log.write_bytes(log.read_bytes().replace(b"room E1", b"room E9", 1))
        text = Page(self.export("out.html", status=1)).text
        self.assertIn("Verification FAILED", text)
        self.assertNotIn("Verification passed", text)
        self.assertNotIn("Seal:", text)
        self.assertIn("E2", text)
        self.assertIn("FAILED verification", self.run_as("auditor", "export", status=1).err)

    def test_a_cut_log_fails_against_its_seal(self):
        self.report("E1")
        seal = self.run_as("auditor", "seal", "--json").json["seal"]
        self.assertIn("The seal holds", self.export("whole.html", "--seal", seal))
        self.cut_last_records(1)
        self.assertIn("Verification FAILED", self.export("cut.html", "--seal", seal, status=1))

    def test_an_empty_site_with_a_damaged_release_still_has_a_report(self):
        shutil.rmtree(self.site.releases_path)
        self.assertIn('class="box warning"', self.export("out.html"))
