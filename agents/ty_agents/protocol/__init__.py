"""Bots in other programs, and our bots for other programs: JSON lines, and orders in game terms."""
