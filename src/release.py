"""A release: an immutable copy of model, thresholds, hazard rules and knowledge."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from .base.canonical import Json, canonical, readable, sha256
from .base.files import write_file, write_folder
from .classifier import Classifier
from .errors import BadInput, CheckFailed, Note
from .language.text import fold
from .retrieval import Retriever
from .safety.hazards import HazardRules, prepare
from .safety.net import RulesAndNet
from .small_model import Model

if TYPE_CHECKING:
    from .intake.fields import Fields

FORMAT = 1
MANIFEST = "manifest.json"
NET, NET_EXAMPLES = "urgency.json", "urgency.jsonl"  # the examples are only the site's own
BASE_RULES = "hazards.base.toml"  # the shipped rules that the last upgrade brought
FIELDS = "fields.toml"  # only where a site declares report fields of its own
BASE_GLOSSARY = "glossary.base.txt"  # and the shipped glossary


def is_digest(name: str) -> bool:
    return re.fullmatch("[0-9a-f]{64}", name) is not None


def hazard_files(rules: bytes) -> dict[str, bytes]:
    """A release has the rules as written, for people, and as prepared, for a quick start."""
    return {"hazards.toml": rules, "hazards.json": canonical(prepare(rules))}


class Release:
    """Files are read when first needed, and each is checked against the manifest then."""

    site_trades: tuple[str, ...] = ()  # from site.toml, while it is live; no part of its digest

    def __init__(self, digest: str, source: Path | Mapping[str, bytes]) -> None:
        self.digest = digest
        self._source = source

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Release":
        """A release that is not stored yet. Its digest is that of its manifest."""
        digests = {name: sha256(data) for name, data in files.items()}
        manifest = readable({"format": FORMAT, "files": digests})
        return cls(sha256(manifest), {**files, MANIFEST: manifest})

    def store(self, releases: Path) -> None:
        """If it is there already, whatever has been damaged since is written again."""
        folder, files = releases / self.digest, self.stored_files()
        if not write_folder(folder, files) and not Release(self.digest, folder).is_whole():
            for name, data in files.items():
                write_file(folder / name, data)

    def standing_in_for(self, damaged: "Release") -> "Release":
        """These files under the other's name, for the gate to compare with. It cannot be stored."""
        stand_in = Release(damaged.digest, self._source)
        stand_in.digests = self.digests
        return stand_in

    def __contains__(self, name: object) -> bool:
        return name in self.digests

    def is_whole(self) -> bool:
        try:
            self.stored_files()
        except CheckFailed:
            return False
        return True

    def stored_files(self) -> dict[str, bytes]:
        return {MANIFEST: self._checked(MANIFEST, self.digest), **self.files()}

    def files(self) -> dict[str, bytes]:
        return {name: self.read(name) for name in self.digests}

    def read(self, name: str) -> bytes:
        return self._checked(name, self.digests.get(name))

    @cached_property
    def digests(self) -> dict[str, str]:
        manifest = json.loads(self._checked(MANIFEST, self.digest))
        if manifest["format"] != FORMAT:
            raise CheckFailed("release_format", release=self.digest, found=manifest["format"])
        return dict(manifest["files"])

    @cached_property
    def hazards(self) -> HazardRules:
        """The word rules, with the learned net behind them if this release has one."""
        prepared = json.loads(self.read("hazards.json"))
        if NET not in self.digests:
            return HazardRules(prepared)
        return RulesAndNet(prepared, Model.from_bytes(self.read(NET)))

    @cached_property
    def fields(self) -> "Fields | None":
        if FIELDS not in self.digests:
            return None
        from .intake.fields import Fields  # which most sites have no need to load

        return Fields.from_bytes(self.read(FIELDS))

    def those_of(self, *names: str) -> dict[str, bytes]:
        """Whichever of these files it has."""
        return {name: self.read(name) for name in names if name in self.digests}

    @cached_property
    def classifier(self) -> Classifier:
        model, routing = self.read("model.json"), self.read("routing.json")
        return Classifier.from_bytes(model, routing, self.hazards)

    @cached_property
    def retriever(self) -> Retriever:
        return Retriever(self.read, self)

    def entries(self) -> list[Json]:
        return list(json.loads(self.read("knowledge.json")))

    @cached_property
    def label_names(self) -> Json:
        """label -> language -> display name, for the labels that have one."""
        with suppress(CheckFailed):  # most releases have none, and a damaged one needs none
            return dict(json.loads(self.read("labels.json")))
        return {}

    def labels(self) -> list[str]:
        """Those of the model, then the site's own trades that it has no name for."""
        learnt = self._learnt_labels()
        names = {
            fold(n) for label in learnt for n in (label, *self.label_names.get(label, {}).values())
        }
        return learnt + [trade for trade in self.site_trades if fold(trade) not in names]

    def _learnt_labels(self) -> list[str]:
        """A reviewer must be able to settle reports though the model is damaged."""
        with suppress(CheckFailed):
            return list(self.classifier.model.labels)
        with suppress(CheckFailed):
            examples = map(json.loads, self.read("train.jsonl").splitlines())
            return sorted({example["label"] for example in examples if example.get("label")})
        return []

    def label_called(self, typed: str) -> str:
        """The label that a person means, by itself or by a display name."""
        labels = self.labels()
        if typed in labels or (not self._learnt_labels() and typed.strip() and typed.isprintable()):
            return typed
        with suppress(CheckFailed):  # a trade can have entries before it has examples
            labels += sorted({e["label"] for e in self.entries() if e.get("label")} - set(labels))
        for label in labels:
            if fold(typed.strip()) in map(fold, [label, *self.label_names.get(label, {}).values()]):
                return label
        raise BadInput("label_unknown", label=typed, labels=[*map(self.label_note, labels)])

    def label_note(self, label: str) -> Note:
        """For a message: the label's key in English, and its name in Chinese."""
        return Note("by_language", en=label, zh=self.label_names.get(label, {}).get("zh", label))

    def _checked(self, name: str, expected: str | None) -> bytes:
        source = self._source
        try:
            data = (source / name).read_bytes() if isinstance(source, Path) else source.get(name)
        except OSError:
            data = None
        if data is None or sha256(data) != expected:
            raise CheckFailed("release_damaged", release=self.digest, file=name)
        return data
