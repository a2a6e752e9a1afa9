"""A site's own report fields, through each door and through the gate."""

import unittest
from datetime import date

from src.errors import BadInput
from src.intake.fields import Fields
from src.intake.reports import make_report
from src.packet import content_of, preview_digest
from tests.learning.test_cards import Shop, days_ago
from tests.support import ROUTED, SiteTest
from tests.web.reader import PageTest

NAMES = 'en = "{0} en"\nzh = "{0} zh"\n'


def declaring(kind, test=""):
    field = f'format = 1\n[fields.a]\ntype = "{kind}"\n{NAMES.format("a")}'
    return field + (test and f'[rules.r]\nfield = "a"\n{NAMES.format("r")}{test}\n')


def causes(declared, value):
    found = Fields.from_bytes(declared.encode()).findings({"extra": {"a": value}}, date(2026, 1, 9))
    return [finding["cause"] for finding in found]


class Rules(unittest.TestCase):
    def test_values_as_people_write_them(self):
        for kind, test, sound, broken, unreadable in (
            ("number", "above = 0.3", "0.30|０．３|−4|-1,000", "0.31|￥1,200元|5%", "1,5|inf|1e9"),
            ("number", "below = 0", "0", "-0.1", "--1"),
            ("date", "older_than_days = 0", "2026/1/9", "2026年1月8日", "2026-02-30|soon"),
            ("list", 'lacks = ["x", "y"]', "Y、ｘ|x;y;z", "x||-", "x," * 249 + "y…"),
        ):
            for values, expected in ((sound, []), (broken, ["r"]), (unreadable, ["unreadable"])):
                for value in values.split("|"):
                    wanted = ["unreadable"] if value == "-" else expected
                    self.assertEqual(causes(declaring(kind, test), value), wanted, value)

    def test_a_slip_in_the_file_is_named(self):
        for declared, key in (
            (declaring("numbr"), "fields_expect_type"),
            (declaring("choice"), "fields_choices"),
            (declaring("number", "abov = 1"), "setting_unknown"),
            (declaring("number", 'above = "1"'), "fields_other"),
            (declaring("number", "above = nan"), "fields_expect_limit"),
            (declaring("number", "missing = false"), "fields_tests"),
            (declaring("text", "above = 1"), "fields_tests"),
            (declaring("text", "missing = true").replace('= "a"', '= "b"'), "fields_unknown"),
            (declaring("text") + '[fields.b]\ntype="text"\nen="A"\nzh="b"', "fields_same_name"),
        ):
            with self.assertRaises(BadInput) as caught:
                Fields.from_bytes(declared.encode())
            self.assertEqual(caught.exception.note.key, key)

    def test_an_order_number_survives_masking_and_a_phone_does_not(self):
        extra = dict.fromkeys(("order_no", "订单号", "remark: a", "电话"), "13912345678")
        report = make_report({"event_id": "E", "text": "t", "location": "l", "extra": extra})
        self.assertEqual([*report["extra"].values()], ["13912345678"] * 2 + ["[mobile]"] * 2)


class Doors(Shop, PageTest):
    def test_no_field_turns_a_report_away(self):
        odd = ["no sign", "=x", "paid=2", "a" * 300 + "=1", "b=" + "长" * 9000]
        odd += [f"f{n}=1" for n in range(40)]
        given = [f"--field={each}" for each in (*odd, "paid=1")]
        sent = self.run_as("inspector", "submit", self.text, "--location", "A", *given, "--json")
        self.assertIn("unreadable", [finding["cause"] for finding in sent.json["findings"]])
        self.assertEqual(self.records()[0]["report"]["extra"]["paid"], "2; 1")
        self.enrol()
        self.serve()
        fields = self.sound | {"amount": 1299.5, "x": {"y": [None]}, "\udcff": "\udcff", "z": None}
        reply = self.report("E1", text=self.text, fields=fields)
        self.assertEqual(
            (reply.status, reply.json["findings"][0]["cause"]), (201, "more_than_paid")
        )

    def test_the_packet_names_the_cause_and_its_digest_covers_it(self):
        self.send(event_id="E1", refunded="50")
        shown = self.run_as("reviewer", "show", "E1", "--lang", "zh").out
        self.assertIn("谨防重复退款（已退金额：50）", shown)
        self.assertIn("订单号：13912345678", shown)
        content = content_of(self.records())
        self.assertIn(preview_digest(content, None), shown)
        self.assertEqual(content["findings"][0]["cause"], "already_refunded")
        self.assertEqual(content["event"]["extra"]["refunded"], "50")

    def test_import_finds_the_columns(self):
        table = "问题描述,地点,订单编号,订单核验,购买日期,实付金额(元),已退金额\n"
        table += "".join(f"{self.text},A{n},D{n},是,{days_ago(3)},99,{n}\n" for n in (0, 1))
        path = self.write("claims.csv", table)
        self.assertRegex(self.run_as("inspector", "import", path, "--dry-run").out, "D1")
        result = self.run_as("inspector", "import", path, "--json").json
        self.assertEqual([*result["mapping"]], ["text", "location"])
        self.assertEqual(result["first_rows"][1]["extra"]["order"], "D1")
        found = [record["findings"] for record in self.records() if "findings" in record]
        self.assertEqual([[each["cause"] for each in one] for one in found], [["already_refunded"]])

    def test_the_phone_asks_for_them_and_keeps_them(self):
        self.enrol()
        self.serve()
        form = self.open("/report?place=A", "inspector")
        self.assertIn("Order number", form.words)
        self.assertNotIn("field:", self.open("/urgent", "inspector").html)
        typed = {f"field:{key}": value for key, value in self.sound.items()} | {"text": self.text}
        form = PageTest.send(self, form, "report", "inspector", **typed, location="")
        form = PageTest.send(self, form, "report", None)  # signed out meanwhile
        self.assertLessEqual(typed.items(), form.forms["report"]["fields"].items())
        sound, twice = (
            PageTest.send(self, form, "report", "inspector", location="A", **changed)
            for changed in ({}, {"field:refunded": "5"})
        )
        self.assertNotIn("Do not pay twice", sound.words)
        self.assertIn("Do not pay twice", twice.words)
        packet = self.event(twice.path.removeprefix("/sent/"), "reviewer")
        self.assertIn("Do not pay twice", packet.words)
        self.assertIn("Amount paid: ¥1,299.00", packet.words)

    def test_damaged_rules_send_it_to_a_person_and_are_mended(self):
        next(self.site.releases_path.glob("*/fields.toml")).write_text("format = 1")
        self.assertEqual(self.send()["reason"], "module_fault")
        self.run_as("reviewer", "release", "promote")
        self.assertEqual(self.causes(refunded="1"), ["already_refunded"])

    def test_training_again_keeps_them_though_the_draft_is_gone(self):
        self.site.draft_path("fields.toml").unlink()
        verdict = self.run_as("reviewer", "release", "gate", "--learner", "linear", "--json").json
        self.assertIn("fields.toml", self.site.release(verdict["digest"]).digests)


class ThroughTheGate(SiteTest):
    def reason(self):
        words = ("submit", ROUTED, "--location", "A", "--field", "a=9", "--json")
        return self.run_as("inspector", *words).json["reason"]

    def test_a_rule_counts_only_while_its_release_is_live(self):
        draft = self.site.draft_path("fields.toml")
        draft.write_text(declaring("number", "above = 8"))
        self.assertIsNone(self.reason())
        self.assertEqual(self.confirm("release", "promote")["changed"]["files"], ["fields.toml"])
        self.assertEqual(self.reason(), "field_rule")
        draft.write_text(declaring("number", "above = 80"))
        self.assertIn("rules.r", self.confirm("release", "promote")["warnings"][-1]["message"])
        self.assertIsNone(self.reason())
        self.run_as("reviewer", "release", "rollback")
        self.assertEqual(self.reason(), "field_rule")
        self.assertEqual(self.run_as("auditor", "replay", "--rerun", "--json").json["rerun"], 4)
        draft.write_text(declaring("number", "abov = 8"))
        self.run_as("reviewer", "release", "promote", status=2)
