"""The entry point, and the one place where the parts are wired together."""

# ruff: noqa: E402
import gc

# We make few cycles. At Python's usual pace, the search for them is a tenth of a submit.
gc.set_threshold(50_000)

import sys
from collections.abc import Sequence
from typing import Any

from .base.canonical import Json
from .base.dates import Clock, system_clock
from .cli import app
from .coordinator import Proposer, outside_proposer, propose
from .errors import Notify, no_notes
from .log.ledger import Ledger
from .sites import Site
from .store import Disk, Log
from .workflow import Engine

gc.freeze()  # what is loaded by now lives until the end, and need not be searched even then


def wire(
    site: Site, clock: Clock = system_clock, disk: Disk | None = None, notify: Notify = no_notes
) -> Engine:
    """The engine of a site. Tests and the replay pack pass in their own clock and disk."""
    log = Log(site.log_path, disk)
    ledger = Ledger(log, site.index_path, clock, site.settings.lock_timeout_seconds, notify)
    return Engine(site, ledger, clock, _proposer(site))


def _proposer(site: Site) -> Proposer:
    program = site.settings.proposer
    if program is None:
        return propose

    def run(request: Json) -> Any:
        from .base.external import run_program  # slow to load, and most sites have no use for it

        dispatch = site.settings.dispatch
        secrets = [dispatch.token_env] if dispatch and dispatch.token_env else []
        return run_program(
            program.command, request, program.timeout_seconds, site.folder, withheld=secrets
        )

    return outside_proposer(run)


def main(arguments: Sequence[str] | None = None) -> int:
    return app.run(sys.argv[1:] if arguments is None else arguments, wire)


if __name__ == "__main__":
    sys.exit(main())
