"""A user's torch module as a network: it gets padded tensors, by the names of its `forward` arguments."""

import difflib
import inspect
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn

from ty_agents.bots.inputs import DIMENSIONS, MAP_ARGUMENTS, TARGET_ARGUMENTS, hex_neighbours
from ty_agents.learn.model.padding import Padding, length_groups
from ty_agents.learn.model.ragged import Runs
from ty_agents.learn.model.user_code import NetworkError
from ty_agents.learn.network import Architecture, BaseNetwork, Scores
from ty_agents.learn.positions import Ints, Positions, members
from ty_env.files import suggestion


def forward_arguments(kind: type[nn.Module]) -> tuple[str, ...]:
    """The inputs that its `forward` asks for. Any other argument needs a default, and no misspelt name."""
    parameters = list(inspect.signature(kind.forward).parameters.values())[1:]
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    for each in named:
        misspelt = difflib.get_close_matches(each.name, DIMENSIONS, cutoff=0.9)
        if each.name not in DIMENSIONS and (misspelt or each.default is each.empty):
            raise NetworkError(
                f"network: {kind.__name__}.forward has an unknown argument {each.name!r}; "
                f"{suggestion(each.name, DIMENSIONS)}"
            )
    if not (names := tuple(each.name for each in named if each.name in DIMENSIONS)):
        raise NetworkError(f"network: {kind.__name__}.forward must name some of {', '.join(DIMENSIONS)}")
    return names


class CustomNetwork(BaseNetwork):
    """The module stays in eval mode, so that an update sees the same function that played the games."""

    def __init__(self, architecture: Architecture, module: nn.Module) -> None:
        super().__init__(architecture)
        self.module, self.name, self.arguments = (
            module,
            type(module).__name__,
            forward_arguments(type(module)),
        )
        self.inputs = tuple(
            name for name in DIMENSIONS if name in ("globals", "action_mask", *self.arguments)
        )
        """Its arguments, and what the potential and the masking of logits need."""
        self.independent_logits = getattr(module, "independent_logits", False) is True
        size = getattr(module, "memory_size", 0)
        if not isinstance(size, int) or size < 0:
            raise self.fault(f"has a memory_size of {size!r}; it must be a whole number, 0 or more")
        if bool(size) != ("memory" in self.arguments):
            raise self.fault("needs both a `memory_size` above 0 and a `memory` argument, or neither")
        if any(map(nn.parameter.is_lazy, module.parameters())):
            raise self.fault("has lazy layers, whose sizes are not known yet; take the sizes from `features`")
        self.memory_size = size
        self.eval()

    def fault(self, words: str) -> NetworkError:
        return NetworkError(f"network: {self.name} {words}")

    def train(self, mode: bool = True) -> Self:
        return super().train(False)

    def make_optimiser(self) -> torch.optim.Optimizer:
        own = getattr(self.module, "make_optimiser", None)
        return own() if own and not self.architecture.optimiser else super().make_optimiser()

    def load(self, weights: Mapping[str, Any]) -> Self:
        try:
            return super().load(weights)
        except RuntimeError as error:
            cause = str(error).splitlines()[1:2] or [str(error)]
            raise self.fault(
                f"has changed, and the run's weights no longer fit it: {cause[0].strip()}"
            ) from error

    def forward(self, inputs: Mapping[str, Tensor]) -> list[Tensor]:
        """The logits, the values with the potential, and any next memory."""
        outputs = self.module(**{name: inputs[name] for name in self.arguments})
        size, actions = inputs["action_mask"].shape
        wanted = {"logits": (size, actions), "value": (size,)}
        wanted |= {"memory": (size, self.memory_size)} if self.memory_size else {}
        if not isinstance(outputs, tuple | list) or len(outputs) != len(wanted):
            found = f"{len(outputs)} things" if isinstance(outputs, tuple | list) else type(outputs).__name__
            raise self.fault(f"must return ({', '.join(wanted)}), not {found}")
        symbols = {"logits": "[B, A]", "value": "[B]", "memory": "[B, memory_size]"}
        for (name, shape), output in zip(wanted.items(), outputs, strict=True):
            if not isinstance(output, Tensor) or not output.is_floating_point():
                found = str(output.dtype) if isinstance(output, Tensor) else type(output).__name__
                raise self.fault(f"must return {name} as a tensor of floats, not {found}")
            if output.dim() != len(shape) or output.shape != shape:
                raise self.fault(
                    f"returns {name} of shape {list(output.shape)}, and {symbols[name]} is needed, "
                    f"here {list(shape)}"
                )
        logits, values, *memory = (output.float() for output in outputs)
        return [logits, self.shaped(values, inputs["globals"]), *memory]

    def score(self, positions: Positions, memory: Tensor | None = None) -> Scores:
        if memory is None and positions.memory is not None:
            memory = torch.as_tensor(positions.memory, device=self.device)
        groups = length_groups(positions, bool(MAP_ARGUMENTS & {*self.arguments}), self.architecture.padding)
        parts = []
        for group in groups:
            inputs, actions = self.padded_inputs(positions.take(group))
            if memory is not None:
                inputs["memory"] = memory[torch.as_tensor(group)]
            logits, *rest = self(inputs)
            parts.append((actions.unpad(logits), *rest))
        order = np.concatenate(groups)
        logits, values, *memories = (torch.cat(tensors) for tensors in zip(*parts, strict=True))
        return Scores(
            _in_order(logits, members(positions.row_counts, order)),
            _in_order(values, order),
            Runs(positions.row_counts, self.device),
            _in_order(memories[0], order) if memories else None,
        )

    def padded_inputs(self, positions: Positions) -> tuple[dict[str, Tensor], Padding]:
        """All but the memory, for positions with maps of one size, and the action rows' padding."""
        device, asked = self.device, set(self.inputs)
        actions, units = (
            Padding(positions.row_counts, device),
            Padding(positions.unit_counts.sum(axis=1), device),
        )
        inputs = {"globals": self.tensor("globals", positions.globals)}
        inputs |= {"action_mask": actions.mask, "unit_mask": units.mask}
        if "units" in asked:
            inputs["units"] = units.pad(self.tensor("units", positions.units))
        if "actions" in asked:
            inputs["actions"] = actions.pad(self.tensor("actions", positions.rows))
        if asked & TARGET_ARGUMENTS:
            for column, name in enumerate(("action_units", "action_hexes")):
                inputs[name] = actions.pad(
                    torch.as_tensor(positions.targets, device=device)[:, column].long(), -1
                )
        if asked & MAP_ARGUMENTS:
            assert positions.map_sizes is not None
            height, width = positions.map_sizes[0].tolist()
            inputs["hex_neighbours"] = torch.tensor(hex_neighbours(height, width), device=device)
            if "planes" in asked:
                assert positions.planes is not None
                table, places = positions.planes
                planes = table[places[:, self._columns["planes"]], :height, :width]
                inputs["planes"] = torch.as_tensor(planes, device=device).float().contiguous()
        return inputs, actions


def _in_order(rows: Tensor, places: Ints) -> Tensor:
    """The rows, each moved to its place."""
    inverse = np.empty_like(places)
    inverse[places] = np.arange(len(places))
    return rows.index_select(0, torch.as_tensor(inverse, device=rows.device))
