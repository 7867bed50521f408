"""Artillery and engineering."""
