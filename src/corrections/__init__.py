"""Putting mistakes right: corrections, splits and notes."""
