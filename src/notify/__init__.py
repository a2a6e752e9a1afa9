"""Telling a group: what is owed, how it is worded, and the robots and mail that carry it."""
