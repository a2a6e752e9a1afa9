"""The three urgencies on their way through the product, and people overruling them."""

from src.api import users
from src.api.session import Session
from tests.support import ROUTED, SiteTest, rechained

RULES = """
[kinds.own]
urgency = "serious"
phrases = '锁死'
"""
SERIOUS = f"{ROUTED} 锁死"


class UrgencyTest(SiteTest):
    def use_rules(self):
        shipped = self.site.draft_path("hazards.toml").read_text("utf-8")
        self.site.draft_path("hazards.toml").write_text(shipped + RULES, "utf-8")
        self.confirm("release", "promote")

    def escalate(self, role, event_id, to, *more, **options):
        return self.run_as(role, "escalate", event_id, "--to", to, *more, "--json", **options).json

    def queue(self):
        return self.run_as("reviewer", "queue", "--json").rows

    def verify(self):
        self.run_as("auditor", "replay", "--rerun")

    def test_a_serious_report_is_routed_as_usual_but_sooner(self):
        self.use_rules()
        self.submit("plain")
        serious = self.submit("serious", SERIOUS)
        self.submit("fire", "机柜冒烟")
        self.assertEqual((serious["urgency"], serious["hazard"]), ("serious", False))
        self.assertEqual(serious["state"], "AWAITING_CONFIRMATION")
        rows = self.queue()
        self.assertEqual([row["event_id"] for row in rows], ["fire", "serious", "plain"])
        self.assertEqual([row["urgency_cause"] for row in rows], ["冒烟", "锁死", None])
        self.assertLess(rows[1]["due_at"], rows[2]["due_at"])
        for command in (["queue"], ["handover"]):
            self.assertRegex(self.run_as("reviewer", *command).out, r"SERIOUS.*\[锁死\]")
        self.assertIn("Serious wording: 锁死", self.run_as("reviewer", "show", "serious").out)
        self.verify()

    def test_urgent_makes_an_emergency_whatever_the_words(self):
        words = ("submit", ROUTED, "--location", "A101", "--id", "E1", "--json")
        result = self.run_as("inspector", *words, "--urgent")
        found = [result.json[name] for name in ("urgency", "state", "reason")]
        self.assertEqual(found, ["emergency", "MANUAL_REVIEW", "high_risk"])
        self.assertIn("!!", result.err)
        self.assertIs(self.records()[0]["urgent"], True)
        self.assertIn("marked it urgent", self.run_as("reviewer", "show", "E1").out)
        self.verify()

    def test_sending_a_report_again_as_urgent_raises_it(self):
        self.submit("E1")
        words = ("submit", ROUTED, "--location", "A101", "--id", "E1", "--urgent", "--json")
        again = self.run_as("inspector", *words).json
        self.assertEqual((again["duplicate"], again["urgency"]), (True, "emergency"))

    def test_an_urgent_report_stays_so_when_its_cut_chain_is_resumed(self):
        self.run_as("inspector", "submit", ROUTED, "--location", "A101", "--id", "E1", "--urgent")
        self.site.log_path.write_bytes(rechained(self.records()[:3]))
        self.assertEqual(self.queue()[0]["urgency"], "emergency")
        self.assertEqual(self.submit("E1")["reason"], "high_risk")
        self.verify()

    def test_raising_hands_a_routed_report_to_a_person_and_spoils_the_old_digest(self):
        self.submit("E1")
        digest = self.run_as("reviewer", "show", "E1", "--json").json["preview_digest"]
        self.assertEqual(self.escalate("inspector", "E1", "serious")["urgency"], "serious")
        self.run_as("reviewer", "--decision", "accept", "--id", "E1", "--digest", digest, status=4)
        raised = self.escalate("inspector", "E1", "emergency", "--reason", "getting worse")
        self.assertEqual((raised["state"], raised["reason"]), ("MANUAL_REVIEW", "high_risk"))
        self.assertIn("getting worse", self.run_as("reviewer", "show", "E1").out)
        self.confirm("resolve", "E1", "--close", "--reason", "dealt with")
        self.escalate("reviewer", "E1", "routine", "--reason", "late", status=4)
        self.verify()

    def test_lowering_takes_a_reviewer_and_a_reason(self):
        self.submit("E1", "机柜冒烟")
        self.escalate("inspector", "E1", "routine", "--reason", "steam", status=3)
        self.escalate("reviewer", "E1", "routine", status=2)
        self.assertEqual(self.queue()[0]["urgency"], "emergency")
        self.escalate("reviewer", "E1", "routine", "--reason", "steam")
        self.assertEqual(
            (self.queue()[0]["urgency"], self.queue()[0]["hazard"]), ("routine", False)
        )
        self.verify()

    def test_replay_refuses_a_lowering_by_an_inspector(self):
        self.submit("E1", "机柜冒烟")
        self.escalate("reviewer", "E1", "routine", "--reason", "steam")
        *before, last = self.records()
        self.site.log_path.write_bytes(rechained([*before, last | {"actor": "inspector"}]))
        self.run_as("auditor", "replay", status=1)

    def test_on_a_roster_an_inspector_raises_only_their_own(self):
        session = Session(self.site.folder)
        first = users.add(session, "ann", ["inspector", "reviewer"])
        other = users.add(session, "bo", ["inspector"], first["owner_token"])
        ann, bo = ({"XUNJIAN_TOKEN": each["token"]} for each in (first, other))
        self.submit("E1", **ann)
        self.escalate("inspector", "E1", "serious", status=2, **bo)
        self.escalate("inspector", "E1", "serious", **ann)
        self.escalate("reviewer", "E1", "routine", "--reason", "my own", status=3, **ann)
