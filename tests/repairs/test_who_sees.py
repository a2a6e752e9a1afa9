"""Who gets to see a repair, and what they are told to do next."""

from tests.repairs.support import TeamTest


class WhoSeesTest(TeamTest):
    def assigned(self, event_id, to):
        self.confirmed(event_id)
        return self.by("rex", "assign", event_id, "--to", to, "--json").json

    def test_an_emergency_is_not_hidden_by_its_old_deadline(self):
        self.assigned("RAISED", "kim")
        self.assigned("USUAL", "kim")
        self.by("ina", "escalate", "RAISED", "--to", "emergency", "--reason", "it sparks now")
        for view in ("queue", "handover"):
            section = self.by("rex", view).out.partition("Emergencies being repaired: 1")[2]
            self.assertIn("RAISED", section.partition("\n\n")[0])
            self.assertNotIn("USUAL", section.partition("\n\n")[0])

    def test_raising_a_finished_event_says_that_it_makes_no_work(self):
        self.confirmed("E1")
        self.by("rex", "repair", "E1", "--on-the-spot", "--note", "done")
        raised = self.by("ina", "escalate", "E1", "--to", "emergency", "--reason", "again")
        self.assertIn("submit a new report", raised.err)

    def test_a_refusal_tells_a_stranger_nothing(self):
        self.assigned("E1", "Acme")
        self.confirmed("E2")
        for event_id, status in (("E1", 3), ("E2", 4)):
            refused = self.by("kim", "repair", event_id, "--note", "done", status=status)
            self.assertIn(f"{event_id} is not assigned to you.", refused.err)
            self.assertNotRegex(refused.err, "Acme|--to NAME")

    def test_the_next_step_for_a_firm_is_a_reviewers(self):
        self.assertIn("--actor reviewer repair", self.assigned("E1", "Acme")["next"])
        self.assertIn("--actor repairer repair", self.assigned("E2", "kim")["next"])

    def test_an_inspector_lists_what_they_may_check(self):
        for event_id, name in (("E1", "kim"), ("E2", "pat")):
            self.assigned(event_id, name)
            self.by(name, "repair", event_id, "--note", "done", role="repairer")
        self.assigned("E3", "kim")
        listed = self.by("pat", "list", "--to-check", "--json", role="inspector")
        self.assertEqual(listed.json["event_id"], "E1")
        self.by("kim", "list", "--to-check", status=3)
