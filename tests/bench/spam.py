"""The experiment on the SMS Spam Collection under several split seeds, beside scikit-learn.

    python -m tests.bench.spam DATA [--seeds N]

Run it with a Python that has scikit-learn, in a throwaway environment. The peer, TF-IDF with
logistic regression, learns from the same training rows and is measured on the same test rows.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from src.cli.layout import table
from src.learning.examples import read_examples
from tests.support import run

COLUMNS = ("precision", "recall", "F1", "ROC-AUC", "peer F1", "peer ROC-AUC")


def peer(train, test):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import f1_score, roc_auc_score
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
    model.fit([e.text for e in train], [e.label == "spam" for e in train])
    scores = model.decision_function([e.text for e in test])
    truth = [e.label == "spam" for e in test]
    return f1_score(truth, scores > 0), roc_auc_score(truth, scores)


def measure(data, seed):
    with tempfile.TemporaryDirectory() as folder:
        options = ("--positive", "spam", "--autonomy", "select", "--seed", seed, "--out", folder)
        test = run("experiment", data, *options, "--json").json["test"]
        parts = [read_examples(Path(folder, "calls/01", f"{n}.jsonl")) for n in ("train", "test")]
    return [test[name] for name in ("precision", "recall", "f1", "roc_auc")] + [*peer(*parts)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    args = parser.parse_args()
    data = args.data / "sms-spam-en" / "all.jsonl"
    rows = {f"seed {seed}": measure(data, seed) for seed in range(args.seeds)}
    columns = list(zip(*rows.values(), strict=True))
    for name, summary in (("mean", statistics.fmean), ("lowest", min), ("highest", max)):
        rows[name] = list(map(summary, columns))
    lines = [[name, *(f"{value:.4f}" for value in values)] for name, values in rows.items()]
    print(*table([["", *COLUMNS], *lines]), sep="\n")


if __name__ == "__main__":
    main()
