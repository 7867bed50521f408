"""Scripted players that run inside the engine."""
