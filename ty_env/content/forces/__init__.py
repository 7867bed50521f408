"""A side's counters, as a scenario lists them."""
