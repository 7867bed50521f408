"""Agents for Team Yankee: baselines, training, evaluation and export."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ty_agents.agent import Agent
    from ty_agents.arena.comparison import compare
    from ty_agents.arena.evaluation import evaluate
    from ty_agents.arena.tournament import tournament
    from ty_agents.learn.from_torch import from_torch
    from ty_agents.learn.sb3.convert import from_sb3
    from ty_agents.loading import load
    from ty_env import Commander

__all__ = ["Agent", "Commander", "compare", "evaluate", "from_sb3", "from_torch", "load", "tournament"]

# ONNX Runtime reports to its makers unless this is set before it starts. Torch's exporter can start it too.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Imported on first use, so that the command line starts quickly and playing needs no torch.
_HOMES = {
    "Agent": "agent",
    "Commander": "baselines.scripted",
    "compare": "arena.comparison",
    "evaluate": "arena.evaluation",
    "from_sb3": "learn.sb3.convert",
    "from_torch": "learn.from_torch",
    "load": "loading",
    "tournament": "arena.tournament",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
