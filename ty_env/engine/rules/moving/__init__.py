"""The Move phase: routes, carriers, obstacles and stacking."""
