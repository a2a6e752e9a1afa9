"""A site whose drafts a test edits, and the release commands on it."""

import json

from src.base import shipped
from tests.support import SiteTest

LODGING = json.loads((shipped.KNOWLEDGE / "lodging.json").read_bytes())
QUESTION = "差旅住宿限额"


class ReleaseTest(SiteTest):
    def entries(self):
        return json.loads(self.site.draft_path("knowledge.json").read_bytes())

    def save_entries(self, entries):
        self.site.draft_path("knowledge.json").write_text(json.dumps(entries), "utf-8")

    def edit_entry(self, doc_id, **changes):
        self.save_entries([e | changes if e["doc_id"] == doc_id else e for e in self.entries()])

    def edit_clause(self, words="并拍照。"):
        self.edit_entry("K001", text=self.entries()[0]["text"] + words)

    def edit_rules(self, change):
        path = self.site.draft_path("hazards.toml")
        path.write_text(change(path.read_text("utf-8")), "utf-8")

    def add_hazard_word(self, word):
        self.edit_rules(lambda rules: f'{rules}\n[kinds.local]\nphrases = "{word}"\n')

    def drop_hazard_word(self):
        self.edit_rules(lambda rules: rules.split("\n[kinds.local]")[0])

    def gate(self, *arguments, status=0):
        return self.run_as("reviewer", "release", "gate", *arguments, "--json", status=status).json

    def refusals(self, *arguments):
        return [refusal["code"] for refusal in self.gate(*arguments, status=1)["refusals"]]

    def promote(self, *arguments, **more):
        return self.confirm("release", "promote", *arguments, **more)["digest"]

    def rollback(self, *arguments, status=0):
        arguments = ("release", "rollback", *arguments, "--json")
        return self.run_as("reviewer", *arguments, status=status).json

    def releases(self):
        return self.run_as("auditor", "release", "list", "--json").rows

    def live(self):
        [digest] = [row["digest"] for row in self.releases() if row["live"]]
        return digest

    def admit(self, kind, text, *options):
        item_id = self.run_as("inspector", "feedback", "add", "原文", "--json").json["id"]
        self.run_as(
            "reviewer", "feedback", "admit", item_id, "--as", kind, "--text", text, *options
        )
        return item_id

    def correct(self, event_id, text, label, *options):
        self.submit(event_id, text)
        self.confirm("resolve", event_id, "--label", label, "--reason", "核实", *options)
