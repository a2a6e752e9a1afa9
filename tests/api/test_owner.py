"""The api of the site's owner, called directly: knowledge, feedback, releases and experiments."""

import json

from src.api import Session, answers, experiments, feedback, knowledge, models, releases, sites
from src.api.wiring import wire
from src.errors import BadInput, Conflict, PermissionDenied
from src.mcp.tools import site_tools
from tests.support import HAZARD, ROUTED, SiteTest


class OwnerTest(SiteTest):
    def setUp(self):
        super().setUp()
        self.inspector = Session(self.site.folder)
        self.reviewer = Session(self.site.folder, "reviewer")

    def add_an_entry(self):
        path = self.write("parking.md", "# Parking\n\nVisitors park on level two.\n")
        return knowledge.add(self.reviewer, [str(path)])

    def test_results_are_plain_data(self):
        table = str(self.write("rows.csv", f"text,label\n{ROUTED},av\n"))
        item = feedback.add(self.inspector, "The label was wrong")
        results = [
            sites.init(Session(), str(self.folder / "other")),
            models.classify(self.inspector, ROUTED),
            models.classify_table(self.inspector, table),
            models.evaluate(self.inspector, table),
            answers.ask_file(self.inspector, table),
            answers.ask_a_person(self.inspector, "Where do visitors park?"),
            self.add_an_entry(),
            knowledge.entries(self.inspector),
            knowledge.check(self.inspector),
            feedback.admit(self.reviewer, item["id"], "hazard", HAZARD),
            feedback.items(self.reviewer),
            releases.gate(self.inspector),
            releases.history(self.inspector),
        ]
        self.assertEqual(json.loads(json.dumps(results)), results)

    def test_the_wrong_role_is_refused(self):
        item_id = feedback.add(self.inspector, "The label was wrong")["id"]
        for function, *arguments in (
            (releases.promote,),
            (releases.rollback,),
            (feedback.items,),
            (feedback.admit, item_id, "hazard", HAZARD),
            (feedback.delete, item_id),
        ):
            with self.subTest(function.__name__), self.assertRaises(PermissionDenied):
                function(self.inspector, *arguments)

    def test_an_unknown_choice_is_bad_input(self):
        for attempt in (
            lambda: sites.init(self.reviewer, self.folder / "other", "nothing"),
            lambda: releases.gate(self.reviewer, learner="nothing"),
            lambda: feedback.admit(self.reviewer, "F-00000000", "nothing", "text"),
            lambda: experiments.experiment(self.reviewer, from_log=True, autonomy="nothing"),
        ):
            with self.assertRaisesRegex(BadInput, "argument_choice|starter_unknown"):
                attempt()

    def test_promotion_needs_the_digest(self):
        self.add_an_entry()
        preview = releases.promote(self.reviewer)
        self.assertEqual((preview["promoted"], self.records()), (False, []))
        with self.assertRaises(Conflict):
            releases.promote(self.reviewer, "0" * 64)
        self.assertTrue(releases.promote(self.reviewer, preview["digest"])["promoted"])
        self.assertEqual(releases.rollback(self.reviewer)["live"], preview["live"])

    def test_the_gate_shows_an_inspector_no_report(self):
        report = "库房" + HAZARD
        self.submit("E1", report)
        draft = self.site.draft_path("hazards.toml")
        draft.write_text(draft.read_text("utf-8").replace("烟", "焉"), "utf-8")
        hidden, shown = releases.gate(self.inspector), releases.gate(self.reviewer)
        self.assertIn(report, str(shown))
        self.assertNotIn(report, str(hidden))
        self.assertEqual(hidden["hazards"]["candidate"], shown["hazards"]["candidate"])

    def test_the_tools_can_still_be_made_from_an_engine(self):
        self.submit("E1")
        status = site_tools(wire(self.site), None)["status"].call({"event_id": "E1"})
        self.assertEqual([*status], ["event_id", "state", "reason", "label"])
