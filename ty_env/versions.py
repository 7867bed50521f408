"""What results depend on, besides the data."""

RULES_VERSION = 2
"""The version of the rules. It rises whenever the same seed and decisions could give another game."""
