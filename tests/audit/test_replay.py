"""What replay finds: changed bytes, moved lines, cut ends, and forgeries with a sound chain."""

import copy
import io
import itertools
from contextlib import suppress
from unittest import mock

from src.audit.replay import replay
from src.base.canonical import digest, sha256
from src.packet import content_of, preview_digest
from src.store import Log

from ..faults import EngineTest
from ..support import HAZARD, rechained

ODD_VALUES_PER_FIELD = 4  # of seven, in turn


class LogInMemory(Log):
    """Thousands of variants are quicker to try without a file for each."""

    def __init__(self, data):
        super().__init__(mock.Mock(open=lambda *how, **more: io.BytesIO(data)))


def problems(data, seal=None):
    result = replay(LogInMemory(data), len(data), seal)
    return [(line, note.key) for line, note in result.problems]


class Tampering(EngineTest):
    def setUp(self):
        super().setUp()
        self.add("A", HAZARD)
        self.decide("A", "close", reason="已处理")
        self.lines = self.log.splitlines(keepends=True)
        self.seal = self.replay().head.seal

    def test_any_changed_byte_is_found_and_in_the_last_line_by_the_seal(self):
        whole, last_line = self.log, len(self.log) - len(self.lines[-1])
        self.assertEqual(problems(whole, self.seal), [])
        for at in range(len(whole)):
            changed = whole[:at] + bytes([whole[at] ^ (1 << at % 8)]) + whole[at + 1 :]
            line = whole.count(b"\n", 0, at) + 1
            found = problems(changed, self.seal if at >= last_line else None)
            self.assertTrue({line, line + 1} & {number for number, _ in found}, at)

    def test_any_dropped_swapped_or_repeated_line_is_found(self):
        lines = self.lines
        variants = [lines[:at] + lines[at + 1 :] for at in range(len(lines) - 1)]
        for first, second in itertools.product(range(len(lines)), repeat=2):
            variants.append([*lines[: second + 1], lines[first], *lines[second + 1 :]])
            if first < second:
                swapped = lines.copy()
                swapped[first], swapped[second] = lines[second], lines[first]
                variants.append(swapped)
        for variant in variants:
            self.assertTrue(problems(b"".join(variant)), variant)

    def test_only_a_seal_shows_a_cut_end(self):
        for kept in range(len(self.lines)):
            cut = b"".join(self.lines[:kept])
            self.assertEqual(problems(cut), [])
            self.assertEqual(problems(cut, self.seal), [(kept + 1, "seal_cut")])

    def test_only_a_seal_shows_a_rebuilt_chain(self):
        first, *rest = self.records()
        forged = rechained([first | {"at": "2026-01-01T00:00:00Z"}, *rest])
        self.assertEqual(problems(forged), [])
        self.assertEqual(problems(forged, self.seal), [(5, "seal_broken")])

    def test_a_seal_stays_valid_as_the_log_grows(self):
        seal = self.run_as("auditor", "seal", "--json").json["seal"]
        self.assertEqual(seal, f"5:{sha256(self.lines[-1][:-1])}")
        self.add("B")
        self.assertIn("The seal holds", self.run_as("auditor", "replay", "--seal", seal).out)
        self.run_as("auditor", "replay", "--seal", seal[:-1], status=2)

    def test_a_damaged_log_gets_no_seal_and_every_fault_gets_its_line(self):
        self.add("B")
        self.put_log(self.log.replace(b'"RECEIVED"', b'"RECEIVED" '))
        self.assertIsNone(self.run_as("auditor", "seal", "--json", status=1).json["seal"])
        found = self.run_as("auditor", "replay", "--json", status=1).json["problems"]
        self.assertEqual([problem["line"] for problem in found], [3, 8])

    def test_a_file_of_junk_is_given_up_on(self):
        with mock.patch("src.audit.replay.MAX_PROBLEMS", 50):
            self.assertEqual(problems(b"junk\n" * 1000)[50:], [(50, "too_many_problems")])

    def test_progress_runs_to_the_end(self):
        seen = []
        with mock.patch("src.audit.replay._LINES_PER_PROGRESS", 2):
            replay(LogInMemory(self.log), len(self.log), progress=lambda *done: seen.append(done))
        self.assertEqual((len(seen), seen[-1]), (3, (len(self.log), len(self.log))))


def places(value, path=()):
    """The path of everything inside a JSON value."""
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in inside:
        yield (*path, key)
        if isinstance(item, dict | list):
            yield from places(item, (*path, key))


def with_value(records, path, value):
    records = holder = copy.deepcopy(records)
    for key in path[:-1]:
        holder = holder[key]
    if value is ...:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return records


class Forgeries(EngineTest):
    """Each of these logs has a sound chain."""

    def setUp(self):
        super().setUp()
        self.add("A")
        self.decide("A")
        self.true = self.records()

    def changed(self, line, **fields):
        return [r | fields if r["sequence"] == line else r for r in self.true]

    def test_broken_rules(self):
        *steps, decision = self.true
        other_evidence = [self.true[3]["evidence"][0] | {"excerpt": "something else"}]
        cases = [
            (self.true[:2] + self.true[3:], 3, "illegal_move"),
            ([*steps[:5], decision], 6, "illegal_move"),
            ([*self.true, decision], 8, "illegal_move"),
            ([*self.true, steps[0]], 8, "submitted_twice"),
            (self.true[1:], 1, "event_unknown"),
            (self.changed(7, actor="inspector"), 7, "role_denied"),
            (self.changed(7, actor="system"), 7, "role_denied"),
            (self.changed(7, user="nobody"), 7, "role_not_held"),
            (self.changed(7, decision="reject"), 7, "illegal_move"),
            (self.changed(1, report=steps[0]["report"] | {"text": "x"}), 1, "payload_mismatch"),
            (self.changed(4, evidence=other_evidence), 7, "digest_mismatch"),
            (self.changed(7, preview_digest="0" * 64), 7, "digest_mismatch"),
            (self.changed(7, at="2026-09-14T08:00:00"), 7, "record_field"),
            (self.changed(7, at="0001-01-01T00:00:00Z"), 7, "record_field"),
            (self.changed(7, format=2), 7, "log_format_unknown"),
            (self.changed(7, type="merged"), 7, "record_type_unknown"),
        ]
        for records, line, key in cases:
            with self.subTest(key):
                self.assertEqual(problems(rechained(records))[0], (line, key))
                with mock.patch("src.audit.replay._REMEMBERED_EVENTS", 0):
                    self.assertEqual(problems(rechained(records))[0], (line, key))

    def test_a_later_optional_field_is_no_problem(self):
        self.assertEqual(problems(rechained(self.changed(2, shift="night"))), [])

    def test_a_later_reason_is_shown_by_its_code(self):
        handed_over = self.true[1] | {"state": "MANUAL_REVIEW", "reason": "night_shift"}
        self.put_log(rechained([self.true[0], handed_over]))
        self.assertIn("night_shift", self.run_as("reviewer", "show", "A").out)

    def test_what_json_can_spell_and_nothing_can_store(self):
        for spelt in (b'"\\ud800"', b"1e999", b"NaN", b"9" * 5000):
            log = rechained(self.changed(7, extra="here")).replace(b'"here"', spelt)
            self.assertEqual(problems(log), [(7, "row_not_json")])

    def test_any_field_of_any_type_gives_an_answer_or_an_error_of_ours(self):
        self.put_log(b"")
        self.add("A")
        self.decide("A", "resolve", label="业务设备", doc_id="K001", reason="checked")
        true = self.records()
        odd_values = itertools.cycle([..., None, 7, "x\0", [[]], {"a": 1}, True])
        accepted = 0
        for path in places(true):
            if len(path) > 1 and path[1] not in ("prev", "sequence"):
                for value in itertools.islice(odd_values, ODD_VALUES_PER_FIELD):
                    with self.subTest(path=path, value=value):
                        accepted += self.use(with_value(true, path, value))
        self.assertGreater(accepted, 20)

    def use(self, records):
        """Replay the log, with its digests mended. If it passes, every command must work on it."""
        with suppress(KeyError):
            records[0]["payload_digest"] = digest(records[0]["report"])
            content = content_of(records[:-1])
            records[-1]["preview_digest"] = preview_digest(content, records[-1].get("action"))
        log = rechained(records)
        if problems(log):
            return False
        self.put_log(log)
        self.run_as("reviewer", "show", "A")
        self.put_log(rechained(records[:-1]))
        self.run_as("reviewer", "queue")
        self.decide("A", "resolve", label="业务设备", reason="checked")
        return True
