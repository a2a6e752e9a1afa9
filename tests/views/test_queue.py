"""The queue: its order, its limits, its filters and its pages."""

import json
import random
from datetime import datetime

from src import messages
from src.cli.layout import width
from src.learning.starters import textbook_release
from src.release import Release
from src.sites import Site
from tests.desk_support import DeskTest
from tests.support import HAZARD, ROOT, ROUTED, UNKNOWN

PUDDLE = "大厅入口地面有积水"


class QueueTest(DeskTest):
    def ids(self, *arguments):
        rows = self.run_as("reviewer", "queue", "--json", *arguments).rows
        return [row["event_id"] for row in rows]

    def test_hazards_then_overdue_then_oldest(self):
        self.configure('[time_limits]\nlabels = { "环境服务" = 2 }')
        self.report("old", hours_ago=20)
        self.report("newer", UNKNOWN, hours_ago=10)
        self.report("late", PUDDLE, hours_ago=3)
        self.report("decided", hours_ago=30)
        self.report("hazard", HAZARD)
        self.decide("decided", "accept")
        self.assertEqual(self.ids(), ["hazard", "late", "old", "newer"])

    def test_a_hazard_is_overdue_by_its_own_limit(self):
        self.configure("[time_limits]\ndefault_hours = 1\nhazard_hours = 3")
        self.report("late hazard", HAZARD, hours_ago=4)
        self.report("hazard", HAZARD, hours_ago=2)
        self.report("late", hours_ago=2)
        rows = self.run_as("auditor", "queue", "--json").rows
        self.assertEqual([row["overdue"] for row in rows], [True, False, True])
        due, submitted = (
            datetime.fromisoformat(rows[1][key]) for key in ("due_at", "submitted_at")
        )
        self.assertEqual((due - submitted).total_seconds(), 3 * 3600)

    def test_pages_join_up_to_a_plain_sort(self):
        self.configure('[time_limits]\nlabels = { "环境服务" = 5 }')
        chance = random.Random(5)
        for number in range(40):
            text = chance.choice([ROUTED, PUDDLE, UNKNOWN, HAZARD])
            self.report(f"E{number}", text, hours_ago=chance.choice([0, 3, 8, 30, 50]))
        expected = sorted(
            self.run_as("reviewer", "queue", "--json", "--all").rows,
            key=lambda row: (
                0 if row["hazard"] else 1 if row["overdue"] else 2,
                row["submitted_at"],
                int(row["event_id"][1:]),
            ),
        )
        pages = [self.ids("--limit", 7, "--page", page) for page in range(1, 8)]
        self.assertEqual([len(page) for page in pages], [7, 7, 7, 7, 7, 5, 0])
        self.assertEqual([i for page in pages for i in page], [r["event_id"] for r in expected])

    def test_a_page_says_that_there_is_more_beside_the_rows(self):
        self.reports([f"E{number}" for number in range(25)])
        page = self.run_as("reviewer", "queue", "--json")
        self.assertEqual([row["event_id"] for row in page.rows], [f"E{n}" for n in range(20)])
        self.assertIn("1 to 20 of 25", page.err)
        self.assertIn("--page 2", page.err)
        self.assertEqual(self.run_as("reviewer", "queue", "--json", "--all").err, "")
        self.assertIn("Open: 25", self.run_as("reviewer", "queue").out)

    def test_an_empty_queue(self):
        self.assertEqual(self.run_as("reviewer", "queue", "--json").out, "")
        self.assertIn("Nothing is waiting", self.run_as("reviewer", "queue").out)

    def test_a_hazard_cut_off_by_a_crash_comes_first(self):
        self.report("whole", hours_ago=1)
        self.report("cut", HAZARD)
        self.cut_last_records(3)
        self.assertEqual(self.ids(), ["cut", "whole"])
        self.assertEqual(self.ids("--state", "interrupted"), ["cut"])

    def test_filters(self):
        self.report("a", "會議室投影儀顯示無信號", location="Room Ａ101")
        self.report("b", "Battery at 50% on the UPS", location="room_b")
        self.report("c", "Battery at 50 volts", location="roomXb")
        self.report("d", PUDDLE, location="東門")
        for arguments, expected in {
            ("--text", "投影仪"): "a",
            ("--text", "積水"): "d",
            ("--text", "ＢＡＴＴＥＲＹ AT"): "bc",
            ("--text", "50%"): "b",
            ("--text", "%"): "b",
            ("--text", "' OR 1=1 --"): "",
            ("--location", "room a1"): "a",
            ("--location", "m_b"): "b",
            ("--location", "东门"): "d",
            ("--label", "環境服務"): "d",
            ("--state", "awaiting_confirmation"): "ad",
            ("--state", "MANUAL", "--text", "volts"): "c",
        }.items():
            with self.subTest(arguments):
                self.assertEqual(self.ids(*arguments), [*expected])

    def test_a_mistyped_filter_is_refused_not_answered_with_nothing(self):
        self.assertIn("业务设备", self.run_as("reviewer", "queue", "--label", "x", status=2).err)
        self.assertIn("manual", self.run_as("reviewer", "queue", "--state", "x", status=2).err)
        self.run_as("reviewer", "queue", "--text", "\udcff", status=2)
        self.run_as("reviewer", "queue", "--label", "\udcff", status=2)

    def test_display_names_in_rows_filters_and_limits(self):
        names = json.dumps({"环境服务": {"en": "Cleaning"}}).encode()
        self.site = Site(self.folder / "named")
        self.site.create(
            Release.from_files(textbook_release().files() | {"labels.json": names}), None
        )
        self.configure("[time_limits]\nlabels = { cleaning = 1, claening = 1 }")
        self.report("other", hours_ago=3)
        self.report("puddle", PUDDLE, hours_ago=2)
        self.assertEqual(self.ids("--label", "CLEANING"), ["puddle"])
        self.assertEqual(self.ids(), ["puddle", "other"])
        shown = self.run_as("reviewer", "queue")
        self.assertIn("Cleaning", shown.out)
        self.assertIn("There is no label claening", shown.err)

    def test_columns_line_up_and_text_stays_text(self):
        self.report("一", "START\x1b[2J\nsecond line", location="会议室")
        self.report("E-22", "START 有个东西", location="A1")
        for language in messages.LANGUAGES:
            out = self.run_as("reviewer", "queue", "--lang", language).out
            starts = [width(line.split("START")[0]) for line in out.split("\n") if "START" in line]
            self.assertEqual(starts, [starts[0]] * 2)
            self.assertNotIn("\x1b", out)

    def test_colour_only_at_a_terminal_that_wants_it(self):
        self.report("E1", HAZARD)
        self.assertIn("\x1b[31", self.terminal("queue").finish()[1])
        self.assertNotIn("\x1b", self.terminal("queue", NO_COLOR="1").finish()[1])

    def test_views_are_not_for_inspectors_and_append_nothing(self):
        self.report("E1")
        before = self.site.log_path.read_bytes()
        for command in ("queue", "handover", "stats", "export"):
            self.assertNotIn("E1", self.run_as("inspector", command, status=3).out)
            self.run_as("auditor", command)
        self.assertEqual(self.site.log_path.read_bytes(), before)

    def test_with_a_roster_each_view_needs_a_token(self):
        added = self.run_as("auditor", "user", "add", "an", "--role", "auditor", "--json").json
        for command in ("queue", "handover", "stats", "export"):
            self.assertEqual(self.run_as("auditor", command, status=3).out, "")
            self.run_as("auditor", command, XUNJIAN_TOKEN=added["token"])

    def test_every_reason_has_a_short_form(self):
        keys = {key for topic in messages.topics() for key in topic}
        reasons = json.loads((ROOT / "contracts/schemas/reason.schema.json").read_bytes())["enum"]
        self.assertLessEqual({f"why_{reason}" for reason in reasons if reason}, keys)
