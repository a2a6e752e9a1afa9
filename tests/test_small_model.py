"""The packed scorer gives exactly what the plain one does."""

import json
import unittest
from random import Random

from src.learning.starters import textbook_release
from src.release import NET
from src.small_model import Model, plain_scores
from tests.support import ROOT


class PlainScorer(unittest.TestCase):
    def test_the_textbook_s_model_and_the_net_score_alike_both_ways(self):
        lines = (ROOT / "data" / "facilities" / "dev.jsonl").read_bytes().splitlines()
        texts, random = [json.loads(line)["text"] for line in lines], Random(1)
        texts = [*random.sample(texts, 200), "", "ᚠᚢᚦ", "投影投影投影，投影", "smoke smoke smoke"]
        texts += ["，".join(random.choices(texts, k=3)) for _ in range(50)]
        for name in ("model.json", NET):
            model, scored = Model.from_bytes(textbook_release().read(name)), 0
            for text in texts:
                features = model.feature_set.of_text(text)
                plain = plain_scores(features, model.header, model.rows)
                self.assertEqual(model.weigh(features), plain, (name, text))
                scored += any(plain)
            self.assertGreater(scored, 50, name)
