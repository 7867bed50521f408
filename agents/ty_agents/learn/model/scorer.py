"""The layers of the built-in network. They read rows and not a board, so they play any map and force."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from ty_agents.bots.files import GROUPS
from ty_agents.learn.model.optimiser import Soap
from ty_agents.learn.model.ragged import Runs
from ty_agents.learn.positions import Ints

HEADS = 4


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


class Padded:
    """The same for positions that all have equally many rows."""

    def __init__(self, own: Tensor, present: Tensor, actions: int) -> None:
        self._present, self._actions = present, actions
        self._forces = torch.stack([own * present, (1 - own) * present], 1)

    def pool(self, units: Tensor) -> tuple[Tensor, Tensor]:
        sums = self._forces @ units.reshape(*self._present.shape, -1)
        return sums.flatten(0, 1), self._forces.sum(2).reshape(-1, 1)

    def spread(self, states: Tensor) -> Tensor:
        return states[:, None].expand(-1, self._actions, -1).flatten(0, 1)

    def attend(self, triples: Tensor) -> Tensor:
        return _attention(triples.reshape(*self._present.shape, -1), self._present).flatten(0, 1)


def _attention(triples: Tensor, present: Tensor) -> Tensor:
    queries, keys, values = torch.unflatten(triples, 2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
    penalty = (present[:, None, None, :].to(triples.dtype) - 1) * 1e4
    return functional.scaled_dot_product_attention(queries, keys, values, penalty).transpose(1, 2).flatten(2)


def _tower(inputs: int, width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())


class Scorer(nn.Module):
    """The state sets the biases and the read-out of one hidden layer, which every action row goes through.

    A position has some 50 action rows and one state, so the depth goes where it costs least.
    A recipe can name this class like any other. `Network` runs the same layers without padding, for speed.
    """

    independent_logits = True

    def __init__(
        self, features: Mapping[str, Sequence[str]], width: int = 64, attention: bool = False
    ) -> None:
        super().__init__()
        globals_, units, actions = (len(features[group]) for group in GROUPS)
        narrow, self._unit_names = width // 2, features["units"]
        self.unit = nn.Linear(units, narrow)
        self.attention = nn.Linear(narrow, 3 * narrow) if attention else None
        self.planner, self.critic = (_tower(globals_ + 2 * narrow + 2, 2 * width) for _ in range(2))
        self.action = nn.Linear(actions, width, bias=False)
        self.biases, self.readout = nn.Linear(2 * width, width), nn.Linear(2 * width, width)
        self.value = nn.Linear(2 * width, 1)
        nn.init.normal_(self.action.weight, std=0.5)
        nn.init.zeros_(self.value.weight)
        nn.init.zeros_(self.readout.bias)

    def make_optimiser(self) -> torch.optim.Optimizer:
        return Soap(self.parameters())

    def forward(
        self, globals: Tensor, units: Tensor, unit_mask: Tensor, actions: Tensor
    ) -> tuple[Tensor, Tensor]:
        groups = Padded(units[..., self._unit_names.index("own")], unit_mask, actions.shape[1])
        logits, values = self.score_rows(globals, units.flatten(0, 1), actions.flatten(0, 1), groups)
        return logits.reshape(actions.shape[:2]), values

    def score_rows(
        self, globals_: Tensor, units: Tensor, rows: Tensor, groups: Many | One | Padded
    ) -> tuple[Tensor, Tensor]:
        encoded = self.unit(units).relu_()
        if self.attention is not None:
            encoded = encoded + groups.attend(self.attention(encoded))
        sums, counts = groups.pool(encoded)
        forces = torch.cat([sums / (counts + 2), counts / (counts + 16)], 1)
        state = torch.cat([globals_, forces.reshape(globals_.shape[0], -1)], 1)
        plan = self.planner(state)
        hidden = torch.addmm(groups.spread(self.biases(plan)), rows, self.action.weight.T).relu_()
        logits = (hidden * groups.spread(self.readout(plan))).sum(1)
        return logits, self.value(self.critic(state))[:, 0]
