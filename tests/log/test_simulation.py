"""The real engine, random commands and random faults, against a model that is one dict."""

import os
import random
from collections import Counter
from typing import NamedTuple

from src import desk
from src.api import Session, corrections, repairs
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
REPAIRS = {
    ("open", "assign"): "assigned",
    ("assigned", "assign"): "assigned",
    ("assigned", "repair"): "repaired",
    ("repaired", "pass"): "verified",
    ("repaired", "fail"): "assigned",
}
URGENCIES = ["routine", "serious", "emergency"]
DISK_FAULTS = ("full", "short", "sync", "stuck", "die writing", "die syncing")
INDEX_FAULTS = ("lost", "garbage", "stale")


class Model(NamedTuple):
    state: str | None = None
    repair: str | None = None
    urgency: str | None = None


def modelled(state):
    return "cut" if state in MIDWAY else state


class Simulation(EngineTest):
    def test_thousands_of_commands_and_faults(self):
        self.seen = Counter()
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                self.simulate(random.Random(seed))
        endings = (Conflict, PermissionDenied, BadInput, WriteFailed, OutcomeUnknown, Crash)
        results = (*DECIDED.values(), *REPAIRS.values(), *URGENCIES)
        for ending in (*endings, "submitted", "resumed", "duplicate", *results):
            self.assertGreater(self.seen[ending], 0, f"{ending} never came up")

    def simulate(self, chance):
        self.chance, self.events, self.texts = chance, {}, {}
        self.acknowledged, self.old_index = b"", {}
        self.put_log(b"")
        for _ in range(COMMANDS_PER_SEED):
            self.clock.advance(minutes=chance.randrange(90))
            event_id = f"E{chance.randrange(len(self.events) + 1)}"
            plans = [self.plan_submit, self.plan_decision] * 3 + [self.plan_amendment]
            plan = chance.choice([*plans, self.plan_escalation, self.plan_repair, self.plan_repair])
            unfinished = [
                name for name, e in self.events.items() if e.repair in dict(REPAIRS.keys())
            ]
            if plan == self.plan_repair and unfinished and chance.random() < 0.8:
                event_id = chance.choice(unfinished)
            cut = [name for name, event in self.events.items() if event.state == "cut"]
            if cut and chance.random() < 0.3:
                event_id = chance.choice(cut)
            self.run_and_compare(event_id, *plan(event_id, self.events.get(event_id, Model())))
        self.add("last")
        replayed = {name: modelled(state) for name, state in self.verified_states().items()}
        states = {name: event.state for name, event in self.events.items()}
        self.assertEqual(replayed, states | {"last": RESTS_IN[ROUTED]})

    def plan_submit(self, event_id, before):
        """What to run, how the model says that it ends, and the event after it."""
        state, text = before.state, self.chance.choice([ROUTED, ROUTED, *RESTS_IN])
        caller = AUDITOR if self.chance.random() < 0.05 else INSPECTOR
        if state is None:
            self.texts[event_id] = text
        elif self.chance.random() < 0.8:
            text = self.texts[event_id]

        def run():
            return self.engine.submit(caller, report(event_id, text)).result

        if caller != INSPECTOR:
            return run, PermissionDenied, before
        if text != self.texts[event_id]:
            return run, Conflict, before
        if state in (None, "cut"):
            urgency = before.urgency or ("emergency" if text == HAZARD else "routine")
            rests_in = "MANUAL_REVIEW" if urgency == "emergency" else RESTS_IN[text]
            return run, "resumed" if state else "submitted", Model(rests_in, None, urgency)
        return run, "duplicate", before

    def plan_decision(self, event_id, before):
        state = before.state
        decision = self.chance.choice(["accept", "accept", "reject", "close", "revoke"])
        caller = INSPECTOR if self.chance.random() < 0.05 else REVIEWER
        stale = state is None or self.chance.random() < 0.1
        digest = "0" * 64 if stale else desk.show(self.engine, REVIEWER, event_id).preview_digest

        def run():
            request = Request(event_id, decision, digest, "checked")
            return desk.decide(self.engine, caller, request).state

        if caller != REVIEWER:
            return run, PermissionDenied, before
        if state is None:
            return run, BadInput, before
        if (state, decision) not in DECIDED or (stale and decision != "revoke"):
            return run, Conflict, before
        state, repair = DECIDED[state, decision], before.repair
        if decision in ("accept", "revoke") and repair != "verified":
            repair = "open" if decision == "accept" else "cancelled"
        return run, state, before._replace(state=state, repair=repair)

    def plan_escalation(self, event_id, before):
        caller = self.chance.choice([REVIEWER, REVIEWER, INSPECTOR, AUDITOR])
        # What a resumed chain makes of an urgency that was lowered meanwhile is not modelled.
        urgency = "emergency" if before.state == "cut" else self.chance.choice(URGENCIES)

        def run():
            return desk.escalate(self.engine, caller, event_id, urgency, "seen").urgency

        if caller == AUDITOR:
            return run, PermissionDenied, before
        if before.state is None:
            return run, BadInput, before
        if before.state in ("CLOSED_NO_ACTION", "REVOKED"):
            return run, Conflict, before
        if caller == INSPECTOR and URGENCIES.index(urgency) < URGENCIES.index(before.urgency):
            return run, PermissionDenied, before
        to_a_person = urgency == "emergency" and before.state != "COMMITTED"
        state = "MANUAL_REVIEW" if to_a_person else before.state
        return run, urgency, before._replace(state=state, urgency=urgency)

    def plan_repair(self, event_id, before):
        fitting = [move for status, move in REPAIRS if status == before.repair]
        move = self.chance.choice(["assign", "repair", "pass", "fail", *fitting * 4])
        role = {"assign": "reviewer", "repair": "repairer"}.get(move, "inspector")
        role = "auditor" if self.chance.random() < 0.05 else role
        session = Session(self.site.folder, role, wire=lambda *_, **__: self.engine)

        def run():
            if move == "assign":
                return repairs.assign(session, event_id, "Wang", reason="his turn")["repair"]
            if move == "repair":
                return repairs.repair(session, event_id, "mended")["repair"]
            return repairs.recheck(session, event_id, move, "looked")["repair"]

        if role == "auditor":
            return run, PermissionDenied, before
        if before.state is None:
            return run, BadInput, before
        if (status := REPAIRS.get((before.repair, move))) is None:
            return run, Conflict, before
        return run, status, before._replace(repair=status)

    def plan_amendment(self, event_id, before):
        """A note or a correction, which leave the state as it is."""
        state, is_note = before.state, self.chance.random() < 0.5
        session = Session(self.site.folder, REVIEWER.role, wire=lambda *_, **__: self.engine)
        place = f"room {self.chance.getrandbits(40):x}"

        def run():
            if is_note:
                return modelled(corrections.note(session, event_id, "seen")["state"])
            return corrections.correct(session, event_id, "checked", location=place)["state"]

        if state is None:
            return run, BadInput, before
        return run, state if is_note or state == "COMMITTED" else Conflict, before

    def run_and_compare(self, event_id, run, expected, after):
        before, fault = self.events.get(event_id, Model()), self.arm_a_fault(expected)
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
            part = {None: "cut", "cut": "MANUAL_REVIEW"}.get(before.state, before.state)
            halfway = before._replace(urgency=after.urgency)  # raised, and not yet handed over
            allowed = {before, after, halfway, halfway._replace(state=part)}
        if ending != expected:
            self.assertIn(fault, set(DISK_FAULTS) - {"short"}, f"{ending} for {expected}")
        event = self.engine.ledger.read(lambda index: index.event(event_id))
        found = Model(modelled(event.state), event.repair, event.urgency) if event else Model()
        self.assertIn(found, allowed)
        if event:
            self.events[event_id] = found

        log = self.log
        self.assertTrue(log.startswith(self.acknowledged))
        if isinstance(ending, str):
            self.assertEqual(self.disk.synced, len(log), "acknowledged before it was synced")
            self.acknowledged = log

    def arm_a_fault(self, expected):
        chance, disk = self.chance, self.disk
        fault = chance.choice(DISK_FAULTS + INDEX_FAULTS) if chance.random() < 0.3 else None
        if expected == "submitted" and chance.random() < 0.15:  # or a cut chain would be too rare
            fault = "die writing"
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
