import json
import math
import subprocess
import sys
import unittest

from src.errors import BadInput, CheckFailed
from src.language.features import clauses, fragments
from src.learning import logistic
from src.learning.examples import Example
from src.learning.learners import LEARNERS, fit
from src.small_model import Lanes, Model
from tests.support import ROOT, environment

EXAMPLES = [
    Example("水龙头漏水", "water"),
    Example("马桶一直漏水", "water"),
    Example("the tap is leaking", "water"),
    Example("leaking pipe under the sink", "water"),
    Example("电梯门关不上", "lift"),
    Example("电梯按钮失灵", "lift"),
    Example("the lift doors will not close", "lift"),
    Example("lift button is dead", "lift"),
    Example("今天吃什么", None),
]


def best(model, text):
    scores = model.scores(text)
    return max(scores, key=scores.get)


class LearnerTest(unittest.TestCase):
    def test_each_learner_reads_chinese_english_and_mixed_text(self):
        texts = {"楼上漏水了": "water", "sink leaking": "water", "B座lift的按钮": "lift"}
        for learner in LEARNERS:
            model = fit(learner, EXAMPLES)
            for text, label in texts.items():
                with self.subTest(learner=learner, text=text):
                    self.assertEqual(best(model, text), label)

    def test_traditional_and_full_width_score_as_plain_text(self):
        for learner in LEARNERS:
            model = fit(learner, EXAMPLES)
            self.assertEqual(model.scores("電梯門　ＬＩＦＴ"), model.scores("电梯门 lift"))

    def test_the_centroid_score_is_the_cosine_of_tf_idf_vectors(self):
        model = fit("centroid", [Example("甲乙丙", "a"), Example("甲乙", "b")])
        rare, unseen = 1 + math.log(3 / 2), 1 + math.log(3)
        # 甲乙 twice, with an idf of 1; 乙甲, 甲乙甲 and 乙甲乙 were never seen.
        length = math.sqrt(2**2 + 3 * unseen**2)
        scores = model.scores("甲乙甲乙")
        self.assertAlmostEqual(scores["b"], 2 / length, places=2)
        self.assertAlmostEqual(scores["a"], 2 / length / math.sqrt(1 + 2 * rare**2), places=2)

    def test_unfamiliar_words_lower_the_score(self):
        for learner in LEARNERS:
            model = fit(learner, EXAMPLES)
            padded = model.scores("水龙头漏水，魑魅魍魉饕餮貔貅")["water"]
            self.assertLess(padded, model.scores("水龙头漏水")["water"])

    def test_an_out_of_scope_example_lowers_the_scores_of_its_like(self):
        without = fit("linear", EXAMPLES).scores("电梯按钮广告")["lift"]
        taught = fit("linear", [*EXAMPLES, Example("电梯按钮广告位", None)]).scores("电梯按钮广告")
        self.assertLess(taught["lift"], without - 0.1)

    def test_logistic_regression_reaches_the_known_optimum(self):
        # Two texts with no feature in common: each one's log-odds z solve z = 2C / (1 + e^z).
        scores = fit("logistic", [Example("leak", "a"), Example("电梯", "b")]).scores("leak")
        odds = (scores["a"] - scores["b"]) / logistic.SCALE
        self.assertAlmostEqual(odds, 2 * logistic.COST / (1 + math.exp(odds)), delta=0.05)

    def test_logistic_regression_needs_no_exp_of_the_platform(self):
        for x in (0, -0.3, -4, -20):
            self.assertAlmostEqual(logistic.exp(x) / math.exp(x), 1, places=6)

    def test_logistic_regression_learns_a_lone_label(self):
        model = fit("logistic", EXAMPLES[:4])
        self.assertGreater(model.scores("水龙头漏水")["water"], 0.1)

    def test_a_very_long_example_does_not_spoil_the_rest(self):
        long_text = "".join(chr(0x4E00 + n * n % 9973) for n in range(4000))
        model = fit("linear", [*EXAMPLES, Example(long_text, "other")])
        self.assertGreater(model.scores("水龙头漏水")["water"], 0.5)

    def test_long_reports_are_learned_too(self):
        texts = ["".join(map(chr, range(start, start + 300))) for start in (0x5000, 0x6000)]
        model = fit("linear", [Example(texts[0], "a"), Example(texts[1], "b")])
        self.assertEqual([best(model, text[:100]) for text in texts], ["a", "b"])

    def test_rows_that_teach_nothing_are_refused(self):
        many = [Example("x", str(n)) for n in range(1001)]
        cases = [
            ("linear", [], "training_no_labels"),
            ("linear", [Example("hello", None)], "training_no_labels"),
            ("linear", many, "training_many_labels"),
            ("forest", EXAMPLES, "learner_unknown"),
        ]
        for learner, examples, key in cases:
            with self.subTest(key), self.assertRaisesRegex(BadInput, key):
                fit(learner, examples)

    def test_the_bytes_do_not_depend_on_the_hash_seed(self):
        script = (
            "import sys; from tests.learning.test_learners import *\n"
            "for name in LEARNERS: sys.stdout.buffer.write(fit(name, EXAMPLES).to_bytes())"
        )
        here = b"".join(fit(name, EXAMPLES).to_bytes() for name in LEARNERS)
        for seed in "12":
            variables = environment(PYTHONHASHSEED=seed)
            there = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=variables)
            self.assertEqual(there, here)


class ArtifactTest(unittest.TestCase):
    def setUp(self):
        self.model = fit("linear", EXAMPLES)
        self.data = self.model.to_bytes()

    def test_a_stored_model_is_json_and_scores_the_same(self):
        loaded = Model.from_bytes(self.data)
        self.assertEqual(json.loads(self.data)["header"]["labels"], ["lift", "water"])
        self.assertEqual(loaded.scores("电梯漏水"), self.model.scores("电梯漏水"))
        self.assertEqual(loaded.to_bytes(), self.data)

    def test_any_changed_byte_or_cut_is_refused(self):
        for at in range(0, len(self.data), 37):
            flipped = self.data[:at] + bytes([self.data[at] ^ 1]) + self.data[at + 1 :]
            for damaged in (flipped, self.data[:at]):
                self.assertRaises(CheckFailed, Model.from_bytes, damaged)

    def test_other_json_is_refused(self):
        for data in (b"[]", b"null", b"{}", b'{"format":1}', b"[" * 5000):
            self.assertRaises(CheckFailed, Model.from_bytes, data)

    def test_a_newer_format_is_refused_by_name(self):
        with self.assertRaisesRegex(CheckFailed, "artifact_format.*'found': 2"):
            Model.from_bytes(self.data.replace(b'"format":1', b'"format":2'))

    def test_lanes_keep_negative_numbers_apart(self):
        for bits in (32, 64):
            numbers = (-1, 2 ** (bits - 1) - 1, -(2 ** (bits - 1)), 0, 5)
            packed = sum(number << (bits * lane) for lane, number in enumerate(numbers))
            lanes = Lanes(len(numbers), bits)
            self.assertEqual(lanes.pack(enumerate(numbers)), packed)
            self.assertEqual(lanes.unpack(packed), numbers)
            self.assertEqual(tuple(lanes.one(packed, lane) for lane in range(5)), numbers)


class FeatureTest(unittest.TestCase):
    def test_clauses_end_at_punctuation_joining_words_and_spaces_in_chinese(self):
        found = clauses("灯不亮，门坏了 窗漏风而且很吵！！ Sand and dust")
        self.assertEqual([c.strip() for c in found], "灯不亮 门坏了 窗漏风 很吵 sand dust".split())

    def test_fragments_join_overlaps_and_widen_to_words(self):
        found = fragments("灭火器过期 in room 12b, 门leaking", ["火器", "eak", "灭火", "00b", "in"])
        self.assertEqual(found, ["灭火器", "leaking", "12b", "in"])
