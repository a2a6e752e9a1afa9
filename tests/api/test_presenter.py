"""What the presenter makes of a report's own fields."""

from src.main import wire
from src.people import Caller
from tests.support import ROUTED, SiteTest


class SeenAt(SiteTest):
    def test_a_time_beyond_the_calendar_which_0c28792_accepted_is_shown_as_logged(self):
        for event_id, seen in (("A", "9999-12-31T23:59:00-08:00"), ("B", "2026-09-17T08:00:00")):
            report = {"event_id": event_id, "text": ROUTED, "location": "A101", "observed_at": seen}
            wire(self.site).submit(Caller(), report)
            shown = self.run_as("reviewer", "show", event_id).out
            self.assertIn(f"Seen: {seen.replace('T', ' ')}", shown)
