"""Feedback waits outside the log, and its raw text really goes."""

from tests.promotion.release_support import ReleaseTest

RAW = "三楼财务室的碎纸机被分错了，电话13812345678"


class FeedbackTest(ReleaseTest):
    def add(self, role="inspector", **more):
        return self.run_as(role, "feedback", "add", RAW, "--event", "E7", "--json", **more).json[
            "id"
        ]

    def listed(self, *options):
        return self.run_as("reviewer", "feedback", "list", *options, "--json").rows

    def files_with(self, words):
        files = (path for path in self.site.folder.rglob("*") if path.is_file())
        return [path.stem for path in files if words.encode() in path.read_bytes()]

    def test_it_waits_masked_in_one_file_and_changes_nothing(self):
        item_id = self.add()
        self.assertEqual(self.files_with("财务室"), [item_id])
        self.assertEqual(self.files_with("13812345678"), [])
        self.assertTrue(self.listed()[0]["text"].endswith("[mobile]"))
        self.assertEqual(self.records(), [])

    def test_admitting_keeps_only_the_minimised_version(self):
        item_id = self.add()
        options = ("--as", "example", "--text", "碎纸机转不动", "--label", "业务设备")
        self.run_as("reviewer", "feedback", "admit", item_id.lower(), *options)
        self.run_as("reviewer", "feedback", "admit", item_id, *options, status=4)
        self.promote("--retrain")
        self.assertEqual(self.files_with("财务室"), [])
        self.assertNotIn("events", self.files_with("碎纸机"))
        [item] = self.listed("--admitted")
        self.assertEqual(
            (item["text"], item["event_id"], self.listed()), ("碎纸机转不动", None, [])
        )

    def test_deleting_leaves_nothing_even_of_a_killed_writer(self):
        item_id = self.add()
        (self.site.feedback_path / f".{item_id}.json.00.tmp").write_text(RAW, "utf-8")
        self.run_as("reviewer", "feedback", "delete", item_id)
        self.assertEqual(self.files_with("财务室"), [])
        self.run_as("reviewer", "feedback", "delete", item_id, status=2)

    def test_anyone_adds_and_only_a_reviewer_decides(self):
        item_id = self.add("auditor")
        self.run_as("inspector", "feedback", "list", status=3)
        for role in ("inspector", "auditor"):
            self.run_as(role, "feedback", "delete", item_id, status=3)
            self.run_as(role, "feedback", "admit", item_id, "--as=hazard", "--text", RAW, status=3)
        self.assertEqual(self.files_with("财务室"), [item_id])

    def test_with_a_roster_it_takes_a_token(self):
        added = self.run_as("inspector", "user", "add", "a", "--role", "auditor", "--json").json
        self.run_as("inspector", "feedback", "add", RAW, status=3)
        item_id = self.add(XUNJIAN_TOKEN=added["token"])
        self.assertEqual(self.files_with("财务室"), [item_id])

    def test_a_case_that_does_not_say_what_is_right_is_refused(self):
        item_id = self.add()
        for error, *options in [
            ("feedback_label_how", "example"),
            ("label_unknown", "routing", "--label", "厨房"),
            ("doc_other_label", "example", "--label", "业务设备", "--doc", "K002"),
            ("feedback_doc_unknown", "example", "--label", "业务设备", "--doc", "K9"),
            ("feedback_answer_how", "answer", "--quote", "750"),
            ("feedback_answer_how", "answer", "--date", "2026-01-01"),
            ("date_ambiguous", "answer", "--date", "01/02/2026", "--none"),
            ("feedback_option_unused", "hazard", "--label", "业务设备"),
        ]:
            arguments = ("feedback", "admit", item_id, "--text", "文字", "--json", "--as", *options)
            self.assertEqual(self.run_as("reviewer", *arguments, status=2).json["error"], error)
        self.assertEqual(self.files_with("财务室"), [item_id])

    def test_bad_text_and_ids_are_refused(self):
        for text in (" ", "字" * 2001):
            self.run_as("inspector", "feedback", "add", text, status=2)
        self.add()
        self.run_as("reviewer", "feedback", "delete", "../origin", status=2)
        self.assertTrue((self.site.folder / "origin.json").exists())

    def test_a_damaged_case_stops_the_gate_and_can_be_deleted(self):
        item_id = self.admit("hazard", "院子里有蛇")
        for content in ("", "[1]", '{"format": 1, "text": 5}'):
            (self.site.feedback_path / f"{item_id}.json").write_text(content)
            self.assertEqual(self.gate(status=1)["error"], "feedback_damaged")
        self.run_as("reviewer", "feedback", "delete", item_id)
        self.assertTrue(self.gate()["passed"])

    def test_a_terminal_gets_text(self):
        self.run_as("inspector", "feedback", "add", "错了\x1b[2J")
        self.assertIn("错了\\x1b[2J", self.run_as("reviewer", "feedback", "list").out)
