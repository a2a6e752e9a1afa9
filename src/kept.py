"""Reports that are kept aside in the site, a file each, until the log can take them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .base.canonical import Json, digest, readable
from .base.files import write_file
from .errors import Conflict, Note, PermissionDenied, XunjianError
from .intake.reports import make_report
from .log.shapes import misshapen_part
from .people import Caller, token_hash
from .workflow import Engine

# Anyone who reaches a server may leave a report while its roster cannot be read.
MOST_FOR_STRANGERS = 1000


class Kept(NamedTuple):
    report: Json
    caller: Caller
    at: str
    urgent: bool = False
    asked: Json | None = None


def keep(folder: Path, kept: Kept) -> Path:
    """The roster is in the log, so the caller is checked later, by the hash of their token."""
    path = folder / f"{digest(kept.report)[:16]}.json"
    caller = {
        "role": kept.caller.role,
        "token_hash": token_hash(kept.caller),
        "urgent": kept.urgent,
    } | ({"asked": kept.asked} if kept.asked else {})
    write_file(path, readable({"format": 1, "at": kept.at, "report": kept.report, **caller}))
    return path


def has_room_for_strangers(folder: Path) -> bool:
    return sum(1 for _ in folder.glob("*.json")) < MOST_FOR_STRANGERS


def read_kept(path: Path) -> Kept | None:
    """None if the file is not one of ours, or has just been logged by someone else."""
    try:
        saved = json.loads(path.read_bytes())
        caller = Caller(str(saved["role"]), hashed=str(saved["token_hash"]))
        report = make_report(saved["report"], masked=False)
        asked = saved.get("asked")
        if asked and misshapen_part({"type": "kept", "asked": asked}):
            asked = None  # it would damage the log, and the report matters more
        return Kept(report, caller, str(saved["at"]), saved.get("urgent") is True, asked)
    except (OSError, ValueError, KeyError, TypeError):
        return None


def all_kept(folder: Path) -> list[tuple[Path, Kept]]:
    """Oldest first."""
    found = [(path, kept) for path in folder.glob("*.json") if (kept := read_kept(path))]
    return sorted(found, key=lambda pair: (pair[1].at, pair[0]))


def log_all_kept(engine: Engine) -> None:
    """A file goes only once its report is logged. Logging it again finds it a duplicate."""
    # An engine with nothing to do after a write, or each of these would start this again.
    engine = Engine(engine.site, engine.ledger, engine.clock, engine.proposer)
    with suppress(XunjianError, OSError):
        for path, kept in all_kept(engine.site.kept_path):
            try:
                event_id = _log(engine, kept)
            except PermissionDenied as refusal:
                path = path.replace(path.with_suffix(".refused"))
                engine.ledger.notify(Note("kept_refused", path=path, cause=refusal.note))
            else:
                with suppress(OSError):  # Windows deletes no file that someone is reading
                    path.unlink()
                engine.ledger.notify(Note("kept_logged", event_id=event_id))


def _log(engine: Engine, kept: Kept) -> str:
    """Under another id if its own has been taken meanwhile."""
    own = kept.report["event_id"]
    marks = {"kept_at": kept.at} | ({"urgent": True} if kept.urgent else Json())
    marks |= {"asked": kept.asked} if kept.asked else {}
    for event_id in (own, f"{own[:80]}-{digest(kept.report)[:12]}"):
        report = kept.report | {"event_id": event_id}
        if engine.submit_all(kept.caller, [report], marks=marks)[0].result != "conflict":
            return str(event_id)
    raise Conflict("STOP_ID_CONFLICT", event_id=own)
