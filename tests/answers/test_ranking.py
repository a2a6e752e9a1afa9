"""The glossary, ties, topics and confidence, and how each reaches a release."""

import json
import shutil
import unittest
from datetime import date

from src.answers.ask import ask
from src.base import shipped
from src.clauses.knowledge import Entry, knowledge_bytes
from src.errors import BadInput
from src.language.glossary import Glossary, with_own_lines
from src.sites import Site
from tests.answers.support import retriever_of
from tests.promotion.release_support import ReleaseTest
from tests.support import ROOT

TODAY = date(2026, 9, 14)
RULES = [
    Entry("HOT", "动火作业应当事先办理审批。", label="消防"),
    Entry("LIFT", "电梯的定期检验每年进行一次。", label="电梯"),
    Entry("OIL", "电梯的导轨每月润滑。", label="电梯"),
    Entry("FILTER", "空调滤网每季度清洗。", label="暖通"),
    Entry("WASH", "水箱每半年清洗。", label="给排水"),
]


def answer(question, glossary=None, topic=None, entries=RULES):
    return ask(retriever_of(entries, glossary), question, None, TODAY, topic)


def cited(result):
    return [citation["doc_id"] for citation in result["citations"]][:1]


class GlossaryTest(unittest.TestCase):
    def test_a_word_finds_the_right_side_or_its_whole_group(self):
        glossary = Glossary(
            "\ufeff年检，年审 ＝ 定期检验 # 注\r\nlift, Elevator\ncab, taxi\n".encode()
        )
        self.assertEqual(glossary.words_in("电梯年檢"), {"年检": ["定期检验"]})
        self.assertEqual(glossary.words_in("定期检验"), {"定期检验": []})
        found = glossary.words_in("Elevators, cabs and cables")
        self.assertEqual(found, {"elevator": ["lift"], "cab": ["taxi"]})
        self.assertEqual(glossary.words_in("a cable"), {})

    def test_a_bad_file_is_refused_with_its_cause(self):
        for line in ("alone", "a = b = c", "年检 =", "x" * 41 + ", y"):
            with self.assertRaises(BadInput) as raised:
                Glossary(f"# note\n{line}".encode())
            self.assertEqual(raised.exception.note.values, {"line": 2})
        with self.assertRaises(BadInput) as raised:
            Glossary("年检, 年审".encode("gbk"))
        self.assertEqual(raised.exception.note.key, "glossary_encoding")

    def test_an_upgrade_keeps_what_a_site_added_and_removed(self):
        merged = with_own_lines(b"a,b\nc,d\ne,f\n", b"a,b\ne,f\nx,y\n", b"a,b\nc,d\ne,f,g\n")
        self.assertEqual(merged, b"a,b\nx,y\ne,f,g\n")


class RankingTest(unittest.TestCase):
    def test_everyday_words_reach_official_ones(self):
        for question, doc_id in (("电焊要审批吗", "HOT"), ("电梯多久年检一次", "LIFT")):
            self.assertEqual(cited(answer(question)), [doc_id])
            self.assertEqual(answer(question)["unmatched"], [])
        self.assertEqual(cited(answer("电焊要审批吗", glossary="")), [])

    def test_question_words_weigh_nothing_and_are_never_called_missing(self):
        bare = answer("空调滤网清洗")
        for question in ("空调滤网清洗要多久？", "请问需不需要空调滤网清洗啊"):
            result = answer(question)
            self.assertEqual((result["confidence"], result["unmatched"]), (bare["confidence"], []))
        self.assertEqual(answer("食堂空调滤网多久清洗")["unmatched"], ["食堂"])

    def test_a_close_rival_and_an_unknown_word_each_lower_the_confidence(self):
        alone = answer("空调滤网清洗")["confidence"]
        rival = Entry("TWIN", "空调滤网每年清洗。")
        self.assertLess(answer("空调滤网清洗", entries=[*RULES, rival])["confidence"], alone)
        self.assertLess(answer("鱼缸滤网清洗")["confidence"], alone)

    def test_the_kind_of_question_chooses_between_a_duty_and_its_penalty(self):
        duty = Entry("DUTY", "任何单位和个人都不得占用疏散通道。")
        entries = [*RULES, duty, Entry("FINE", "单位占用疏散通道的，处五百元罚款。")]
        for question, doc_id in (("能占用疏散通道吗", "DUTY"), ("占用疏散通道会咋样", "FINE")):
            self.assertEqual(answer(question, entries=entries)["evidence"][0]["doc_id"], doc_id)

    def test_a_question_for_a_figure_is_less_sure_of_an_entry_without_one(self):
        vague, exact = (
            answer("疏散通道要多宽", entries=[*RULES, Entry("WAY", text)])["confidence"]
            for text in ("疏散通道应当畅通。", "疏散通道不小于1.1米。")
        )
        self.assertAlmostEqual(exact - vague, 0.2, delta=0.02)

    def test_a_topic_narrows_the_search(self):
        hits = answer("清洗", topic="给排水")["evidence"]
        self.assertEqual([hit["doc_id"] for hit in hits], ["WASH"])
        dated = Entry("P", "水箱清洗后留样。", policy="Water", valid_from=date(2020, 1, 1))
        self.assertEqual(cited(answer("水箱清洗", topic="water", entries=[*RULES, dated])), ["P"])


class RulesTest(ReleaseTest):
    def add_rules(self):
        self.run_as("reviewer", "knowledge", "add", self.write("k.json", knowledge_bytes(RULES)))
        self.promote()

    def ask(self, question, *options):
        return cited(self.run_as("inspector", "ask", question, *options, "--json").json)


class NewSiteTest(RulesTest):
    def test_a_glossary_edit_counts_once_promoted(self):
        self.submit("E1", "投影无信号")
        self.add_rules()
        draft = self.site.draft_path("glossary.txt")
        draft.write_bytes(draft.read_bytes() + "蓄水池子 = 水箱\n".encode())
        self.assertEqual(self.ask("蓄水池子多久清洗"), [])
        self.assertEqual(self.gate()["changed"]["files"], ["glossary.txt"])
        self.promote()
        self.assertEqual(self.ask("蓄水池子多久清洗"), ["WASH"])
        draft.write_text("= 水箱", "utf-8")
        self.assertIn("glossary.txt", self.run_as("reviewer", "release", "gate", status=2).err)

    def test_a_tied_question_is_found_until_its_tie_is_deleted(self):
        self.submit("E1", "投影无信号")
        self.add_rules()
        question = "轿厢晃得厉害是缺油吗"
        item_id = self.admit("answer", question, "--doc", "OIL")
        self.assertEqual(self.ask(question), [])
        self.promote()
        self.assertEqual([self.ask(question), self.ask("轿厢晃得厉害，缺油了？")], [["OIL"]] * 2)
        self.promote("--retrain")
        self.assertEqual(self.ask(question), ["OIL"])
        self.run_as("reviewer", "feedback", "delete", item_id)
        self.promote()
        self.assertEqual(self.ask(question), [])

    def test_the_nearest_entries_are_marked_and_topics_are_listed(self):
        self.submit("E1", "投影无信号")
        self.add_rules()
        shown = self.run_as("inspector", "ask", "电梯里的广告收益归谁").out
        for wanted in ("NOT an answer", "导轨每月润滑", "--open-ticket"):
            self.assertIn(wanted, shown)
        self.assertIn(
            "给排水", self.run_as("inspector", "ask", "清洗", "--topic", "x", status=2).err
        )
        self.assertEqual(self.ask("水箱清洗", "--topic", "暖通"), [])


class ReleasedSiteTest(RulesTest):
    def run_as(self, *words, **more):
        return super().run_as(*words, XUNJIAN_TOKEN=self.token, **more)

    def test_it_answers_as_it_is_and_gets_the_glossary_by_upgrading(self):
        released = ROOT / "tests" / "released" / "0.1.0"
        self.site = Site(self.folder / "old")
        shutil.unpack_archive(released / "site.zip", self.site.folder)
        self.token = json.loads((released / "expected.json").read_bytes())["token"]
        self.assertNotEqual(self.ask("投影无信号"), [])
        self.add_rules()
        self.assertEqual([self.ask("动火审批"), self.ask("电焊要报批吗")], [["HOT"], []])
        self.promote("--upgrade")
        self.assertEqual(self.ask("电焊要报批吗"), ["HOT"])
        draft = self.site.draft_path("glossary.txt")
        self.assertEqual(draft.read_bytes(), shipped.GLOSSARY.read_bytes())
        self.assertEqual(self.gate()["changed"]["files"], [])
