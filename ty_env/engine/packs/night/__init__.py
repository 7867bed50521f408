"""Optional rules for light, weather and the ground."""
