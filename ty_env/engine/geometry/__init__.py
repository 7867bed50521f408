"""Distances on the grid, and the tables that are worked out once for each battle."""
