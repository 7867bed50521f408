"""Optional rules for aircraft, air defence and drops."""
