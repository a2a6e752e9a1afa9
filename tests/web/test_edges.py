"""Requests that go wrong, and people at the edge of an event."""

from tests.support import HAZARD, ROUTED
from tests.web.test_pages import TeamTest


class WrongRequestTest(TeamTest):
    def test_an_emergency_is_warned_of_despite_a_wrong_field(self):
        for body, is_warned in (
            ({"text": HAZARD, "place": "A101"}, True),
            ({"words": HAZARD, "location": "A101"}, True),
            ({"text": ROUTED, "location": 101, "urgent": True}, True),
            ({"text": ROUTED, "place": "A101"}, False),
        ):
            reply = self.post("/api/reports", body, "inspector")
            codes = [note["code"] for note in reply.json["notes"]]
            self.assertEqual((reply.status, "emergency" in codes), (400, is_warned), body)
