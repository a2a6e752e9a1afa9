"""Putting a release together from its parts, and taking one apart again."""

import json
from collections.abc import Mapping, Sequence

from ..base import shipped
from ..clauses.knowledge import Entry, stored_entries
from ..errors import Progress, no_progress
from ..release import FIELDS, NET, Release, hazard_files
from ..retrieval import GLOSSARY_FILE, TIES_FILE
from .evidence import build_retrieval_files, question_files
from .examples import Example, examples_bytes


def build_release(
    router: Mapping[str, bytes],
    train: Sequence[Example],
    dev: Sequence[Example],
    entries: Sequence[Entry],
    hazards: bytes,
    progress: Progress = no_progress,
    danger: Mapping[str, bytes] | None = None,
    asking: Mapping[str, bytes] | None = None,
) -> Release:
    """`router` is model.json and routing.json, with labels.json if labels have display names.

    `danger` is the learned net and what belongs with it; by default, the net as it ships.
    `asking` is the files for questions; by default, the shipped glossary and no ties.
    The examples go in too, so that a later release can be trained, and judged, from the site alone.
    """
    if asking is None:
        asking = {GLOSSARY_FILE: shipped.GLOSSARY.read_bytes(), **question_files(entries, {})}
    return Release.from_files(
        {
            **router,
            **build_retrieval_files(entries, train, progress),
            **asking,
            **hazard_files(hazards),
            **({NET: shipped.URGENCY_NET.read_bytes()} if danger is None else danger),
            "train.jsonl": examples_bytes(train),
            "dev.jsonl": examples_bytes(dev),
        }
    )


def stored_examples(data: bytes) -> list[Example]:
    """The rows of a train.jsonl or dev.jsonl whose digest has been checked."""
    return [Example(**json.loads(line)) for line in data.split(b"\n") if line]


def kept_examples(release: Release, name: str) -> list[Example]:
    return stored_examples(release.read(name))


def kept_entries(release: Release) -> list[Entry]:
    return stored_entries(release.read("knowledge.json"))


def differences(live: Release, candidate: Release) -> dict[str, list[str]]:
    """What the candidate changes: its parts by file name, and its entries by id."""
    before, after = ({e["doc_id"]: e for e in side.entries()} for side in (live, candidate))
    parts: tuple[str, ...] = ("model.json", "routing.json", "hazards.toml", NET, "knowledge.json")
    parts += (GLOSSARY_FILE, TIES_FILE, FIELDS)
    return {
        "files": [name for name in parts if live.digests.get(name) != candidate.digests.get(name)],
        "added": [doc_id for doc_id in after if doc_id not in before],
        "edited": [doc_id for doc_id in after if before.get(doc_id) not in (None, after[doc_id])],
        "removed": [doc_id for doc_id in before if doc_id not in after],
    }
