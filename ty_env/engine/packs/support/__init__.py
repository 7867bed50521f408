"""Optional rules for artillery and engineering."""
