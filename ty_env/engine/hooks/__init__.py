"""Where optional rules join the base game. `on_...` hooks tell of something; the others adjust a value."""
