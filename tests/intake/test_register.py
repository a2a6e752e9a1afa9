"""A register as people keep it: typed dates, weekly imports, and a look before saving."""

import shutil
import unittest
from contextlib import chdir
from datetime import date
from unittest import mock

from src import kept
from src.base.dates import parse_date_or_time
from src.errors import BadInput
from src.intake.column_dates import ColumnDates
from src.intake.reports import make_report
from src.people import Caller
from src.sites import Site

from ..support import HAZARD, ROOT, FolderTest, SiteTest, run

COUNTS = ("submitted", "duplicate", "conflict", "invalid")
HEADER = "序号,日期,位置,描述,状态\n"


def column(*cells, title="", **stated):
    dates, read = ColumnDates(date(2026, 6, 30), **stated), []
    for line, cell in enumerate(cells, 2):
        dates.see(cell, line)
    dates.settle(title)
    for cell in cells:
        try:
            read.append(dates.read(cell).isoformat())
        except BadInput as error:
            read.append(error.note.key)
    return read


class Dates(unittest.TestCase):
    def test_times_of_day(self):
        for typed, expected in {
            "中午1点": "02T13:00", "中午12点半": "02T12:30", "中午11点": "02T11:00",
            "晚上12点": "03T00:00", "晚上8点": "02T20:00", "晚上1点": "03T01:00",
            "凌晨12点10分": "02T00:10", "凌晨3点": "02T03:00", "夜里11点": "02T23:00",
            "24:00": "03T00:00", "下午14:30": "02T14:30", "（周一） 9点左右": "02T09:00",
        }.items():  # fmt: skip
            read = parse_date_or_time(f"2026年3月2日{' ' * typed.isascii()}{typed}")
            self.assertEqual(read.isoformat(), f"2026-03-{expected}:00", typed)

    def test_cells_that_need_no_other(self):
        for typed, expected in {
            "14-Aug-24": "2024-08-14", "2025.7.17": "2025-07-17", "46000": "2025-12-09",
            "46000.75": "2025-12-09T18:00:00", "46000 8:05": "2025-12-09T08:05:00",
            "10/28/25": "2025-10-28", "2026/3/2 上午": "2026-03-02", "12": "date_invalid",
            "2月30日": "date_invalid", "0/0/2026": "date_invalid", "同上": "ditto_alone",
        }.items():  # fmt: skip
            self.assertEqual(column(typed), [expected], typed)

    def test_the_order_comes_from_the_whole_column(self):
        self.assertEqual(column("03/04/2026", "25/04/2026")[0], "2026-04-03")
        self.assertEqual(column("03/04/26", "04/25/2026")[0], "2026-03-04")
        self.assertEqual(column("03/04/2026", order="mdy"), ["2026-03-04"])
        self.assertEqual(column("03/04/2026", "25/11/09"), ["date_order_needed"] * 2)
        mixed = column("03/04/2026", "25/04/2026", "04/26/2026")
        self.assertEqual(mixed, ["date_both_orders", "2026-04-25", "2026-04-26"])

    def test_a_missing_year(self):
        self.assertEqual(column("11月9日"), ["date_year_needed"])
        self.assertEqual(column("11月9日", title="2025年台账"), ["2025-11-09"])
        self.assertEqual(column("9 Nov", title="2025年台账", year=2024), ["2024-11-09"])
        self.assertEqual(column("11月9日", title="2001室台账"), ["date_year_needed"])
        self.assertEqual(column("3月5日", "2025/9/1", "2062/3/1")[0], "2025-03-05")
        self.assertEqual(column("11月9日", "2025/1/5", title="2025年台账")[0], "2025-11-09")
        self.assertEqual(column("2月29日", year=2025), ["date_invalid"])

    def test_december_to_january_in_either_order(self):
        both = ["2025-12-30", "2026-01-02"]
        for cells, stated in (
            (["2025/12/30", "1月2日"], {}),
            (["12月30日", "2026/1/2"], {}),
            (["12月30日", "2026/1/2"], {"title": "2026年台账"}),
            (["2025/12/30", "1月2日"], {"title": "2025年台账"}),
            (["12月30日", "1月2日"], {"title": "2025年12月台账"}),
            (["12月30日", "1月2日"], {"title": "2026年1月台账"}),
            (["12月30日", "1月2日"], {"year": 2025}),
        ):
            self.assertEqual(column(*cells, **stated), both, (cells, stated))
            self.assertEqual(column(*cells[::-1], **stated), both[::-1], (cells, stated))
        self.assertEqual(column("12月30日", "1月2日", title="2026年台账"), ["date_year_needed"] * 2)


class RegisterTest(SiteTest):
    def load(self, content, *options, status=0):
        """Every import here is first a dry run, which must write nothing and foretell it."""
        words = ("import", self.write("register.csv", content), *options, "--json")
        before = self.records()
        foreseen = self.run_as("inspector", *words, "--dry-run", status=status)
        self.assertEqual(self.records(), before)
        self.done = self.run_as("inspector", *words, status=status)
        self.assertEqual(foreseen.json, self.done.json | {"dry_run": True})
        return [self.done.json[name] for name in COUNTS]

    def saved(self, *fields):
        reports = [record["report"] for record in self.records() if "report" in record]
        return [tuple(report.get(field) for field in fields) for report in reports]


class Cells(RegisterTest):
    def test_ditto_marks(self):
        rows = "1,2026/3/2 9:00,东楼,灯不亮\n2,同上,〃,门坏了\n3,同上 14:00,西楼,同上\n"
        self.load(HEADER + rows)
        expected = [
            ("2026-03-02T09:00:00", "东楼", "灯不亮"),
            ("2026-03-02T09:00:00", "东楼", "门坏了"),
            ("2026-03-02T14:00:00", "西楼", "门坏了"),
        ]
        self.assertEqual(self.saved("observed_at", "location", "text"), expected)

    def test_a_ditto_never_reaches_past_a_bad_date(self):
        rows = "1,2026/3/2,东楼,灯不亮\n2,2026/3/32,东楼,门坏了\n3,同上,东楼,漏水\n"
        self.assertEqual(self.load(HEADER + rows, status=2), [1, 0, 0, 2])

    def test_lost_merges_are_refused_until_filled_down(self):
        table = HEADER + "1,2026/3/2,东楼,灯不亮\n2,,,门坏了\n3,,,漏水\n"
        self.assertEqual(self.load(table, "--location", "全厂", status=2), [1, 0, 0, 2])
        self.assertIn("--fill-down", self.done.err)
        self.assertEqual(self.load(table, "--fill-down"), [2, 1, 0, 0])
        self.assertEqual(set(self.saved("observed_at", "location")), {("2026-03-02", "东楼")})

    def test_dates_that_are_really_empty_are_mentioned(self):
        table = HEADER + "1,2026/3/2,东楼,灯不亮\n2,,西楼,门坏了\n3,,北楼,漏水\n"
        self.assertEqual(self.load(table, status=2), [1, 0, 0, 2])
        self.assertEqual(self.load(table, "--no-fill-down"), [2, 1, 0, 0])
        self.assertIn("New rows with no date: 2", self.done.err)

    def test_rounded_ids(self):
        table = "编号,位置,描述\n1.23457E+15,A,灯不亮\n202603021234567000,A,门坏了\n12E3,A,漏水\n"
        self.assertEqual(self.load(table, status=2), [1, 0, 0, 2])
        exact = "编号,位置,描述\n202603021234567000,A,门坏了\n202603021234567001,A,窗坏了\n"
        self.assertEqual(self.load(exact), [2, 0, 0, 0])

    def test_the_future_is_refused_but_a_kept_report_still_opens(self):
        self.assertEqual(self.load(HEADER + "1,2962/3/2,东楼,灯不亮\n", status=2), [0, 0, 0, 1])
        words = ("submit", "灯不亮", "--location", "A", "--observed-at", "2962-03-02")
        self.assertIn("still to come", self.run_as("inspector", *words, status=2).err)
        fields = {"event_id": "K", "text": "门坏了", "location": "A", "observed_at": "2962-03-02"}
        kept.keep(self.site.kept_path, kept.Kept(make_report(fields), Caller(), "2026-01-01"))
        self.submit("next")
        self.assertIn("2962-03-02", self.run_as("reviewer", "show", "K").out)

    def test_kept_columns_are_masked_bounded_shown_and_in_the_digest(self):
        table = f"编号,位置,描述,联系,备注\nK,A,灯不亮,老王 13800138000,{'长' * 9000}\n"
        self.load(table, "--keep", "联系", "--keep", "备注")
        self.assertEqual(
            self.saved("extra"), [({"联系": "老王 [mobile]", "备注": "长" * 499 + "…"},)]
        )
        self.assertIn("联系: 老王 [mobile]", self.run_as("reviewer", "show", "K").out)
        with_extra = self.run_as("reviewer", "show", "K", "--json").json["preview_digest"]
        self.setUp()
        self.load(table)
        packet = self.run_as("reviewer", "show", "K", "--json").json
        self.assertNotEqual(packet["preview_digest"], with_extra)

    def test_saved_columns_serve_the_next_file(self):
        stated = (
            "--column",
            "text=甲",
            "--column",
            "location=乙",
            "--keep",
            "丙",
            "--save-columns",
        )
        path = self.write("first.csv", "甲,乙,丙\n灯不亮,A,x\n")
        self.run_as("inspector", "import", path, *stated, "--dry-run")
        self.assertFalse(self.site.columns_path.exists())
        self.run_as("inspector", "import", path, *stated)
        self.load("甲,乙,丙\n门坏了,B,y\n")
        self.assertEqual(self.saved("text", "location", "extra")[1], ("门坏了", "B", {"丙": "y"}))

    def test_classify_refuses_the_same_rows(self):
        table = "编号,日期,位置,描述\nA,2026/3/2,东楼,灯不亮\nB,,,门坏了\nC,3/4/2026,东楼,漏水\n"
        table += f"A,2026/3/2,东楼,窗坏了\n2.1E+13,2026/3/2,东楼,地滑\nD,2026/3/2,东楼,{HAZARD}\n"
        self.assertEqual(self.load(table, status=2), [2, 0, 1, 3])
        self.assertEqual(self.done.json["urgency"], {"emergency": 1, "serious": 0, "routine": 1})
        rows = self.run_as(
            "inspector", "classify", self.folder / "register.csv", "--json", status=2
        )
        self.assertEqual([row["line"] for row in rows.rows], [2, 7])


class Weekly(RegisterTest):
    WEEK_ONE = HEADER + (
        "1,2026/3/2,东楼,三层走廊灯不亮,未改\n2,2026/3/2,东楼,三层走廊灯不亮,未改\n"
        "3,2026/3/33,西楼,门坏了,未改\n4,2026/3/4 8:30:15,西楼,水管漏水,未改\n"
    )

    def test_inserted_sorted_renumbered_and_mended(self):
        self.assertEqual(self.load(self.WEEK_ONE, "--keep", "状态", status=2), [3, 0, 0, 1])
        later = HEADER + (
            "1,2026/3/9,东楼,三层走廊灯不亮,未改\n2,2026/3/4 8:30,西楼,水管漏水,已改\n"
            "3,2026/3/3,西楼,门坏了,已改\n4,3月2日,东楼,三层走廊灯不亮,已改\n5,同上,同上,三层走廊灯不亮,\n"
        )
        self.assertEqual(self.load(later, "--keep", "状态"), [2, 3, 0, 0])
        self.assertEqual(self.done.json["corrected"], [])
        self.assertEqual(self.load(later), [0, 5, 0, 0])

    def test_an_id_is_pinned_and_holds_no_phone_number(self):
        self.configure("mask_personal_data = false\n")
        self.load(HEADER + "1,2026/3/2,A,门坏了 13800138000\n2,2026/3/2,A,门坏了 13900139000\n")
        self.assertEqual(
            self.saved("event_id"), [("R46D4E16E25B048BA-1",), ("R46D4E16E25B048BA-2",)]
        )

    def test_a_corrected_row_is_pointed_out(self):
        self.load(self.WEEK_ONE, status=2)
        table = self.WEEK_ONE
        for old, new in (("水管漏水", "水管渗水"), ("3/4 8", "3/5 8"), ("西楼,水", "北楼,水")):
            earlier, table = self.saved("event_id")[-1][0], table.replace(old, new)
            self.assertEqual(self.load(table, status=2), [1, 2, 0, 1])
            [found] = self.done.json["corrected"]
            self.assertEqual((found["line"], found["earlier"]), (5, earlier))
            self.assertIn(earlier, self.done.err)

    def test_undated_rows_are_known_by_their_words_unless_prefixed(self):
        self.load("位置,描述\nA,灯不亮\n")
        self.assertEqual(self.load("位置,描述\nB,门坏了\nA,灯不亮\n"), [1, 1, 0, 0])
        self.assertIn("--id-prefix", self.done.err)
        self.assertEqual(self.load("位置,描述\nA,灯不亮\n", "--id-prefix", "APR-"), [1, 0, 0, 0])

    def test_only_a_whole_table_at_another_location_is_a_conflict(self):
        table = "描述\n灯不亮\n门坏了\n"
        self.load(table, "--location", "A")
        self.assertEqual(self.load(table, "--location", "B", status=2), [0, 0, 2, 0])
        self.assertEqual(self.load("描述\n灯不亮\n漏水\n", "--location", "B"), [2, 0, 0, 0])

    def test_own_ids_within_a_file_and_across_groups(self):
        table = "编号,检查部位,描述,状态\nK,A,灯不亮,1\nK,A,灯不亮,2\nK,B,灯不亮,3\n"
        for size in (1, 500):
            self.setUp()
            with mock.patch("src.importing.GROUP_SIZE", size):
                self.assertEqual(self.load(table, "--keep", "状态", status=2), [1, 1, 1, 0])
                self.assertEqual(self.load(table, status=2), [0, 2, 1, 0])


class AfterTheFirstRelease(RegisterTest):
    """Release 0.1.0 imported these tables with --location 全厂, and plain.csv again once grown."""

    def setUp(self):
        FolderTest.setUp(self)
        shutil.unpack_archive(ROOT / "tests/released/0.1.0/imported.zip", self.folder)
        self.site = Site(self.folder / "site")

    def table(self, name):
        return (self.folder / "tables" / f"{name}.csv").read_text(encoding="utf-8").splitlines(True)

    def test_its_tables_add_nothing_however_masking_has_changed(self):
        for name, rows in (("plain", 5), ("unknown-headers", 3), ("own-ids", 2)):
            table = "".join(self.table(name))
            self.assertEqual(self.load(table, "--location", "全厂"), [0, rows, 0, 0], name)
            with mock.patch("src.intake.reports.mask", lambda text: text.replace("1", "#")):
                self.assertEqual(self.load(table), [0, rows, 0, 0], name)

    def test_grown_and_sorted_they_add_only_their_new_rows(self):
        for name, new in {
            "plain": ["2026/3/2,东楼,楼梯灯不亮\n", "2026/3/9,西楼,窗户关不严\n"],
            "unknown-headers": ["9,2026/4/9,北楼,墙皮脱落\n", "9,2026/4/9,北楼,门把手松动\n"],
            "own-ids": ["K3,2026/5/9,食堂,水池下水慢,未整改\n"],
        }.items():
            header, *rows = (row for row in self.table(name) if "合计" not in row)
            grown = "".join([header, *new, *rows])
            self.assertEqual(self.load(grown), [len(new), len(rows), 0, 0], name)
            self.assertEqual(self.load("".join([header, *rows, *new]))[0], 0, name)

    def test_the_same_words_in_an_unrelated_table_are_new(self):
        self.assertEqual(self.load("检查日期,检查部位,问题描述\n2026/6/1,西楼,地漏返味\n")[0], 1)


class WithNoSite(FolderTest):
    def test_a_dry_run_creates_none_and_shows_what_it_understood(self):
        path = self.write("r.csv", f"2026年3月台账\n{HEADER}1,3月2日,东楼,{HAZARD}\n合计,,,1项\n")
        with chdir(self.folder):
            result = run("import", path, "--dry-run")
        self.assertEqual((result.status, [*self.folder.iterdir()]), (0, [path]))
        for shown in ("read from: 描述", "2026-03-02", "New: 1.", "Skipped: 1.", "emergencies: 1."):
            self.assertIn(shown, result.out)
        self.assertIn("NOT SAVED", result.err)
