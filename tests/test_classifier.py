import json
import random
import unittest
from unittest import mock

from src.base import shipped
from src.base.canonical import sha256
from src.baseline import KeywordBaseline, manual_form_route
from src.classifier import Classifier, Reading, Thresholds, manual_reason, read
from src.course import textbook
from src.errors import CheckFailed
from src.learning.examples import Example, read_examples
from src.learning.keywords import keywords_for
from src.learning.learners import LEARNERS
from src.learning.training import train_router
from src.safety.hazards import HazardRules

FOLDER = shipped.DATA / "textbook"
RULES = HazardRules.from_bytes((shipped.DATA / "hazards.toml").read_bytes())
MODEL, ROUTING = ((FOLDER / name).read_bytes() for name in ("model.json", "routing.json"))
TRAIN, DEV = (read_examples(FOLDER / name) for name in ("train.jsonl", "dev.jsonl"))
SAMPLES = [json.loads(line) for line in (FOLDER / "regression.jsonl").read_bytes().splitlines()]


class TextbookTest(unittest.TestCase):
    def test_the_frozen_files_are_what_the_data_builds(self):
        built = textbook.build(TRAIN, DEV, RULES)
        self.assertEqual(built, {"model.json": MODEL, "routing.json": ROUTING})

    def test_the_model_binds_the_files_beside_it(self):
        names = ("train.jsonl", "dev.jsonl", "routing.json")
        digests = {name: sha256((FOLDER / name).read_bytes()) for name in names}
        self.assertEqual(Classifier.from_bytes(MODEL, ROUTING, RULES).model.binds, digests)

    def test_the_sets_have_their_sizes_and_share_no_text(self):
        practice = read_examples(FOLDER / "practice.jsonl")
        texts = [e.text for e in TRAIN + DEV + practice] + [row["text"] for row in SAMPLES]
        self.assertEqual([len(TRAIN), len(DEV), len(SAMPLES)], [18, 8, 7])
        self.assertEqual(len(set(texts)), len(texts))

    def test_the_choice_among_the_candidates_follows_the_dev_rows(self):
        self.assertEqual(len(set(textbook.CANDIDATES)), 18)
        self.assertIn((0.08, 0.015, 0.10), [one[:3] for one in textbook.CANDIDATES])
        in_scope = [example for example in DEV if example.label]
        looser = json.loads(textbook.build(TRAIN, in_scope, RULES)["routing.json"])
        self.assertEqual(Thresholds(**looser["thresholds"]), textbook.CANDIDATES[0])
        self.assertNotEqual(looser["thresholds"], json.loads(ROUTING)["thresholds"])


class ClassifierTest(unittest.TestCase):
    def setUp(self):
        self.classifier = Classifier.from_bytes(MODEL, ROUTING, RULES)

    def test_a_terse_fault_is_a_second_fault_and_a_terse_place_is_not(self):
        model = self.classifier.model
        self.assertEqual(read(model, "办公网认证失败，没信号").parts, ("网络与账号", "业务设备"))
        self.assertEqual(read(model, "办公网，投影显示无信号").parts, ())

    def test_the_regression_samples(self):
        for row in SAMPLES:
            with self.subTest(row["event_id"]):
                found = self.classifier.classify(row["text"])
                self.assertEqual(found["reason"], None if "fault" in row else row["reason"])
                if row["label"]:
                    self.assertEqual(found["label"], row["label"])

    def test_a_routed_report_names_its_weightiest_fragments(self):
        found = self.classifier.classify("客户洽谈室投影显示无信号")
        self.assertEqual((found["route"], found["label"]), ("candidate", "业务设备"))
        self.assertIn("投影", found["fragments"][0])
        self.assertEqual(found["score"], max(found["scores"].values()))

    def test_a_hazard_comes_first_and_keeps_the_guess(self):
        found = self.classifier.classify("会议室投影仪冒烟")
        self.assertEqual((found["reason"], found["label"]), ("high_risk", "业务设备"))
        self.assertTrue(found["hazards"])

    def test_a_failing_model_hides_no_hazard_and_no_failure(self):
        with mock.patch.object(self.classifier.model, "weigh", side_effect=ZeroDivisionError):
            self.assertEqual(self.classifier.classify("插座冒烟")["reason"], "high_risk")
            self.assertRaises(ZeroDivisionError, self.classifier.classify, "投影无信号")

    def test_an_edited_routing_file_is_refused(self):
        with self.assertRaisesRegex(CheckFailed, "routing_mismatch"):
            Classifier.from_bytes(MODEL, ROUTING.replace(b"0.08", b"0.01"), RULES)

    def test_each_threshold_at_its_edge(self):
        thresholds = Thresholds(0.08, 0.015, 0.10, 0.2)
        edge = Reading("a", 0.08, 0.015, "b", 0.0999, ("a", "b"), 0.1999)
        changes = [
            ({}, None),
            ({"score": 0.0799}, "unknown"),
            ({"margin": 0.0149}, "ambiguous"),
            ({"runner_up_score": 0.1}, "multi_intent"),
            ({"part_margin": 0.2, "margin": 0.0}, "multi_intent"),
        ]
        for change, reason in changes:
            self.assertEqual(manual_reason(edge._replace(**change), thresholds), reason)

    def test_every_learner_names_both_of_two_faults(self):
        for learner in LEARNERS:
            files = train_router(TRAIN, DEV, RULES, learner).files
            classify = Classifier.from_bytes(*files.values(), RULES).classify
            with self.subTest(learner):
                two = classify("入口地面有积水，办公网认证失败")
                self.assertEqual(two["reason"], "multi_intent")
                self.assertEqual(two["labels"], ["环境服务", "网络与账号"])
                self.assertIsNone(classify("会议室，办公网认证失败，无法登录")["reason"])
                self.assertEqual(classify("这里有个东西不太对")["reason"], "unknown")

    def test_odd_texts_get_an_answer_that_can_be_logged(self):
        chance = random.Random(1)
        bits = [*"投影积水网络，。 _'’#^$=1９İß\n\u200b😀한か𠀀", "wifi", "and", "WiFi断网"]
        linear = Classifier.from_bytes(*train_router(TRAIN, DEV, RULES).files.values(), RULES)
        for _ in range(500):
            text = "".join(chance.choices(bits, k=chance.randrange(12)))
            for classifier in (self.classifier, linear):
                found = classifier.classify(text)
                self.assertEqual(json.loads(json.dumps(found, allow_nan=False)), found)


class BaselineTest(unittest.TestCase):
    def test_keywords_route_only_a_report_of_one_label(self):
        baseline = KeywordBaseline({"water": ["漏水", "Tap"], "lift": ["電梯"]}, RULES)
        cases = {
            "TAPS drip": (None, "water"),
            "电梯坏了": (None, "lift"),
            "stapler": ("unknown", None),
            "电梯的 tap 漏水": ("multi_intent", "water"),
            "电梯冒烟": ("high_risk", "lift"),
        }
        for text, expected in cases.items():
            found = baseline.classify(text)
            self.assertEqual((found["reason"], found["label"]), expected, text)

    def test_a_label_without_listed_keywords_gets_its_own_typical_words(self):
        train = [Example("broken tap", "water"), Example("broken lift", "lift")]
        found = keywords_for([{"label": "lift", "keywords": ["elevator"]}], train)
        self.assertEqual(found, {"water": ["tap"], "lift": ["elevator"]})

    def test_the_form_takes_any_filled_report_and_finds_nothing(self):
        found = manual_form_route("投影无信号")
        self.assertEqual((found["route"], found["evidence"]), ("manual", []))
        self.assertEqual(manual_form_route("  ")["reason"], "invalid_form")
