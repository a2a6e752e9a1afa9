import unittest

from src.language.text import fold
from src.language.traditional import SIMPLIFIED, TRADITIONAL


class FoldTest(unittest.TestCase):
    def test_spellings_become_alike(self):
        for written, folded in {
            "HDMI Cable": "hdmi cable",
            "ＷｉＦｉ，３０２": "wifi,302",
            "電梯門關不上，插座冒煙著火": "电梯门关不上,插座冒烟着火",
            "\ufeff冒\u200b烟 smo\u00adke\u202e": "冒烟 smoke",
            "已经是简体 café": "已经是简体 café",
        }.items():
            with self.subTest(written):
                self.assertEqual(fold(written), folded)

    def test_the_table_pairs_up_and_folding_twice_changes_nothing(self):
        self.assertEqual(fold(TRADITIONAL), SIMPLIFIED)
        self.assertEqual(fold(SIMPLIFIED), SIMPLIFIED)
