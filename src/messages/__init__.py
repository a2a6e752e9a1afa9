"""The catalogue: every message and help text, as (English, Chinese), in a file per topic."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from ..errors import Note

LANGUAGES = ("en", "zh")
# Controls, line breaks and direction overrides: each could redraw or disguise what is on screen.
# None is printable, and testing for that first spares most commands compiling the pattern.
UNSAFE = "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"

# Looked through in this order and loaded on demand, so the everyday ones come first.
TOPICS = (
    "command_line",
    "events",
    "urgency",
    "desk",
    "storage",
    "inputs",
    "tables",
    "imports",
    "hazards",
    "notices",
    "models",
    "answers",
    "glossary",
    "questions",
    "dispatch",
    "experiments",
    "reports",
    "releases",
    "feedback",
    "knowledge",
    "articles",
    "course",
    "upkeep",
    "follow_up",
    "places",
    "corrections",
    "photos",
    "labels",
    "timeline",
    "repairs",
    "lists",
    "workbooks",
    "server",
    "pages",
    "monthly",
    "history",
)


def topics() -> Iterator[dict[str, tuple[str, str]]]:
    return (import_module(f".{topic}", __name__).MESSAGES for topic in TOPICS)


def template(key: str, language: str) -> str:
    for messages in topics():
        if key in messages:
            return messages[key][LANGUAGES.index(language)]
    raise KeyError(key)


class Speaker:
    """The catalogue in one language."""

    def __init__(self, language: str) -> None:
        self.language = language

    def word(self, key: str, /, **values: Any) -> str:
        """A catalogue entry with its blanks filled. What goes into a blank is only ever text."""
        filled = {name: self._value(value) for name, value in values.items()}
        return template(key, self.language).format_map(filled)

    def word_note(self, note: Note) -> str:
        return self.word(note.key, **note.values)

    def _value(self, value: Any) -> Any:
        if isinstance(value, Note):
            return self.word_note(value)
        if isinstance(value, list | tuple):
            return ", ".join(str(self._value(item)) for item in value)
        if isinstance(value, int | float):
            return value  # so that a template can give it a format
        return "-" if value is None else safe(value)


def safe(text: object) -> str:
    """The text on one line, with anything that a terminal would obey spelled out."""
    if (shown := str(text)).isprintable():
        return shown
    return re.sub(UNSAFE, lambda found: found[0].encode("unicode_escape").decode(), shown)
