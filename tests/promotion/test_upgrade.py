"""A site made by the first release takes the newer hazard rules, and keeps its own edits."""

import json
import shutil
import unittest

from src.promotion.upgrade import with_own_edits
from src.safety.hazards import HazardRules
from src.sites import Site
from tests.support import ROOT, SiteTest

BASE = """# rules
format = 1
[kinds.fire]
phrases = 'smoke, 冒 黑/白 烟, ember'
near = [{ lists = ["pan", "hot"], within = 1 }]
[kinds.shock]
phrases = 'shock'
[words]
pan = 'pan'
hot = 'hot'
"""
NEWER = BASE.replace("ember", "ember, blaze").replace("黑/白", "黑/白/青") + (
    "[kinds.exit]\nurgency = 'serious'\nphrases = 'padlocked'\n"
)


class MergeTest(unittest.TestCase):
    def merged(self, own, newer=NEWER):
        return with_own_edits(BASE.encode(), own.encode(), newer.encode())

    def flagged(self, own, texts, newer=NEWER):
        rules = HazardRules.from_bytes(self.merged(own, newer))
        return [text for text in texts if rules.find(text)]

    def test_an_unedited_file_becomes_the_shipped_one_however_it_was_saved(self):
        self.assertEqual(self.merged("\ufeff" + BASE.replace("\n", "\r\n")), NEWER.encode())

    def test_added_and_removed_phrases_stay_so(self):
        own = BASE.replace("黑/白", "黑/黄").replace("ember", "glass bits")
        texts = ["冒黑烟", "冒白烟", "冒黄烟", "冒青烟", "ember", "blaze", "glass bits"]
        self.assertEqual(
            self.flagged(own, texts), ["冒黑烟", "冒黄烟", "冒青烟", "blaze", "glass bits"]
        )

    def test_own_kinds_rules_and_comments_stay_and_a_removed_kind_stays_out(self):
        own = BASE.replace(
            "[kinds.shock]\nphrases = 'shock'", "# ours\n[kinds.'动物']\nphrases = '蛇'"
        )
        own = own.replace("within = 1", "within = 3")
        texts = ["有蛇", "shock", "pan is very hot"]
        self.assertEqual(self.flagged(own, texts), ["有蛇", "pan is very hot"])
        self.assertIn(b"# ours", self.merged(own))
        self.assertTrue(HazardRules.from_bytes(self.merged(own)).assess("padlocked").serious)

    def test_a_list_that_an_own_rule_needs_outlives_the_newer_file(self):
        newer = "# rules\nformat = 1\n[kinds.fire]\nphrases = 'smoke'\n"
        own = BASE + '[kinds.own]\nnear = [{ lists = ["hot", "pan"], within = 0 }]\n'
        self.assertEqual(self.flagged(own, ["hot pan"], newer), ["hot pan"])


class ReleasedSiteTest(SiteTest):
    def setUp(self):
        super().setUp()
        released = ROOT / "tests" / "released" / "0.1.0"
        shutil.unpack_archive(released / "site.zip", self.folder / "old")
        self.site = Site(self.folder / "old")
        self.token = json.loads((released / "expected.json").read_bytes())["token"]

    def run_as(self, *words, **more):
        return super().run_as(*words, XUNJIAN_TOKEN=self.token, **more)

    def test_it_behaves_as_before_until_the_upgrade_passes_the_gate(self):
        draft = self.site.draft_path("hazards.toml")
        draft.write_bytes(draft.read_bytes() + "\n[kinds.own]\nphrases = '蓝鲸'\n".encode())
        self.confirm("release", "promote")
        texts = ("储气罐压力一直涨", "安全通道的门被锁死了", "巡查未发现烟火隐患", "有蓝鲸")

        def urgencies(prefix):
            return [self.submit(f"{prefix}{n}", text)["urgency"] for n, text in enumerate(texts)]

        self.assertEqual(urgencies("A"), ["routine", "routine", "emergency", "emergency"])
        self.assertIn("--upgrade", self.run_as("reviewer", "release", "list").err)
        self.assertIn("A2", self.run_as("reviewer", "release", "gate", "--upgrade").err)
        self.confirm("release", "promote", "--upgrade")
        self.assertEqual(urgencies("B"), ["emergency", "serious", "routine", "emergency"])
        for again in ([], ["--upgrade"]):
            done = self.run_as("reviewer", "release", "promote", *again, "--json")
            self.assertTrue(done.json["unchanged"])
        self.run_as("auditor", "replay", "--rerun")
