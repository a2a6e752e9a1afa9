"""The one spelling of JSON is the one that `json.dumps` gives."""

import json
import unittest

from src.base.canonical import canonical
from tests.support import ROOT


class Canonical(unittest.TestCase):
    def test_it_spells_and_refuses_as_dumps_does(self):
        options = {"ensure_ascii": False, "sort_keys": True, "separators": (",", ":")}
        records = [*map(json.loads, (ROOT / "events.jsonl").read_bytes().splitlines())]
        for value in (*records, 'a\n\u2028"冒烟', None, 1e-7, (1, True, 2.50), {"b": {}, "a": []}):
            self.assertEqual(canonical(value), json.dumps(value, **options).encode())
        self.assertRaises(ValueError, canonical, [float("nan")])
        self.assertRaises(TypeError, canonical, {"a": object()})
