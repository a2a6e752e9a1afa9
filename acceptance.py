"""Rebuild the textbook project and check it against its frozen files. See --help."""

import sys

if __name__ == "__main__":
    sys.dont_write_bytecode = True  # a check leaves the checkout exactly as it found it
    from src.cli.course import main

    sys.exit(main("acceptance", sys.argv[1:]))
