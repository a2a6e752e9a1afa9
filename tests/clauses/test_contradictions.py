"""Undated entries beside the shipped lodging limit, which is 750 yuan from 2026."""

import unittest
from datetime import date

from src.base import shipped
from src.clauses.contradictions import contradictions
from src.clauses.knowledge import Entry, read_knowledge

DATED = read_knowledge(shipped.KNOWLEDGE / "lodging.json")
TODAY = date(2026, 6, 1)


def refused(text, title="", dated=DATED, **more):
    draft = [*dated, Entry("new", text, title=title, **more)]
    return [note.values["other"] for note in contradictions(dated, draft, TODAY)]


class ContradictionTest(unittest.TestCase):
    def test_another_figure_on_the_same_subject_is_refused(self):
        for text, title in (
            ("住宿费报销上限为 900 元。", ""),
            ("住宿费报销上限调整为九百元。", "常见问题"),
            ("出差住宿每晚不超过１，２００元", "通知"),
            ("住宿限额 600 元。", ""),
            ("一律 0.1 万元。", "差旅住宿限额标准（虚构示例）"),
            ("Lodging is reimbursed up to 900 yuan.", "Questions"),
            ("Hotel stays are reimbursed up to RMB 1,000 a night.", ""),
            ("The cap is 900 yuan.", "lodging-en"),
        ):
            with self.subTest(text):
                self.assertRegex(" ".join(refused(text, title)), "^lodging-..-v2$")

    def test_ordinary_entries_pass(self):
        for text, title in (
            ("住宿费报销上限为七百五十元。", ""),
            ("住宿费报销上限从 600 元调整为 750.00 元。", ""),
            ("餐费报销上限为 100 元。", ""),
            ("报销上限为 100 元。", "餐费"),
            ("住宿押金 200 元。", ""),
            ("住宿费须在 30 天内报销，见第 3 条。", ""),
            ("Meals are reimbursed up to a limit of 100 yuan.", ""),
            ("Claim lodging within 30 days, in room 204.", ""),
        ):
            with self.subTest(text):
                self.assertEqual(refused(text, title), [])

    def test_an_entry_that_has_ended_or_is_live_already_is_left_alone(self):
        text = "住宿费报销上限为 900 元。"
        self.assertEqual(refused(text, valid_to=date(2024, 12, 31)), [])
        live = [*DATED, Entry("old", text)]
        self.assertEqual(list(contradictions(live, live, TODAY)), [])

    def test_a_date_is_no_figure_and_other_units_count(self):
        dated = [
            Entry("D", "灭火器每 30 天检查。2026年1月1日起施行。", valid_from=date(2026, 1, 1))
        ]
        self.assertEqual(refused("灭火器每 90 天检查。", dated=dated), ["D"])
        self.assertEqual(refused("灭火器 3月5日检查。", dated=dated), [])
