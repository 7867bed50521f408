"""A torch module from a user's own training loop as an agent, and as a run folder that holds no pickle."""

import copy
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from safetensors.numpy import save
from torch import nn

from ty_agents.bots import Bot
from ty_agents.bots.files import POLICY, BotMetadata
from ty_agents.export.graphs import bot_bytes, versions
from ty_agents.learn.model.checks import NetworkCheck, sample_views
from ty_agents.learn.model.custom import CustomNetwork
from ty_agents.learn.model.module_graph import module_graph
from ty_agents.learn.model.user_code import reported
from ty_agents.learn.network import Architecture
from ty_agents.learn.run.folder import check_vacant, write_record
from ty_env.content import Battle, load_battle
from ty_env.files import validated, write_atomically
from ty_env.layout import layout_for
from ty_env.scripts import delegated_stages
from ty_env.terms import SIDES, checked_choice


class ConvertedBot(Bot):
    """A `Bot` with the weights that a module had when `from_torch` or `from_sb3` was called."""

    def __init__(self, model: bytes, name: str, module: nn.Module) -> None:
        super().__init__(model, name)
        self._weights = {key: each.cpu().numpy().copy(order="C") for key, each in module.state_dict().items()}

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write a run folder, which `ty_agents.load` opens. It holds no pickle.

        Args:
            folder: A folder that does not exist yet, or is empty.

        Raises:
            ValueError: The folder exists and is not empty.
        """
        target = Path(folder)
        check_vacant(target, "choose another")
        write_atomically(target / POLICY, self.model)
        write_atomically(target / "weights.safetensors", save(self._weights))
        write_record(target, versions=self.metadata.versions, training=self.metadata.training)


def from_torch(
    module: nn.Module,
    scenario: str | int | os.PathLike[str] | Battle = "to_the_rescue",
    *,
    layout: Mapping[str, Any] | None = None,
    side: str = "both",
    delegate: Sequence[str] = (),
    temperature: float = 0.0,
) -> ConvertedBot:
    """Turn a torch module into an agent that plays on ONNX Runtime, checked against the module.

    It gets the rows that a `Batch` gives, the empty unit rows included. The module itself is left as it is.

    Args:
        module: Its `forward` asks for its inputs by name and returns logits and values (docs/networks.md).
        scenario: The battle whose positions the check uses.
        layout: That of the `Batch` or env that it trained in, if it relies on those sizes or reads only those
            features. By default it gets every feature, and each battle's own sizes.
        side: "us" or "soviet" if it can play only one.
        delegate: The kinds of decision that `doctrine` makes for it.
        temperature: 0 to play its best action, or 1 to draw from the softmax of its logits.

    Returns:
        A `Bot` with the module's present weights. Its `save(folder)` writes a run folder.

    Raises:
        ValueError: The module fails, cannot be exported, or gives other outputs once exported. The message
            gives the cause.
    """
    if not isinstance(module, nn.Module):
        raise ValueError(f"from_torch takes an instance of torch.nn.Module, not {type(module).__name__}")
    name, battle = type(module).__name__, scenario if isinstance(scenario, Battle) else load_battle(scenario)
    sizes, delegate = (
        layout_for([battle], layout),
        (delegate,) if isinstance(delegate, str) else tuple(delegate),
    )
    delegated_stages(delegate)
    facts = {"kind": "module", "features": sizes.features, "network": {"class": name}, "all_unit_rows": True}
    facts |= {"layout": layout and sizes.to_dict(), "delegate": delegate, "temperature": temperature}
    facts |= {"versions": versions(), "training": {"side": checked_choice("side", side, (*SIDES, "both"))}}
    metadata = validated(BotMetadata, facts, "from_torch")
    architecture = Architecture(features=metadata.features, shaping=0, map_size=(sizes.height, sizes.width))
    with reported(f"network: {name} cannot be copied"):
        copied = copy.deepcopy(module).cpu()
    network = CustomNetwork(architecture, copied)
    check = NetworkCheck(network, metadata, sample_views([battle]))
    check.check_outputs()
    metadata = metadata.model_copy(update={"padding": check.takes_padding()})
    model = bot_bytes(module_graph(network, 2 * sizes.units), metadata)
    check.check_export(model)
    return ConvertedBot(model, name, copied)
