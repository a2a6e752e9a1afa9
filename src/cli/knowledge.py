"""The knowledge commands. They work on the site's draft, which `release promote` makes live."""

from dataclasses import asdict
from pathlib import Path

from ..base.canonical import Json
from ..base.dates import parse_date
from ..base.files import write_file
from ..base.locking import locked
from ..clauses.drafting import Defaults, Merged, merge, with_defaults
from ..clauses.knowledge import (
    Entry,
    check,
    knowledge_bytes,
    overwritten_versions,
    read_knowledge,
    stored_entries,
)
from ..errors import BadInput, Note, XunjianError
from ..intake.reports import clean_id
from ..release import Release
from ..retrieval import KNOWLEDGE_FILE
from ..states import REVIEWER
from .answers import numbered, validity_note
from .arguments import Parser
from .call import Call
from .commands import Command
from .layout import clip, table


def _add_arguments(parser: Parser) -> None:
    parser.add("files", "option_knowledge_files", metavar="FILE", nargs="+", type=Path)
    parser.add("--label", "option_knowledge_label", metavar="L")
    parser.add("--policy", "option_policy", metavar="P")
    parser.add("--valid-from", "option_valid_from", metavar="D")
    parser.add("--valid-to", "option_valid_to", metavar="D")
    parser.add_encoding()


def add(call: Call) -> int:
    path = call.site.draft_path(KNOWLEDGE_FILE)
    try:
        new = _read_files(call)
        call.create_site_for("status")  # which every role may ask for
        labels = call.engine.live_release().classifier.model.labels
        with locked(call.site.folder / "knowledge.lock", call.site.settings.lock_timeout_seconds):
            draft = _read_draft(call)
            merged = merge(draft, new)
            if merged.entries != draft:
                write_file(path, knowledge_bytes(merged.entries))
    except XunjianError as error:
        error.aftermath = Note("nothing_saved")
        raise
    known = set(map(repr, check(draft, labels)))
    problems = [note for note in check(merged.entries, labels) if repr(note) not in known]
    if any(entry.label for entry in merged.entries) and not all(entry.label for entry in new):
        call.console.tell("knowledge_unlabelled")
    _report_merge(call, merged, problems)
    return 0


def _read_files(call: Call) -> list[Entry]:
    args = call.args
    days = [None if day is None else parse_date(day) for day in (args.valid_from, args.valid_to)]
    label, policy = ((name or "").strip() or None for name in (args.label, args.policy))
    if label is not None:
        label = call.release().label_called(label)
    defaults = Defaults(label, policy and clean_id(policy, "policy"), *days)
    entries = []
    for path in args.files:
        if not (found := read_knowledge(path, args.encoding, call.console.notify)):
            raise BadInput("table_empty", path=path)
        entries += [with_defaults(entry, path, defaults) for entry in found]
    return entries


def _read_draft(call: Call) -> list[Entry]:
    return read_knowledge(call.site.draft_path(KNOWLEDGE_FILE), notify=call.console.notify)


def _report_merge(call: Call, merged: Merged, problems: list[Note]) -> None:
    console, path = call.console, call.site.draft_path(KNOWLEDGE_FILE)
    counts = {name: len(getattr(merged, name)) for name in ("added", "replaced", "unchanged")}
    console.say("knowledge_added", path=path, **counts)
    for key, ids in (
        ("knowledge_replaced", merged.replaced),
        ("knowledge_removed", merged.removed),
    ):
        if ids:
            console.say(key, ids=ids)
    for entry in merged.closed:
        console.notify(
            Note("version_closed", version=entry.version or entry.doc_id, end=entry.valid_to)
        )
    for note in problems:
        console.notify(note)
    console.say("next_promote_knowledge", command=call.command("release", "promote", role=REVIEWER))
    closed = [{"doc_id": entry.doc_id, "valid_to": str(entry.valid_to)} for entry in merged.closed]
    changes = {"removed": len(merged.removed), "closed": closed, "draft": str(path)}
    console.result(counts | changes | {"problems": [_problem(call, note) for note in problems]})


def _problem(call: Call, note: Note) -> Json:
    details = {name: str(value) for name, value in note.values.items()}
    kind = note.key.removeprefix("knowledge_")
    return {"problem": kind, "message": call.console.word_note(note), **details}


def _draft_and_live(call: Call) -> tuple[list[Entry], list[Entry], Release]:
    release = call.release()
    live = stored_entries(release.read(KNOWLEDGE_FILE))
    return _read_draft(call) if call.site.exists() else live, live, release


def list_entries(call: Call) -> int:
    console = call.console
    draft, live, _ = _draft_and_live(call)
    published = set(live)
    rows = [console.word("knowledge_columns").split(",")]
    for entry in draft:
        about = entry.to_json()
        console.result(_described(entry, entry in published))
        state = console.word("entry_live" if entry in published else "entry_draft")
        title = clip(entry.title or " ".join(entry.text[:200].split()), 50)
        names = ("doc_id", "label", "policy", "valid_from", "valid_to")
        rows.append([*(about.get(name, "-") for name in names), state, title])
    if draft:
        console.lines(table(rows))
    else:
        console.tell("knowledge_none", command=call.command("knowledge", "add", "FILE"))
    return 0


def _described(entry: Entry, is_live: bool) -> Json:
    """Every field, empty ones too, so that a program need not ask whether it is there."""
    last_line = entry.first_line + entry.text.count("\n")
    return (
        asdict(entry) | entry.to_json() | {"lines": [entry.first_line, last_line], "live": is_live}
    )


def _show_arguments(parser: Parser) -> None:
    parser.add("name", "option_entry", metavar="ID")


def show(call: Call) -> int:
    console, name = call.console, call.args.name.strip()
    draft, live, _ = _draft_and_live(call)
    found = [entry for entry in draft if entry.doc_id == name]
    found = found or [entry for entry in draft if name in (entry.policy, entry.version)]
    if not found:
        raise BadInput("entry_unknown", name=name, command=call.command("knowledge", "list"))
    published = set(live)
    for entry in found:
        about = _described(entry, entry in published)
        console.result(about)
        console.say(
            "entry_shown",
            **about
            | {"source": entry.source or KNOWLEDGE_FILE, "keywords": entry.keywords or None},
            validity=validity_note(about),
            state=Note("entry_live" if about["live"] else "entry_draft"),
        )
        console.lines([*numbered(entry.text, entry.first_line), ""])
    return 0


def check_draft(call: Call) -> int:
    draft, live, release = _draft_and_live(call)
    problems = check(draft, release.classifier.model.labels)
    problems += [Note("knowledge_overwritten", doc_id=d) for d in overwritten_versions(live, draft)]
    call.console.lines(map(call.console.word_note, problems))
    call.console.say("knowledge_checked", entries=len(draft), problems=len(problems))
    described = [_problem(call, note) for note in problems]
    call.console.result({"ok": not problems, "entries": len(draft), "problems": described})
    return 1 if problems else 0


COMMANDS = {
    "knowledge add": Command(add, _add_arguments),
    "knowledge list": Command(list_entries),
    "knowledge show": Command(show, _show_arguments),
    "knowledge check": Command(check_draft),
}
