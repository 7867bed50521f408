"""Optional rules for troops, their transport and their nerve."""
