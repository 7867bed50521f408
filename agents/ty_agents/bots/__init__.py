"""Trained networks as agents. They run on ONNX Runtime and need no torch."""

from pathlib import Path

from ty_agents.bots.bot import Bot

__all__ = ["CHAMPION", "Bot"]

CHAMPION = Path(__file__).with_name("champion.onnx")
