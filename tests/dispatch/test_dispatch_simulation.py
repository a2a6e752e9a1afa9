"""Random commands and faults against the fake Gitea, with what must hold whatever happens."""

import random
from collections import Counter

from src.tickets.ticket import keys_marked
from tests.dispatch.fake_targets import FakeGitea
from tests.dispatch.target_suite import DispatchTest
from tests.loopback import Response, carry_out_then, drop_reply, drop_request, no_fault, refuse
from tests.support import run

FAULTS = [
    drop_reply,
    drop_request,
    carry_out_then(Response(502)),
    refuse(403),
    refuse(429),
    no_fault,
]


class SimulationTest(DispatchTest):
    SEED, STEPS = 1, 80
    make_target = FakeGitea

    def rows(self, *words):
        site = ("--site", self.site.folder, "--actor", "reviewer", "--json")
        return run(*site, *words, TICKET_TOKEN=self.target.token).rows

    def approve(self, event_id):
        seen = self.rows("dispatch", "--approve", event_id)[0].get("preview_digest", "")
        self.rows("dispatch", "--approve", event_id, "--digest", seen)

    def step(self, chance, event_ids, revoked):
        event_id = chance.choice(event_ids[-4:])
        match chance.choice(
            ["confirm", "confirm", "run", "run", "sync", "revoke", "approve", "resend", "give up"]
        ):
            case "confirm":
                self.set_target(grant_hours=chance.choice([1, 1, 1, 1e-9]))
                event_ids.append(f"E{len(event_ids)}")
                self.confirmed(event_ids[-1])
                self.set_target()
            case "run":
                self.rows("dispatch")
            case "sync":
                self.rows("dispatch", "--sync")
            case "revoke" if event_id not in revoked:
                self.revoke(event_id)
                revoked.add(event_id)
            case "approve":
                self.approve(event_id)
            case "resend":
                self.rows("dispatch", "--resend", event_id, "--reason", "r")
            case "give up":
                self.rows("dispatch", "--settle", event_id, "--not-sent", "--reason", "r")

    def test_never_a_second_ticket_or_comment(self):
        chance, revoked = random.Random(self.SEED), set()
        event_ids = ["E0"]
        self.confirmed("E0")
        for method in ("POST", "PATCH"):
            self.server.fail(*chance.choices(FAULTS, k=self.STEPS), method=method)
        self.server.fail(*chance.choices([drop_reply, *[no_fault] * 9], k=self.STEPS), method="GET")
        for _ in range(self.STEPS):
            self.step(chance, event_ids, revoked)
            needy = {row["key"] for row in self.rows("dispatch", "--dry-run") if row["needs"]}
            self.assertEqual({row["key"] for row in self.rows("queue", "--all")}, needy)
        tickets = self.target.tickets()
        self.assertEqual(set(Counter(keys_marked(t["body"])[0] for t in tickets).values()), {1})
        self.assertLessEqual(max(len(ticket["comments"]) for ticket in tickets), 1)
        self.assert_replays()
