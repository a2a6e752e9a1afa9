"""Usage errors come from the catalogue, however this Python's argparse words its own."""

import unittest

from src.cli.arguments import Parser, positive
from src.cli.console import Console
from src.errors import BadInput


class UsageTest(unittest.TestCase):
    def test_each_slip_has_its_message(self):
        console = Console("zh")
        parser = Parser(console, "xunjian")
        parser.add("file", "option_reports", metavar="FILE")
        parser.add("--reason", "option_reason", required=True)
        parser.add("--page", "option_page", type=positive)
        parser.add_output_options()
        for words, message in {
            "": "缺少：FILE、--reason。",
            "f --reason": "--reason 需要一个值。",
            "f --page 0": "--page 不能是 '0'。",
            "f --lang fr": "--lang 不能是 'fr'，可选 en、zh。",
            "f --reason r g --h": "无法识别：g --h。",
        }.items():
            with self.subTest(words):
                with self.assertRaises(BadInput) as caught:
                    parser.parse_args(words.split())
                self.assertIn(message, console.word_note(caught.exception.note))
