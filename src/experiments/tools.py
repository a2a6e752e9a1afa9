"""The tools of an experiment. Each call runs in a process of its own, so that it can be stopped.

A tool reads only the files that its request names, and leaves one folder, whole or not at all.
Its reply is kept in that folder too, which is how a lost reply is found again.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from ..base import shipped
from ..base.canonical import Json, canonical, parse_json, readable, sha256
from ..base.external import run_program
from ..base.files import write_folder
from ..errors import BadInput, CheckFailed, Note, WriteFailed
from ..intake.tables import Layout
from ..learning.examples import examples_bytes, read_examples
from ..learning.learners import LEARNERS, label_sizes
from ..learning.splits import groups, split
from ..learning.training import label_slips, train_router
from ..safety.hazards import HazardRules
from ..small_model import Model
from .contract import INSPECT, QUERY, TEST, TRAIN, VALIDATE
from .doubts import leaks, require_whole_split, split_doubts
from .metrics import BY_LABEL, figures_at
from .run import FAILURE, SUCCESS, call_folder, file_digest

SHARES = {"train": 0.6, "validation": 0.2, "test": 0.2}
MAX_NAMED = 20  # labels in one message
REPLY, DETAILS = "reply.json", "details.json"

# (request, seconds allowed) -> reply; raises external.ProgramFailed when no reply comes
ToolRunner = Callable[[Json, float], Json]
Made = tuple[Json, dict[str, bytes]]  # a tool's result for the ledger, and its files


def in_child_process(request: Json, seconds: float, withheld: Collection[str] = ()) -> Json:
    # Beside the package, `-m` finds this very copy, whether it is called src or xunjian.
    command = [sys.executable, "-m", __name__]
    return dict(run_program(command, request, seconds, shipped.CHECKOUT, withheld))


def perform(request: Json) -> Json:
    time.sleep(request.get("delay", 0))  # only a rehearsal asks for one
    try:
        for name, given in request["inputs"].items():
            if file_digest(_path(request, name)) != given["sha256"]:
                raise CheckFailed("run_changed", path=_path(request, name))
        if request["tool"] == QUERY:
            return _query_status(request)
        if request["tool"] == TRAIN and request["arguments"]["learner"] not in LEARNERS:
            return failure("DEPENDENCY_UNAVAILABLE")
        return _keep(request, *_TOOLS[request["tool"]](request))
    except BadInput as error:
        return failure("DATA_CONTRACT", error.note)
    except CheckFailed as error:
        return failure("INPUT_CHANGED", error.note)
    except WriteFailed as error:
        return failure("RESOURCE_BUSY", error.note)


def failure(error: str, cause: Note | None = None) -> Json:
    return {"status": FAILURE, "error": error, "cause": _plain(cause)}


def short_id(kind: str, data: bytes) -> str:
    return f"{kind}-{sha256(data)[:12]}"


def to_note(stored: Any) -> Any:
    """A note again, after its way through JSON."""
    if not isinstance(stored, dict) or "note" not in stored:
        return stored
    return Note(stored["note"], **{name: to_note(v) for name, v in stored["values"].items()})


def _plain(value: Any) -> Any:
    if isinstance(value, Note):
        return {"note": value.key, "values": {name: _plain(v) for name, v in value.values.items()}}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if value is None or isinstance(value, int | float | dict):
        return value
    return str(value).encode(errors="backslashreplace").decode()


def _path(request: Json, name: str) -> Path:
    return Path(request["run"], request["inputs"][name]["path"])


def _keep(request: Json, result: Json, files: dict[str, bytes]) -> Json:
    folder = call_folder(request["call"])
    reply = {
        "status": SUCCESS,
        "result": {"tool": request["tool"], "call": request["call"], **result},
        "files": {f"{folder}/{name}": sha256(data) for name, data in files.items()},
    }
    if not write_folder(Path(request["run"], folder), files | {REPLY: readable(reply)}):
        raise CheckFailed("run_changed", path=Path(request["run"], folder))
    return reply


def _inspect_dataset(request: Json) -> Made:
    contract = request["contract"]
    notes: list[Note] = []
    layout = Layout(contract.get("sheet"), contract.get("columns") or {})
    examples = read_examples(_path(request, "data"), contract["encoding"], notes.append, layout)
    labels = label_sizes(examples)
    _check_labels(labels, contract["positive"])
    notes += label_slips(labels)
    parts = dict(zip(SHARES, split(examples, [*SHARES.values()], contract["seed"]), strict=True))
    together = [[examples[row] for row in group] for group in groups(examples)]
    found = len(together)
    if not all(any(example.label for example in part) for part in parts.values()):
        raise BadInput("experiment_few_rows", rows=len(examples), groups=found)
    require_whole_split(parts, SHARES, together)
    positive = contract["positive"]
    if contract.get("recall") and not any(e.label == positive for e in parts["validation"]):
        raise BadInput("floor_unmeasurable", label=positive)
    doubts = [*split_doubts(parts, SHARES, together, positive), *leaks(parts["train"], positive)]

    files = {f"{name}.jsonl": examples_bytes(part) for name, part in parts.items()}
    trained_on = Counter(example.label for example in parts["train"])
    result = {
        "split": short_id("s", canonical([sha256(data) for data in files.values()])),
        "rows": {name: len(part) for name, part in parts.items()},
        "groups": found,
        "labels": len(labels),
        "positive_share": None,
    }
    if doubts:  # a planner is told their kinds only, since they quote the data
        result["doubts"] = sorted({note.key for note in doubts})
    if positive is not None:
        result["positive_share"] = round(trained_on[positive] / trained_on.total(), 4)
    return result, files | {DETAILS: readable({"notes": _plain(notes), "doubts": _plain(doubts)})}


def _check_labels(labels: Counter[str], positive: str | None) -> None:
    if len(labels) < 2:
        raise BadInput("experiment_one_label", label=next(iter(labels))[:40])
    if positive is not None and positive not in labels:
        commonest = [label[:40] for label, _ in labels.most_common(MAX_NAMED)]
        raise BadInput("experiment_positive_absent", label=positive, labels=commonest)


def _train_baseline(request: Json) -> Made:
    learner = request["arguments"]["learner"]
    train, validation = (read_examples(_path(request, name)) for name in ("train", "validation"))
    hazards = HazardRules.from_bytes(_path(request, "hazards").read_bytes())
    trained = train_router(train, validation, hazards, learner, request["contract"]["precision"])
    result = {
        "model": short_id("m", trained.files["model.json"]),
        "learner": trained.summary["learner"],
        "rows": len(train),
    }
    details = {"routing": trained.summary, "notes": _plain(trained.notes)}
    rows = {"train.jsonl": examples_bytes(trained.train), "dev.jsonl": examples_bytes(trained.dev)}
    return result, trained.files | rows | {DETAILS: readable(details)}


def _evaluate(request: Json) -> Made:
    stored = _path(request, "model").read_bytes()
    rows = read_examples(_path(request, "rows"))
    positive, thresholds = request["contract"]["positive"], request["arguments"]["thresholds"]
    majority = label_sizes(read_examples(_path(request, "train"))).most_common(1)[0][0]
    floor = request["contract"].get("recall") if request["tool"] == VALIDATE else None
    found = figures_at(Model.from_bytes(stored), rows, positive, thresholds, majority, floor)
    found = [figures | {"model": short_id("m", stored)} for figures in found]
    brief = [
        {name: value for name, value in figures.items() if name not in BY_LABEL}
        | (figures["confusion_matrix"] if positive is not None else {})
        for figures in found
    ]
    result = {"model": short_id("m", stored), "rows": len(rows), "figures": brief}
    return result, {DETAILS: readable({"figures": found})}


def _query_status(request: Json) -> Json:
    """The lost reply, if that call finished before it was stopped."""
    path = Path(request["run"], call_folder(request["arguments"]["call"]), REPLY)
    try:
        return dict(parse_json(path.read_text(encoding="utf-8")))
    except FileNotFoundError:
        return {"status": SUCCESS, "result": {"tool": QUERY, "finished": False}, "files": {}}
    except (OSError, ValueError, TypeError):
        raise CheckFailed("run_changed", path=path) from None


_TOOLS = {INSPECT: _inspect_dataset, TRAIN: _train_baseline, VALIDATE: _evaluate, TEST: _evaluate}

if __name__ == "__main__":
    sys.stdout.buffer.write(canonical(perform(parse_json(sys.stdin.buffer.read().decode()))))
