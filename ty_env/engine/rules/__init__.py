"""The rulebook, one topic a file."""
