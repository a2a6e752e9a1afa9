"""replay --rerun: each logged analysis must follow from its release."""

import shutil

from tests.promotion.release_support import ReleaseTest
from tests.support import HAZARD, ROUTED, UNKNOWN, rechained


class RerunTest(ReleaseTest):
    def setUp(self):
        super().setUp()
        for number, text in enumerate((ROUTED, UNKNOWN, HAZARD)):
            self.submit(f"E{number}", text)

    def rerun(self, *arguments, status=0):
        return self.run_as("auditor", "replay", *arguments, "--rerun", "--json", status=status).json

    def problems(self):
        """Those that only a rerun finds."""
        self.run_as("auditor", "replay")
        return [(problem["line"], problem["code"]) for problem in self.rerun(status=1)["problems"]]

    def test_each_report_is_run_by_its_own_release(self):
        self.add_hazard_word("投影")
        self.promote()
        self.assertTrue(self.submit("LATER")["hazard"])
        self.assertEqual(self.rerun()["rerun"], 4)
        self.assertEqual(self.rerun(self.site.log_path)["rerun"], 4)

    def test_a_rechained_analysis_or_evidence_is_found(self):
        records = self.records()
        records[3]["evidence"][0]["doc_id"] = "K002"
        records[8]["analysis"]["label"] = "编造"
        self.site.log_path.write_bytes(rechained(records))
        self.assertEqual(self.problems(), [(4, "rerun_differs"), (9, "rerun_differs")])

    def test_a_release_that_was_not_live_is_found(self):
        first = self.live()
        self.add_hazard_word("有蛇")
        self.promote()
        self.submit("LATER")
        records = self.records()
        records[15]["release"] = first
        self.site.log_path.write_bytes(rechained(records))
        self.assertEqual(self.problems(), [(16, "rerun_not_live")])

    def test_a_missing_release_is_reported_once(self):
        shutil.rmtree(self.site.releases_path)
        self.assertEqual(self.problems(), [(1, "rerun_no_release")])

    def test_a_textbook_log_needs_no_stored_release(self):
        copy = self.write("copy.jsonl", self.site.log_path.read_bytes())
        shutil.rmtree(self.site.folder)
        self.assertEqual(self.rerun(copy)["rerun"], 3)

    def test_a_cut_chain_and_a_fault_are_no_difference(self):
        self.site.log_path.write_bytes(rechained(self.records()[:3]))
        self.assertTrue(self.submit("E0")["resumed"])
        self.configure('[proposer]\ncommand = ["./no-such-program"]\n')
        self.assertEqual(self.submit("FAULT")["state"], "MANUAL_REVIEW")
        self.assertEqual(self.rerun()["rerun"], 3)
