"""Optional rules for direct fire and armour."""
