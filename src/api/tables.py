"""What a caller can say about a table, for every function that reads one."""

from ..intake.tables import Layout

__all__ = ["Layout"]
