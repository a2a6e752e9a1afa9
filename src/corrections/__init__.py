"""Splitting a report that lists several faults."""
