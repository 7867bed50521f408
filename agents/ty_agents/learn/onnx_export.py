"""Exporting a network as an ONNX bot, and reading the built-in network back from one."""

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
from ty_agents.learn.model.custom import CustomNetwork
from ty_agents.learn.model.factory import build_network
from ty_agents.learn.model.module_graph import module_graph
from ty_agents.learn.model.scorer import One
from ty_agents.learn.model.settings import NetworkShape, without_folder
from ty_agents.learn.network import Architecture, BaseNetwork, Network, Weights
from ty_env.files import validated

PREFIX = "network."


class _Single(nn.Module):
    def __init__(self, network: BaseNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> Any:
        globals_, units, actions = inputs
        groups = One(units, self.network.architecture.features["units"])
        return self.network(globals_[None], units, actions, groups)


@lru_cache(maxsize=8)
def _graph(described: str) -> onnx.ModelProto:
    """Tracing takes seconds, and putting other weights into a graph takes milliseconds."""
    network = build_network(Architecture.model_validate_json(described))
    if isinstance(network, CustomNetwork):
        return module_graph(network)
    globals_, units, actions = (len(network.architecture.features[group]) for group in GROUPS)
    examples = {
        "globals": torch.ones(globals_),
        "units": torch.ones(6, units),
        "actions": torch.ones(5, actions),
    }
    return trace_graph(_Single(network), examples, {"units": {0: "units"}, "actions": {0: "actions"}})


def metadata_of(architecture: Architecture) -> BotMetadata:
    """A user's class is named only for the reader. Nothing is ever imported by a bot's metadata."""
    if architecture.class_ is None:
        shape = architecture.model_dump(include=set(NetworkShape.model_fields))
        return BotMetadata(kind="scorer", features=architecture.features, network=shape, versions=versions())
    return BotMetadata(
        kind="module",
        features=architecture.features,
        network={"class": without_folder(architecture.class_), "settings": architecture.settings},
        padding=architecture.padding,
        versions=versions(),
    )


def as_model(
    architecture: Architecture,
    weights: Weights,
    temperature: float = 0.0,
    delegate: Sequence[str] = (),
    training: Mapping[str, Any] | None = None,
    draw: Sequence[str] = (),
) -> bytes:
    facts = {"temperature": temperature, "delegate": tuple(delegate), "training": dict(training or {})}
    facts["draw"] = tuple(draw)
    named = {PREFIX + name: array for name, array in weights.items()}
    graph = _graph(architecture.model_dump_json())
    return bot_bytes(graph, metadata_of(architecture).model_copy(update=facts), named)


def frozen_network(bot: Bot) -> FrozenNetwork:
    # Read as a NetworkShape, which has no key that names code.
    shape = validated(NetworkShape, bot.metadata.network or {}, bot.name).model_dump()
    shape["features"] = bot.metadata.features
    architecture, found = validated(Architecture, shape, bot.name), weights_in(bot.model)
    wanted = Network(architecture).weights()
    for name, array in wanted.items():
        if PREFIX + name not in found or found[PREFIX + name].shape != array.shape:
            raise ValueError(f"{bot.name}: its weights do not fit its metadata at {name}; export it again")
    weights = {name: found[PREFIX + name] for name in wanted}
    return FrozenNetwork(architecture, weights, bot.temperature, bot.metadata.draw)
