"""The entry point. The parts are put together by `wire`, in api/wiring.py."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn


def main(arguments: Sequence[str] | None = None) -> int:
    """With no `arguments` this process is ours, and so is ours to tune."""
    if arguments is not None:
        from .cli import app

        return app.run(arguments, sys.modules[__name__].wire)
    gc.set_threshold(200_000)  # we make few cycles; seeking them was a tenth of a submit
    from .cli import app

    # Our words come from the catalogue, so argparse need not search the disk for translations.
    vars(sys.modules["argparse"])["_"] = str
    gc.freeze()  # what is loaded by now lives until the end, and need not be searched
    return app.run(sys.argv[1:], sys.modules[__name__].wire)


def __getattr__(name: str) -> Any:
    """Offers `main.wire`, yet loads nothing before `main` has tuned the collector."""
    if name != "wire":
        raise AttributeError(name)
    from .api.wiring import wire

    return wire


def main_and_exit() -> NoReturn:
    """The program itself. It skips taking the interpreter apart, a twentieth of a submit."""
    status = 1  # if `main` crashes

    def leave() -> None:
        with suppress(OSError, ValueError, AttributeError):  # it may be closed
            sys.stdout.flush()
        os._exit(status)

    # The first to be registered runs last: after all threads have ended, and all other clean-ups.
    atexit.register(leave)
    status = main()
    sys.exit(status)


if __name__ == "__main__":
    main_and_exit()
