"""Labelled texts: what models learn from and are measured on."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from ..base.canonical import canonical
from ..errors import BadInput, Notify, no_notes
from ..intake.tables import PLAIN, Layout, read_table

EXAMPLE_FIELDS = ("label", "doc_id", "group_id")  # besides the text


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    label: str | None  # None: out of scope
    doc_id: str | None = None
    group_id: str | None = None


def read_examples(
    path: Path, encoding: str | None = None, notify: Notify = no_notes, layout: Layout = PLAIN
) -> list[Example]:
    rows, notes = read_table(path, ["text"], EXAMPLE_FIELDS, encoding, layout)
    if not any("label" in row.values for row in rows):
        raise BadInput("examples_unlabelled", path=path)
    for note in notes:
        notify(note)
    cells = (row.values for row in rows)
    return [Example(c["text"], c.get("label"), c.get("doc_id"), c.get("group_id")) for c in cells]


def examples_bytes(examples: Iterable[Example]) -> bytes:
    """JSON Lines that `read_examples` reads back; equal rows give equal bytes."""
    return b"".join(
        canonical({k: v for k, v in asdict(example).items() if v or k == "label"}) + b"\n"
        for example in examples
    )
