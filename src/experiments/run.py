"""A run's folder: its contract, its ledger, and what the ledger says has happened.

The ledger is the run's only memory. Everything here is worked out from it, so a resumed run knows
exactly what the first attempt knew.
"""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import asdict
from itertools import count
from pathlib import Path

from ..base.canonical import Json, canonical, digest, readable, sha256
from ..base.files import write_file
from ..errors import BadInput, CheckFailed, WriteFailed
from ..small_model import read_artifact
from .contract import BUDGET, INSPECT, QUERY, TEST, TRAIN, VALIDATE, Contract

FORMAT = 1
CONTRACT, LEDGER, HAZARDS = "contract.json", "ledger.jsonl", "hazards.toml"
SUCCESS, FAILURE, UNKNOWN, REFUSED = "success", "failure", "unknown", "refused"


def file_digest(path: Path) -> str | None:
    """None for anything but a file that can be read."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def call_folder(number: int) -> str:
    """Where in a run one call leaves its files."""
    return f"calls/{number:02}"


def claim_folder(folder: Path) -> bool:
    """Take a new or empty folder for a run. Of two commands that try at once, one gets it."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            return False
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "calls").mkdir()
    except OSError as error:
        if isinstance(error, FileExistsError) and folder.is_dir():  # another command was first
            return False
        raise WriteFailed("file_write_failed", path=folder, cause=error.strerror) from None
    return True


def claim_next_folder(parent: Path) -> Path:
    folders = (parent / f"run-{number:03}" for number in count(1))
    return next(filter(claim_folder, folders))


class Run:
    def __init__(self, folder: Path, contract: Contract, entries: list[Json]) -> None:
        self.folder = folder
        self.contract = contract
        self.entries = entries

    @classmethod
    def create(cls, folder: Path, contract: Contract, hazards: bytes) -> "Run":
        """A run in a folder that has been claimed for it."""
        files = {CONTRACT: readable({"format": FORMAT, **asdict(contract)}), HAZARDS: hazards}
        for name, data in files.items():
            write_file(folder / name, data)
        run = cls(folder, contract, [])
        run.record("created", files={name: sha256(data) for name, data in files.items()})
        return run

    @classmethod
    def open(cls, folder: Path) -> "Run":
        """A stored run, once its ledger, its data and every file it names prove unchanged."""
        entries = _read_ledger(folder / LEDGER)
        _require_unchanged(folder, entries[0]["files"])
        terms = read_artifact((folder / CONTRACT).read_bytes(), CONTRACT, FORMAT)
        del terms["format"]
        run = cls(folder, Contract(**terms), entries)
        for entry in entries[1:]:
            _require_unchanged(folder, entry.get("files", {}))
        if (folder / call_folder(len(run.calls) + 1)).exists():  # the ledger has lost its end
            raise CheckFailed("run_changed", path=folder / LEDGER)
        if file_digest(folder / run.contract.data) not in (None, run.contract.data_sha256):
            raise CheckFailed("run_input_changed", path=run.contract.data)
        return run

    def record(self, kind: str, **content: object) -> Json:
        self.entries.append({"type": kind, **content})
        self.save()
        return self.entries[-1]

    def save(self) -> None:
        """The ledger is small, and is replaced whole, so it is never found half written."""
        lines, chain = [], ""
        for entry in self.entries:
            chain = digest([chain, entry])
            lines.append(canonical(entry | {"format": FORMAT, "chain": chain}) + b"\n")
        write_file(self.folder / LEDGER, b"".join(lines))

    def read(self, name: str) -> bytes:
        """A file that the ledger vouches for."""
        _require_unchanged(self.folder, {name: self.files[name]})
        return (self.folder / name).read_bytes()

    def of_type(self, kind: str) -> list[Json]:
        return [entry for entry in self.entries if entry["type"] == kind]

    @property
    def files(self) -> dict[str, str]:
        return {name: sha for entry in self.entries for name, sha in entry.get("files", {}).items()}

    @property
    def calls(self) -> list[Json]:
        return self.of_type("call")

    @property
    def attempt(self) -> Json:
        """The latest start or resumption, with its autonomy, its budget and who chose them."""
        return self.of_type("started")[-1]

    @property
    def recent_calls(self) -> list[Json]:
        """Those of this attempt. A person who resumes a run says that something has changed."""
        return self.calls[self.attempt["after_call"] :]

    @property
    def plan(self) -> Json | None:
        return next(iter(self.of_type("frozen")), None)

    @property
    def budget(self) -> Json:
        attempts = self.of_type("started")
        return (
            attempts[-1]["budget"] if attempts else {n: getattr(self.contract, n) for n in BUDGET}
        )

    @property
    def spent(self) -> Json:
        return {
            "calls": len(self.calls),
            "seconds": round(math.fsum(entry.get("seconds", 0) for entry in self.entries), 2),
            "retries": sum(call["retry"] for call in self.calls),
            "thresholds": len({figures["threshold"] for figures in self.validations} - {None}),
        }

    @property
    def left(self) -> Json:
        return {name: max(0, round(self.budget[name] - n, 2)) for name, n in self.spent.items()}

    def results(self, tool: str) -> list[Json]:
        """What a tool has produced, whether it said so itself or a status query found it."""
        found = (call["result"] for call in self.calls if call["status"] == SUCCESS)
        return [result for result in found if result["tool"] == tool]

    @property
    def split(self) -> Json | None:
        return next(iter(self.results(INSPECT)), None)

    @property
    def models(self) -> dict[str, Json]:
        return {result["model"]: result for result in self.results(TRAIN)}

    @property
    def validations(self) -> list[Json]:
        return [figures for result in self.results(VALIDATE) for figures in result["figures"]]

    @property
    def test_opened(self) -> bool:
        return any(call["action"] == TEST and call["status"] != REFUSED for call in self.calls)

    @property
    def unresolved(self) -> int | None:
        """The call whose outcome is unknown, and has not been looked up."""
        pending = None
        for call in self.calls:
            if call["action"] != QUERY and call["status"] == UNKNOWN:
                pending = call["call"]
            elif call["action"] == QUERY and call["status"] in (SUCCESS, FAILURE):
                pending = None
        return pending

    @property
    def unavailable(self) -> list[str]:
        """The learners that could not be started in this attempt."""
        failed = (c for c in self.recent_calls if c["error"] == "DEPENDENCY_UNAVAILABLE")
        return [call["arguments"]["learner"] for call in failed]


def require_run(folder: Path) -> None:
    if file_digest(folder / LEDGER) is None:
        raise BadInput("run_missing", path=folder)


def _require_unchanged(folder: Path, files: Mapping[str, str]) -> None:
    for name, expected in files.items():
        if file_digest(folder / name) != expected:
            raise CheckFailed("run_changed", path=folder / name)


def _read_ledger(path: Path) -> list[Json]:
    entries, chain = [], ""
    for line in path.read_bytes().removesuffix(b"\n").split(b"\n"):
        entry = read_artifact(line, str(path), FORMAT)
        del entry["format"]
        stored = entry.pop("chain", None)
        try:
            chain = digest([chain, entry])
        except ValueError:  # parsed, but with a number or a character that we never write
            raise CheckFailed("run_changed", path=path) from None
        if stored != chain:
            raise CheckFailed("run_changed", path=path)
        entries.append(entry)
    return entries
