"""Several processes on one site."""

import importlib.util
import json
import subprocess
import sys
from collections import Counter
from unittest import mock

from src.base import locking
from src.errors import WriteFailed
from src.main import wire

from ..faults import INSPECTOR, report
from ..support import HAZARD, ROUTED, FolderTest, SiteTest, environment

# Says that it is ready, waits for its commands, and prints the exit status after each.
RACER = """
import json, sys
from src.main import main
print(flush=True)
for words in json.load(sys.stdin):
    print(main(words))
"""


def race(scripts, cwd=None):
    """Start a process for each list of commands, at one moment. Gives (status, result) of all."""
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE) | {"stderr": subprocess.DEVNULL}
    command = [sys.executable, "-c", RACER]
    racers = [subprocess.Popen(command, cwd=cwd, env=environment(), **pipes) for _ in scripts]
    for racer in racers:
        racer.stdout.readline()
    for racer, script in zip(racers, scripts, strict=True):
        with racer.stdin:
            racer.stdin.write(json.dumps([[*words, "--json"] for words in script]).encode())
    printed = []
    for racer in racers:
        with racer:
            printed += map(json.loads, racer.stdout)
    return list(zip(printed[1::2], printed[::2], strict=True))


def submit(event_id, text=ROUTED):
    return ["submit", text, "--location", "A101", "--id", event_id]


class Races(SiteTest):
    def test_eight_processes_make_one_chain_and_one_decision(self):
        self.submit("waiting")
        digest = self.run_as("reviewer", "show", "waiting", "--json").json["preview_digest"]
        decide = ["--actor", "reviewer", "--id", "waiting", "--digest", digest, "--decision"]
        scripts = [
            [
                [*decide, ("accept", "reject")[number % 2]],
                submit("same"),
                submit("disputed", f"{ROUTED} {number}"),
                submit(f"own-{number}"),
            ]
            for number in range(8)
        ]
        site = ["--site", str(self.site.folder)]
        results = race([[site + words for words in script] for script in scripts])

        decisions, same, disputed, own = (results[step::4] for step in range(4))
        self.assertEqual(Counter(status for status, _ in decisions), {0: 1, 4: 7})
        self.assertEqual(Counter(result["duplicate"] for _, result in same), {False: 1, True: 7})
        self.assertEqual(Counter(status for status, _ in disputed), {0: 1, 4: 7})
        self.assertEqual([status for status, _ in own], [0] * 8)
        states = self.run_as("auditor", "replay", "--json").json["states"]
        self.assertEqual(states["waiting"], min(decisions, key=lambda pair: pair[0])[1]["state"])
        kinds = Counter(record["type"] for record in self.records())
        self.assertEqual((len(states), kinds["submitted"], kinds["refused"]), (11, 11, 14))

    def test_first_writes_at_one_moment_share_one_new_site(self):
        results = race([[submit(f"E{number}")] for number in range(3)], cwd=self.folder)
        self.assertEqual([status for status, _ in results], [0] * 3)
        log = (self.folder / "xunjian-site" / "events.jsonl").read_bytes()
        self.assertEqual(log.count(b'"type":"submitted"'), 3)

    def test_an_engine_that_stays_open_never_writes_from_a_remembered_head(self):
        first, second = wire(self.site), wire(self.site)
        for number, engine in enumerate([first, second, first]):
            engine.submit(INSPECTOR, report(f"E{number}"))
        self.assertEqual(self.run_as("auditor", "replay", "--json").json["records"], 18)

    def test_waiting_for_the_lock_ends_in_a_message_and_a_hazard_is_still_announced(self):
        self.configure("lock_timeout_seconds = 0.05")
        with wire(self.site).ledger.log.locked(1):
            result = self.run_as("inspector", *submit("A", HAZARD), status=5)
        for words in ("HAZARD", "events.lock", "0.05 s", "Nothing was saved"):
            self.assertIn(words, result.err)
        self.assertFalse(self.submit("A", HAZARD)["duplicate"])


class WindowsLock(FolderTest):
    """The Windows branch against a stand-in for `msvcrt`. This is not a run on Windows."""

    def lock_with(self, *answers, timeout=5):
        self.msvcrt = mock.Mock(LK_NBLCK="try", LK_UNLCK="unlock")
        self.msvcrt.locking.side_effect = answers
        spec = importlib.util.spec_from_file_location("src.base.locking", locking.__file__)
        module = importlib.util.module_from_spec(spec)
        with mock.patch("sys.platform", "win32"), mock.patch.dict(sys.modules, msvcrt=self.msvcrt):
            spec.loader.exec_module(module)
        with module.locked(self.folder / "events.lock", timeout):
            pass
        return [call.args[1] for call in self.msvcrt.locking.call_args_list]

    def test_it_polls_and_a_failed_unlock_is_no_error(self):
        modes = self.lock_with(PermissionError(), OSError(0, "Error"), None, PermissionError())
        self.assertEqual(modes, ["try", "try", "try", "unlock"])

    def test_the_time_out_is_ours(self):
        with self.assertRaisesRegex(WriteFailed, "lock_timeout"):
            self.lock_with(*[PermissionError()] * 1000, timeout=0.02)
