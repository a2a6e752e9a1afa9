"""What a caller can say about a table, for every function that reads one."""

from ..intake.register import AS_WRITTEN, Reading
from ..intake.tables.rows import PLAIN, Layout

__all__ = ["AS_WRITTEN", "PLAIN", "Layout", "Reading"]
