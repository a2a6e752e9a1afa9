"""Four ways to fill one table of weights: centroid, naive Bayes, linear machine, logistic."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from ..errors import BadInput, Progress, no_progress
from ..language.features import FEATURE_SETS, LETTERS
from ..small_model import UNIT, Model, weight_row
from .examples import Example
from .linear import OTHERS_AT_MOST, train_linear
from .logistic import train_logistic

MAX_LABELS = 1000
BAYES_SMOOTHING = 0.5  # the share of a label's word frequencies that is taken from all texts
BAYES_SCALE = 0.1  # brings log-likelihoods near the range of the other learners' scores


class Corpus(NamedTuple):
    texts: list[list[str]]  # the features of each example
    labels: list[int | None]  # its label's position; None is out of scope
    importance: dict[str, int]


Weights = Iterable[tuple[str, dict[int, int]]]  # each feature's weights in UNITs, by label position


class Learner(NamedTuple):
    features: str
    importance: Callable[[str, float], int]  # of a feature, given its inverse document frequency
    weights: Callable[[Corpus, Progress], Weights]
    least_score: float  # no calibration routes a report that scores less
    uses_prior: bool = False


def fit(
    learner: str,
    examples: Sequence[Example],
    progress: Progress = no_progress,
    fewest_texts: int = 1,
) -> Model:
    """A feature that fewer than `fewest_texts` examples have is left out, for a smaller model."""
    if learner not in LEARNERS:
        raise BadInput("learner_unknown", name=learner, known=list(LEARNERS))
    method = LEARNERS[learner]
    sizes = label_sizes(examples)
    if not sizes:
        raise BadInput("training_no_labels", rows=len(examples))
    labels = sorted(sizes)
    corpus = _corpus(method, examples, labels, fewest_texts)
    rows = {
        feature: weight_row(corpus.importance[feature], weights)
        for feature, weights in method.weights(corpus, progress)
    }
    header = {
        "learner": learner,
        "features": method.features,
        "examples": len(examples),
        "labels": labels,
        "bias": [_prior(sizes, label) if method.uses_prior else 0 for label in labels],
        "unseen_importance": method.importance("", _idf(0, len(examples))),
        "binds": {},
    }
    progress(1, 1)
    return Model(header, rows)


def label_sizes(examples: Iterable[Example]) -> Counter[str]:
    """How many examples each label has. More labels than a model may hold are refused."""
    sizes = Counter(example.label for example in examples if example.label is not None)
    if len(sizes) > MAX_LABELS:
        raise BadInput("training_many_labels", labels=len(sizes), limit=MAX_LABELS)
    return sizes


def _corpus(method: Learner, examples: Sequence[Example], labels: list[str], fewest: int) -> Corpus:
    of_text = FEATURE_SETS[method.features].of_text
    shared: dict[str, str] = {}  # one string for each feature, however often it occurs
    texts = [[shared.setdefault(f, f) for f in of_text(example.text)] for example in examples]
    texts_with = Counter(chain.from_iterable(map(dict.fromkeys, texts)))
    if fewest > 1:
        texts = [[f for f in text if texts_with[f] >= fewest] for text in texts]
        texts_with = Counter({f: n for f, n in texts_with.items() if n >= fewest})
    importance = {f: method.importance(f, _idf(n, len(texts))) for f, n in texts_with.items()}
    position: dict[str | None, int] = {label: n for n, label in enumerate(labels)}
    return Corpus(texts, [position.get(example.label) for example in examples], importance)


def _idf(texts_with_feature: int, texts: int) -> float:
    """Inverse document frequency: the more texts share a feature, the less it says."""
    return 1 + math.log((1 + texts) / (1 + texts_with_feature))


def _full_idf(feature: str, idf: float) -> int:
    return round(100 * idf)


def _damped_idf(feature: str, idf: float) -> int:
    """A word has a dozen letter features, which would otherwise drown the word itself."""
    return round((5 if feature.startswith(LETTERS) else 8) * math.cbrt(idf))


def _centroid(corpus: Corpus, progress: Progress) -> Weights:
    """The textbook's model: each label's TF-IDF vectors, averaged and scaled to length 1."""
    centroids: defaultdict[int, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for text, label in zip(corpus.texts, corpus.labels, strict=True):
        if label is not None:
            vector = {f: count * corpus.importance[f] for f, count in Counter(text).items()}
            length = _length(vector.values())
            for feature, value in vector.items():
                centroids[label][feature] += value / length
    weights: dict[str, dict[int, int]] = {feature: {} for feature in corpus.importance}
    for label, centroid in centroids.items():
        length = _length(centroid.values())
        for feature, total in centroid.items():
            weights[feature][label] = round(UNIT * total / length)
    return weights.items()


def _length(vector: Iterable[float]) -> float:
    return math.sqrt(math.fsum(value * value for value in vector))


def _naive_bayes(corpus: Corpus, progress: Progress) -> Weights:
    """How much likelier each feature is under a label than in all texts, as a logarithm.

    The part that is the same for every label is left out, so an unseen pair needs no weight.
    """
    counts: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
    for text, label in zip(corpus.texts, corpus.labels, strict=True):
        counts[label].update(text)
    overall = Counter(chain.from_iterable(corpus.texts))
    odds = (1 - BAYES_SMOOTHING) / BAYES_SMOOTHING * overall.total()
    weights: dict[str, dict[int, int]] = {feature: {} for feature in corpus.importance}
    for label, seen in counts.items():
        if label is not None:
            total = seen.total()
            for feature, count in seen.items():
                ratio = odds * count / (total * overall[feature])
                weights[feature][label] = round(UNIT * BAYES_SCALE * math.log1p(ratio))
    return weights.items()


def _prior(sizes: Counter[str], label: str) -> int:
    return round(UNIT * BAYES_SCALE * math.log(sizes[label] / max(sizes.values())))


def _linear(corpus: Corpus, progress: Progress) -> Weights:
    return train_linear(corpus.texts, corpus.labels, corpus.importance, progress)


def _logistic(corpus: Corpus, progress: Progress) -> Weights:
    return train_logistic(corpus.texts, corpus.labels, corpus.importance, progress)


LEARNERS = {
    "centroid": Learner("characters", _full_idf, _centroid, 0.02),
    "naive_bayes": Learner("mixed", _damped_idf, _naive_bayes, 0.02, uses_prior=True),
    "linear": Learner("mixed", _damped_idf, _linear, OTHERS_AT_MOST),
    "logistic": Learner("mixed", _damped_idf, _logistic, 0.02),
}
