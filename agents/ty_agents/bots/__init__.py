"""Trained networks as agents. They run in the engine or on ONNX Runtime, and need no torch."""

from ty_agents.bots.bot import Bot

__all__ = ["Bot"]
