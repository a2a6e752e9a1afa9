"""The catalogue for someone who has no shell, and must not learn the server's paths."""

import re
from contextlib import suppress
from functools import cache
from pathlib import PurePath
from typing import Any

from ..api import Session
from ..api.questions import Questions
from ..errors import Note
from ..messages import Speaker, template

_SENTENCE = re.compile(r".+?(?:[.?] +|[。？]|$)", re.DOTALL)
_OPTION_IN_BRACKETS = re.compile(r" ?[(（][^()（）]*--[a-z][^()（）]*[)）]")
_FOR_A_SHELL = re.compile(r"\{command\}|--[a-z]|xunjian [a-z]|XUNJIAN_")
_FOLDERS = re.compile(r"(?<![\w/:.])(?:[A-Za-z]:\\|/)(?:[^/\\'\"\n]+[/\\])+")


class WebSpeaker(Speaker):
    """An entry `web_KEY` takes the place of `KEY`. Sentences about commands are left out."""

    def word_note(self, note: Note) -> str:
        values = {name: self._value(_bare(name, value)) for name, value in note.values.items()}
        return _template(note.key, self.language).format_map(values).strip()


@cache  # looking for a `web_KEY` that is not there goes through the whole catalogue
def _template(key: str, language: str) -> str:
    wording = template(key, language)
    with suppress(KeyError):
        wording = template(f"web_{key}", language)
    sentences = _SENTENCE.findall(_OPTION_IN_BRACKETS.sub("", wording))
    return "".join(each for each in sentences if not _FOR_A_SHELL.search(each))


def _bare(name: str, value: Any) -> Any:
    """A file is known by its last name only."""
    if isinstance(value, list | tuple):
        return [_bare(name, item) for item in value]
    if isinstance(value, PurePath) or (name in ("path", "folder") and isinstance(value, str)):
        return PurePath(value).name
    if isinstance(value, OSError):
        return value.strerror
    if name in ("cause", "detail") and isinstance(value, str | Exception):
        return _FOLDERS.sub("", str(value))
    return value


class WebSession(Session):
    """A session that knows its holder. Without a roster `user` is None, and `roles` is all."""

    user: str | None = None
    roles: tuple[str, ...] = ()
    questions: Questions  # their site's

    def word(self, note: Note) -> str:
        return WebSpeaker(self.language).word_note(note)

    def command(self, *words: str, role: str | None = None) -> str:
        return ""
