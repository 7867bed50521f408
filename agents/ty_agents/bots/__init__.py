"""Trained networks as agents. They run on ONNX Runtime and need no torch."""

import os
from pathlib import Path

from ty_agents.bots.bot import Bot
from ty_agents.bots.files import read_model

__all__ = ["Bot", "load_bot", "load_champion"]

CHAMPION = Path(__file__).with_name("champion.onnx")


def load_bot(path: str | os.PathLike[str], seed: int = 0) -> Bot:
    """From a run folder or an `.onnx` file."""
    return Bot(read_model(Path(path)), Path(path).resolve().name, seed, origin=os.fspath(path))


def load_champion(seed: int = 0) -> Bot:
    return Bot(read_model(CHAMPION), "champion", seed)
