"""A site with a roster, for the tests of what follows a confirmation."""

from src.api import users
from src.api.session import Session
from tests.support import ROUTED, SiteTest

TEAM = {
    "ina": ["inspector"],
    "rex": ["reviewer"],
    "pat": ["repairer", "inspector"],
    "kim": ["repairer"],
    "aud": ["auditor"],
}


class TeamTest(SiteTest):
    def setUp(self):
        super().setUp()
        self.tokens, self.owner_token = {}, None
        for name, roles in TEAM.items():
            added = users.add(Session(self.site.folder), name, roles, self.owner_token)
            self.tokens[name] = added["token"]
            self.owner_token = self.owner_token or added["owner_token"]

    def by(self, name, *words, role=None, status=0):
        """A member's command, in their first role unless another is given."""
        role = role or TEAM[name][0]
        return self.run_as(role, *words, status=status, XUNJIAN_TOKEN=self.tokens[name])

    def confirmed(self, event_id, text=ROUTED, location="A101"):
        self.submit(event_id, text, location, XUNJIAN_TOKEN=self.tokens["ina"])
        return self.accept(event_id, XUNJIAN_TOKEN=self.tokens["rex"])
