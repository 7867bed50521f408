"""Unit types and the combat table."""
