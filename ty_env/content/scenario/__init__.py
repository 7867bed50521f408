"""The scenario file and its keys."""
