"""Data files in, the records of a battle out."""
