"""The one place where the parts are put together."""

from collections.abc import Callable
from typing import Any

from ..base.canonical import Json
from ..base.dates import Clock, system_clock
from ..coordinator import Proposer, outside_proposer, propose
from ..errors import Notify, no_notes
from ..log.ledger import Ledger
from ..settings import Settings
from ..sites import Site
from ..store import Disk, Log
from ..workflow import Engine


def wire(
    site: Site,
    clock: Clock = system_clock,
    disk: Disk | None = None,
    notify: Notify = no_notes,
    make_ledger: Callable[..., Ledger] = Ledger,
) -> Engine:
    """The engine of a site. Tests and the replay pack pass in their own clock and disk."""
    log, settings = Log(site.log_path, disk), site.settings
    ledger = make_ledger(log, site.index_path, clock, settings.lock_timeout_seconds, notify)
    return Engine(site, ledger, clock, _proposer(site, settings), _log_kept)


def _log_kept(engine: Engine) -> None:
    if engine.site.kept_path.exists():
        from ..kept import log_all_kept  # most sites never keep a report aside

        log_all_kept(engine)


def _proposer(site: Site, settings: Settings) -> Proposer:
    program = settings.proposer
    if program is None:
        return propose

    def run(request: Json) -> Any:
        from ..base.external import run_program  # slow to load, and most sites have no use for it

        secrets = site.settings.secret_variables
        return run_program(
            program.command, request, program.timeout_seconds, site.folder, withheld=secrets
        )

    return outside_proposer(run)
