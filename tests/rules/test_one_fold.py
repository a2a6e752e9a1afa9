"""Wherever SQL repeats a rule, or a reader folds an event again, the answers are the same."""

import io
import json
import os
import time
import unittest
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from random import Random
from unittest import mock

from src import states
from src.api import (
    Session,
    corrections,
    decisions,
    exports,
    imports,
    monthly,
    repairs,
    reports,
    views,
)
from src.errors import Conflict
from src.log import list_queries, notice_queries
from src.main import wire
from src.rules.repairs import has_passed, is_overdue
from tests.support import ROUTED, FakeClock, SiteTest

PEOPLE = ("Wang", "Li")


class LastDay(unittest.TestCase):
    def test_a_repair_is_in_time_for_the_whole_of_its_last_day(self):
        days = [date(2026, 9, n) for n in (13, 14, 15)]
        self.assertEqual([has_passed("2026-09-14", day) for day in days], [False, False, True])
        self.assertFalse(has_passed(None, days[2]))
        late = [
            s
            for s in (None, "open", "assigned", "repaired")
            if is_overdue(s, "2026-09-14", days[2])
        ]
        self.assertEqual(late, ["assigned"])

    def test_midway_is_where_a_chain_can_be_taken_up_again(self):
        resumable = [
            state for state, moves in states.TRANSITIONS.items() if states.RESUMED in moves
        ]
        self.assertEqual(resumable, [*states.MIDWAY])


class RandomQuarter(SiteTest):
    """Three months of random work, at all hours, in a zone whose days are not UTC's."""

    def setUp(self):
        super().setUp()
        if hasattr(time, "tzset"):
            self.addCleanup(time.tzset)
            self.enterContext(mock.patch.dict(os.environ, TZ="CST-8"))
            time.tzset()
        self.random, self.clock = Random(3), FakeClock()
        self.clock.now = datetime(2026, 7, 20).astimezone()
        wiring = partial(wire, clock=self.clock)
        self.inspector = Session(self.site.folder, wire=wiring)
        self.reviewer = Session(self.site.folder, "reviewer", wire=wiring)

    def day(self, earliest, latest):
        return str(self.clock.now.date() + timedelta(days=self.random.randint(earliest, latest)))

    def work(self, event_id):
        random, reviewer = self.random, self.reviewer
        given = {
            "grade": random.choice(["general", "major"]),
            "safeguard": "fenced",
            "reason": "why",
        }
        with suppress(Conflict):
            random.choice(
                [
                    *[
                        lambda: repairs.assign(
                            reviewer, event_id, random.choice(PEOPLE), self.day(-1, 4), **given
                        )
                    ]
                    * 3,
                    *[lambda: repairs.repair(reviewer, event_id, "done")] * 4,
                    *[
                        lambda: repairs.recheck(
                            reviewer, event_id, random.choice(["pass", "fail"]), "seen"
                        )
                    ]
                    * 3,
                    lambda: repairs.repair(reviewer, event_id, "at once", on_the_spot=True),
                    lambda: corrections.correct(
                        reviewer, event_id, "wrong", "网络与账号", None, "B2"
                    ),
                    lambda: (
                        random.random() < 0.3
                        and decisions.decide(reviewer, event_id, "revoke", reason="no")
                    ),
                ]
            )()

    def bring_in_a_register(self):
        rows = ["id,text,location,date,assignee,due,date done,status"]
        for n in range(12):
            done = self.random.choice(["", self.day(-20, -1)])
            status = "done" if done or n % 4 == 0 else "open"
            due = self.random.choice(["", self.day(-20, 9)])
            rows.append(
                f"H{n},lamp {n} is out,hall,{self.day(-50, -21)},Wang,{due},{done},{status}"
            )
        register = self.write("register.csv", "\n".join(rows))
        digest = imports.import_history(self.reviewer, register)["preview_digest"]
        self.assertEqual(
            imports.import_history(self.reviewer, register, digest=digest)["submitted"], 12
        )

    def test_every_reader_agrees_on_every_day(self):
        overdue_seen = due_today_seen = 0
        for n in range(70):
            self.clock.advance(hours=self.random.randint(1, 47))
            reports.submit(self.inspector, ROUTED, "A101", f"E{n}", self.day(-6, 0))
            digest = decisions.show(self.reviewer, f"E{n}")["preview_digest"]
            decisions.decide(self.reviewer, f"E{n}", "accept", digest=digest)
            if n == 40:
                self.bring_in_a_register()
            for _ in range(4):
                self.work(f"E{self.random.randint(max(0, n - 7), n)}")
            rows = self.compare_overdue()
            overdue_seen += sum(row["overdue"] for row in rows)
            today = str(self.clock.now.date())
            due_today_seen += sum(r["repair"] == "assigned" and r["due"] == today for r in rows)
            if n % 10 == 9:
                self.compare_months()
        self.assertGreater(min(overdue_seen, due_today_seen), 5)
        self.compare_folds()

    def test_the_month_judges_a_moved_deadline_only_after_its_first_last_day(self):
        for event_id, first_due in (("A", "2026-07-20"), ("B", "2026-07-21")):
            reports.submit(self.inspector, ROUTED, "A101", event_id)
            digest = decisions.show(self.reviewer, event_id)["preview_digest"]
            decisions.decide(self.reviewer, event_id, "accept", digest=digest)
            repairs.assign(self.reviewer, event_id, "Wang", first_due)
            repairs.assign(self.reviewer, event_id, "Wang", "2026-07-30", reason="no parts")
        for judged in (0, 1, 2):
            for figures in (monthly.report, monthly.summary):
                self.assertEqual(figures(self.reviewer, "2026-07")["on_time_of"], judged)
            self.clock.advance(days=1)

    def compare_overdue(self):
        today, reviewer = self.clock.now.date(), self.reviewer
        rows = views.events(reviewer, limit=1000)["rows"]
        late = {r["event_id"] for r in rows if r["repair"] == "assigned" and r["due"] < str(today)}
        self.assertEqual({row["event_id"] for row in rows if row["overdue"]}, late)
        listed = views.events(reviewer, limit=1000, repair="overdue")["rows"]
        self.assertEqual({row["event_id"] for row in listed}, late)
        owed = reviewer.engine.ledger.read(lambda i: [*notice_queries.overdue_repairs(i, today)])
        self.assertEqual({event.event_id for event, _ in owed}, late)
        counts = (
            views.queue(reviewer)["repairs"]["counts"],
            views.stats(reviewer)["repairs"],
            monthly.summary(reviewer, str(today)[:7]),
        )
        self.assertEqual([each["overdue"] for each in counts], [len(late)] * 3)
        return rows

    def compare_months(self):
        for month in range(7, self.clock.now.month + 1):
            for as_of in (None, "now"):
                whole = monthly.report(self.reviewer, f"2026-{month}", as_of)
                summary = monthly.summary(self.reviewer, f"2026-{month}", as_of)
                self.assertEqual(summary, {name: whole[name] for name in summary})

    def compare_folds(self):
        exported = io.StringIO()
        exports.export(self.reviewer, exported, "jsonl")
        rows = [*map(json.loads, exported.getvalue().splitlines())]

        def look(index):
            for row in rows:
                event = index.known(row["event_id"])
                *_, again = states.stages(index.records(event))
                # A part of the log cannot number an event, nor count its lines for a notice's key.
                names = {*states.Event.__slots__} - {"number", "offsets", "repair_step"}
                self.assertEqual(*([getattr(e, name) for name in names] for e in (again, event)))
                facts = ("number", "label", "doc_id", "location", "repair", "due", "grade")
                self.assertEqual(
                    [row[name] for name in facts], [getattr(event, name) for name in facts]
                )
            for person in (None, *PEOPLE):
                tests = [list_queries.involving(person)]
                found = list_queries.rows_of(index, tests, list_queries.NEWEST_FIRST, 0, 1000)
                ids = [row["event_id"] for row in rows]
                involved = {each for each in ids if index.known(each).involves(person)}
                self.assertEqual({row["event_id"] for row in found}, involved)

        self.reviewer.engine.ledger.read(look)
