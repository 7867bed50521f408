"""Opponents that need no training."""
