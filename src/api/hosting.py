"""A site that stays open for many callers at once, as a server keeps it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..base.dates import Clock, system_clock
from ..errors import BadInput, Notify, XunjianError, no_notes
from ..people import Caller, user_of
from ..sites import Site
from ..states import SiteState
from ..store import Disk
from ..workflow import Engine
from .wiring import wire

_TURN_SECONDS = 2.0


class Member(NamedTuple):
    name: str
    roles: tuple[str, ...]


class HostedSite:
    """Give `site` and `wire` to each caller's session.

    They then share the parsed settings and releases. Every call still looks at the settings' bytes
    and asks the log who is on the roster and which release is live, so a change is seen at once.
    """

    def __init__(self, folder: str | Path) -> None:
        self.site = Site(Path(folder).absolute())
        if not self.site.exists():
            raise BadInput("site_missing", path=folder)
        self._turn = threading.RLock()
        self._last_seen: SiteState | None = None

    def wire(
        self,
        site: Site,
        clock: Clock = system_clock,
        disk: Disk | None = None,
        notify: Notify = no_notes,
    ) -> Engine:
        engine = wire(site, clock, disk, notify)
        engine.ledger.in_turn = self._in_turn
        return engine

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        """The file locks exclude threads too, but by polling, which starves some of a crowd.

        So threads queue here first. Behind a long job they go on, and the file locks decide.
        """
        taken = self._turn.acquire(timeout=_TURN_SECONDS)
        try:
            yield
        finally:
            if taken:
                self._turn.release()

    def has_roster(self) -> bool:
        seen = self._last_seen  # a roster, once made, is never taken away
        return bool(seen and seen.owner_hash) or self._state().owner_hash is not None

    def member(self, token: str) -> Member | None:
        """The active member whose token this is."""
        state = self._state()
        name = user_of(state, Caller(token=token))
        return None if name is None else Member(name, tuple(state.users[name]["roles"]))

    def _state(self) -> SiteState:
        """The last one seen if the log cannot be read, so that an emergency still gets its warning.

        That admits nobody to anything: each call checks its caller against the log again.
        """
        try:
            ledger = self.wire(self.site).ledger
            self._last_seen = ledger.read(lambda index: index.state.site, only="")
        except XunjianError:
            if self._last_seen is None:
                raise
        return self._last_seen
