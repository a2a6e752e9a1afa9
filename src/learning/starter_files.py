"""Where a starter's files are, and its optional ones, checked: a student may have written them."""

import json
from pathlib import Path

from ..base import shipped
from ..errors import BadInput
from ..release import BASE_RULES, FIELDS

_TABLES = (".jsonl", ".json", ".csv", ".xlsx")


def table_in(folder: Path, stem: str) -> Path | None:
    found = [path for suffix in _TABLES if (path := folder / f"{stem}{suffix}").is_file()]
    if len(found) > 1:
        raise BadInput("starter_twice", paths=found)
    return found[0] if found else None


def label_names(folder: Path) -> dict[str, bytes]:
    if (data := _read(path := folder / "labels.json")) is None:
        return {}
    try:
        names = [name for both in json.loads(data).values() for name in both.values()]
    except (ValueError, AttributeError, RecursionError):
        raise BadInput("starter_labels", path=path) from None
    if not all(isinstance(name, str) for name in names):
        raise BadInput("starter_labels", path=path)
    return {"labels.json": data}


def own_rules(folder: Path) -> tuple[bytes, dict[str, bytes]]:
    """The hazard rules, and the files that a release has only if its starter brings rules.

    A starter's hazards.toml adds to the shipped one: people get hurt in any trade. It counts as
    the site's own edit, so an upgrade keeps it.
    """
    hazards, more = shipped.HAZARD_RULES.read_bytes(), {}
    if (additions := _read(folder / "hazards.toml")) is not None:
        from ..promotion.upgrade import with_additions

        more[BASE_RULES], hazards = hazards, with_additions(hazards, additions)
    if (fields := _read(folder / FIELDS)) is not None:
        from ..intake.fields import Fields

        Fields.from_bytes(fields, folder / FIELDS)
        more[FIELDS] = fields
    return hazards, more


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.exists() else None
    except OSError as error:
        raise BadInput("file_unreadable", path=path, cause=error.strerror) from None
