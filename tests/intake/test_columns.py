"""Registers and work-order exports: their headers, their columns and what is not an entry."""

import csv
import shlex
import zipfile
from unittest import mock
from xml.sax.saxutils import escape

from src.errors import BadInput
from src.intake.tables import PLAIN, Layout, Table, mappings
from src.intake.tables.cells import split_rows
from tests.support import FolderTest, SiteTest

REPORT = ["event_id", "location", "observed_at"]
REPAIR = ["owner", "due", "done_at", "repair_status", "measure", "grade", "checker"]
REGISTER = """松涛厂2026年5月隐患台账,,,,,,,,
单位：动力车间,,,,,,填表日期：2026/5/31,,
序号,发现日期,隐患位置,,"*隐患
描述（必填）",整改情况,,,整改期限
,,区域,部位,,描述,责任人,完成日期,
1,2026/5/4,锅炉房,东门,注水泵漏水,换密封,甲,2026/5/6,2026/5/9
第1页 共2页,,,,,,,,
松涛厂2026年5月隐患台账,,,,,,,,
序号,发现日期,隐患位置,,"*隐患
描述（必填）",整改情况,,,整改期限
,,区域,部位,,描述,责任人,完成日期,
2,2026/5/5,水站,,注：护栏松动,,乙,,2026/5/12
3,,,,,,,,
合计,,,,2项,,,,
备注：每月底上报,,,,,,,,
填表人：王五,,,,审核人：赵六,,,,
"""


def workbook(path, sheets, merges=(), hidden_rows=(), hidden_sheets=()):
    """The least that is an .xlsx file. `sheets` has each sheet's rows, as lines of CSV."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def links(targets):
        each = '<Relationship Id="r{}" Type="{}/{}" Target="{}"/>'
        found = "".join(each.format(n, kinds, *target) for n, target in enumerate(targets))
        return f"<Relationships>{found}</Relationships>"

    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", links([("officeDocument", "xl/workbook.xml")]))
        parts, listed = [], ""
        for n, (name, text) in enumerate(sheets.items()):
            state = "hidden" if name in hidden_sheets else "visible"
            listed += f'<sheet name="{name}" state="{state}" r:id="r{n}"/>'
            parts.append(("worksheet", f"{n}.xml"))
            rows = "".join(
                f'<row hidden="{int(number in hidden_rows)}">'
                + "".join(f'<c t="inlineStr"><is><t>{escape(c)}</t></is></c>' for c in cells)
                + "</row>"
                for number, cells in enumerate(csv.reader(text.splitlines(True)), 1)
            )
            merged = "".join(f'<mergeCell ref="{cells}"/>' for cells in merges)
            body = f"<sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells>"
            book.writestr(f"xl/{n}.xml", f'<worksheet xmlns="{main}">{body}</worksheet>')
        book.writestr("xl/_rels/workbook.xml.rels", links(parts))
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{main}" xmlns:r="{kinds}"><sheets>{listed}</sheets></workbook>',
        )
    return path


class Reading(FolderTest):
    def table(self, content, layout=PLAIN, fields=REPORT):
        path = self.write("t.csv", content) if isinstance(content, str | bytes) else content
        table = Table(path, ["text"], fields, layout=layout)
        self.rows = list(table)
        return table

    def values(self, *arguments):
        self.table(*arguments)
        return [row.values for row in self.rows]

    def refusal(self, *arguments):
        with self.assertRaises(BadInput) as raised:
            self.table(*arguments)
        return raised.exception


class HeaderTest(Reading):
    def test_a_register_reads_alike_as_csv_and_as_a_workbook(self):
        merges = "A1:I1 A3:A4 B3:B4 C3:D3 E3:E4 F3:H3 I3:I4 A7:I7 A8:A9 B8:B9 C8:D8 E8:E9 F8:H8"
        merges += " I8:I9 A12:D12 A13:I13 A14:D14 E14:I14"
        book = workbook(self.folder / "t.xlsx", {"五月": REGISTER}, merges.split())
        for source in (REGISTER, book):
            table = self.table(source, PLAIN, REPORT + REPAIR)
            first = {"text": "注水泵漏水", "location": "锅炉房 东门", "observed_at": "2026/5/4"}
            first |= {"owner": "甲", "done_at": "2026/5/6", "due": "2026/5/9"}
            self.assertEqual(self.rows[0].values, first)
            self.assertEqual([row.values["text"] for row in self.rows[1:]], ["注：护栏松动"])
            skipped = [text[:2] for _, text in table.skipped]
            self.assertEqual(skipped, ["第1", "松涛", "合计", "备注", "填表"])
            self.assertEqual(table.title.split()[0], "松涛厂2026年5月隐患台账")

    def test_the_columns_that_are_taken(self):
        for headers, expected in {
            "序号,检查内容,存在问题,整改措施": {"text": "存在问题"},
            "序号,安全隐患问题（简述）,整治措施": {"text": "安全隐患问题（简述）"},
            "No.,Summary,Description,Date Closed,Date Reported": {
                "text": "Description",
                "observed_at": "Date Reported",
            },
            "#,WO #,Room,Building,Problem Description,Description (resolution)": {
                "event_id": "WO #",
                "location": "Building+Room",
                "text": "Problem Description",
            },
            "整改期限,录入时间,发现日期,日期（完成）,部门,隐 患 内 容": {
                "observed_at": "发现日期",
                "text": "隐 患 内 容",
            },
            "设备编号,問題描述 Description,Location,Building": {
                "text": "問題描述 Description",
                "location": "Building+Location",
            },
        }.items():
            with self.subTest(headers):
                mapping = self.table(f"{headers}\n1,2026/5/4,2026/5/5,x\n").mapping
                self.assertEqual({f: "+".join(names) for f, names in mapping.items()}, expected)

    def test_repair_columns_are_read_only_when_asked_for(self):
        content = "隐患描述,整改责任人,整改时限,完成日期,整改情况,整改措施,隐患等级,验收人\n"
        content += "t,a,b,c,d,e,f,g\n"
        self.assertEqual(self.values(content), [{"text": "t"}])
        [values] = self.values(content, PLAIN, REPAIR)
        self.assertEqual([values[field] for field in REPAIR], list("abcdefg"))

    def test_a_clock_time_joins_only_its_own_date(self):
        content = "描述,检查日期,录入时间,检查时间\n灯不亮,2026/5/4,17:00,8:30\n"
        self.assertEqual(self.values(content)[0]["observed_at"], "2026/5/4 8:30")

    def test_a_doubt_is_a_question(self):
        for content, options in {
            "现象,描述\n漏,水管一直漏水\n": "text=描述",
            "序号,整改措施,毛病\n1,更换全部损坏的灯管,灯不亮\n": "text=毛病",
            "Ref,What,Kind\nA1,Tap drips badly,Defect\nA2,Door sticks,Other\n": "text=What",
            "存在问题,,\n甲,乙,丙\n1,灯不亮,A\n": "text=乙",
            "描述,发现日期,发生日期\na,2026/5/4,2026/5/1\n": "observed_at=发现日期",
        }.items():
            with self.subTest(content):
                self.assertEqual(self.refusal(content).options, ["--column", options])

    def test_stated_and_kept_columns(self):
        layout = Layout(None, {"text": "毛病+描述#2", "location": ""}, ["班 组"])
        for content in (
            "描述,描述,毛病,位置,班组\na,b,c,d,e\n",
            '{"描述#2": "b", "毛病": "c", "位置": "d", "班组": "e"}',
        ):
            self.assertEqual(self.values(content, layout), [{"text": "c\nb"}])
            self.assertEqual(self.rows[0].extra, {"班组": "e"})
            for wrong in (Layout(columns={"text": "别的"}), layout._replace(keep=["别的"])):
                self.assertEqual(self.refusal(content, wrong).note.key, "column_absent")

    def test_a_later_part_may_order_its_columns_otherwise(self):
        values = self.values("位置,描述\nA,灯不亮\n描述,位置\n门坏了,B\n")
        self.assertEqual(values[1], {"text": "门坏了", "location": "B"})

    def test_a_saved_mapping_serves_a_file_with_the_same_headers(self):
        table = self.table("甲,乙,丙\n灯不亮,A,x\n", Layout(None, {"text": "甲"}, ["丙"]))
        saved = mappings.save(self.folder / "m", table.headers, table.stated, table.kept)
        layout = Layout(saved=self.folder / "m")
        self.assertEqual(self.values("六月\n乙,丙,甲\nB,y,门坏了\n", layout), [{"text": "门坏了"}])
        self.assertEqual(self.rows[0].extra, {"丙": "y"})
        self.assertEqual(self.refusal("甲,丁\na,b\n", layout).note.key, "table_no_header")
        saved.write_text("[]")
        self.assertEqual(
            self.refusal("甲,乙,丙\na,b,c\n", layout).note.key, "columns_saved_damaged"
        )

    def test_rival_columns_about_the_repair_do_not_stop_a_table(self):
        table = Table(
            self.write("t.csv", "描述,状态,状态\n灯不亮,甲,乙\n"), ["text"], ["repair_status"]
        )
        self.assertEqual([row.values for row in table], [{"text": "灯不亮"}])

    def test_an_area_is_joined_with_the_place(self):
        content = "描述,区域,位置\n灯不亮,东区,A\n合计,,\n"
        self.assertEqual(self.values(content), [{"text": "灯不亮", "location": "东区 A"}])


class RowTest(Reading):
    def test_reports_that_only_look_like_asides(self):
        for row in (
            "Total power loss,", "Total,Block A", "注意地面湿滑,", "合计三盏灯不亮,A座",
            "检查人：未签字,A座", "Date: label missing on pump,",
            "Note: the door sticks,Block A", "注：门坏了,\n窗坏了,B座",
            "负责人不在岗,", "检查记录缺失,", "负责人,门卫室外墙",
        ):  # fmt: skip
            with self.subTest(row):
                table = self.table(f"描述,位置\n灯不亮,A座\n{row}\n")
                self.assertEqual((table.skipped, self.rows[1].problem), ([], None))

    def test_asides(self):
        for row in (
            "Total,1", "Grand Total: 1 record,", "合 计：1项,", "注：每周汇总,\n2.红色为逾期,",
            "填表人：,王五", "Prepared by: A. Smith,Date: 2026-05-31", "Page 1 of 2,", "以下空白,",
            "填表人：王五    审核人：赵六    日期：2026年5月31日,",
        ):  # fmt: skip
            with self.subTest(row):
                table = self.table(f"描述,位置\n灯不亮,A座\n{row}\n")
                self.assertEqual((len(self.rows), table.skipped[0].line), (1, 3))

    def test_a_row_knows_its_line_and_its_row_in_a_spreadsheet(self):
        self.table('现象,"整改\n期限"\n"a\nb",\nc,\n')
        self.assertEqual([(row.line, row.sheet_row) for row in self.rows], [(3, 2), (5, 3)])

    def test_a_bad_byte_is_found(self):
        error = self.refusal(b"text\n" + b"a\n" * 9000 + b"\xff\nb\n")
        self.assertEqual(error.note.values["path"].values["line"], 9002)

    def test_a_huge_cell_in_another_column_does_no_harm(self):
        self.assertEqual(self.values(f"text,photo\na,{'x' * 300_000}\n"), [{"text": "a"}])
        self.assertIsNone(self.rows[0].problem)

    def test_stray_quotes_do_not_make_the_file_be_read_again_for_each(self):
        fed, reader = [], csv.reader

        def counting(lines, **options):
            return reader((fed.append(line) or line for line in lines), **options)

        with mock.patch("csv.reader", counting):
            records = list(split_rows(['a","b\n'] * 500 + ["c,d\n"], ","))
        self.assertEqual([record.broken for record in records], [True] * 500 + [False])
        self.assertLess(len(fed), 1100)


class SheetTest(Reading):
    def book(self, sheets, **options):
        return workbook(self.folder / "t.xlsx", sheets, **options)

    def test_the_only_sheet_with_a_table_is_read_and_the_rest_are_named(self):
        sheets = {"封面": "台账", "空表": "描述", "五月": "描述\na\nb", "旧": "描述\nc"}
        table = self.table(self.book(sheets, hidden_rows=[3], hidden_sheets=["旧"]))
        self.assertEqual((table.sheet, len(self.rows)), ("五月", 2))
        chosen, hidden = table.notes
        self.assertEqual(chosen.values["others"], ["封面", "空表", "旧"])
        self.assertEqual((hidden.key, hidden.values["line"]), ("rows_hidden", 3))

    def test_pictures_are_mentioned(self):
        book = self.book({"s": '描述,照片\n灯不亮,"=DISPIMG(""ID_1"",1)"'})
        self.assertEqual(self.table(book).notes[-1].key, "pictures_left")

    def test_of_several_a_person_picks(self):
        book = self.book({"May": "描述\na", "June": "描述\nb"})
        self.assertEqual(self.refusal(book).note.values["sheets"], ["May", "June"])
        self.assertEqual(self.values(book, Layout("june")), [{"text": "b"}])
        self.assertEqual(self.refusal(book, Layout("July")).note.key, "sheet_absent")

    def test_a_description_merged_down_is_one_report(self):
        book = self.book({"s": "描述,整改措施\n灯不亮,换灯\n,查线"}, merges=["A2:A3"])
        self.assertEqual(self.values(book), [{"text": "灯不亮"}])


class CommandTest(SiteTest):
    def test_the_command_that_is_shown_works(self):
        path = workbook(self.folder / "t.xlsx", {"a": "序号,毛 病\n1,灯不亮", "b": "甲,乙\n1,2"})
        words = ["classify", path]
        for _ in ("--sheet", "--column"):
            shown = self.run_as("inspector", *words, status=2).err
            words = shlex.split(shown.splitlines()[-1])
            words = words[words.index("classify") :]
        self.assertIn("毛 病: 灯不亮", shown)
        self.assertEqual(self.run_as("inspector", *words, "--json").rows[0]["text"], "灯不亮")

    def test_other_commands_take_a_sheet_and_columns(self):
        rows = "甲,乙\n" + "".join(f"灯{n}不亮,L{n}\n" for n in range(2))
        path = workbook(self.folder / "t.xlsx", {"a": "描述\nx", "b": rows})
        options = ["--sheet", "b", "--column", "text=甲", "--json"]
        added = self.run_as("reviewer", "knowledge", "add", path, *options, "--column", "doc_id=乙")
        self.assertEqual(added.json["added"], 2)
        self.run_as("reviewer", "evaluate", path, *options, "--column", "label=乙")
        self.assertEqual(len(self.run_as("inspector", "ask", "--file", path, *options).rows), 2)
