"""A candidate's report fields: taking them from the draft, and what the gate says of them."""

from ..errors import BadInput, Note
from ..intake.fields import Fields
from ..release import FIELDS, Release
from ..sites import Site


def with_drafted_fields(candidate: Release, live: Release, site: Site) -> Release:
    """Without the draft, they stay as they are: a lost file must not switch the rules off."""
    files, path = candidate.files() | live.those_of(FIELDS), site.draft_path(FIELDS)
    if path.exists():
        try:
            files[FIELDS] = path.read_bytes()
        except OSError as error:
            raise BadInput("file_unreadable", path=path, cause=error.strerror) from None
        Fields.from_bytes(files[FIELDS], path)
    return Release.from_files(files)


def compare_fields(live: Release, candidate: Release) -> list[Note]:
    """Only a person can say whether a limit is right, so the gate names each one that moves."""
    old, new = (side.fields or Fields({}, {}) for side in (live, candidate))
    changed = [f"fields.{k}" for k, field in old.declared.items() if new.declared.get(k) != field]
    changed += [f"rules.{k}" for k, rule in old.rules.items() if new.rules.get(k) != rule]
    return [Note("gate_fields_changed", names=changed)] if changed else []
