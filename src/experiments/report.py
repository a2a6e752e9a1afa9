"""What a run hands over: its report, and once it has finished, its candidate."""

from ..base.canonical import Json, parse_json, readable, sha256
from ..base.files import write_file, write_folder
from ..classifier import Classifier
from ..errors import CheckFailed, Note
from ..safety.hazards import HazardRules
from .contract import INSPECT, TEST, TRAIN, VALIDATE, best_of, meets_floor
from .doubts import too_good
from .evidence import ROUTER_FILES, made_by
from .executor import COMPLETED, Ending
from .run import FORMAT, HAZARDS, Run, file_digest
from .tools import DETAILS, to_note

CANDIDATE, REPORT = "candidate", "report.json"
_VERDICTS = ("certif", "not_certif")  # how the keys of the notes on a certificate begin


def hand_over(run: Run, ending: Ending) -> Json:
    """Write the candidate, if any, and the report, which holds only what tools have measured."""
    tested = _figures(run, TEST)
    validations = _figures(run, VALIDATE)
    model = _chosen_model(run)
    stages = {
        "split": run.split,
        "model": model,
        "validation": validations,
        "plan": run.plan,
        "test": tested,
    }
    report = {
        "format": FORMAT,
        "status": ending.status,
        "reason": ending.reason,
        "run": str(run.folder),
        "done": [stage for stage, made in stages.items() if made],
        "missing": [stage for stage, made in stages.items() if not made],
        "proposed": ending.proposed and ending.proposed._asdict(),
        "rehearsed": [a["rehearsal"] for a in run.of_type("started") if a["rehearsal"]],
        "data_sha256": run.contract.data_sha256,
        "positive": run.contract.positive,
        "seed": run.contract.seed,
        "split": run.split and _without(run.split, "tool", "call"),
        "model": model and model["model"],
        "planned_learners": list(run.contract.learners),
        "learner": model and model["learner"],
        "fallback": bool(model and model["learner"] not in run.contract.learners),
        "routing": model and _routing(run, model),
        "recall_floor": _floor(run, tested),
        "warnings": [{"code": note.key} for note in doubts(run)],
        "validation": validations,
        "test": tested[0] if tested else None,
        "candidate": _store_candidate(run) if ending.status == COMPLETED else None,
        "budget": {"allowed": run.budget, "spent": run.spent},
    }
    write_file(run.folder / REPORT, readable(report))
    return report


def tool_notes(run: Run) -> list[Note]:
    """What the tools had to say about the data, and about the chosen model's routing."""
    results = filter(None, [*run.results(INSPECT), _chosen_model(run)])
    notes = [to_note(note) for result in results for note in _details(run, result)["notes"]]
    return [note for note in notes if _may_certify(run) or not note.key.startswith(_VERDICTS)]


def doubts(run: Run) -> list[Note]:
    """Why the figures may flatter. A run stored before these checks has none from its data."""
    found = _details(run, run.split).get("doubts", []) if run.split else []
    return [*map(to_note, found)] or too_good(run.validations)


def _may_certify(run: Run) -> bool:
    """Only a finished run vouches for its model, and only if nothing speaks against it."""
    tested = _figures(run, TEST)
    return bool(tested) and meets_floor(tested[0], run.contract.recall) and not doubts(run)


def _routing(run: Run, model: Json) -> Json:
    routing: Json = _details(run, model)["routing"]
    return routing if _may_certify(run) else routing | {"certified": False}


def _floor(run: Run, tested: list[Json]) -> Json | None:
    if (floor := run.contract.recall) is None:
        return None
    return {"floor": floor, "met": meets_floor(tested[0], floor) if tested else None}


def _chosen_model(run: Run) -> Json | None:
    """The frozen one; before that, the best so far, or the only one."""
    if run.plan:
        return run.models[run.plan["model"]]
    if run.validations:
        return run.models[best_of(run.validations, run.contract.recall)["model"]]
    return next(iter(run.results(TRAIN)), None)


def _details(run: Run, result: Json) -> Json:
    return dict(parse_json(run.read(made_by(result, DETAILS)).decode()))


def _figures(run: Run, tool: str) -> list[Json]:
    split = run.split and run.split["split"]
    return [
        _without(figures, "gap", "floor_threshold") | {"split": split}
        for result in run.results(tool)
        for figures in _details(run, result)["figures"]
    ]


def _without(values: Json, *names: str) -> Json:
    return {name: value for name, value in values.items() if name not in names}


def _store_candidate(run: Run) -> dict[str, str]:
    """The very model that was tested, with the rows it was made from. Returns their digests."""
    model = run.models[run.results(TEST)[0]["model"]]
    files = {name: run.read(made_by(model, name)) for name in ROUTER_FILES}
    digests = {name: sha256(data) for name, data in files.items()}
    hazards = HazardRules.from_bytes(run.read(HAZARDS))
    router = Classifier.from_bytes(files["model.json"], files["routing.json"], hazards)
    if router.model.binds != _without(digests, "model.json"):
        raise CheckFailed("run_changed", path=run.folder / made_by(model, "model.json"))
    folder = run.folder / CANDIDATE
    write_folder(folder, files)
    for name, expected in digests.items():  # it may have been there already
        if file_digest(folder / name) != expected:
            raise CheckFailed("run_changed", path=folder / name)
    return digests
