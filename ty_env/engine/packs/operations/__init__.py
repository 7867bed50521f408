"""Optional rules for arrivals, holding boxes and victory points."""
