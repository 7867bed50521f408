"""Battles and positions in words: the text map, the briefing and the situation report."""
