"""Scripted players. Each scores the legal actions of a redacted game."""
