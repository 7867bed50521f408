"""Exporting a scoring network as an ONNX bot, and reading the network back from one."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from ty_agents.bots import Bot
from ty_agents.bots.files import GROUPS, BotMetadata
from ty_agents.export.graphs import bot_bytes, trace_graph, versions, weights_in
from ty_agents.learn.collect.matches import FrozenNetwork
from ty_agents.learn.network import Architecture, Network, One, Weights
from ty_env.files import validated

PREFIX = "network."


class _Single(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, globals_: Tensor, units: Tensor, actions: Tensor) -> Any:
        groups = One(units, self.network.architecture.features["units"])
        return self.network(globals_[None], units, actions, groups)


@lru_cache(maxsize=4)
def _graph(described: str) -> onnx.ModelProto:
    """Tracing takes seconds, and putting other weights into a graph takes milliseconds."""
    architecture = Architecture.model_validate_json(described)
    globals_, units, actions = (len(architecture.features[group]) for group in GROUPS)
    examples = {
        "globals": torch.ones(globals_),
        "units": torch.ones(6, units),
        "actions": torch.ones(5, actions),
    }
    return trace_graph(_Single(Network(architecture)), examples, {"units": "units", "actions": "actions"})


def as_model(
    architecture: Architecture,
    weights: Weights,
    temperature: float = 0.0,
    delegate: Sequence[str] = (),
    training: Mapping[str, Any] | None = None,
) -> bytes:
    metadata = BotMetadata(
        kind="scorer",
        features=architecture.features,
        network=architecture.model_dump(exclude={"features"}),
        temperature=temperature,
        delegate=tuple(delegate),
        versions=versions(),
        training=dict(training or {}),
    )
    named = {PREFIX + name: array for name, array in weights.items()}
    return bot_bytes(_graph(architecture.model_dump_json()), metadata, named)


def frozen_network(bot: Bot) -> FrozenNetwork:
    shape = (bot.metadata.network or {}) | {"features": bot.metadata.features}
    architecture, found = validated(Architecture, shape, bot.name), weights_in(bot.model)
    wanted = Network(architecture).weights()
    for name, array in wanted.items():
        if PREFIX + name not in found or found[PREFIX + name].shape != array.shape:
            raise ValueError(f"{bot.name}: its weights do not fit its metadata at {name}; export it again")
    return FrozenNetwork(architecture, {name: found[PREFIX + name] for name in wanted}, bot.temperature)
