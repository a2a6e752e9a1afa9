"""A new site's first release: a starter, with the site's own examples or entries in its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ..base import shipped
from ..base.canonical import Json
from ..clauses.knowledge import Entry, read_knowledge
from ..errors import BadInput, Note, Notify, Progress, no_notes, no_progress
from ..release import Release
from ..safety.hazards import HazardRules
from .assembly import build_release
from .examples import Example, read_examples
from .training import train_router

# starter -> its files in knowledge/; its examples are in data/<starter>/
STARTERS = {"textbook": ("knowledge.json",), "facilities": ("facilities.json", "lodging.json")}


@dataclass(frozen=True)
class Recipe:
    """None leaves the choice to the starter."""

    starter: str = "textbook"
    train: Sequence[Example] | None = None
    dev: Sequence[Example] | None = None
    entries: Sequence[Entry] | None = None
    learner: str | None = None
    precision: float | None = None


def first_release(
    recipe: Recipe, notify: Notify = no_notes, progress: Progress = no_progress
) -> tuple[Release, Json | None]:
    """The release, and a summary of its training unless it uses the textbook's frozen model."""
    folder = shipped.DATA / recipe.starter
    hazards = shipped.HAZARD_RULES.read_bytes()
    train, dev, entries, router = recipe.train, recipe.dev, recipe.entries, {}
    if train is None:
        if dev is not None:
            raise BadInput("dev_without_train")
        train, dev = read_examples(folder / "train.jsonl"), read_examples(folder / "dev.jsonl")
        if entries is None:
            paths = (shipped.KNOWLEDGE / name for name in STARTERS[recipe.starter])
            entries = [entry for path in paths for entry in read_knowledge(path)]
        if (folder / "labels.json").exists():
            router["labels.json"] = (folder / "labels.json").read_bytes()
        if recipe.starter == "textbook" and (recipe.learner, recipe.precision) == (None, None):
            router |= {
                name: (folder / name).read_bytes() for name in ("model.json", "routing.json")
            }
            return build_release(router, train, dev, entries, hazards), None

    precision = 0.9 if recipe.precision is None else recipe.precision
    rules = HazardRules.from_bytes(hazards)
    trained = train_router(train, dev, rules, recipe.learner or "linear", precision, progress)
    for note in trained.notes:
        is_ours = recipe.train is None and note.key == "certified_caveat"
        notify(Note("certified_on_starter") if is_ours else note)
    release = build_release(
        router | trained.files, trained.train, trained.dev, entries or [], hazards
    )
    return release, trained.summary


@cache
def textbook_release() -> Release:
    return first_release(Recipe())[0]
