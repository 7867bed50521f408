"""What results depend on, besides the data."""

RULES_VERSION = 2
"""Rises whenever the same seed and decisions could give another game."""
