"""The index's running counts agree with counting the events one by one."""

import random
from collections import Counter
from datetime import date, timedelta

from src.api import Session, corrections, decisions, repairs, reports
from src.api.wiring import wire
from src.base.dates import log_time
from src.log import list_queries, queries
from src.log.index import discard
from src.states import OPEN, URGENCIES
from tests.support import HAZARD, ROUTED, UNKNOWN, FakeClock, SiteTest


class TallyTest(SiteTest):
    def session(self, role):
        return Session(self.site, role, wire=lambda site, **more: wire(site, self.clock, **more))

    def check(self, index):
        events = [event for event, _ in index.events_where("", [])]
        waiting = [((e.state, e.urgency, e.label), e.at) for e in events if e.state in OPEN]
        kinds = queries.waiting_kinds(index)
        self.assertEqual(kinds, Counter(kind for kind, _ in waiting))
        moments = {at for _, at in waiting} | {log_time(self.clock() + timedelta(days=1))}
        for kind in kinds:
            for moment in moments:
                expected = sum(each == kind and at >= moment for each, at in waiting)
                self.assertEqual(queries.count_waiting_since(index, kind, moment), expected)
        for status in ("open", "assigned", "repaired"):
            for more in ([], [list_queries.overdue(date(2099, 1, 2))]):
                tests = [list_queries.in_repair(status), *more]
                expected, _ = list_queries.page(index, tests, list_queries.BY_DEADLINE, 0, 0)
                self.assertEqual(list_queries.count_repairs(index, tests), expected)

    def test_through_every_change_and_after_a_rebuild(self):
        self.clock, dice = FakeClock(), random.Random(1)
        inspector, reviewer = self.session("inspector"), self.session("reviewer")
        for number in range(30):
            self.clock.advance(minutes=dice.choice([0, 7, 50]))
            event_id, text = f"E{number}", dice.choice([ROUTED, ROUTED, HAZARD, UNKNOWN])
            reports.submit(inspector, text, "A101", event_id)
            if number % 3 == 0 and text == ROUTED:
                digest = decisions.show(reviewer, event_id)["preview_digest"]
                decisions.decide(reviewer, event_id, decision="accept", digest=digest)
                for day in range(number % 4):
                    due = f"2099-01-0{day + 1}"
                    repairs.assign(reviewer, event_id, to="firm", due=due, reason="moved")
            elif number % 3 == 1:
                reports.escalate(reviewer, event_id, dice.choice(URGENCIES), "looked")
            corrections.note(reviewer, event_id, "seen")
        ledger = reviewer.engine.ledger
        ledger.read(self.check)
        discard(self.site.index_path)
        ledger.read(self.check)
