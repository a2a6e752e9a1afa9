"""The catalogue: every message and help text, as (English, Chinese), in a file per topic."""

from collections.abc import Iterator
from importlib import import_module

LANGUAGES = ("en", "zh")

# Looked through in this order and loaded on demand, so the everyday ones come first.
TOPICS = (
    "command_line",
    "events",
    "desk",
    "storage",
    "inputs",
    "hazards",
    "models",
    "answers",
    "dispatch",
    "experiments",
    "reports",
    "releases",
    "feedback",
    "knowledge",
    "course",
)


def topics() -> Iterator[dict[str, tuple[str, str]]]:
    return (import_module(f".{topic}", __name__).MESSAGES for topic in TOPICS)


def template(key: str, language: str) -> str:
    for messages in topics():
        if key in messages:
            return messages[key][LANGUAGES.index(language)]
    raise KeyError(key)
