"""Recent answers from the rules. Only a site's one running job uses it, so it needs no lock."""

from datetime import date
from typing import NamedTuple

from ..base.canonical import Json

MAX_ANSWERS = 256


class Key(NamedTuple):
    """All that an answer may depend on. Each site has a cache of its own."""

    user: str | None
    roles: tuple[str, ...]
    question: str
    day: date | None
    topic: str | None
    language: str
    today: date
    release: str


class Cache:
    def __init__(self) -> None:
        self._answers: dict[Key, Json] = {}  # the least recently used first

    def get(self, key: Key) -> Json | None:
        if key in self._answers:
            self._answers[key] = self._answers.pop(key)
        return self._answers.get(key)

    def put(self, key: Key, answer: Json) -> None:
        self._answers[key] = answer
        if len(self._answers) > MAX_ANSWERS:
            del self._answers[next(iter(self._answers))]
