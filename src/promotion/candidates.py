"""A candidate: the live release with the site's drafts, and perhaps with another model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..base import shipped
from ..base.canonical import sha256
from ..classifier import Classifier
from ..clauses.knowledge import Entry, read_knowledge, require_usable
from ..errors import BadInput, CheckFailed, Notify, Progress, no_notes, no_progress
from ..language.glossary import Glossary, with_own_lines
from ..learning.assembly import build_release, kept_entries, stored_examples
from ..learning.evidence import build_retrieval_files, question_files, ties_of
from ..learning.examples import Example
from ..learning.splits import unlike
from ..learning.training import train_router
from ..learning.urgency import net_files
from ..release import BASE_GLOSSARY, BASE_RULES, NET, NET_EXAMPLES, Release, hazard_files
from ..retrieval import GLOSSARY_FILE, QUESTION_TERMS_FILE, REGISTER_FILE, TIES_FILE
from ..safety.hazards import HazardRules
from ..sites import Site
from .feedback import ANSWER, Item
from .from_log import is_from_log
from .upgrade import with_own_edits

ENOUGH_DEV = 1000
FEWEST_TO_SHARE = 100  # until the log has taught this many, training needs every one


@dataclass(frozen=True)
class Retraining:
    """None keeps what the live release has."""

    from_log: Sequence[Example] | None = None
    train: Sequence[Example] | None = None
    dev: Sequence[Example] | None = None
    learner: str | None = None


class Drafts(NamedTuple):
    hazards: bytes
    entries: list[Entry]
    saved_knowledge: str  # the digest of the file, as the user's editor saved it
    glossary: bytes | None = None  # a site from before glossaries has none until it upgrades
    tied: Sequence[tuple[str, str]] = ()  # a question, and the id of the entry that answers it


def read_drafts(
    site: Site,
    live: Release,
    encoding: str | None = None,
    notify: Notify = no_notes,
    admitted: Sequence[Item] = (),
) -> Drafts:
    rules_path, knowledge_path = site.draft_path("hazards.toml"), site.draft_path("knowledge.json")
    hazards, saved = _read(rules_path), sha256(_read(knowledge_path))
    try:
        HazardRules.from_bytes(hazards)
    except BadInput as error:
        raise BadInput("draft_unusable", path=rules_path, cause=error.note) from None
    glossary = _read_glossary(site.draft_path(GLOSSARY_FILE), live)
    tied = [(item.text, item.doc_id) for item in admitted if item.kind == ANSWER and item.doc_id]
    if saved == live.digests["knowledge.json"]:
        return Drafts(hazards, kept_entries(live), saved, glossary, tied)
    entries = read_knowledge(knowledge_path, encoding, notify)
    require_usable(entries)  # now, not after training
    return Drafts(hazards, entries, saved, glossary, tied)


def _read_glossary(path: Path, live: Release) -> bytes | None:
    if GLOSSARY_FILE not in live and not path.exists():
        return None
    saved = _read(path)
    try:
        Glossary(saved)
    except BadInput as error:
        raise BadInput("draft_unusable", path=path, cause=error.note) from None
    return saved


def _asking(live: Release, drafts: Drafts) -> dict[str, bytes]:
    """The files for questions. An older release whose drafts are unchanged stays as it is."""
    files = live.those_of(BASE_GLOSSARY, QUESTION_TERMS_FILE, REGISTER_FILE, TIES_FILE)
    ties = ties_of(drafts.entries, drafts.tied)
    if drafts.glossary is not None:
        files[GLOSSARY_FILE] = drafts.glossary
    lacks_table = GLOSSARY_FILE in files and QUESTION_TERMS_FILE not in files
    if lacks_table or ties != live.retriever.ties or drafts.entries != kept_entries(live):
        files.pop(TIES_FILE, None)
        files |= question_files(drafts.entries, ties)
    return files


def with_drafts(live: Release, drafts: Drafts, progress: Progress = no_progress) -> Release:
    files = live.files() | hazard_files(drafts.hazards)
    files.pop(TIES_FILE, None)
    files |= _asking(live, drafts)
    if drafts.entries != kept_entries(live):
        train = stored_examples(files["train.jsonl"])
        files |= build_retrieval_files(drafts.entries, train, progress)
    return Release.from_files(files)


def retrained(
    live: Release,
    drafts: Drafts,
    wanted: Retraining,
    notify: Notify = no_notes,
    progress: Progress = no_progress,
) -> Release:
    train, dev = _examples(live, wanted)
    learner = wanted.learner or live.classifier.model.learner
    rules = HazardRules.from_bytes(drafts.hazards)
    trained = train_router(train, dev, rules, learner, target_precision(live), progress)
    for note in trained.notes:
        notify(note)
    return _built(live, drafts, trained.files, trained.train, trained.dev)


def target_precision(release: Release) -> float:
    """The textbook's thresholds were chosen for no target, so it gets the default one."""
    return float(release.classifier.routing["certificate"].get("target_precision", 0.9))


def _examples(live: Release, wanted: Retraining) -> tuple[list[Example], list[Example]]:
    kept = stored_examples(live.read("train.jsonl")) if wanted.train is None else []
    dev = stored_examples(live.read("dev.jsonl")) if wanted.dev is None else wanted.dev
    if wanted.from_log is not None:
        # What the log taught before is read afresh: it may have been revoked or deleted since.
        standing = set(wanted.from_log)
        kept = [row for row in kept if not is_from_log(row)]
        dev = [row for row in dev if not is_from_log(row) or row in standing]
        if wanted.dev is None:
            dev += _more_dev(live, wanted.from_log, dev)
    # Learning a report that repeats a dev row would make the calibration look better than it is.
    return kept + unlike([*(wanted.train or ()), *(wanted.from_log or ())], dev), list(dev)


def _more_dev(live: Release, from_log: Sequence[Example], dev: Sequence[Example]) -> list[Example]:
    """A site that began small could never be certified if everything new went to training."""
    if len(from_log) < FEWEST_TO_SHARE or len(dev) >= ENOUGH_DEV:
        return []
    # By the text's digest, so that a row's lot does not change as the log grows.
    drawn = [row for row in from_log if sha256(row.text.encode())[0] in "0123"]
    seen = [*stored_examples(live.read("train.jsonl")), *dev]
    return unlike(drawn, seen)[: ENOUGH_DEV - len(dev)]


def from_run(live: Release, drafts: Drafts, run: Path) -> Release:
    """With the model of a finished experiment, which must name its own data truly."""
    folder = run / "candidate"
    names = ("model.json", "routing.json", "train.jsonl", "dev.jsonl")
    if not all((folder / name).is_file() for name in names):
        raise BadInput("run_without_candidate", path=run)
    files = {name: _read(folder / name) for name in names}
    model = Classifier.from_bytes(files["model.json"], files["routing.json"], live.hazards).model
    for name in ("train.jsonl", "dev.jsonl"):
        if model.binds.get(name) != sha256(files[name]):
            raise CheckFailed("candidate_data_changed", path=folder / name)
    train, dev = stored_examples(files.pop("train.jsonl")), stored_examples(files.pop("dev.jsonl"))
    return _built(live, drafts, files, train, dev)


def _built(
    live: Release,
    drafts: Drafts,
    router: dict[str, bytes],
    train: Sequence[Example],
    dev: Sequence[Example],
) -> Release:
    router = router | live.those_of("labels.json")
    danger = live.those_of(NET, NET_EXAMPLES, BASE_RULES)
    return build_release(
        router,
        train,
        dev,
        drafts.entries,
        drafts.hazards,
        danger=danger,
        asking=_asking(live, drafts),
    )


def with_net(candidate: Release, taught: Sequence[Example]) -> Release:
    """With today's net, which has also learnt from these examples of the site's."""
    files = candidate.files()
    files.pop(NET_EXAMPLES, None)
    return Release.from_files(files | net_files(taught))


def upgraded(site: Site, live: Release, drafts: Drafts) -> tuple[Drafts, dict[str, bytes]]:
    """The drafts with the rules and glossary that ship today, and the next upgrade's bases."""
    newer = shipped.HAZARD_RULES.read_bytes()
    base = base_rules(site, live)
    merged = with_own_edits(base, drafts.hazards, newer)
    bases = {} if base == newer else {BASE_RULES: newer}
    newer, base = shipped.GLOSSARY.read_bytes(), base_glossary(site, live)
    glossary = newer if drafts.glossary is None else with_own_lines(base, drafts.glossary, newer)
    bases |= {} if base == newer else {BASE_GLOSSARY: newer}
    return drafts._replace(hazards=merged, glossary=glossary), bases


def is_behind(site: Site, live: Release) -> bool:
    """Whether newer rules or a newer glossary ship than those that the site started from."""
    bases = base_rules(site, live), base_glossary(site, live)
    return bases != (shipped.HAZARD_RULES.read_bytes(), shipped.GLOSSARY.read_bytes())


def base_glossary(site: Site, live: Release) -> bytes:
    if BASE_GLOSSARY in live:
        return live.read(BASE_GLOSSARY)
    return site.release(site.origin["release"]).those_of(GLOSSARY_FILE).get(GLOSSARY_FILE, b"")


def base_rules(site: Site, live: Release) -> bytes:
    """The shipped rules that the site's own are an edit of. `init` always starts from those."""
    if BASE_RULES in live.digests:
        return live.read(BASE_RULES)
    return site.release(site.origin["release"]).read("hazards.toml")


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput("file_unreadable", path=path, cause=error.strerror) from None
