"""The action-scoring network. It plays any map, force and side, because it reads rows and not a board."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn import functional

from ty_agents.bots.files import GROUPS
from ty_agents.learn.positions import Floats, Ints, Positions
from ty_agents.learn.ragged import Runs
from ty_agents.learn.recipe import NetworkShape
from ty_env.layout import BASE_FEATURES, FEATURES, columns_of
from ty_env.rewards import loss_potential

HEADS = 4
Weights = dict[str, Floats]


class Architecture(NetworkShape):
    """All that it takes to rebuild a network around its weights."""

    features: dict[str, tuple[str, ...]] = Field(
        default_factory=lambda: {group: BASE_FEATURES[group] for group in GROUPS}
    )


class Many:
    """Which unit rows and action rows belong to which position."""

    def __init__(self, unit_counts: Ints, row_counts: Ints, device: torch.device) -> None:
        self.forces, self.actions = Runs(unit_counts.ravel(), device), Runs(row_counts, device)
        self._unit_counts = unit_counts

    def pool(self, units: Tensor) -> tuple[Tensor, Tensor]:
        """Each force's sum and size."""
        return self.forces.sum(units), self.forces.counts[:, None].to(units.dtype)

    def spread(self, states: Tensor) -> Tensor:
        return self.actions.spread(states)

    def attend(self, triples: Tensor) -> Tensor:
        counts = torch.as_tensor(self._unit_counts.sum(axis=1), device=triples.device)
        places = torch.arange(max(int(counts.max()), 1), device=triples.device)
        present = places < counts[:, None]
        padded = triples.new_zeros(*present.shape, triples.shape[1]).index_put((present,), triples)
        return _attention(padded, present)[present]


class One:
    """The same for a single position as `View.features` gives it, empty unit rows included."""

    def __init__(self, units: Tensor, names: tuple[str, ...]) -> None:
        own, on_map, waiting = (units[:, names.index(name)] for name in ("own", "on_map", "waiting"))
        self.present = on_map + waiting
        self.forces = torch.stack([own, self.present - own])

    def pool(self, units: Tensor) -> tuple[Tensor, Tensor]:
        return self.forces @ units, self.forces.sum(1, keepdim=True)

    def spread(self, states: Tensor) -> Tensor:
        return states

    def attend(self, triples: Tensor) -> Tensor:
        return _attention(triples[None], self.present[None] > 0)[0]


def _attention(triples: Tensor, present: Tensor) -> Tensor:
    queries, keys, values = torch.unflatten(triples, 2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
    penalty = (present[:, None, None, :].to(triples.dtype) - 1) * 1e4
    return functional.scaled_dot_product_attention(queries, keys, values, penalty).transpose(1, 2).flatten(2)


def _tower(inputs: int, width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())


class Scorer(nn.Module):
    """The state sets the biases and the read-out of one hidden layer, which every action row goes through.

    A position has some 50 action rows and one state, so the depth goes where it costs least.
    """

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        globals_, units, actions = (len(architecture.features[group]) for group in GROUPS)
        width, narrow = architecture.width, architecture.width // 2
        self.unit = nn.Linear(units, narrow)
        self.attention = nn.Linear(narrow, 3 * narrow) if architecture.attention else None
        self.planner, self.critic = (_tower(globals_ + 2 * narrow + 2, 2 * width) for _ in range(2))
        self.action = nn.Linear(actions, width, bias=False)
        self.biases, self.readout = nn.Linear(2 * width, width), nn.Linear(2 * width, width)
        self.value = nn.Linear(2 * width, 1)
        nn.init.normal_(self.action.weight, std=0.5)
        nn.init.zeros_(self.value.weight)
        nn.init.zeros_(self.readout.bias)

    def forward(
        self, globals_: Tensor, units: Tensor, rows: Tensor, groups: Many | One
    ) -> tuple[Tensor, Tensor]:
        encoded = self.unit(units).relu_()
        if self.attention is not None:
            encoded = encoded + groups.attend(self.attention(encoded))
        sums, counts = groups.pool(encoded)
        forces = torch.cat([sums / (counts + 2), counts / (counts + 16)], 1)
        state = torch.cat([globals_, forces.reshape(len(globals_), -1)], 1)
        plan = self.planner(state)
        hidden = torch.addmm(groups.spread(self.biases(plan)), rows, self.action.weight.T).relu_()
        logits = (hidden * groups.spread(self.readout(plan))).sum(1)
        return logits, self.value(self.critic(state))[:, 0]


class Network(nn.Module):
    """Gives a logit for each action row, and for each position the result that its side can expect."""

    def __init__(self, architecture: Architecture | None = None, seed: int = 0) -> None:
        super().__init__()
        self.architecture = architecture = architecture or Architecture()
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            self.scorers = nn.ModuleList(Scorer(architecture) for _ in range(1 + architecture.per_side))
        self._columns = {
            group: slice(len(names)) if names == FEATURES[group][: len(names)] else columns_of(group, names)
            for group, names in architecture.features.items()
        }

    def forward(
        self, globals_: Tensor, units: Tensor, rows: Tensor, groups: Many | One
    ) -> tuple[Tensor, Tensor]:
        names = self.architecture.features["globals"]
        logits, values = self.scorers[0](globals_, units, rows, groups)
        if self.architecture.per_side:
            soviet = globals_[:, names.index("soviet")]
            their_logits, their_values = self.scorers[1](globals_, units, rows, groups)
            logits = torch.where(groups.spread(soviet) > 0, their_logits, logits)
            values = torch.where(soviet > 0, their_values, values)
        # A critic that starts from the potential gives the advantages of potential-based shaping.
        return logits, values + self.architecture.shaping * loss_potential(globals_, names)

    def score(self, positions: Positions) -> tuple[Tensor, Tensor, Runs]:
        """The logits, the values, and the runs of action rows."""
        device = next(self.parameters()).device
        groups = Many(positions.unit_counts, positions.row_counts, device)
        arrays = positions.globals, positions.units, positions.rows
        tensors = [
            torch.as_tensor(array[:, self._columns[group]], device=device).float().contiguous()
            for group, array in zip(GROUPS, arrays, strict=True)
        ]
        logits, values = self(*tensors, groups)
        return logits, values, groups.actions

    def weights(self) -> Weights:
        """A copy."""
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.state_dict().items()}

    def load(self, weights: Mapping[str, Any]) -> "Network":
        self.load_state_dict({name: torch.tensor(np.asarray(array)) for name, array in weights.items()})
        return self


def with_all_features(architecture: Architecture, weights: Weights) -> tuple[Architecture, Weights]:
    """The same function, with weights of zero for the features that it did not read."""
    known, weights = architecture.features, dict(weights)
    added = {group: tuple(name for name in FEATURES[group] if name not in known[group]) for group in GROUPS}
    readers = {"planner.0": "globals", "critic.0": "globals", "unit": "units", "action": "actions"}
    for scorer in range(1 + architecture.per_side):
        for layer, group in readers.items():
            name = f"scorers.{scorer}.{layer}.weight"
            weights[name] = np.insert(weights[name], [len(known[group])] * len(added[group]), 0, axis=1)
    features = {group: known[group] + added[group] for group in GROUPS}
    return architecture.model_copy(update={"features": features}), weights
