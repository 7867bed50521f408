"""All that a run needs to resume, as one safetensors file."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
from safetensors.numpy import save

from ty_agents.learn.collect.league import League
from ty_agents.learn.network import Architecture, Network, Weights
from ty_env.files import Format, write_atomically

FORMAT = Format("ty-env checkpoint", (lambda facts: facts,))
"""Version 2 moved the history into a tensor, since a safetensors header holds only 100 MB."""
_HISTORY, _START = "bytes/history", "bytes/start"


@dataclass
class Counters:
    stage: int = 0
    """The place of the stage under way, or the number of stages once they are all over."""
    updates: int = 0
    games: int = 0
    steps: list[int] = field(default_factory=list)
    """The learner's decisions in each stage."""
    seconds: list[float] = field(default_factory=list)
    cpu_seconds: float = 0.0
    failures: int = 0
    """The training games in which an opponent or the teacher failed."""
    trials: list[dict[str, Any]] = field(default_factory=list)
    history: list[dict[str, float]] = field(default_factory=list)
    evaluations: list[dict[str, Any]] = field(default_factory=list)
    """Scores on fresh games, at regular steps."""


@dataclass
class State:
    architecture: Architecture
    weights: Weights
    moments: Weights = field(default_factory=dict)
    anchor: Weights = field(default_factory=dict)
    """What the stage under way began with or, if it has `average`, the moving average of the weights."""
    best: Weights = field(default_factory=dict)
    """The weights last promoted."""
    start: bytes = b""
    """The bot that the run began with, for as long as it is the run's agent."""
    league: League = field(default_factory=League)
    counters: Counters = field(default_factory=Counters)


def write_checkpoint(file: Path, state: State) -> None:
    league = state.league
    groups = {"weights": state.weights, "moments": state.moments, "anchor": state.anchor, "best": state.best}
    tensors = {
        f"{group}/{name}": array.copy(order="C")
        for group, weights in (groups | league.past).items()
        for name, array in weights.items()
    }
    counters = dict(vars(state.counters))
    tensors[_HISTORY] = np.frombuffer(json.dumps(counters.pop("history")).encode(), np.uint8)
    tensors[_START] = np.frombuffer(state.start, np.uint8)
    facts = {
        "version": FORMAT.version,
        "architecture": state.architecture.model_dump(),
        "league": {"past": list(league.past), "scores": league.scores, "frozen": league.frozen},
        "counters": counters,
    }
    write_atomically(file, save(tensors, {FORMAT.name: json.dumps(facts)}))


def read_checkpoint(file: Path) -> State:
    """This imports none of the code that the checkpoint names."""
    try:
        return _read(file)
    except (
        safetensors.SafetensorError,
        KeyError,
        TypeError,
        RuntimeError,
        json.JSONDecodeError,
        UnicodeError,
    ) as error:
        raise ValueError(
            f"{file}: damaged, or not a checkpoint; restore it, or begin a new run with `start_from` this one"
        ) from error


def _read(file: Path) -> State:
    groups: dict[str, Weights] = {"moments": {}, "anchor": {}, "best": {}}
    with safetensors.safe_open(file, "numpy") as source:
        facts = FORMAT.read(json.loads(source.metadata()[FORMAT.name]), str(file))
        for key in source.keys():  # noqa: SIM118
            group, _, name = key.partition("/")
            groups.setdefault(group, {})[name] = source.get_tensor(key)
    architecture, league = Architecture(**facts["architecture"]), facts["league"]
    if architecture.class_ is None:
        Network(architecture.model_copy(update={"potential": None})).load(groups["weights"])
    stored = {f"bytes/{name}": array.tobytes() for name, array in groups.get("bytes", {}).items()}
    counters = facts["counters"] | ({"history": json.loads(stored[_HISTORY])} if stored else {})
    return State(
        architecture,
        **{group: groups[group] for group in ("weights", "moments", "anchor", "best")},
        start=stored.get(_START, b""),
        league=League({name: groups[name] for name in league["past"]}, league["scores"], league["frozen"]),
        counters=Counters(**counters),
    )
