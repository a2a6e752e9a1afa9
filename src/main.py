"""The entry point. The parts are put together by `wire`, in api/wiring.py."""

import gc
import sys
from collections.abc import Sequence
from typing import Any


def main(arguments: Sequence[str] | None = None) -> int:
    """With no `arguments` this process is ours, and so is ours to tune."""
    if arguments is None:
        gc.set_threshold(50_000)  # we make few cycles; seeking them was a tenth of a submit
    from .cli import app

    if arguments is None:
        # Our words come from the catalogue, so argparse need not search the disk for translations.
        vars(sys.modules["argparse"])["_"] = str
        gc.freeze()  # what is loaded by now lives until the end, and need not be searched
    return app.run(sys.argv[1:] if arguments is None else arguments, sys.modules[__name__].wire)


def __getattr__(name: str) -> Any:
    """Offers `main.wire`, yet loads nothing before `main` has tuned the collector."""
    if name != "wire":
        raise AttributeError(name)
    from .api.wiring import wire

    return wire


if __name__ == "__main__":
    sys.exit(main())
