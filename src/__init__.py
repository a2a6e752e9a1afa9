"""xunjian: a command-line assistant for facility inspections. Programs start from `xunjian.api`."""

import sys

from ._moved import OldPaths

__version__ = "0.2.0"

sys.meta_path.append(OldPaths())
