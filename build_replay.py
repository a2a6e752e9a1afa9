"""Rebuild the replay pack, events.jsonl. See --help."""

import sys

from src.cli.course import main

if __name__ == "__main__":
    sys.exit(main("build_replay", sys.argv[1:]))
