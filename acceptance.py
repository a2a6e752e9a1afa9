"""Rebuild the textbook project and check it against its frozen files. See --help."""

import os
import sys

if __name__ == "__main__":
    sys.dont_write_bytecode = True  # a check leaves the checkout exactly as it found it
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # and so do the programs that it starts
    from src.cli.course import main

    sys.exit(main("acceptance", sys.argv[1:]))
