"""Add a file's entries to a site's draft knowledge, without overwriting any version."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import Path

from ..errors import BadInput, Conflict
from .knowledge import (
    DOCUMENT_SUFFIXES,
    Entry,
    require_usable,
    same_version,
    source_name,
    split_anew,
)


@dataclass(frozen=True)
class Defaults:
    """What the command line says about entries that do not say it themselves."""

    label: str | None = None
    policy: str | None = None
    valid_from: date | None = None
    valid_to: date | None = None


@dataclass
class Merged:
    entries: list[Entry] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    closed: list[Entry] = field(default_factory=list)


def with_defaults(entry: Entry, path: Path, defaults: Defaults) -> Entry:
    source, start = entry.source or source_name(path), entry.valid_from or defaults.valid_from
    doc_id, policy, version = entry.doc_id, entry.policy or defaults.policy, entry.version
    if path.suffix.lower() in DOCUMENT_SUFFIXES and start is not None:
        # A dated document is one version, and next year's may well have the same file name.
        name, _, section = doc_id.rpartition("-")
        version = f"{name}@{start}"
        doc_id, policy = f"{version}-{section}", policy or name
    return replace(
        entry,
        doc_id=doc_id,
        label=entry.label or defaults.label,
        policy=policy,
        version=version,
        valid_from=start,
        valid_to=entry.valid_to or defaults.valid_to,
        source=source,
    )


def merge(draft: Sequence[Entry], new: Sequence[Entry]) -> Merged:
    require_usable(draft)
    require_usable(new)
    merged, entries = Merged(), {entry.doc_id: entry for entry in draft}
    # The file may not know that a later version has closed this one.
    ends: dict[str | None, date | None] = {
        old.version: old.valid_to for old in draft if old.version
    }
    closed = [replace(entry, valid_to=entry.valid_to or ends.get(entry.version)) for entry in new]
    resplit = split_anew(draft, closed)
    new = [c if c.version in resplit else entry for entry, c in zip(new, closed, strict=True)]
    for entry in new:
        old = entries.get(entry.doc_id)
        kept = entry if old is None or entry.version in resplit else _updated(old, entry)
        entries[entry.doc_id] = kept
        outcome = merged.unchanged if kept == old else merged.replaced if old else merged.added
        outcome.append(entry.doc_id)
    merged.removed = _stale_sections(draft, new, resplit)
    merged.closed = _superseded(draft, new, set(merged.added)) + _now_dated(draft, new)
    entries |= {entry.doc_id: entry for entry in merged.closed}
    for doc_id in merged.removed:
        del entries[doc_id]
    merged.entries = list(entries.values())
    require_usable(merged.entries)
    return merged


def _updated(old: Entry, new: Entry) -> Entry:
    """What the draft should hold when a new entry has an id that is taken."""
    as_before = replace(new, source=old.source)
    if old.valid_from is not None:
        # The file may not know that a later version has closed this one.
        as_before = replace(as_before, valid_to=new.valid_to or old.valid_to)
        if not same_version(old, as_before):
            raise Conflict("version_overwritten", doc_id=old.doc_id, source=new.source)
        return as_before
    if as_before == old:
        return old
    if old.source not in (None, new.source):
        raise BadInput("knowledge_id_taken", doc_id=old.doc_id, old=old.source, new=new.source)
    return new


def _stale_sections(draft: Sequence[Entry], new: Sequence[Entry], resplit: set[str]) -> list[str]:
    """A document that is added again may have fewer sections than it had."""
    ids = {entry.doc_id for entry in new}
    documents = {_document(entry) for entry in new} - {None}
    again = (old for old in draft if _document(old) in documents or old.version in resplit)
    return [old.doc_id for old in again if old.doc_id not in ids]


def _document(entry: Entry) -> str | None:
    source = Path(entry.source or "")
    is_section = entry.doc_id.rpartition("-")[0] == source.stem
    undated = entry.valid_from is None
    return (
        entry.source
        if is_section and undated and source.suffix.lower() in DOCUMENT_SUFFIXES
        else None
    )


def _now_dated(draft: Sequence[Entry], new: Sequence[Entry]) -> list[Entry]:
    """An undated document ends before its first dated revision, or it would go on answering."""
    starts = {entry.source: entry.valid_from for entry in new if entry.version and entry.valid_from}
    return [
        replace(old, valid_to=starts[old.source] - timedelta(1))
        for old in draft
        if _document(old) and old.source in starts and old.valid_to is None
    ]


def _superseded(draft: Sequence[Entry], new: Sequence[Entry], added: set[str]) -> list[Entry]:
    """Open-ended versions, now ending the day before their successors start.

    A new version that itself ends supersedes nothing: closing the old one would leave a gap.
    """
    starts: dict[str | None, list[date]] = {}
    for entry in new:
        if entry.policy and entry.valid_from and entry.doc_id in added:
            starts.setdefault(entry.policy, []).append(entry.valid_from)
    lasting = {entry.policy for entry in new if entry.doc_id in added and entry.valid_to is None}
    restated = {entry.doc_id for entry in new}
    closed = []
    for old in draft:
        if old.policy in lasting and old.valid_from and not old.valid_to:
            later = [start for start in starts.get(old.policy, ()) if start > old.valid_from]
            if later and old.doc_id not in restated:
                closed.append(replace(old, valid_to=min(later) - timedelta(1)))
    return closed
