"""The log's chained lines, the lock around it, and its index. All SQL is in here."""
