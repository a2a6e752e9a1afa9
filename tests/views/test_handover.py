"""The page for the next shift."""

import unittest
from datetime import datetime, timedelta

from src.errors import BadInput
from src.views.handover import shift_start
from tests.desk_support import DeskTest
from tests.support import HAZARD


class HandoverTest(DeskTest):
    def page(self, *arguments):
        return self.run_as("reviewer", "handover", "--json", *arguments).json

    def test_everything_open_is_there_however_old(self):
        self.report("hazard", HAZARD, hours_ago=100)
        self.report("late", hours_ago=30)
        self.report("fresh")
        page = self.page("--since", "1h")
        listed = [[r["event_id"] for r in page[name]] for name in ("hazards", "overdue", "waiting")]
        self.assertEqual(listed, [["hazard"], ["late"], ["fresh"]])
        self.assertEqual((page["open"]["total"], page["open"]["overdue"]), (3, 2))

    def test_the_shifts_decisions_newest_first_with_a_revocation_of_an_older_one(self):
        self.reports(["earlier", "revoked", "rejected"], hours_ago=40)
        self.report("hazard", HAZARD, hours_ago=40)
        self.decide("earlier", "accept", hours_ago=30)
        self.decide("revoked", "accept", hours_ago=30)
        self.decide("hazard", "close", hours_ago=3, reason="power cut")
        self.decide("revoked", "revoke", hours_ago=2, reason="wrong room")
        self.decide("rejected", "reject", hours_ago=1)
        page = self.page()
        self.assertEqual(
            [(row["event_id"], row["decision"], row["note"]) for row in page["decided"]],
            [
                ("rejected", "reject", None),
                ("revoked", "revoke", "wrong room"),
                ("hazard", "close", "power cut"),
            ],
        )
        self.assertEqual(page["decisions"]["accept"], 0)
        self.assertEqual(self.page("--since", "2000年1月1日")["counts"]["decided"], 5)
        for language in ("en", "zh"):
            self.assertIn("power cut", self.run_as("auditor", "handover", "--lang", language).out)

    def test_a_long_section_is_a_count_and_its_first_rows(self):
        self.reports([f"E{number}" for number in range(14)])
        page = self.page()
        self.assertEqual((page["counts"]["waiting"], len(page["waiting"])), (14, 10))
        self.assertIn("and 4 more", self.run_as("reviewer", "handover").out)
        self.assertEqual(len(self.page("--all")["waiting"]), 14)

    def test_its_seal_shows_a_later_cut(self):
        self.report("E1")
        self.decide("E1", "accept")
        seal = self.page()["seal"]
        self.assertEqual(seal, self.run_as("auditor", "seal", "--json").json["seal"])
        self.assertIn(seal, self.run_as("reviewer", "handover").out)
        self.cut_last_records(1)
        self.run_as("auditor", "replay", "--seal", seal, status=1)


class ShiftStartTest(unittest.TestCase):
    def test_as_people_type_it(self):
        now = datetime(2026, 7, 14, 6, 0).astimezone()
        for typed, hours in {"8h": 8, "８小时": 8, "22:00": 8, "5:00": 1, "2026/7/14": 6}.items():
            self.assertEqual(now - shift_start(typed, now), timedelta(hours=hours), typed)

    def test_what_could_mean_two_things_or_nothing(self):
        for typed in ("3/4/2026", "25:00", "", "soon"):
            with self.assertRaises(BadInput):
                shift_start(typed, datetime(2026, 7, 14).astimezone())
