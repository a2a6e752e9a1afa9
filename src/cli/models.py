"""The commands that try the live model and write nothing: classify and evaluate."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..api.reports import warn_of_emergency
from ..base.canonical import Json
from ..base.dates import system_clock
from ..errors import BadInput, Note
from ..intake.reports import clean_text
from ..intake.tables import Row, Table
from ..learning import evaluation
from ..learning.assembly import kept_examples
from ..learning.examples import Example, read_examples
from ..release import Release
from ..workflow import triage
from .arguments import Parser
from .call import Call
from .commands import Command
from .evaluation_view import evaluation_lines
from .layout import clip
from .packets import reason_note


def _classify_arguments(parser: Parser) -> None:
    parser.add("file", "option_reports", metavar="FILE", type=Path)
    parser.add_encoding()


def classify(call: Call) -> int:
    """A bad row is named by its line, and the rest are still classified."""
    console, release, day = call.console, call.release(), system_clock().date()
    masked = not call.site.exists() or call.site.settings.mask_personal_data
    table = Table(
        call.args.file, ["text"], ["event_id", "location", "observed_at"], call.args.encoding
    )
    counts, warned = Counter(candidate=0, manual=0, invalid=0), False
    for row in table:
        try:
            text = _text_of(row, masked)
        except BadInput as error:
            console.tell("at_line", path=table.path, line=row.line, cause=error.note)
            counts["invalid"] += 1
            continue
        answer = triage(text, release.classifier, release.retriever, day)
        counts[answer["route"]] += 1
        if answer["hazards"] and not warned:
            warn_of_emergency(call)
            warned = True
        if console.as_json:
            event_id = row.values.get("event_id")
            console.result({"line": row.line, "event_id": event_id, "text": text, **answer})
        else:
            console.say(
                "classified_row", line=row.line, text=clip(text, 90), outcome=_outcome(answer)
            )
    for note in table.notes:
        console.notify(note)
    encoding = ["--encoding", table.encoding] if table.encoding else []
    command = call.command("import", str(table.path), *encoding, "--location", "PLACE")
    console.tell("classified_counts", **counts, command=command)
    return 2 if counts["invalid"] else 0


def _text_of(row: Row, masked: bool) -> str:
    """The text as `submit` would hand it to the model."""
    row.require_readable()
    return clean_text("text", row.values["text"], masked=masked)


def _outcome(answer: Json) -> Note:
    if answer["reason"]:
        guess = answer["labels"] or answer["label"]
        return Note("classified_manual", reason=reason_note(answer["reason"]), label=guess)
    return Note(
        "classified_routed",
        label=answer["label"],
        score=answer["score"],
        fragments=answer["fragments"] or None,
        evidence=[hit["doc_id"] for hit in answer["evidence"]],
    )


def _evaluate_arguments(parser: Parser) -> None:
    parser.add("file", "option_labelled", metavar="FILE", type=Path)
    parser.add_encoding()


def evaluate(call: Call) -> int:
    console, release = call.console, call.release()
    examples = read_examples(call.args.file, call.args.encoding, console.notify)
    for note in _cautions(release, examples):
        console.notify(note)
    progress = console.progress("progress_evaluate")
    report = evaluation.evaluate(release, examples, system_clock().date(), progress)
    console.lines(evaluation_lines(console, report))
    console.result(report)
    return 0


def _cautions(release: Release, examples: Sequence[Example]) -> Iterator[Note]:
    names = ("train.jsonl", "dev.jsonl")
    used = {example.text for name in names for example in kept_examples(release, name)}
    if seen := sum(example.text in used for example in examples):
        yield Note("evaluate_seen_rows", count=seen)
    labels = {example.label for example in examples if example.label}
    if unknown := sorted(labels - set(release.classifier.model.labels)):
        yield Note("evaluate_unknown_labels", count=len(unknown), labels=unknown[:10])


COMMANDS = {
    "classify": Command(classify, _classify_arguments),
    "evaluate": Command(evaluate, _evaluate_arguments),
}
