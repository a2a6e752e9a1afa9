"""Who takes a report: hazard rules first, then the model, then the routing thresholds."""

from itertools import accumulate
from typing import NamedTuple

from .base.canonical import Json, sha256
from .errors import CheckFailed
from .language.features import clauses
from .safety.hazards import HazardRules
from .small_model import UNIT, Model, read_artifact

ROUTING_FORMAT = 1
MAX_CUTS = 12  # bounds the work on a long text
SHORTEST_FAULT = 4  # characters; less is a place (电梯口) or a status (已整改)
_SAYS_FAULTY = frozenset("坏不没无漏堵断松破裂脏臭停卡闪响掉")  # unless it has one of these: 灯坏了


class Thresholds(NamedTuple):
    minimum_score: float
    minimum_margin: float
    maximum_secondary_score: float | None  # None: the runner-up's score alone stops nothing
    minimum_part_margin: float


class Reading(NamedTuple):
    """What the model makes of a text, before any threshold is applied."""

    label: str | None = None
    score: float = 0.0
    margin: float = 0.0
    runner_up: str | None = None
    runner_up_score: float = 0.0
    parts: tuple[str, ...] = ()  # two labels, if the text can be cut into halves that disagree
    part_margin: float = 0.0  # the margin of the less clear half


def manual_reason(reading: Reading, thresholds: Thresholds) -> str | None:
    """Why a person must take this report; None if it can be routed."""
    if _has_two_faults(reading, thresholds):
        return "multi_intent"
    if reading.label is None or reading.score < thresholds.minimum_score:
        return "unknown"
    if reading.margin < thresholds.minimum_margin:
        return "ambiguous"
    limit = thresholds.maximum_secondary_score
    if limit is not None and reading.runner_up and reading.runner_up_score >= limit:
        return "multi_intent"
    return None


def _has_two_faults(reading: Reading, thresholds: Thresholds) -> bool:
    return bool(reading.parts) and reading.part_margin >= thresholds.minimum_part_margin


class _Scored(NamedTuple):
    reading: Reading
    features: list[str]
    scores: list[int]


def read(model: Model, text: str) -> Reading:
    return _score(model, text).reading


def _score(model: Model, text: str) -> _Scored:
    parts = clauses(text)
    by_clause = [model.feature_set.of_clause(part) for part in parts]
    features = model.feature_set.joined(by_clause)
    scores = model.weigh(features)
    if not any(scores):
        return _Scored(Reading(), features, scores)
    best, margin = _winner(scores)
    second = scores[best] - margin
    runners_up = (model.labels[n] for n, s in enumerate(scores) if s == second and n != best)
    reading = Reading(
        model.labels[best],
        scores[best] / UNIT,
        margin / UNIT,
        next(runners_up, None),
        second / UNIT,
        *_clearest_cut(model, by_clause, _cuts(parts)),
    )
    return _Scored(reading, features, scores)


def _winner(scores: list[int]) -> tuple[int, int]:
    """The position of the best score, and its lead over the next (over 0 for a lone label)."""
    second, best = sorted(scores)[-2:] if len(scores) > 1 else (0, scores[0])
    return scores.index(best), best - second


def _cuts(parts: list[str]) -> list[int]:
    """After how many clauses the text can be cut, with enough on each side to be a fault."""
    ends = list(accumulate(map(_substance, parts)))
    cuts = [n for n, end in enumerate(ends, 1) if min(end, ends[-1] - end) >= SHORTEST_FAULT]
    return cuts[:MAX_CUTS]


def _substance(clause: str) -> int:
    is_terse_fault = 1 < len(clause) < SHORTEST_FAULT and not _SAYS_FAULTY.isdisjoint(clause)
    return SHORTEST_FAULT if is_terse_fault else len(clause)


def _clearest_cut(
    model: Model, by_clause: list[list[str]], cuts: list[int]
) -> tuple[tuple[str, ...], float]:
    """The labels of the two halves that disagree most surely, and the less clear one's margin."""
    labels: tuple[str, ...] = ()
    clearest = 0
    for cut in cuts:
        before, margin_before = _winner(model.weigh(model.feature_set.joined(by_clause[:cut])))
        after, margin_after = _winner(model.weigh(model.feature_set.joined(by_clause[cut:])))
        if before != after and min(margin_before, margin_after) > clearest:
            clearest = min(margin_before, margin_after)
            labels = (model.labels[before], model.labels[after])
    return labels, clearest / UNIT


class Classifier:
    def __init__(self, model: Model, routing: Json, hazards: HazardRules) -> None:
        self.model = model
        self.routing = routing
        self.hazards = hazards
        self.thresholds = Thresholds(**routing["thresholds"])

    @classmethod
    def from_bytes(cls, model: bytes, routing: bytes, hazards: HazardRules) -> "Classifier":
        loaded = Model.from_bytes(model)
        settings = read_artifact(routing, "routing.json", ROUTING_FORMAT)
        if loaded.binds.get("routing.json") != sha256(routing):
            raise CheckFailed("routing_mismatch")
        return cls(loaded, settings, hazards)

    def classify(self, text: str) -> Json:
        hazards, serious = self.hazards.assess(text)
        try:
            reading, scores, fragments = self._ask_model(text)
        except Exception:
            if not hazards:
                raise
            reading, scores, fragments = Reading(), {}, []  # a broken model must not hide a hazard
        reason = "high_risk" if hazards else manual_reason(reading, self.thresholds)
        return {
            "route": "manual" if reason else "candidate",
            "reason": reason,
            "label": reading.label,
            "score": reading.score,
            "margin": reading.margin,
            "scores": scores,
            "fragments": fragments,
            "labels": self._both_labels(reading) if reason == "multi_intent" else [],
            "hazards": hazards,
        } | ({"serious": serious} if serious else {})  # so an older analysis still comes out alike

    def _ask_model(self, text: str) -> tuple[Reading, dict[str, float], list[str]]:
        model = self.model
        reading, features, scores = _score(model, text)
        fragments = model.explain(text, features, reading.label) if reading.label else []
        by_label = {label: score / UNIT for label, score in zip(model.labels, scores, strict=True)}
        return reading, by_label, fragments

    def _both_labels(self, reading: Reading) -> list[str | None]:
        if _has_two_faults(reading, self.thresholds):
            return list(reading.parts)
        return [reading.label, reading.runner_up]
