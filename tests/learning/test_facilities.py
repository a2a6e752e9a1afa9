import json
import unittest
from collections import Counter

from src.base import shipped
from src.language.text import fold

FOLDER = shipped.DATA / "facilities"
LABELS = json.loads((FOLDER / "labels.json").read_bytes())
BOTH_LANGUAGES = {(label, english) for label in LABELS for english in (True, False)}


def rows(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_bytes().splitlines()]


class FacilitiesStarterTest(unittest.TestCase):
    def test_every_label_and_out_of_scope_has_examples_in_both_languages(self):
        for name, fewest in (("train", 90), ("dev", 30), ("heldout", 15)):
            sizes = Counter((row["label"], row["text"].isascii()) for row in rows(name))
            self.assertEqual(set(sizes), BOTH_LANGUAGES | {(None, True), (None, False)})
            self.assertGreaterEqual(min(sizes.values()), fewest)

    def test_no_text_is_in_two_rows(self):
        texts = [fold(row["text"]) for name in ("train", "dev", "heldout") for row in rows(name)]
        self.assertEqual([text for text, count in Counter(texts).items() if count > 1], [])

    def test_every_label_has_entries_in_both_languages_marked_as_samples(self):
        entries = json.loads((shipped.KNOWLEDGE / "facilities.json").read_bytes())
        self.assertEqual({(e["label"], e["title"].isascii()) for e in entries}, BOTH_LANGUAGES)
        for entry in entries:
            self.assertRegex(entry["text"], "示例条目|Sample entry")
