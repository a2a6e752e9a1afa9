"""Making a damaged release whole again, from what the site and this program still have.

Training and indexing give the same bytes each time, so a lost file can usually be made again. It is
taken only if it has the digest that the release's manifest names, and so it needs no gate.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ..base import shipped
from ..base.canonical import sha256
from ..clauses.knowledge import knowledge_bytes, read_knowledge, stored_entries
from ..errors import CheckFailed, XunjianError
from ..intake.fields import Fields
from ..learning.assembly import build_release, stored_examples
from ..learning.evidence import build_retrieval_files, question_files
from ..learning.examples import Example, examples_bytes
from ..learning.learners import LEARNERS
from ..learning.starters import STARTERS, Recipe, first_release
from ..learning.training import train_router
from ..learning.urgency import net_files
from ..release import (
    BASE_GLOSSARY,
    BASE_RULES,
    FIELDS,
    MANIFEST,
    NET,
    NET_EXAMPLES,
    Release,
    hazard_files,
)
from ..retrieval import GLOSSARY_FILE, TIES_FILE
from ..safety.hazards import HazardRules
from ..sites import Site

Files = dict[str, bytes]
_ROUTER = {"model.json", "routing.json"}


def salvage(site: Site, damaged: Release, train: Sequence[Example] | None = None) -> Release:
    """The very same release if all of it can be had again, else the nearest thing to it."""
    files: Files = {}
    wanted = _manifest(site, damaged)
    for found in _sources(site, damaged, files):
        files |= {name: data for name, data in found.items() if sha256(data) == wanted.get(name)}
        if wanted and files.keys() == wanted.keys():
            return Release.from_files(files)
    return _nearest(site, damaged, files, train)


def _manifest(site: Site, damaged: Release) -> Mapping[str, str]:
    with suppress(CheckFailed):
        return damaged.digests
    for files in chain([_files_in(site.releases_path / damaged.digest)], _starters(site)):
        if (release := Release.from_files(files)).digest == damaged.digest:
            return release.digests
    return {}


def _sources(site: Site, damaged: Release, files: Files) -> Iterator[Files]:
    """The quickest first. `files` is what has been recovered so far."""
    yield _files_in(site.releases_path / damaged.digest)
    yield from map(_files_in, site.releases_path.glob("*"))
    yield _drafts(site)
    yield _derived(files)
    yield from _starters(site)
    yield _derived(files)
    if {"train.jsonl", "dev.jsonl", "hazards.toml"} <= files.keys():
        for learner in sorted(LEARNERS, key=lambda name: name != "linear"):
            if not files.keys() >= _ROUTER:
                with suppress(XunjianError):
                    yield _trained(files, learner)


def _files_in(folder: Path) -> Files:
    files = {}
    for path in folder.glob("[!.]*"):
        with suppress(OSError):
            files[path.name] = path.read_bytes()
    files.pop(MANIFEST, None)
    return files


def _drafts(site: Site) -> Files:
    files: Files = {}
    with suppress(OSError, XunjianError):
        files |= hazard_files(site.draft_path("hazards.toml").read_bytes())
    with suppress(OSError):
        files[GLOSSARY_FILE] = site.draft_path(GLOSSARY_FILE).read_bytes()
    with suppress(OSError, XunjianError):
        Fields.from_bytes(declared := site.draft_path(FIELDS).read_bytes())
        files[FIELDS] = declared
    with suppress(XunjianError):
        files["knowledge.json"] = knowledge_bytes(read_knowledge(site.draft_path("knowledge.json")))
    return files


def _starters(site: Site) -> Iterator[Files]:
    """The textbook has what all starters share. Training another is worth it if it may be ours."""
    origin = site.origin
    for starter in STARTERS:
        if starter in ("textbook", origin["starter"]) or origin.get("damaged"):
            yield first_release(Recipe(starter))[0].files()


def _derived(files: Files) -> Files:
    made = hazard_files(files["hazards.toml"]) if "hazards.toml" in files else {}
    made |= net_files(stored_examples(files.get(NET_EXAMPLES, b""))) if NET not in files else {}
    made[BASE_GLOSSARY] = made[GLOSSARY_FILE] = shipped.GLOSSARY.read_bytes()
    made[BASE_RULES] = shipped.HAZARD_RULES.read_bytes()
    if {"knowledge.json", "train.jsonl"} <= files.keys():
        entries = stored_entries(files["knowledge.json"])
        made |= build_retrieval_files(entries, stored_examples(files["train.jsonl"]))
        made |= question_files(entries, json.loads(files.get(TIES_FILE, b"{}")))
    return made


def _trained(files: Files, learner: str) -> Files:
    train, dev = (stored_examples(files.get(name, b"")) for name in ("train.jsonl", "dev.jsonl"))
    certificate = json.loads(files.get("routing.json", b"{}")).get("certificate", {})
    rules = HazardRules.from_bytes(files["hazards.toml"])
    done = train_router(
        train, dev or None, rules, learner, certificate.get("target_precision", 0.9)
    )
    examples = {"train.jsonl": examples_bytes(done.train), "dev.jsonl": examples_bytes(done.dev)}
    return done.files | examples


def _nearest(
    site: Site, damaged: Release, files: Files, train: Sequence[Example] | None
) -> Release:
    files = {"hazards.toml": shipped.HAZARD_RULES.read_bytes()} | _drafts(site) | files
    if not files.keys() >= _ROUTER:
        if "train.jsonl" not in files and not train:
            raise CheckFailed("release_past_mending", release=damaged.digest)
        files.setdefault("train.jsonl", examples_bytes(train or ()))
        files |= _trained(files, "linear")
    router = {name: files[name] for name in (*_ROUTER, "labels.json", FIELDS) if name in files}
    kept, dev = (stored_examples(files.get(name, b"")) for name in ("train.jsonl", "dev.jsonl"))
    entries = stored_entries(files.get("knowledge.json", b"[]"))
    danger = {NET: shipped.URGENCY_NET.read_bytes()}
    danger |= {name: files[name] for name in (NET, NET_EXAMPLES, BASE_RULES) if name in files}
    return build_release(router, kept, dev, entries, files["hazards.toml"], danger=danger)
