"""Scores, ratings and reports."""
