import json
import math
import random
import unittest
from collections import Counter
from fractions import Fraction
from itertools import islice

from src.classifier import Classifier, Reading, Thresholds
from src.cli.console import Console
from src.errors import BadInput
from src.learning import binomial
from src.learning.calibration import Case, candidates, choose, tally
from src.learning.examples import Example
from src.learning.learners import LEARNERS
from src.learning.splits import groups, split
from src.learning.training import train_router
from tests.test_classifier import DEV, RULES, TRAIN

TOPICS = {
    "water": "tap pipe drain leak toilet basin".split(),
    "lift": "lift elevator car shaft button landing".split(),
    "air": "vent duct filter thermostat fan draught".split(),
}


def invented(count, seed):
    """Reports that are easy to tell apart, and unlike one another."""
    chance, rows = random.Random(seed), []
    for label in chance.choices(list(TOPICS), k=count):
        filler = ["".join(chance.choices("bcdfgkmpqvxz", k=4)) for _ in range(2)]
        rows.append(Example(" ".join(chance.sample(TOPICS[label], 2) + filler), label))
    return rows


class BinomialTest(unittest.TestCase):
    def test_the_tail_matches_exact_arithmetic(self):
        p = Fraction(9, 10)
        for right, rows in [(0, 5), (29, 29), (85, 100), (96, 100), (370, 400)]:
            hits = range(right, rows + 1)
            exact = sum(math.comb(rows, k) * p**k * (1 - p) ** (rows - k) for k in hits)
            self.assertAlmostEqual(binomial.chance_of_at_least(right, rows, 0.9), exact, places=9)

    def test_it_takes_29_flawless_rows_to_support_90_percent(self):
        self.assertEqual([binomial.supports(n, n, 0.9) for n in (0, 28, 29)], [False, False, True])
        self.assertEqual(binomial.fewest_rows(0.9), 29)

    def test_no_number_of_rows_supports_more_than_was_seen(self):
        self.assertIsNone(binomial.rows_to_support(0.9, 0.9))
        self.assertGreater(binomial.rows_to_support(0.92, 0.9), binomial.rows_to_support(0.97, 0.9))


class GuaranteeTest(unittest.TestCase):
    """Worlds where the truth is known: margins are uniform, and a guess with margin m is right
    with chance low + slope * m. Above a least margin t, precision is low + slope * (1 + t) / 2.
    """

    TRIALS = 300

    def simulate(self, low, slope):
        """The shares of trials certified, certified falsely, and wrong by the observed figure."""
        chance, outcomes = random.Random(7), Counter()

        def draw(count):
            margins = [chance.random() for _ in range(count)]
            return [
                Case(Reading("a", 1.0, m), "a" if chance.random() < low + slope * m else "b")
                for m in margins
            ]

        def falls_short(thresholds):
            return low + slope * (1 + thresholds.minimum_margin) / 2 < 0.9

        for _ in range(self.TRIALS):
            held_out, dev = draw(100), draw(300)
            steps = candidates(held_out, 0.0)[::-12][::-1]
            choice = choose(steps, held_out, dev, 0.9)
            outcomes["certified"] += choice.certified
            outcomes["false"] += choice.certified and falls_short(choice.thresholds)
            looks_good = (step for step in steps[::-1] if tally(dev, step).precision >= 0.9)
            outcomes["naive"] += any(map(falls_short, islice(looks_good, 1)))
        return {name: count / self.TRIALS for name, count in outcomes.items()}

    def test_a_rule_just_short_everywhere_is_certified_at_most_one_time_in_twenty(self):
        shares = self.simulate(low=0.895, slope=0.0)
        self.assertLessEqual(shares["false"], 0.05)
        self.assertGreater(shares["naive"], 0.5)  # what trusting the observed precision does

    def test_a_rule_good_enough_when_strict_is_certified_often_and_seldom_too_loosely(self):
        shares = self.simulate(low=0.78, slope=0.22)
        self.assertGreater(shares["certified"], 0.5)
        self.assertLessEqual(shares["false"], 0.05)

    def test_hazards_are_not_routed_and_routed_out_of_scope_rows_are_wrong(self):
        sure = Reading("a", 1.0, 1.0)
        cases = [Case(sure, "a"), Case(sure, "a", hazard=True), Case(sure, None)]
        found = tally([*cases, Case(Reading(), "a")], Thresholds(0.1, 0.1, None, 0.1))
        self.assertEqual(tuple(found), (4, 2, 1, 1))


class TrainingTest(unittest.TestCase):
    def train(self, *arguments, **more):
        """Trains, and checks that the result loads and can be worded."""
        trained = train_router(*arguments[:2], RULES, *arguments[2:], **more)
        self.classifier = Classifier.from_bytes(*trained.files.values(), RULES)
        self.words = " ".join(map(Console("en").word_note, trained.notes))
        self.assertNotEqual(self.words, " ".join(map(Console("zh").word_note, trained.notes)))
        return trained

    def test_a_certificate_says_what_it_covers(self):
        dev, shown = invented(80, 2), []
        trained = self.train(invented(120, 1), dev, progress=lambda *step: shown.append(step))
        routed = [e for e in dev if self.classifier.classify(e.text)["route"] == "candidate"]
        self.assertTrue(trained.summary["certified"])
        self.assertIn(f"Of 80 dev rows, {len(routed)} were routed", self.words)
        self.assertIn("only while new reports resemble", self.words)
        measured = json.loads(trained.files["routing.json"])["measured"]
        self.assertEqual(measured["routed_share"], len(routed) / 80)
        self.assertEqual((shown, shown[-1]), (sorted(shown), (100, 100)))

    def test_too_few_rows_still_route_and_say_how_many_are_needed(self):
        summary = self.train(invented(120, 1), invented(12, 2)).summary
        self.assertIn("not certified", self.words)
        self.assertIn(f"about {summary['rows_needed']} dev rows", self.words)
        self.assertGreater(summary["routed_share"], 0.7)
        enough = invented(2 * summary["rows_needed"], 3)
        self.assertTrue(self.train(invented(120, 1), enough).summary["certified"])

    def test_copies_of_rows_certify_nothing(self):
        train = invented(120, 1)
        trained = self.train(train, train + invented(3, 2) * 50)
        self.assertEqual((trained.summary["certified"], len(trained.dev)), (False, 3))

    def test_labels_given_at_random_are_not_certified(self):
        chance = random.Random(0)
        rows = [Example(e.text, chance.choice("ab")) for e in invented(200, 1)]
        self.assertFalse(self.train(rows, None).summary["certified"])

    def test_without_dev_rows_some_are_split_off_repeatably(self):
        rows = invented(120, 1)
        trained = self.train(rows, None)
        self.assertCountEqual(trained.train + trained.dev, rows)
        self.assertAlmostEqual(len(trained.dev), 30, delta=3)
        self.assertEqual(self.train(rows, None).files, trained.files)

    def test_tiny_and_odd_data_gives_an_uncertified_result(self):
        cases = {
            "one row": (TRAIN[:1], None),
            "one row a label": (TRAIN[::6], None),
            "one label": (TRAIN[:6], DEV),
            "no dev rows": (TRAIN, []),
            "dev all out of scope": (TRAIN, [Example("今天吃什么", None)]),
            "no words": ([Example("!!!", "a"), Example("???", "b")], None),
            "one text, two labels": ([Example("漏水", "a"), Example("漏水", "b")], None),
        }
        for name, (train, dev) in cases.items():
            for learner in LEARNERS:
                with self.subTest(name, learner=learner):
                    self.assertFalse(self.train(train, dev, learner).summary["certified"])
                    self.assertEqual(self.classifier.classify("zzz")["reason"], "unknown")

    def test_dev_labels_that_training_lacks_are_named(self):
        self.train(TRAIN, [Example("电梯停运", "电梯")])
        self.assertIn("There are 1: 电梯", self.words)

    def test_an_impossible_precision_is_refused(self):
        for precision in (0, 1, 90, math.nan):
            with self.assertRaisesRegex(BadInput, "precision_range"):
                train_router(TRAIN, DEV, RULES, precision=precision)


class SplitTest(unittest.TestCase):
    def test_each_label_is_divided_in_the_given_shares(self):
        rows = invented(300, 1)
        parts = split(rows, [0.6, 0.2, 0.2])
        self.assertCountEqual([row for part in parts for row in part], rows)
        for label, size in Counter(row.label for row in rows).items():
            for part, share in zip(parts, [0.6, 0.2, 0.2], strict=True):
                self.assertAlmostEqual(sum(r.label == label for r in part), share * size, delta=2)

    def test_the_order_of_the_rows_does_not_move_them(self):
        rows = invented(60, 1)
        self.assertCountEqual(split(rows[::-1], [3, 1])[1], split(rows, [3, 1])[1])

    def test_duplicates_near_duplicates_and_group_ids_are_one_group(self):
        rows = [
            Example("3号电梯门关不上", "a"),
            Example("１２號電梯門關不上！", "b"),
            Example("the tap in the kitchen is leaking badly", "a"),
            Example("The tap in the kitchen is leaking badly again", "a"),
            Example("空调不制冷", "a", group_id="g"),
            Example("room too warm", "a", group_id="g"),
            Example("3号电梯按钮失灵", "a"),
        ]
        self.assertEqual(groups(rows), [[0, 1], [2, 3], [4, 5], [6]])

    def test_no_group_is_divided(self):
        rows = invented(60, 1)
        first, second = split(rows + [Example(r.text + " again", r.label) for r in rows], [1, 1])
        texts = [{row.text.removesuffix(" again") for row in part} for part in (first, second)]
        self.assertEqual(texts[0] & texts[1], set())
        self.assertGreater(len(second), 50)

    def test_a_rare_label_reaches_the_first_part(self):
        first, _ = split([*invented(30, 1), Example("lone", "rare")], [0.1, 0.9])
        self.assertIn(Example("lone", "rare"), first)
