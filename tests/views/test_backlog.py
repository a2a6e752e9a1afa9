"""An old fault that was only now imported shows its true age."""

from tests.support import ROUTED, SiteTest


class BacklogTest(SiteTest):
    def setUp(self):
        super().setUp()
        words = ("submit", ROUTED, "--location", "A", "--id", "old")
        self.run_as("inspector", *words, "--observed-at", "2025-03-31 23:30")
        self.submit("new")

    def test_the_queue_says_when_it_was_seen(self):
        old, new = self.run_as("reviewer", "queue", "--json").rows
        self.assertGreater(old["age_seconds"], 300 * 24 * 3600)
        self.assertEqual(new["seen_at"], new["submitted_at"])
        self.assertEqual(self.run_as("reviewer", "queue").out.count("(seen 2025-03-31)"), 1)

    def test_stats_and_export_select_by_either_time(self):
        march = ("--since", "2025-03-01", "--until", "2025-03-31", "--json")
        self.assertEqual(self.run_as("reviewer", "stats", *march).json["events"], 0)
        stats = self.run_as("reviewer", "stats", *march, "--by", "seen").json
        self.assertEqual(stats["by_day"], {"2025-03-31": 1})
        self.assertEqual(self.run_as("reviewer", "export", *march).rows, [])
        for period, wanted in ((march, ["old"]), (("--since", "2025-04-01", "--json"), ["new"])):
            rows = self.run_as("reviewer", "export", *period, "--by", "seen").rows
            self.assertEqual([row["event_id"] for row in rows], wanted)
