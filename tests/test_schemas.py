"""Real output, held against the schemas in contracts/."""

import json
import re

from src import states
from src.base import shipped
from src.intake import reports
from tests.support import HAZARD, ROUTED, UNKNOWN, SiteTest

TYPES = {
    "string": (str,),
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
    "null": (type(None),),
    "array": (list,),
    "object": (dict,),
}


def schema(name):
    return json.loads((shipped.CONTRACTS / "schemas" / f"{name}.schema.json").read_bytes())


def fits(value, rules):
    """The part of JSON Schema that our schemas use. Another keyword raises, rather than pass."""
    return all(holds(value, keyword, rule, rules) for keyword, rule in rules.items())


def holds(value, keyword, rule, rules):
    match keyword:
        case "$schema" | "title" | "description":
            return True
        case "$ref":
            return fits(value, schema(rule.removesuffix(".schema.json")))
        case "type":
            return any(
                type(value) in TYPES[name] for name in ([rule] if type(rule) is str else rule)
            )
        case "enum":
            return value in rule
        case "anyOf":
            return any(fits(value, choice) for choice in rule)
        case "required":
            return set(rule) <= set(value)
        case "properties":
            return all(fits(value[name], rule[name]) for name in rule if name in value)
        case "additionalProperties":
            others = [value[name] for name in value if name not in rules.get("properties", ())]
            return all(rule and fits(other, rule) for other in others)
        case "items":
            return all(fits(item, rule) for item in value)
        case "maxItems" | "maxLength":
            return len(value) <= rule
        case "minLength":
            return len(value) >= rule
        case "minimum":
            return value >= rule
        case "pattern":
            return bool(re.search(rule, value))
    raise NotImplementedError(keyword)


class SchemaTest(SiteTest):
    def assert_fits(self, value, name):
        self.assertTrue(fits(value, schema(name)), f"{name}: {value}")

    def test_real_output_fits(self):
        for number, text in enumerate([ROUTED, UNKNOWN, HAZARD]):
            self.assert_fits(self.submit(f"E{number}", text), "submit")
        self.accept("E0")
        self.confirm("resolve", "E1", "--label", "业务设备", "--doc", "K001", "--reason", "seen")
        for number in range(3):
            self.assert_fits(self.run_as("auditor", "show", f"E{number}", "--json").json, "packet")
        self.assert_fits(self.submit("E0", UNKNOWN, status=4), "error")
        self.assert_fits(self.run_as("auditor", "replay", "--json").json, "replay")
        for record in self.records():
            self.assert_fits(record, "record")
        table = self.write("texts.csv", f"text\n{ROUTED}\n{HAZARD}\n")
        for row in self.run_as("inspector", "classify", table, "--json").rows:
            self.assert_fits(row, "analysis")
            self.assert_fits(row["evidence"], "evidence")

    def test_wrong_output_does_not_fit(self):
        self.submit("E1")
        packet = self.run_as("reviewer", "show", "E1", "--json").json
        for change in (
            {"state": "DONE"},
            {"preview_digest": "abc"},
            {"proposal": packet["proposal"] | {"action": "shut down"}},
            {"event": {"event_id": "E1"}},
        ):
            self.assertFalse(fits(packet | change, schema("packet")), change)

    def test_schemas_agree_with_the_code(self):
        self.assertCountEqual(schema("state")["enum"], states.TRANSITIONS)
        self.assertEqual(schema("report")["properties"]["text"]["maxLength"], reports.MAX_TEXT)
