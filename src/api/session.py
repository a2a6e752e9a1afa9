"""Who is calling, at which site, and where their notes go. Every api function takes a session."""

import os
import shlex
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from ..base.canonical import Json
from ..errors import BadInput, CheckFailed, Note, Notify, Progress, no_notes, no_progress
from ..messages import LANGUAGES, Speaker, safe
from ..people import Caller
from ..release import Release
from ..sites import DEFAULT_FOLDER, Site
from ..states import INSPECTOR, REVIEWER, ROLES, check_permission
from ..workflow import Engine, Wiring
from .access import check_may_read_rules
from .wiring import wire


class Session:
    """It remembers nothing of the site, so each call sees today's settings, roster and release."""

    program = "xunjian"  # how the commands in its notes begin

    def __init__(
        self,
        site: str | Path | None = None,
        role: str = INSPECTOR,
        token: str | None = None,
        *,
        language: str = "en",
        notify: Notify = no_notes,
        progress: Callable[[str], Progress] = lambda what: no_progress,
        environment: Mapping[str, str] = os.environ,
        wire: Wiring = wire,
    ) -> None:
        """With no `site`, it is the class's: a folder here that the first write creates."""
        if site == "":  # an unset shell variable, most likely
            raise BadInput("site_missing", path='""')
        for name, value, choices in (("role", role, ROLES), ("language", language, LANGUAGES)):
            if value not in choices:
                raise BadInput("argument_choice", name=name, value=value, choices=choices)
        self.site = Site(Path(site or DEFAULT_FOLDER))
        self.site_is_named = site is not None
        self.site_option = None if site is None else str(site)  # for --site in those commands
        self.caller = Caller(role, token)
        self.language = language
        self.notify = notify
        self.progress = progress  # given the catalogue key that names some long work
        self.environment = environment  # where the secrets that site.toml names are looked up
        self._wire = wire
        self._warned_about: object = None

    @property
    def engine(self) -> Engine:
        if not self.site.exists():
            raise BadInput("site_missing", path=self.site.folder)
        if (settings := self.site.settings) is not self._warned_about:
            self._warned_about = settings
            for cause in dict.fromkeys(cause for _, cause in settings.problems):
                self.notify(Note("setting_ignored", cause=cause))
        return self._wire(self.site, notify=self.notify)

    def engine_for(self, action: str) -> Engine:
        """The engine, for a caller who would be told of a wrong role before a missing site."""
        if not self.site.exists():
            check_permission(self.caller.role, action)
        return self.engine

    def create_site_for(self, action: str, even_if_named: bool = False) -> None:
        """Before a first write. A named site is not made, lest a typing slip start a second log."""
        if self.site.exists() or (self.site_is_named and not even_if_named):
            return
        from ..learning.starters import textbook_release

        check_permission(self.caller.role, action)
        if self.site.create(textbook_release(), "textbook"):
            self.notify(Note("site_created_default", path=self.site.folder))

    def release(self) -> Release:
        """The live release, or the textbook's where there is no site; mentions unpromoted edits."""
        if not self.site.exists() and not self.site_is_named:
            from ..learning.starters import textbook_release

            self.notify(Note("site_none_textbook"))
            return textbook_release()
        check_may_read_rules(self.engine, self.caller)
        live = self.engine.live_release()
        self.mention_drafts(live)
        return live

    def mention_drafts(self, live: Release) -> None:
        with suppress(CheckFailed):  # a damaged release is refused by whatever needs it
            if edited := self.site.unpromoted(live):
                promote = self.command("release", "promote", role=REVIEWER)
                self.notify(Note("drafts_unpromoted", paths=edited, command=promote))

    def word(self, note: Note) -> str:
        """A note, or an error's `note`, as a sentence in the caller's language."""
        return Speaker(self.language).word_note(note)

    def described(self, note: Note) -> Json:
        """A note as plain data."""
        return {"code": note.key, "message": self.word(note)}

    def command(self, *words: str, role: str | None = None) -> str:
        """A command line for this site that can be pasted into a shell."""
        site = [] if self.site_option is None else ["--site", self.site_option]
        actor = [] if role is None else ["--actor", role]
        return " ".join([self.program, *map(_quoted, [*site, *actor, *words])])


def _quoted(word: str) -> str:
    if word.replace("-", "").isalnum():
        return word  # shlex would quote Chinese
    return f'"{safe(word)}"' if os.name == "nt" else shlex.quote(safe(word))
