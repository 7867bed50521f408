"""Maps: their file, their grid and the zones on them."""
