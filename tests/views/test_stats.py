"""The figures, and the warning of drift."""

import os
import random
import unittest
from datetime import UTC, datetime
from unittest import mock

from src.main import wire
from src.people import Caller
from src.release import Release
from src.views.drift import Comparison, compare
from src.views.stats import Period, Share, stored_facts
from tests.desk_support import DeskTest
from tests.support import HAZARD, ROUTED, UNKNOWN, run_process


class StatsTest(DeskTest):
    def stats(self, *arguments):
        return self.run_as("auditor", "stats", "--json", *arguments)

    def test_the_figures_of_a_small_shift(self):
        self.reports(
            ["kept", "same", "relabelled", "rejected", "twin"], hours_ago=30, location="A1"
        )
        self.report("revoked", hours_ago=30, location="ａ１")
        self.report("manual", UNKNOWN, hours_ago=30, location="B2")
        self.report("hazard", HAZARD, location="B2")
        self.decide("kept", "accept", hours_ago=29)
        self.decide("same", "resolve", hours_ago=28, label="业务设备", reason="other entry")
        self.decide("relabelled", "resolve", hours_ago=27, label="环境服务", reason="a leak")
        self.decide("rejected", "reject", hours_ago=26)
        self.decide("twin", "close", hours_ago=25, duplicate_of="kept")
        self.decide("revoked", "accept", hours_ago=24)
        self.decide("revoked", "revoke", reason="wrong room")
        self.decide("manual", "resolve", label="环境服务", reason="seen")
        stats = self.stats().json
        self.assertEqual((stats["events"], stats["open"], stats["hazards"]), (8, 1, 1))
        self.assertEqual(stats["routed"], {"count": 6, "of": 8, "rate": 0.75})
        self.assertEqual(stats["overruled"], {"count": 2, "of": 4, "rate": 0.5})
        self.assertEqual(stats["by_location"], {"A1": 6, "B2": 2})
        self.assertEqual(stats["by_label"]["业务设备"], 5)
        waits = stats["time_to_decision"]
        self.assertEqual((waits["count"], waits["late"]), (7, 1))
        self.assertEqual(round(waits["median_seconds"] / 3600), 4)
        self.assertRegex(self.run_as("reviewer", "stats").out, r"A1  6  #{30}\n  B2  2  #{10}\n")
        self.assertIn("按位置", self.run_as("reviewer", "stats", "--lang", "zh").out)

    def test_an_empty_site(self):
        self.assertEqual(self.stats().json["routed"], {"count": 0, "of": 0, "rate": None})
        self.assertIn("There are none", self.run_as("reviewer", "stats").out)

    @unittest.skipIf(os.name == "nt", "TZ is read on POSIX only")
    def test_days_are_local_and_until_takes_in_its_day(self):
        for hour in (15, 16):
            engine = wire(self.site, lambda hour=hour: datetime(2020, 9, 14, hour, tzinfo=UTC))
            engine.submit(Caller(), {"event_id": f"E{hour}", "text": ROUTED, "location": "A1"})

        def in_beijing(*arguments):
            shared = ("--site", self.site.folder, "--actor", "auditor")
            return run_process(*shared, "stats", *arguments, TZ="CST-8")

        self.assertEqual(in_beijing("--json").json["by_day"], {"2020-09-14": 1, "2020-09-15": 1})
        one_day = in_beijing("--since", "2020/9/14", "--until", "2020年9月14日").out
        self.assertIn("to 2020-09-15 00:00+08:00", one_day)
        self.assertIn("Reports: 1.", one_day)
        self.assertEqual(in_beijing("--since", "2020-09-15", "--until", "2020-09-14").status, 2)

    def verdicts(self):
        return {each["measure"]: each["verdict"] for each in self.stats().json["drift"]}

    def test_one_odd_report_is_no_drift_and_thirty_are(self):
        self.report("first", UNKNOWN)
        self.assertEqual(self.verdicts(), {"overruled": "no_data", "unknown": "within_chance"})
        self.assertEqual(self.stats().err, "")
        self.reports([f"E{number}" for number in range(30)], UNKNOWN)
        self.assertEqual(self.verdicts()["unknown"], "higher")
        self.assertIn("Warning, drift", self.run_as("reviewer", "stats").err)

    def test_a_bad_run_is_not_hidden_by_an_older_good_one(self):
        ids = [f"E{number}" for number in range(30)]
        self.reports(ids)
        for number, event_id in enumerate(ids):
            self.decide(event_id, "accept" if number < 20 else "reject")
        self.assertEqual(self.verdicts()["overruled"], "within_chance")
        with mock.patch("src.views.drift.WINDOW", 10):
            self.assertEqual(self.verdicts()["overruled"], "higher")
            self.assertIn("reviewers overrule 100.0%", self.stats().err)

    def test_a_release_answers_only_for_its_own_reports(self):
        self.reports([f"E{number}" for number in range(30)], UNKNOWN)
        engine = self.engine()
        facts = list(engine.ledger.read(lambda index: stored_facts(index, Period())))
        other = Release.from_files(engine.live_release().files() | {"labels.json": b"{}"})
        verdicts = [each.verdict for each in compare(facts, other, engine.ledger.log)]
        self.assertEqual(verdicts, ["no_data", "no_data"])


class ChanceTest(unittest.TestCase):
    def warnings(self, calibrated_rate, live_rate):
        """In 100 trials of 300 rows at calibration and 200 since."""
        chance = random.Random(1)

        def sample(rate, rows):
            return Share(sum(chance.random() < rate for _ in range(rows)), rows)

        trials = (
            Comparison("unknown", sample(live_rate, 200), sample(calibrated_rate, 300))
            for _ in range(100)
        )
        return sum(trial.drifted for trial in trials)

    def test_chance_alone_seldom_warns(self):
        self.assertLessEqual(self.warnings(0.1, 0.1), 5)

    def test_a_real_change_in_either_direction_does(self):
        self.assertGreaterEqual(self.warnings(0.1, 0.3), 95)
        self.assertGreaterEqual(self.warnings(0.3, 0.1), 95)
