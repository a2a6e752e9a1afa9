"""One run of one command: its arguments, its console, its caller and its site."""

import os
import shlex
from argparse import Namespace
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ..base.canonical import Json
from ..errors import BadInput, CheckFailed, Note, XunjianError
from ..people import Caller
from ..release import Release
from ..sites import DEFAULT_FOLDER, Site
from ..states import INSPECTOR, check_permission
from ..workflow import Engine, Wiring
from .console import Console
from .layout import safe


class Call:
    def __init__(
        self,
        program: str,
        args: Namespace,
        console: Console,
        environment: Mapping[str, str],
        wire: Wiring,
    ) -> None:
        self.program = program
        self.args = args
        self.console = console
        self.environment = environment
        self.caller = Caller(args.actor or INSPECTOR, environment.get("XUNJIAN_TOKEN"))
        self.wire = wire
        named = environment.get("XUNJIAN_SITE") or None if args.site is None else args.site
        if named == "":  # an unset shell variable, most likely
            raise BadInput("site_missing", path='""')
        self.site_is_named = named is not None
        self.site = Site(Path(named or DEFAULT_FOLDER))

    @cached_property
    def engine(self) -> Engine:
        if not self.site.exists():
            raise BadInput("site_missing", path=self.site.folder)
        return self.wire(self.site, notify=self.console.notify)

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
            self.console.tell("site_created_default", path=self.site.folder)

    def release(self) -> Release:
        """The live release, or the textbook's where there is no site; mentions unpromoted edits."""
        if not self.site.exists() and not self.site_is_named:
            from ..learning.starters import textbook_release

            self.console.tell("site_none_textbook")
            return textbook_release()
        live = self.engine.live_release()
        self.mention_drafts(live)
        return live

    def mention_drafts(self, live: Release) -> None:
        with suppress(CheckFailed):  # a damaged release is refused by whatever needs it
            if edited := self.site.unpromoted(live):
                promote = self.command("release", "promote", role="reviewer")
                self.console.notify(Note("drafts_unpromoted", paths=edited, command=promote))

    @cached_property
    def _label_names(self) -> Json:
        try:
            return self.engine.live_release(wait_seconds=1).label_names
        except XunjianError:
            return {}  # a nicer name is not worth failing for

    def label(self, label: str) -> Note | str:
        """A label as it is typed and logged, with its display name if it has one."""
        name = None if self.console.as_json else self._label_names.get(str(label))
        if not name:
            return label
        return Note("code_and_meaning", code=label, meaning=name.get(self.console.language, label))

    def command(self, *words: str, role: str | None = None) -> str:
        """A command line for this site that can be pasted into a shell."""
        site = [] if self.args.site is None else ["--site", self.args.site]
        actor = [] if role is None else ["--actor", role]
        return " ".join([self.program, *map(_quoted, [*site, *actor, *words])])

    def tell_log(self) -> None:
        self.console.tell("log_path", path=self.site.log_path)


def _quoted(word: str) -> str:
    if word.replace("-", "").isalnum():
        return word  # shlex would quote Chinese
    return f'"{safe(word)}"' if os.name == "nt" else shlex.quote(safe(word))
