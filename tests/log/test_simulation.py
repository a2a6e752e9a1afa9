"""The real engine, random commands and random faults, against a model that is one dict."""

import os
import random
from collections import Counter

from src import desk
from src.api import Session, corrections
from src.decisions import Request
from src.errors import BadInput, Conflict, OutcomeUnknown, PermissionDenied, WriteFailed
from src.states import MIDWAY

from ..faults import AUDITOR, INSPECTOR, REVIEWER, Crash, EngineTest, io_error, report
from ..support import HAZARD, ROUTED, UNKNOWN

SEEDS = int(os.environ.get("SIMULATION_SEEDS", "20"))
COMMANDS_PER_SEED = 100

# The model. It is written out again here, so that a slip in the engine's tables cannot hide.
RESTS_IN = {ROUTED: "AWAITING_CONFIRMATION", UNKNOWN: "MANUAL_REVIEW", HAZARD: "MANUAL_REVIEW"}
DECIDED = {
    ("AWAITING_CONFIRMATION", "accept"): "COMMITTED",
    ("AWAITING_CONFIRMATION", "reject"): "CLOSED_NO_ACTION",
    ("AWAITING_CONFIRMATION", "close"): "CLOSED_NO_ACTION",
    ("MANUAL_REVIEW", "close"): "CLOSED_NO_ACTION",
    ("cut", "close"): "CLOSED_NO_ACTION",
    ("COMMITTED", "revoke"): "REVOKED",
}
DISK_FAULTS = ("full", "short", "sync", "stuck", "die writing", "die syncing")
INDEX_FAULTS = ("lost", "garbage", "stale")


def modelled(state):
    return "cut" if state in MIDWAY else state


class Simulation(EngineTest):
    def test_thousands_of_commands_and_faults(self):
        self.seen = Counter()
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                self.simulate(random.Random(seed))
        endings = (Conflict, PermissionDenied, BadInput, WriteFailed, OutcomeUnknown, Crash)
        for ending in (*endings, "submitted", "resumed", "duplicate", *DECIDED.values()):
            self.assertGreater(self.seen[ending], 0, f"{ending} never came up")

    def simulate(self, chance):
        self.chance, self.states, self.texts = chance, {}, {}
        self.acknowledged, self.old_index = b"", {}
        self.put_log(b"")
        plans = [self.plan_submit, self.plan_decision] * 3 + [self.plan_amendment]
        for _ in range(COMMANDS_PER_SEED):
            self.clock.advance(minutes=chance.randrange(90))
            event_id = f"E{chance.randrange(len(self.states) + 1)}"
            command = chance.choice(plans)(event_id)
            self.run_and_compare(event_id, *command)
        self.add("last")
        replayed = {name: modelled(state) for name, state in self.verified_states().items()}
        self.assertEqual(replayed, self.states | {"last": RESTS_IN[ROUTED]})

    def plan_submit(self, event_id):
        """What to run, how the model says that it ends, and the event's state after it."""
        state, text = self.states.get(event_id), self.chance.choice([ROUTED, ROUTED, *RESTS_IN])
        caller = AUDITOR if self.chance.random() < 0.05 else INSPECTOR
        if state is None:
            self.texts[event_id] = text
        elif self.chance.random() < 0.8:
            text = self.texts[event_id]

        def run():
            return self.engine.submit(caller, report(event_id, text)).result

        if caller != INSPECTOR:
            return run, PermissionDenied, state
        if text != self.texts[event_id]:
            return run, Conflict, state
        if state in (None, "cut"):
            return run, "resumed" if state else "submitted", RESTS_IN[text]
        return run, "duplicate", state

    def plan_decision(self, event_id):
        state = self.states.get(event_id)
        decision = self.chance.choice(["accept", "accept", "reject", "close", "revoke"])
        caller = INSPECTOR if self.chance.random() < 0.05 else REVIEWER
        stale = state is None or self.chance.random() < 0.1
        digest = "0" * 64 if stale else desk.show(self.engine, REVIEWER, event_id).preview_digest

        def run():
            request = Request(event_id, decision, digest, "checked")
            return desk.decide(self.engine, caller, request).state

        if caller != REVIEWER:
            return run, PermissionDenied, state
        if state is None:
            return run, BadInput, state
        if (state, decision) not in DECIDED or (stale and decision != "revoke"):
            return run, Conflict, state
        return run, DECIDED[state, decision], DECIDED[state, decision]

    def plan_amendment(self, event_id):
        """A note or a correction, which leave the state as it is."""
        state, is_note = self.states.get(event_id), self.chance.random() < 0.5
        session = Session(self.site.folder, REVIEWER.role, wire=lambda *_, **__: self.engine)
        place = f"room {self.chance.getrandbits(40):x}"

        def run():
            if is_note:
                return modelled(corrections.note(session, event_id, "seen")["state"])
            return corrections.correct(session, event_id, "checked", location=place)["state"]

        if state is None:
            return run, BadInput, state
        return run, state if is_note or state == "COMMITTED" else Conflict, state

    def run_and_compare(self, event_id, run, expected, after):
        before, fault = self.states.get(event_id), self.arm_a_fault()
        try:
            ending = run()
        except (Exception, Crash) as error:
            ending = type(error)
        self.disk.mend()
        self.seen[ending] += 1

        if ending == expected:
            allowed = {after}
        elif ending is WriteFailed:
            allowed = {before}
        else:
            self.assertIn(ending, (OutcomeUnknown, Crash))
            # Part of a write may be there: some of a chain, or a cut one's hand-over to a person.
            allowed = {before, after, {None: "cut", "cut": "MANUAL_REVIEW"}.get(before, before)}
        if ending != expected:
            self.assertIn(fault, set(DISK_FAULTS) - {"short"}, f"{ending} for {expected}")
        event = self.engine.ledger.read(lambda index: index.event(event_id))
        state = event and modelled(event.state)
        self.assertIn(state, allowed)
        if state:
            self.states[event_id] = state

        log = self.log
        self.assertTrue(log.startswith(self.acknowledged))
        if isinstance(ending, str):
            self.assertEqual(self.disk.synced, len(log), "acknowledged before it was synced")
            self.acknowledged = log

    def arm_a_fault(self):
        chance, disk = self.chance, self.disk
        fault = chance.choice(DISK_FAULTS + INDEX_FAULTS) if chance.random() < 0.3 else None
        if fault in ("full", "stuck", "die writing"):
            disk.room = chance.randrange(chance.choice([400, 2500]))
        if fault == "short":
            disk.most_at_once = chance.randrange(1, 300)
        elif fault == "sync":
            disk.sync_failure = io_error()
        elif fault == "stuck":
            disk.sync_failure = disk.cut_failure = io_error()
        elif fault == "die writing":
            disk.failure = Crash()
        elif fault == "die syncing":
            disk.sync_failure = Crash()
        elif fault == "lost":
            self.site.index_path.unlink(missing_ok=True)
        elif fault == "garbage":
            self.site.index_path.write_bytes(chance.randbytes(5000))
        elif fault == "stale":
            current = {path: path.read_bytes() for path in self.site.folder.glob("index.*")}
            for path, data in self.old_index.items():
                path.write_bytes(data)
            self.old_index = current
        return fault
