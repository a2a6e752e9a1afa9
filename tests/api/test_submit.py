"""What an inspector may submit, what is masked, hazards, and outside proposers."""

import json
import sys
import unittest

from src.language.privacy import mask
from tests.support import HAZARD, ROUTED, SiteTest, run


class SubmitTest(SiteTest):
    def test_an_id_is_made_when_none_is_given(self):
        command = ("submit", ROUTED, "--location", "A", "--json")
        ids = {self.run_as("inspector", *command).json["event_id"] for _ in range(2)}
        self.assertEqual(len(ids), 2)

    def test_bad_reports_are_refused_with_the_cause(self):
        for cause, event_id, text, location in (
            ("row_blank", "E1", " \u3000\u200b\n", "A"),
            ("row_blank", "E1", ROUTED, ""),
            ("row_blank", "", ROUTED, "A"),
            ("text_too_long", "E1", "长" * 4001, "A"),
            ("text_undecodable", "E1", "bad \udcff", "A"),
            ("id_invalid", "E\n1", ROUTED, "A"),
        ):
            with self.subTest(cause):
                self.assertEqual(self.submit(event_id, text, location, status=2)["error"], cause)
        self.assertEqual(self.records(), [])

    def test_a_basement_is_not_an_option(self):
        self.submit("E1", "-18度冷库不制冷", "-1F")
        self.assertEqual(self.records()[0]["report"]["location"], "-1F")

    def test_personal_data_reaches_no_file(self):
        self.submit("E1", f"{ROUTED} 电话13812345678", "找 a.b@example.org")
        stored = b"".join(p.read_bytes() for p in self.site.folder.iterdir() if p.is_file())
        self.assertNotIn(b"13812345678", stored)
        self.assertNotIn(b"example.org", stored)

    def test_masking_can_be_turned_off(self):
        self.configure("mask_personal_data = false")
        self.submit("E1", "电话13812345678")
        self.assertEqual(self.records()[0]["report"]["text"], "电话13812345678")

    def test_a_slip_in_the_settings_is_named(self):
        for toml, named in (
            ("mask_personal_date = false", "mask_personal_date"),
            ('mask_personal_data = "no"', "true or false"),
            ("[time_limits]\nlabels = { lift = -1 }", "time_limits.labels.lift"),
            ('[proposer]\ncommand = "python p.py"', "no shell"),
            ("[proposer", "TOML"),
        ):
            self.configure(toml)
            self.assertIn(named, self.run_as("reviewer", "queue").err)

    def test_drafts_are_not_live_and_say_so(self):
        self.site.draft_path("knowledge.json").write_text("[]")
        result = self.run_as("inspector", "submit", ROUTED, "--location", "A", "--json")
        self.assertEqual(result.json["state"], "AWAITING_CONFIRMATION")
        self.assertIn("release promote", result.err)


class HazardWarningTest(SiteTest):
    def warning(self, *arguments, status):
        result = self.run_as("inspector", "submit", *arguments, status=status)
        self.assertTrue(result.err.startswith("!! HAZARD"), result.err)
        self.assertIn("calls nobody", result.err)
        return result.err

    def test_it_comes_first_with_the_contact(self):
        self.configure('emergency_contact = "extension 100"')
        self.assertIn("extension 100", self.warning(HAZARD, "--location", "A", status=0))

    def test_it_comes_whatever_fails(self):
        self.warning(HAZARD, status=2)
        self.warning("smoke", "from", "the", "socket", "--locaton", "A", status=2)
        self.warning(HAZARD + "啊" * 4000, "--location", "A", status=2)
        self.site.log_path.write_bytes(b"damaged\n")
        self.assertIn("nobody may know", self.warning(HAZARD, "--location", "A", status=1))
        missing = run("--site", self.folder / "typo", "submit", HAZARD, "--location", "A")
        self.assertIn("HAZARD", missing.err)


class OutsideProposerTest(SiteTest):
    def outcome(self, code, timeout=20):
        start = "import json, os, sys, time; p = json.load(sys.stdin)['template']"
        script = f"{start}\n{code}\nprint(json.dumps(p))"
        command = json.dumps([sys.executable, "-S", "-c", script])
        self.configure(f"[proposer]\ncommand = {command}\ntimeout_seconds = {timeout}")
        self.submit(f"E{len(self.records())}", XUNJIAN_TOKEN="secret")
        last = self.records()[-1]
        return last.get("reason"), last.get("detail")

    def test_the_template_passes_and_no_token_is_handed_over(self):
        self.assertEqual(self.outcome("assert 'XUNJIAN_TOKEN' not in os.environ"), (None, None))

    def test_anything_else_goes_to_a_person(self):
        for code, expected in (
            ("del p['summary']", ("invalid_proposal", "summary")),
            ("p['also'] = 'cut the power'", ("invalid_proposal", "extra fields")),
            ("p['next_step'] = 'repair'", ("invalid_proposal", "next_step")),
            ("p['citation'] = 'K002'", ("invalid_proposal", "citation")),
            ("p['needs_confirmation'] = 1", ("invalid_proposal", "needs_confirmation")),
            ("p = [p]", ("invalid_proposal", "not an object")),
            ("print('hello')", ("module_fault", "not_json")),
            ("print('[' * 100000)", ("module_fault", "not_json")),
            ("print(json.dumps(p)); sys.exit(1)", ("module_fault", "crashed")),
            ("while True: print('x' * 1000)", ("module_fault", "reply_too_large")),
        ):
            with self.subTest(code):
                self.assertEqual(self.outcome(code), expected)

    def revising(self, second):
        """The last two records, after a first reply with a wrong citation and an extra field."""
        self.configure(f"[proposer]\ncommand = {json.dumps([sys.executable, '-S', 'p.py'])}")
        script = f"""
import json, sys
asked = json.load(sys.stdin.buffer)
p = asked["template"]
with open("asked.jsonl", "a") as file:
    print(json.dumps(asked), file=file)
if "mismatches" in asked:
    {second}
else:
    p |= dict(citation="K999", also="cut the power")
print(json.dumps(p))"""
        (self.site.folder / "p.py").write_text(script)
        self.submit(f"E{len(self.records())}")
        return self.records()[-2:]

    def test_a_refused_proposer_is_told_the_exact_mismatch_and_may_revise(self):
        proposed, last = self.revising("pass")
        self.assertEqual(last["state"], "AWAITING_CONFIRMATION")
        self.assertEqual(
            proposed["revision"], {"mismatch": "citation, extra fields", "result": "revised"}
        )
        first, second = map(json.loads, (self.site.folder / "asked.jsonl").read_text().splitlines())
        self.assertEqual(
            second.pop("mismatches"),
            [
                {"field": "citation", "problem": "different", "expected": "K001", "found": "K999"},
                {"field": "also", "problem": "extra", "found": "cut the power"},
            ],
        )
        self.assertEqual(second, first)
        self.assertNotIn(b"cut the power", self.site.log_path.read_bytes())
        self.run_as("auditor", "replay", "--rerun")

    def test_after_one_revision_a_person_takes_over(self):
        for second, detail, result in (
            ("del p['label']", "label", "still_invalid"),
            ("sys.exit(1)", "citation, extra fields", "crashed"),
        ):
            last = self.revising(second)[-1]
            self.assertEqual((last["reason"], last["detail"]), ("invalid_proposal", detail))
            self.assertEqual(last["revision"]["result"], result)
        self.assertEqual(len((self.site.folder / "asked.jsonl").read_text().splitlines()), 4)
        self.run_as("auditor", "replay", "--rerun")

    def test_a_slow_or_missing_program_goes_to_a_person(self):
        self.assertEqual(self.outcome("time.sleep(60)", timeout=0.2), ("module_fault", "timeout"))
        self.configure('[proposer]\ncommand = ["./no-such-program"]')
        self.assertEqual(self.submit("M1")["reason"], "module_fault")


class MaskTest(unittest.TestCase):
    def test_masked(self):
        for text, expected in {
            "找13812345678。": "找[mobile]。",
            "138 1234 5678 或 +86-139-1234-5678": "[mobile] 或 [mobile]",
            "电话１３８１２３４５６７８，好": "电话[mobile]，好",
            "13812345678/13912345678": "[mobile]/[mobile]",
            "call (415) 555-0123 or 415.555.0123": "call [mobile] or [mobile]",
            "+44 7700 900123, 07700 900123": "[mobile], [mobile]",
            "身份证11010119900307123X已登记": "身份证[id_number]已登记",
            "110101 19900307 1234": "[id_number]",
            "发给A.b+c@mail.example.org。": "发给[email]。",
            "13812345678@example.org": "[email]",
            "ring Sam, (303) 555 0188, 303 555 0188": "ring Sam, [mobile], [mobile]",
            "Sam 3035550188 or 1-303-555-0188": "Sam [mobile] or [mobile]",
            "TEL13812345678 Sam13812345678 VX13812345678": "TEL[mobile] Sam[mobile] VX[mobile]",
            "303-555-0188x12 13812345678thanks": "[mobile]x12 [mobile]thanks",
            "工单号7，电话：13812345678房东": "工单号7，电话：[mobile]房东",
            "A301-13812345678找我": "A301-[mobile]找我",
            "编号11010519491231002X": "编号[id_number]",
            "ID110101900307123": "ID[id_number]",
        }.items():
            self.assertEqual(mask(text), expected)

    def test_kept(self):
        for text in (
            "1203室",
            "2026-09-14 08:30",
            "资产号 202609140001",
            "SN 202609140012345",
            "10.0.113.25",
            "220V@50Hz",
            "资产编号：13812345678",
            "水表号 320102990307123",
            "GD310104200105061234",
            "serial no. 3035550188, asset ID 415-555-0123",
            "模块 PN18912345678B 坏了",
            "key 77aa-4b1c-9d20-13912345678f",
            "151-2001-2002室",
            "记录 3035550188 丢失",
            "logged at 2026091408",
        ):
            self.assertEqual(mask(text), text)
