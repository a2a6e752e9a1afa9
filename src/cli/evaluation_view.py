"""An evaluation as tables and a chart."""

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..base.canonical import Json
from .console import Console
from .layout import bar, table
from .packets import reason_note

SYSTEMS = ("model", "keywords", "manual")
FIGURES = (
    "accuracy",
    "macro_f1",
    "passed_share",
    "passed_precision",
    "routed_share",
    "precision",
    "misrouted",
    "to_a_person",
    "out_of_scope_stopped",
    "evidence_first",
    "evidence_in_three",
)
CONFUSIONS = 5

Rows = Sequence[Sequence[object]]


def evaluation_lines(console: Console, report: Json) -> Iterator[str]:
    names = [console.word(f"system_{system}") for system in SYSTEMS]
    results = [report[system] for system in SYSTEMS]
    rows_column = console.word("evaluate_rows_column")
    sections: list[tuple[str, list[str], Rows]] = [
        ("evaluate_rows", ["", *names], _figures(console, results)),
        ("evaluate_classes", ["", rows_column, *names[:2]], _classes(results[:2])),
        ("evaluate_confusions", names[:2], _confusions(results[:2])),
        ("evaluate_reasons", ["", *names], _reasons(console, results)),
        ("evaluate_curve", *_chart(console, report["model"]["curve"])),
    ]
    for number, (heading, header, rows) in enumerate(sections):
        if rows:
            yield from [""] if number else []
            yield console.paint(console.word(heading, rows=report["rows"]), "bold")
            yield from ("  " + line for line in table([header, *rows]))


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def _figures(console: Console, results: list[Json]) -> Rows:
    return [
        [console.word(f"figure_{name}"), *(_figure(result[name]) for result in results)]
        for name in FIGURES
        if any(result[name] is not None for result in results)
    ]


def _classes(results: list[Json]) -> Rows:
    def cell(figures: Json) -> str:
        return f"{_figure(figures['precision']):>5} / {_figure(figures['recall'])}"

    return [
        [label, figures["rows"], *(cell(result["classes"][label]) for result in results)]
        for label, figures in results[0]["classes"].items()
    ]


def _confusions(results: list[Json]) -> Rows:
    columns = [
        ["{rows:>4}  {label} -> {guess}".format_map(one) for one in result["confusions"]]
        for result in results
    ]
    return list(zip_longest(*columns, fillvalue=""))[:CONFUSIONS]


def _reasons(console: Console, results: list[Json]) -> Rows:
    reasons = dict.fromkeys(reason for result in results for reason in result["reasons"])
    return [
        [console.word_note(reason_note(reason)), *(r["reasons"].get(reason, 0) for r in results)]
        for reason in reasons
    ]


def _chart(console: Console, curve: list[Json]) -> tuple[list[str], Rows]:
    """The axis starts a little under the worst precision, so that the slope shows."""
    worst = min((point["precision"] for point in curve), default=0)
    low = max(math.ceil(10 * worst) - 1, 0) / 10
    header = [console.word(f"curve_{name}") for name in ("share", "margin", "precision")]
    return [*header, console.word("curve_axis", low=low)], [
        [
            f"{point['routed_share']:4.0%}",
            _figure(point["minimum_margin"]),
            _figure(point["precision"]),
            f"|{bar((point['precision'] - low) / (1 - low), 40):40}|",
        ]
        for point in curve
    ]
