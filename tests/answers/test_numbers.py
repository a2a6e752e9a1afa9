from datetime import date

from src.answers.ask import ask
from src.clauses.drafting import Defaults, merge, with_defaults
from src.clauses.knowledge import Entry, read_knowledge
from src.learning.evidence import build_retrieval_files, question_files
from src.retrieval import Retriever
from tests.support import FolderTest

TODAY = date(2026, 9, 14)
PENALTY = """第二条 有下列行为之一的，停止作业；情节严重的，清退出场：
（一）酒后驾驶叉车；
（二）叉车载人。
叉车钥匙由班长保管。
前款规定不适用于抢险。"""
BOOKS = {
    "a.md": "# 中华人民共和国叉车法\n第一条 第二条生产线的叉车每日充电。\n"
    f"{PENALTY}\n第二条之一 限速。",
    "b1.md": "# 仓库管理办法\n# 总则\n第一条 货架每月检查。\n第二条 通道保持畅通。",
    "b2.md": "# 仓库管理办法\n# 冷库编\n第三条 冷库门随手关闭。\n第2025条 附则。",
    "c.txt": "Yard Code\nArticle 28\nGates close at dusk.",
    "d.txt": "吊装规程\n4.1 吊具\n4.1.1 吊带每周检查。\n4.1.2 吊钩每月检查。",
    "e.md": "# 风机\n| 型号 | 加油周期 |\n|---|---|\n"
    + "".join(f"| EF-{n} | {n - 90}天 |\n" for n in range(101, 113)),
}


def retriever_of(entries):
    files = build_retrieval_files(entries, ()) | question_files(entries, {})
    return Retriever(files.__getitem__, files)


class NumbersTest(FolderTest):
    def setUp(self):
        super().setUp()
        entries = [e for name in BOOKS for e in read_knowledge(self.write(name, BOOKS[name]))]
        self.retriever = retriever_of(entries)

    def ask(self, question, day=None):
        return ask(self.retriever, question, day, TODAY)

    def test_an_article_by_its_number(self):
        cases = {
            "叉车法第2条": "《叉车法》第二条",
            "请问《中华人民共和国叉车法》第二条是什么？": "《叉车法》第二条",
            "请解释《叉车法》（2012修正）第二条": "《叉车法》第二条",
            "能不能说说仓库管理办法第二条": "《仓库管理办法》第二条",
            "叉车法2条": "《叉车法》第二条",
            "叉车法第二条对载人怎么规定": "《叉车法》第二条",
            "第２条之一": "《叉车法》第二条之一",
            "仓库管理办法第三条": "《仓库管理办法》第三条",
            "仓库管理办法冷库编第3条": "《仓库管理办法》第三条",
            "第2025条": "《仓库管理办法》第2025条",
            "What does Article 28 of the Yard Code say?": "Yard Code, Article 28",
            "4.1.2": "《吊装规程》4.1.2",
            "吊装规程第4.1.2条": "《吊装规程》4.1.2",
        }
        for question, name in cases.items():
            cited = [citation["cited_as"] for citation in self.ask(question)["citations"]]
            self.assertEqual(cited, [name], question)

    def test_several_or_none(self):
        self.assertEqual(
            self.ask("第一条")["choices"], ["《仓库管理办法》第一条", "《叉车法》第一条"]
        )
        for question, reason in {
            "第一条的内容": "which_article",
            "吊装规程4.1": "which_article",
            "叉车法第三条": "no_such_article",
            "Article 99": "no_such_article",
            "叉车法第二条第九款": "no_such_paragraph",
            "刑法第三条": "no_such_book",
            "电动叉车法第二条": "no_such_book",
            "叉车法实施条例第二条": "no_such_book",
        }.items():
            result = self.ask(question)
            self.assertEqual((result["status"], result["reason"]), ("abstained", reason), question)

    def test_several_numbers_are_listed_and_none_is_quoted(self):
        forklifts = ["《叉车法》第一条", "《叉车法》第二条"]
        for question, choices in {
            "叉车法第一条和第二条": forklifts,
            "叉车法第一、二条是什么": forklifts,
            "叉车法第1至2条": forklifts,
            "叉车法第九条、第二条": forklifts[1:],
            "4.1.1和4.1.2": ["《吊装规程》4.1.1", "《吊装规程》4.1.2"],
            "Articles 27 and 28": ["Yard Code, Article 28"],
            "Article 28 and Article 29": ["Yard Code, Article 28"],
        }.items():
            result = self.ask(question)
            found = result["reason"], result["choices"]
            self.assertEqual(found, ("several_articles", choices), question)
        self.assertEqual(self.ask("叉车法第八、九条")["reason"], "no_such_article")
        self.assertEqual(self.ask("Article 28, 2020 edition")["status"], "answered")
        self.assertIn("每日充电", self.ask("第一、二条生产线的叉车每日充电吗")["answer"])

    def test_a_number_that_counts_something_else(self):
        self.assertIn("每日充电", self.ask("第二条生产线的叉车每日充电吗")["answer"])

    def test_whole_thoughts(self):
        self.assertEqual(self.ask("酒后驾驶叉车")["answer"], PENALTY)
        second = self.ask("叉车法第二条第二款")["answer"]
        self.assertEqual(second, "叉车钥匙由班长保管。\n前款规定不适用于抢险。")

    def test_one_article_of_a_chapter_stored_in_one_piece(self):
        self.retriever = retriever_of([Entry("old-1", f"第一条 叉车每日充电。\n{PENALTY}")])
        for question in ("酒后驾驶叉车", "第二条"):
            self.assertEqual(self.ask(question)["answer"], PENALTY)

    def test_a_release_that_stored_no_register(self):
        entries = [Entry("old-1", f"第一条 叉车每日充电。\n{PENALTY}")]
        files = build_retrieval_files(entries, ())
        self.retriever = Retriever(files.__getitem__, files)
        self.assertEqual(self.ask("第2条")["answer"], PENALTY)
        self.assertEqual(self.ask("第九条")["reason"], "no_such_article")

    def test_a_row_by_its_code(self):
        for question in ("EF-105加油周期", "ef105多久加油", "EF-105"):
            [cited] = self.ask(question)["citations"]
            self.assertEqual(cited["quote"], "| 型号 | 加油周期 |\n| EF-105 | 15天 |")
            self.assertEqual((cited["header_line"], cited["lines"][1]), (2, 8))
        self.assertEqual(self.ask("风机EF-999加油周期")["status"], "abstained")

    def test_the_version_for_the_date(self):
        entries = []
        for year, text in ((2024, "第一条 旧。\n第二条 已删。"), (2026, "第一条 新。")):
            path = self.write("v.md", f"# 门禁办法（{year}年修订）\n{text}")
            dated = Defaults(valid_from=date(year, 1, 1))
            new = [with_defaults(entry, path, dated) for entry in read_knowledge(path)]
            entries = merge(entries, new).entries
        self.retriever = retriever_of(entries)
        self.assertEqual(self.ask("门禁办法第一条")["status"], "needs_date")
        self.assertEqual(self.ask("2025年门禁办法第一条")["answer"], "第一条 旧。")
        self.assertEqual(ask(self.retriever, "第一条", TODAY, TODAY, "v")["answer"], "第一条 新。")
        self.assertEqual(self.ask("第一条", TODAY)["answer"], "第一条 新。")
        self.assertEqual(self.ask("第二条", TODAY)["reason"], "not_in_force")
