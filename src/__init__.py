"""xunjian: a command-line assistant for facility inspections. Programs start from `xunjian.api`."""

import sys

from ._moved import OldPaths

sys.meta_path.append(OldPaths())
