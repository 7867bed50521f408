"""Replays of saved games."""
