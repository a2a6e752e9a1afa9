"""Plumbing that knows nothing of inspections: files, locks, dates, JSON and outside programs."""
