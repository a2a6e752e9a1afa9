"""Requests that go wrong, and people at the edge of an event."""

from tests.photos.support import png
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

    def test_a_refused_form_says_that_its_photos_are_not_saved(self):
        form = self.open("/report", "inspector")
        for photos in ([png()], []):
            page = self.send(form, "report", "inspector", photos, text=ROUTED)
            self.assertEqual((page.status, "photos were NOT" in page.words), (400, bool(photos)))
