"""Who may read other people's reports, the site's rules, and its secrets."""

import json
import subprocess
import sys
from unittest import mock

from tests.mcp.test_mcp import tool
from tests.support import HAZARD, ROUTED, SiteTest

THEIRS = "三楼打印机一直卡纸"
STEP = ("--autonomy", "suggest", "--json")  # makes a run, and starts no tool


class RosterTest(SiteTest):
    def enrol(self):
        first = self.run_as("inspector", "user", "add", "day", "--role", "inspector", "--json").json
        self.day = {"XUNJIAN_TOKEN": first["token"]}
        self.owner = {"XUNJIAN_TOKEN": first["owner_token"]}
        self.night = self.member("night", "inspector")
        self.lead = self.member("lead", "inspector", "reviewer")
        self.auditor = self.member("audit", "auditor")

    def member(self, name, *roles):
        options = [f"--role={role}" for role in roles]
        added = self.run_as("inspector", "user", "add", name, *options, "--json", **self.owner)
        return {"XUNJIAN_TOKEN": added.json["token"]}


class OthersReportsTest(RosterTest):
    def setUp(self):
        super().setUp()
        self.enrol()
        self.submit("E1", THEIRS, **self.night)
        self.confirm("resolve", "E1", "--label", "业务设备", "--reason", "seen", **self.lead)

    def copies(self):
        files = (path for path in self.folder.rglob("*.jsonl") if path != self.site.log_path)
        return [path for path in files if THEIRS.encode() in path.read_bytes()]

    def test_an_inspector_gets_no_copy(self):
        for words in (
            ("experiment", "--from-log", "--out", self.folder / "run", *STEP),
            ("experiment", "--from-log", *STEP),
            ("release", "gate", "--retrain"),
        ):
            for role in ("inspector", "reviewer"):
                with self.subTest(words=words, role=role):
                    refused = self.run_as(role, *words, status=3, **self.day)
                    self.assertIn("Ask a reviewer", refused.err)
        self.assertEqual(self.copies(), [])
        self.assertFalse((self.folder / "run").exists())

    def test_whoever_may_see_them_need_not_name_that_role(self):
        for token in (self.lead, self.auditor):
            self.run_as("inspector", "experiment", "--from-log", *STEP, **token)
        self.assertEqual(len(self.copies()), 2)

    def test_nor_can_an_inspector_go_on_with_a_reviewers_run(self):
        run = self.run_as("reviewer", "experiment", "--from-log", *STEP, **self.lead).json["run"]
        self.run_as("inspector", "experiment", "--resume", run, status=3, **self.day)
        self.run_as("reviewer", "experiment", "--resume", run, **self.lead)

    def test_the_gate_counts_reports_and_feedback_but_does_not_show_them(self):
        self.submit("E2", f"{THEIRS}，{HAZARD}", **self.night)
        item = self.run_as("inspector", "feedback", "add", THEIRS, "--json", **self.night).json
        words = ("feedback", "admit", item["id"], "--as", "hazard", "--text", THEIRS)
        self.run_as("reviewer", *words, **self.lead)
        for options in ((), ("--json",)):
            words = ("release", "gate", *options)
            self.assertIn(THEIRS, self.run_as("reviewer", *words, status=1, **self.lead).out)
            self.assertNotIn(THEIRS, self.run_as("inspector", *words, status=1, **self.day).out)


class TokenToReadTest(RosterTest):
    def readings(self):
        table = self.write("rows.csv", f"text,label\n{ROUTED},业务设备\n")
        entry = self.write("new.csv", "doc_id,title,text\nN1,Lifts,Call the lift engineer.\n")
        return (
            ("ask", "投影无信号"),
            ("ask", "--file", table),
            ("classify", table),
            ("evaluate", table),
            ("experiment", table, *STEP),
            ("knowledge", "list"),
            ("knowledge", "show", "K001"),
            ("knowledge", "check"),
            ("release", "list"),
            ("release", "gate"),
            ("knowledge", "add", entry),
        )

    def test_every_reading_needs_a_members_token_in_any_role(self):
        self.enrol()
        self.configure("token_to_read = true")
        for words in self.readings():
            with self.subTest(words):
                for token in ({}, {"XUNJIAN_TOKEN": "xj_guess"}, self.owner):
                    self.assertNotIn("K0", self.run_as("inspector", *words, status=3, **token).out)
                self.run_as("inspector", *words, **self.auditor)

    def test_so_does_going_on_with_a_run(self):
        self.enrol()
        run = self.run_as("inspector", *self.readings()[4]).json["run"]
        self.configure("token_to_read = true")
        self.run_as("inspector", "experiment", "--resume", run, status=3)
        self.run_as("inspector", "experiment", "--resume", run, **self.day)

    def test_so_do_the_mcp_tools(self):
        self.enrol()
        self.configure("token_to_read = true")
        calls = (tool("ask", question="投影无信号"), tool("classify", text=ROUTED))
        lines = "".join(f"{json.dumps(call)}\n" for call in calls)
        for token, refused in (({}, True), (self.auditor, False)):
            replies = self.run_as("inspector", "mcp", stdin=lines, **token).rows
            self.assertEqual([reply["result"]["isError"] for reply in replies], [refused] * 2)

    def test_it_takes_both_the_setting_and_a_roster_and_a_slip_counts_as_set(self):
        self.configure("token_to_read = true")
        self.run_as("inspector", "ask", ROUTED)
        self.enrol()
        for toml, status in (("", 0), ("token_to_read = 'no'", 3), ("token_to_red = true", 3)):
            self.configure(toml)
            self.run_as("inspector", "ask", ROUTED, status=status)

    def test_a_hazard_is_warned_of_without_a_token(self):
        self.enrol()
        self.configure('token_to_read = true\nemergency_contact = "ext. 100"')
        for words in (("submit", HAZARD, "--location", "A"), ("ask", HAZARD, "--open-ticket")):
            self.assertIn("ext. 100", self.run_as("inspector", *words, status=3).err)


class SecretsTest(SiteTest):
    def test_no_program_of_an_experiment_inherits_one(self):
        self.configure('[dispatch]\ntoken_env = "TICKET_TOKEN"')  # even of a spoilt section
        script = self.write(
            "planner.py", "import json; print(json.dumps(json.loads(input())['template']))"
        )
        planner = f'"{sys.executable}" "{script}"'
        variables = {"TICKET_TOKEN": "secret", "XUNJIAN_TOKEN": "secret", "PLAIN": "kept"}
        resume = ("--resume", self.site.folder / "runs" / "run-001", "--site", self.folder / "none")
        with mock.patch("subprocess.Popen", wraps=subprocess.Popen) as started:
            self.run_as("inspector", "experiment", "--from-log", *STEP)
            for words in (("--from-log",), resume):
                options = ("--planner", planner, "--autonomy", "baseline", "--calls", 1)
                self.run_as("inspector", "experiment", *words, *options, status=1, **variables)
        self.assertEqual({len(call.args[0]) for call in started.call_args_list}, {2, 3})
        for call in started.call_args_list:
            self.assertEqual(call.kwargs["env"].keys() & variables, {"PLAIN"})
