"""Guarded training: a planner proposes steps, and the executor checks each before it runs."""
