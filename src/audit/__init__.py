"""Verifying a log from its bytes alone."""
