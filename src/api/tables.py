"""What a caller can say about a table, for every function that reads one."""

from ..intake.rows import PLAIN, Layout

__all__ = ["PLAIN", "Layout"]
