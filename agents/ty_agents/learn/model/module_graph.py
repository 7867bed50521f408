"""Tracing a user's network into an ONNX graph that takes a batch of positions."""

from collections.abc import Mapping
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from ty_agents.bots.bot import NEXT_MEMORY, OUTPUTS
from ty_agents.bots.files import MASKED, new_session
from ty_agents.bots.inputs import DIMENSIONS, hex_neighbours
from ty_agents.export.graphs import export_failure, trace_graph
from ty_agents.learn.model.custom import CustomNetwork
from ty_agents.learn.model.user_code import reported

_ALWAYS_FREE = {"batch": "positions", "units": "unit rows", "actions": "action rows"}
_SIZES = {"batch": 3, "units": 7, "actions": 5}
"""The sizes of the examples. Each is above 1, which the exporter would take for a fixed size."""


class _Masked(nn.Module):
    def __init__(self, network: CustomNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        inputs = dict(zip(self.network.inputs, tensors, strict=True))
        logits, *rest = self.network(inputs)
        return torch.where(inputs["action_mask"], logits, MASKED), *(tensor.clone() for tensor in rest)


def module_graph(network: CustomNetwork, unit_rows: int | None = None) -> onnx.ModelProto:
    """The graph may fix the size of the map and, if `unit_rows` is given, that number of unit rows."""
    height, width = network.architecture.map_size
    sizes = _SIZES | {"units": unit_rows or _SIZES["units"], "height": height, "width": width}
    examples = _examples(network, sizes)
    lengths = {name: {at: size for at, size in enumerate(DIMENSIONS[name]) if size} for name in examples}
    try:
        model = trace_graph(
            _Masked(network), examples, lengths, OUTPUTS + [NEXT_MEMORY] * bool(network.memory_size)
        )
        session = new_session(model.SerializeToString())
    except Exception as error:
        raise network.fault(
            f"cannot be exported to ONNX ({export_failure(error)}); its forward and any potential must stay "
            "in torch, with no .item(), NumPy, or `if` on a tensor's values"
        ) from error
    with reported(f"network: ONNX Runtime cannot run the export of {network.name}"):
        _run(session, examples)
    # The exporter leaves a size free even where the module has fixed it, so each is tried at its double.
    fixed = {
        size for size in sizes if not _runs(session, _examples(network, sizes | {size: 2 * sizes[size]}))
    }
    for size in fixed & _ALWAYS_FREE.keys() - ({"units"} if unit_rows else set()):
        raise network.fault(
            f"cannot be exported to ONNX for any number of {_ALWAYS_FREE[size]}; "
            "take sizes from x.shape, never with len() or int(), and do not loop over rows"
        )
    fixed |= {"hexes"} if {"height", "width"} <= fixed else set()
    for each in model.graph.input:
        for place, size in lengths[each.name].items():
            if size in fixed:
                each.type.tensor_type.shape.dim[place].dim_value = examples[each.name].shape[place]
    return model


def _run(session: Any, examples: Mapping[str, Tensor]) -> None:
    session.run(None, {name: tensor.numpy() for name, tensor in examples.items()})


def _runs(session: Any, examples: Mapping[str, Tensor]) -> bool:
    try:
        _run(session, examples)
    except Exception:
        return False
    return True


def _examples(network: CustomNetwork, sizes: Mapping[str, int]) -> dict[str, Tensor]:
    widths = {group: len(names) for group, names in network.architecture.features.items()}
    batch, units, actions, height, width = (sizes[size] for size in (*_SIZES, "height", "width"))
    examples = {
        "globals": torch.ones(batch, widths["globals"]),
        "units": torch.ones(batch, units, widths["units"]),
        "unit_mask": torch.ones(batch, units, dtype=torch.bool),
        "actions": torch.ones(batch, actions, widths["actions"]),
        "action_mask": torch.ones(batch, actions, dtype=torch.bool),
        "action_units": torch.zeros(batch, actions, dtype=torch.int64),
        "action_hexes": torch.zeros(batch, actions, dtype=torch.int64),
        "planes": torch.ones(batch, widths["planes"], height, width),
        "hex_neighbours": torch.tensor(hex_neighbours(height, width)),
        "memory": torch.ones(batch, network.memory_size),
    }
    return {name: examples[name] for name in network.inputs}
