"""What goes into a tool, and the check of what comes out. A tool's word alone proves nothing."""

from pathlib import Path

from ..base.canonical import Json
from .contract import INSPECT, QUERY, TEST, TRAIN
from .rules import Action
from .run import HAZARDS, Run, call_folder, file_digest
from .tools import DETAILS, SHARES

ROUTER_FILES = ("model.json", "routing.json", "train.jsonl", "dev.jsonl")
_FILES = {INSPECT: tuple(f"{part}.jsonl" for part in SHARES), TRAIN: ROUTER_FILES}


def made_by(result: Json, name: str) -> str:
    """The name, within the run, of a file that came with this result."""
    return f"{call_folder(result['call'])}/{name}"


def inputs_for(action: Action, run: Run) -> dict[str, Json]:
    """The only files that the tool is told of. The test rows go to the last call alone."""
    if action.name == INSPECT:
        return {"data": {"path": run.contract.data, "sha256": run.contract.data_sha256}}
    if action.name == QUERY or run.split is None:
        return {}
    paths = {"train": made_by(run.split, "train.jsonl")}
    if action.name == TRAIN:
        paths |= {"validation": made_by(run.split, "validation.jsonl"), "hazards": HAZARDS}
    else:
        paths["rows"] = made_by(run.split, f"{_part(action.name)}.jsonl")
        paths["model"] = made_by(run.models[action.arguments["model"]], "model.json")
    return {name: {"path": path, "sha256": run.files[path]} for name, path in paths.items()}


def supported(reply: Json, call: Json, run: Run) -> bool:
    """Whether the files exist as claimed, and belong to the model and split that were asked for."""
    result, files = reply["result"], reply["files"]
    if call["action"] == QUERY:
        if result["tool"] == QUERY:  # it found nothing, and so claims nothing
            return True
        call = run.calls[call["arguments"]["call"] - 1]
    if (result["tool"], result["call"]) != (call["action"], call["call"]):
        return False
    expected = {made_by(result, name) for name in (DETAILS, *_FILES.get(call["action"], ()))}
    if files.keys() != expected:
        return False
    if any(file_digest(Path(run.folder, name)) != sha for name, sha in files.items()):
        return False
    return run.split is None or _tied(result, files, call["arguments"], run.split["rows"])


def _tied(result: Json, files: dict[str, str], asked: Json, rows: dict[str, int]) -> bool:
    if result["tool"] == TRAIN:
        found = result["model"], result["learner"], result["rows"]
        model = f"m-{files[made_by(result, 'model.json')][:12]}"
        return found == (model, asked["learner"], rows["train"])
    found = result["model"], [figures["threshold"] for figures in result["figures"]], result["rows"]
    return found == (asked["model"], asked["thresholds"], rows[_part(result["tool"])])


def _part(tool: str) -> str:
    return "test" if tool == TEST else "validation"
