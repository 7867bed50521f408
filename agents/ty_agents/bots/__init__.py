"""Trained networks as agents. They run in the engine or on ONNX Runtime, and need no torch."""

from ty_agents.bots.bot import Bot
from ty_env.networks import shipped_networks

__all__ = ["CHAMPION", "Bot"]

CHAMPION = shipped_networks()["champion"]
