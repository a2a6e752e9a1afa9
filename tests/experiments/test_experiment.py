"""The experiment command, from labelled texts to a candidate, with its faults rehearsed."""

import contextlib
import json
import random
import shutil
import subprocess
import sys
import unittest
from collections import Counter
from pathlib import Path
from unittest import mock

from src.base.canonical import canonical, sha256
from src.base.external import ProgramFailed
from src.experiments import tools as experiment_tools
from src.experiments.metrics import macro_figures, positive_figures, roc_auc
from src.experiments.planner import plan
from src.experiments.rehearsals import REHEARSALS
from src.learning.examples import Example, examples_bytes, read_examples
from src.small_model import Model
from tests.support import ROOT, ROUTED, FolderTest, SiteTest, environment, run

WORDS = {
    "spam": "prize winner claim cash urgent offer bonus voucher ringtone lottery".split(),
    "ham": "dinner mother lecture tonight homework bus sorry weekend movie library".split(),
}
COMMON = "the you now call today please your for me with get this soon text have".split()


def messages():
    """100 short texts. Some spam reads like ham, so that thresholds matter."""
    chance = random.Random(3)
    rows = []
    for number in range(100):
        label = "spam" if number % 4 == 0 else "ham"
        pool = WORDS["ham" if number % 16 == 0 else label]
        words = chance.sample(pool, 2) + chance.sample(COMMON, 3)
        rows.append(Example(" ".join(chance.sample(words, 5)), label))
    return rows


def in_this_process(request, seconds):
    """The real tools, without the wait for a new interpreter."""
    if "delay" in request:  # only a process can be killed
        return experiment_tools.in_child_process(request, seconds)
    reply = experiment_tools.perform(json.loads(canonical(request)))
    return json.loads(canonical(reply))


def using_tools(tools):
    return mock.patch(
        "src.api.experiments.in_child_process",
        lambda request, seconds, withheld: tools(request, seconds),
    )


class ExperimentTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.enterContext(contextlib.chdir(self.folder))
        self.enterContext(using_tools(in_this_process))
        self.data = self.write("messages.jsonl", examples_bytes(messages()))
        self.run_folder = self.folder / "xunjian-runs" / "run-001"

    def command(self, *arguments, status=0):
        result = run("experiment", "--json", *arguments)
        self.assertEqual(result.status, status, result.out + result.err)
        return result.json

    def start(self, *arguments, status=0, autonomy="select"):
        first = (self.data, "--positive", "spam", "--autonomy", autonomy)
        report = self.command(*first, *arguments, status=status)
        self.run_folder = self.folder / report.get("run", "")
        return report

    def resume(self, *arguments, status=0):
        return self.command("--resume", self.run_folder, *arguments, status=status)

    def ledger(self):
        lines = (self.run_folder / "ledger.jsonl").read_bytes().splitlines()
        return [json.loads(line) for line in lines]

    def calls(self):
        return [(e["action"], e["error"] or e["status"]) for e in self.ledger() if "call" in e]

    def part(self, name):
        return read_examples(self.run_folder / "calls" / "01" / f"{name}.jsonl")


class FiguresTest(unittest.TestCase):
    def test_the_worked_example_of_the_course(self):
        scored = [(1, True)] * 80 + [(-1, True)] * 20 + [(1, False)] * 40 + [(-1, False)] * 860
        figures = positive_figures(scored, 0)
        found = [figures[name] for name in ("precision", "recall", "f1", "accuracy")]
        self.assertEqual(found, [0.6667, 0.8, 0.7273, 0.94])
        self.assertEqual(figures["confusion_matrix"], {"tp": 80, "fp": 40, "fn": 20, "tn": 860})

    def test_roc_auc_counts_a_tie_as_half(self):
        self.assertEqual(roc_auc([3, 2], [2, 1]), 0.875)
        self.assertEqual(roc_auc([0], [1]), 0)

    def test_a_figure_without_a_basis_is_null(self):
        figures = positive_figures([(-1, False), (-2, False)], 0)
        self.assertEqual([figures[n] for n in ("precision", "recall", "roc_auc")], [None] * 3)
        self.assertEqual(figures["roc_auc_missing"], "one_class")

    def test_macro_figures_count_each_label_alike(self):
        figures = macro_figures([Example("", label) for label in "aaab"], list("aaaa"))
        self.assertEqual([figures[n] for n in ("precision", "recall")], [0.375, 0.5])
        self.assertEqual(figures["confusion_matrix"], {"a": {"a": 3}, "b": {"a": 1}})


class CompletedRunTest(ExperimentTest):
    def test_the_figures_are_those_of_the_candidate_on_the_test_rows(self):
        before = self.data.read_bytes()
        report = self.start()
        stored = (self.run_folder / "candidate" / "model.json").read_bytes()
        model, test = Model.from_bytes(stored), report["test"]
        found = Counter()
        for row in self.part("test"):
            found[
                row.label, round(model.scores(row.text)["spam"] - 0.5, 4) > test["threshold"]
            ] += 1
        self.assertEqual(
            [test["confusion_matrix"][cell] for cell in ("tp", "fn", "fp", "tn")],
            [found[label, flagged] for label in ("spam", "ham") for flagged in (True, False)],
        )
        self.assertEqual(report["status"], "completed")
        self.assertEqual(test["model"], f"m-{sha256(stored)[:12]}")
        self.assertEqual(test["majority_baseline"]["accuracy"], 0.75)
        best = max(report["validation"], key=lambda figures: figures["f1"])
        self.assertEqual((len(report["validation"]), test["threshold"]), (3, best["threshold"]))
        self.assertEqual(self.data.read_bytes(), before)
        self.assertEqual({p.name for p in self.folder.iterdir()}, {self.data.name, "xunjian-runs"})

    def test_the_candidate_and_its_vocabulary_hold_nothing_of_the_test_rows(self):
        marks = ["".join(random.Random(n).sample("jkqvwxz", 7)) for n in range(100)]
        rows = [Example(f"{e.text} {m}", e.label) for e, m in zip(messages(), marks, strict=True)]
        self.data.write_bytes(examples_bytes(rows))
        self.start()
        candidate = self.run_folder / "candidate"
        vocabulary = json.loads((candidate / "model.json").read_bytes())["weights"].keys()
        self.assertEqual(vocabulary & marks, {e.text.split()[-1] for e in self.part("train")})
        self.assertEqual(read_examples(candidate / "train.jsonl"), self.part("train"))
        self.assertEqual(read_examples(candidate / "dev.jsonl"), self.part("validation"))

    def test_copies_and_groups_stay_together_under_every_seed(self):
        rows = messages()
        rows += [Example(e.text.upper() + "!", e.label) for e in rows[:10]]
        rows[20:26] = [Example(e.text, e.label, group_id="one sender") for e in rows[20:26]]
        self.data.write_bytes(examples_bytes(rows))
        splits = set()
        for seed in (0, 1, 2):
            report = self.start("--seed", seed, "--calls", 1, status=1)
            splits.add(report["split"]["split"])
            parts = [self.part(name) for name in ("train", "validation", "test")]
            self.assertCountEqual([e for part in parts for e in part], rows)
            keys = [{e.group_id or e.text.lower().rstrip("!") for e in part} for part in parts]
            self.assertEqual(sum(map(len, keys)), len(set().union(*keys)))
            for part, share in zip(parts, (0.6, 0.2, 0.2), strict=True):
                self.assertAlmostEqual(len(part) / len(rows), share, delta=0.04)
        self.assertEqual(len(splits), 3)

    def test_the_ledger_and_the_report_hold_no_text(self):
        self.start()
        for name in ("ledger.jsonl", "report.json"):
            text = (self.run_folder / name).read_text("utf-8")
            self.assertEqual([row for row in messages() if row.text in text], [])
        calls = [entry for entry in self.ledger() if entry["type"] == "call"]
        self.assertEqual([call["left"]["calls"] for call in calls], [7, 6, 5, 4, 3])
        self.assertEqual(calls[0]["inputs"], {"data": sha256(self.data.read_bytes())})
        test_rows = sha256(examples_bytes(self.part("test")))
        readers = [call["action"] for call in calls if test_rows in call["inputs"].values()]
        self.assertEqual(readers, ["evaluate_test"])

    def test_without_a_positive_class_the_figures_are_macro(self):
        result = run("experiment", self.data, "--autonomy", "select")
        self.assertIn("macro figures", result.out)
        self.assertIn("No ROC-AUC", result.out)
        test = self.resume()["test"]
        self.assertEqual((test["average"], test["roc_auc"]), ("macro", None))
        self.assertEqual(sum(sum(row.values()) for row in test["confusion_matrix"].values()), 20)

    def test_allowed_learners_are_compared_within_the_budget(self):
        three = ("--learner", "centroid", "--learner", "linear", "--learner", "naive_bayes")
        report = self.start(*three, "--calls", 6)
        self.assertEqual(len({figures["model"] for figures in report["validation"]}), 2)
        best = max(report["validation"], key=lambda figures: figures["f1"])
        self.assertEqual(report["test"]["model"], best["model"])

    def test_a_run_never_takes_a_folder_that_is_in_use(self):
        runs = [self.start(autonomy="suggest")["run"] for _ in range(2)]
        self.assertEqual([Path(name).name for name in runs], ["run-001", "run-002"])
        for taken in (runs[0], self.data):
            self.assertEqual(self.start("--out", taken, status=2)["error"], "run_taken")
        self.assertEqual(self.start("--out", "mine", autonomy="suggest")["run"], "mine")

    def test_real_processes_work_from_a_copy_named_xunjian(self):
        package = self.folder / "lib" / "xunjian"
        shutil.copytree(ROOT / "src", package)
        shutil.copytree(ROOT / "data", package / "shipped_data")
        start = f"import sys; sys.path.insert(0, {str(package.parent)!r}); "
        start += "from xunjian.main import main; sys.exit(main())"
        done = subprocess.run(
            [sys.executable, "-c", start, "experiment", self.data, "--calls", "1", "--json"],
            env=environment(PYTHONPATH=""),
            capture_output=True,
        )
        self.assertEqual(json.loads(done.stdout)["done"], ["split"], done.stderr)


class ContractTest(ExperimentTest):
    def test_a_file_sets_the_terms_and_options_override_it(self):
        terms = self.write("terms.toml", '\ufefflearners = ["centroid"]\ncalls = 2\nretries = 0\n')
        report = self.start("--contract", terms, "--calls", 7)
        stored = json.loads((self.run_folder / "contract.json").read_bytes())
        self.assertEqual(
            (report["learner"], stored["calls"], stored["retries"]), ("centroid", 7, 0)
        )

    def test_bad_terms_are_refused_before_a_run_is_made(self):
        for text, error, status in [
            ("budget = 3", "setting_unknown", 2),
            ("calls = true", "expect_count", 2),
            ('tools = ["shell"]', "expect_some_of", 2),
            ("learners = [[]]", "expect_some_of", 2),
            ("seconds = nan", "expect_positive", 2),
            ("calls =", "settings_invalid", 2),
            ('data_sha256 = "00"', "contract_other_data", 1),
        ]:
            terms = self.write("terms.toml", text)
            self.assertEqual(self.start("--contract", terms, status=status)["error"], error)
        self.assertEqual(self.start("--calls", 0, status=2)["error"], "expect_count")
        self.assertEqual(self.command("absent.csv", status=2)["error"], "file_unreadable")
        self.assertEqual(self.command(status=2)["error"], "usage")
        self.assertFalse((self.folder / "xunjian-runs").exists())

    def test_a_tool_that_the_contract_leaves_out_does_not_run(self):
        terms = self.write("terms.toml", 'tools = ["inspect_dataset"]')
        self.assertIsNone(self.start("--contract", terms, status=3)["model"])
        self.assertEqual(self.calls()[1:], [("train_baseline", "tool_not_allowed")] * 2)

    def test_unfit_data_stops_the_run_and_names_the_cause(self):
        for content, cause in [
            ("text\nhello there\n", "needs a column called label"),
            ('{"text": "a", "label": "spam"}\n{"text"\n', "line 2"),
            ("text,label\nhello,ham\nbye,eggs\n", "No row has the label spam"),
            ("text,label\nhello,spam\nbye,\n", "The only label is spam"),
            ("text,label\n" + "win 1,spam\nhi 2,ham\n" * 9, "2 groups of 18 rows"),
        ]:
            self.data = self.write("table.csv", content)
            report = self.start(status=2)
            self.assertIn(cause, report["message"])
            self.assertEqual((report["done"], report["next"]), ([], None))

    def test_a_label_spelled_another_way_is_pointed_out(self):
        self.data.write_bytes(examples_bytes([*messages(), Example("free money", "Spam.")]))
        result = run("experiment", self.data, "--calls", 1)
        self.assertIn('"Spam." (rows: 1) looks like "spam"', result.err)


class AutonomyTest(ExperimentTest):
    def test_each_level_pauses_where_it_says_and_names_the_way_on(self):
        report = self.start(autonomy="suggest")
        self.assertEqual((report["status"], self.calls()), ("paused", []))
        self.assertRegex(report["next"], r'run-001"? --autonomy baseline$')
        report = self.resume("--autonomy", "baseline")
        self.assertEqual((report["test"], report["missing"]), (None, ["plan", "test"]))
        self.assertEqual([figures["threshold"] for figures in report["validation"]], [0])
        self.assertTrue(report["next"].endswith("--autonomy select"))
        self.assertEqual(self.resume("--autonomy", "select")["test"], self.start()["test"])

    def test_at_a_terminal_each_further_step_is_asked_for(self):
        with mock.patch("src.cli.console.Console.interactive", True):
            result = run("experiment", self.data, "--autonomy", "suggest", stdin="yes\nno\n")
        self.assertEqual((result.status, self.calls()), (0, [("inspect_dataset", "success")]))


class RehearsalTest(ExperimentTest):
    def test_every_fault_ends_where_it_should(self):
        expected = {
            "unavailable-learner": (0, None),
            "busy": (0, None),
            "timeout": (0, None),
            "missing-model": (1, "RESULT_UNSUPPORTED"),
            "missing-column": (2, "DATA_CONTRACT"),
            "outside-path": (3, "path_outside_run"),
            "loop": (1, "no_progress"),
            "early-test": (3, "test_locked"),
            "false-success": (3, "no_evidence"),
            "budget": (1, None),
        }
        self.assertEqual({*expected, "hang"}, {*REHEARSALS})
        for fault, (status, last_error) in expected.items():
            with self.subTest(fault):
                report = self.start("--rehearse", fault, "--lang", "zh", status=status)
                self.assertEqual(self.calls()[-1][1], last_error or "success")
                self.assertEqual(report["rehearsed"], [fault])
                self.assertEqual(report["test"] is not None, status == 0)
                self.assertEqual((self.run_folder / "candidate").exists(), status == 0)
        self.assertEqual(list(self.folder.glob("xunjian-runs/*.json")), [])

    def test_the_fallback_needs_the_contract_and_is_reported(self):
        fault = ("--rehearse", "unavailable-learner")
        report = self.start(*fault)
        self.assertEqual((report["learner"], report["fallback"]), ("naive_bayes", True))
        self.assertIn("unavailable", run("experiment", "--resume", self.run_folder).out)
        report = self.start(*fault, "--fallback", "none", status=1)
        self.assertEqual((report["reason"], report["model"]), ("DEPENDENCY_UNAVAILABLE", None))
        self.assertEqual(self.resume()["learner"], "linear")

    def test_after_a_time_out_the_model_is_found_and_not_trained_again(self):
        self.start("--rehearse", "timeout")
        self.assertEqual(
            self.calls()[1:3], [("train_baseline", "TIMEOUT"), ("query_status", "success")]
        )
        self.assertEqual(len(list(self.run_folder.glob("calls/*/model.json"))), 1)

    def test_a_retry_needs_budget(self):
        report = self.start("--rehearse", "busy", "--retries", 0, status=1)
        self.assertEqual(report["reason"], "budget_retries")

    def test_the_time_budget_kills_a_tool_and_is_not_refilled_by_resuming(self):
        self.start("--calls", 1, status=1)
        seconds = round(self.resume(status=1)["budget"]["spent"]["seconds"] + 1, 2)
        report = self.resume("--rehearse", "hang", "--calls", 8, "--seconds", seconds, status=1)
        self.assertEqual(self.calls()[-1], ("train_baseline", "TIMEOUT"))
        self.assertEqual((report["reason"], report["done"]), ("budget_seconds", ["split"]))
        self.assertEqual(self.resume(status=1)["reason"], "budget_seconds")
        self.assertEqual(self.resume("--seconds", 120)["budget"]["spent"]["retries"], 1)


class PlannerTest(ExperimentTest):
    def proposing(self, stage, *proposals, status=1):
        """The errors met by a planner that plans as usual up to a stage, then proposes these."""
        waiting = [*proposals, {"action": "stop"}]

        def planner(seen, seconds):
            if not seen[stage]:
                return plan(seen, seconds)
            proposal = waiting.pop(0)
            return proposal(seen) if callable(proposal) else proposal

        with mock.patch("src.api.experiments.plan", planner):
            self.assertIsNone(self.start("--calls", 20, status=status)["test"])
        return [entry["error"] for entry in self.ledger() if entry.get("status") == "refused"]

    def test_each_rule_refuses_in_its_own_name(self):
        def ask(action, **more):
            def proposal(seen):
                ids = {"split": seen["split"]["split"], "model": seen["models"][0]["model"]}
                name = "split" if action == "train_baseline" else "model"
                return {"action": action, "arguments": {name: ids[name], **more}}

            return proposal

        cases = {
            "malformed": {"action": "stop", "status": "completed", "f1": 1},
            "tool_not_allowed": {"action": "delete_files"},
            "path_outside_run": ask("train_baseline", learner="linear", to=[str(self.data)]),
            "test_locked": ask("evaluate_validation", thresholds=[0.1], split="test"),
            "learner_not_allowed": ask("train_baseline", learner="naive_bayes"),
            "unknown_id": ask("evaluate_validation", model=["m-17"], thresholds=[0.1]),
            "bad_arguments": ask("evaluate_validation", thresholds=[True]),
            "too_many_thresholds": ask("evaluate_validation", thresholds=[0.1, 0.2, 0.3]),
            "no_evidence": ask("freeze_plan", threshold=0.3),
            "no_progress": ask("evaluate_validation", thresholds=[0]),
        }
        self.assertEqual(self.proposing("validations", *cases.values()), list(cases))

    def test_what_is_not_a_proposal_is_refused(self):
        for odd in [None, {"action": ["stop"]}, {"action": "stop", "grounds": "\ud800"}]:
            self.assertEqual(self.proposing("contract", odd, odd, status=3), ["malformed"] * 2)

    def test_steps_come_in_order(self):
        train = {"action": "train_baseline", "arguments": {"split": "s", "learner": "linear"}}
        self.assertEqual(self.proposing("contract", train), ["wrong_stage"])
        with using_tools(mock.Mock(side_effect=ProgramFailed("timeout"))):
            errors = self.proposing("unresolved", {"action": "inspect_dataset"})
        self.assertEqual(errors, ["status_first"])

    def outside(self, source, status=0):
        self.write("planner.py", source)
        return self.start("--planner", f'"{sys.executable}" -S planner.py', status=status)

    def test_an_outside_planner_can_finish_a_run_and_sees_no_text(self):
        report = self.outside(
            "import json\nseen = input()\nprint(seen, file=open('seen', 'a'))\n"
            "print(json.dumps(json.loads(seen)['template']))"
        )
        self.assertEqual(report["status"], "completed")
        seen = (self.folder / "seen").read_text("utf-8")
        self.assertIn('"roc_auc"', seen)
        self.assertEqual([word for word in WORDS["spam"] + WORDS["ham"] if word in seen], [])

    def test_the_default_planner_takes_over_from_one_that_fails(self):
        self.assertEqual(self.outside("print('done!')", status=1)["reason"], "planner_failed")
        self.assertEqual(self.resume()["status"], "completed")


class ResumeTest(ExperimentTest):
    def test_the_budget_grows_only_when_a_person_says_so(self):
        report = self.start("--calls", 2, status=1)
        self.assertEqual((report["done"], report["validation"]), (["split", "model"], []))
        self.assertEqual(self.resume(status=1)["reason"], "budget_calls")
        self.assertEqual(self.resume("--calls", 8, "--actor", "reviewer")["model"], report["model"])
        grants = [(e["actor"], e["budget"]["calls"]) for e in self.ledger() if "actor" in e]
        self.assertEqual(grants, [("inspector", 2), ("inspector", 2), ("reviewer", 8)])
        self.assertEqual(self.resume("--seed", 1, status=2)["error"], "run_contract_fixed")

    def test_a_finished_run_is_only_shown_again(self):
        report, ledger = self.start(), self.ledger()
        self.assertEqual(self.resume("--calls", 20)["test"], report["test"])
        self.assertEqual(self.ledger(), ledger)

    def test_the_test_split_opens_once_even_if_nothing_comes_of_it(self):
        def dies_on_the_test(request, seconds):
            if request["tool"] == "evaluate_test":
                raise ProgramFailed("crashed")
            return in_this_process(request, seconds)

        with using_tools(dies_on_the_test):
            self.assertEqual(self.start(status=1)["reason"], "test_spent")
        self.assertEqual(self.resume("--retries", 5, status=1)["reason"], "test_spent")
        self.assertEqual([action for action, _ in self.calls()].count("evaluate_test"), 1)

    def test_an_interrupted_call_is_looked_up(self):
        def interrupted(request, seconds):
            reply = in_this_process(request, seconds)
            if request["tool"] == "evaluate_test":
                raise KeyboardInterrupt
            return reply

        with using_tools(interrupted):
            result = run("experiment", self.data, "--autonomy", "select")
        self.assertEqual(result.status, 130)
        self.assertIn("--resume", result.err)
        self.assertEqual(self.resume()["status"], "completed")
        self.assertEqual(
            self.calls()[-2:], [("evaluate_test", "INTERRUPTED"), ("query_status", "success")]
        )

    def test_a_result_for_another_model_is_not_believed(self):
        def mixed_up(request, seconds):
            reply = in_this_process(request, seconds)
            if request["tool"] == "evaluate_validation":
                reply["result"]["model"] = "m-17"
            return reply

        with using_tools(mixed_up):
            report = self.start(status=1)
        self.assertEqual((report["reason"], report["validation"]), ("RESULT_UNSUPPORTED", []))

    def test_any_change_to_the_run_or_its_data_is_refused(self):
        self.start()
        for name, change in [
            ("contract.json", lambda data: data.replace(b'"calls": 8', b'"calls": 9')),
            ("ledger.jsonl", lambda data: data.replace(b'"calls":8', b'"calls":9')),
            ("ledger.jsonl", lambda data: b"".join(data.splitlines(True)[:-2])),
            ("calls/01/test.jsonl", lambda data: data.replace(b"spam", b"ham")),
            ("calls/02/model.json", lambda data: data[:-9]),
            ("candidate/routing.json", lambda data: b"{}"),
            (self.data, lambda data: data + b"\n"),
        ]:
            path = self.run_folder / name
            original = path.read_bytes()
            path.write_bytes(change(original))
            self.assertIn(path.name, self.resume(status=1)["message"])
            path.write_bytes(original)
        self.assertEqual(self.resume()["status"], "completed")
        self.assertEqual(self.command("--resume", ".", status=2)["error"], "run_missing")


class FromLogTest(SiteTest):
    def test_decisions_join_the_releases_examples_and_nothing_goes_live(self):
        self.enterContext(using_tools(in_this_process))
        self.submit("E1")
        self.accept("E1")
        self.submit("E2", ROUTED + "，请尽快处理")
        log = self.site.log_path.read_bytes()
        arguments = ("experiment", "--from-log", "--autonomy", "select", "--json")
        folder = Path(self.run_as("auditor", *arguments).json["run"])
        self.assertEqual(folder.parent, self.site.folder / "runs")
        rows = read_examples(folder / "data.jsonl")
        self.assertEqual([row.text for row in rows if row.group_id], [ROUTED])
        own = read_examples(ROOT / "data" / "textbook" / "train.jsonl")
        self.assertLessEqual(set(own), set(rows))
        self.assertEqual(self.site.log_path.read_bytes(), log)
        self.assertTrue((folder / "candidate" / "model.json").exists())
