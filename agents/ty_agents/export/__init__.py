"""Bots as files to take elsewhere. Only `graphs`, which makes them, needs torch."""

from ty_agents.export.vectors import export

__all__ = ["export"]
