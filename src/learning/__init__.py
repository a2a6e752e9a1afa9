"""Learners, calibration, evaluation, and putting a release together."""
