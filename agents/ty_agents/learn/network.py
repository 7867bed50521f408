"""What the trainer needs of any network, and the built-in one."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from ty_agents.bots.files import GROUPS
from ty_agents.learn.model.optimiser import Soap
from ty_agents.learn.model.ragged import Runs
from ty_agents.learn.model.scorer import Many, One, Scorer
from ty_agents.learn.model.settings import NetworkKeys
from ty_agents.learn.model.user_code import load_code, seeded
from ty_agents.learn.positions import Floats, Positions
from ty_env.layout import BASE_FEATURES, FEATURES, columns_of
from ty_env.rewards import loss_potential

Weights = dict[str, Floats]


class Architecture(NetworkKeys):
    """All that it takes to rebuild a network around its weights."""

    features: dict[str, tuple[str, ...]] = Field(
        default_factory=lambda: {group: BASE_FEATURES[group] for group in GROUPS}
    )
    potential: str | None = None
    padding: bool = True
    """False for a user's network whose outputs change when rows are padded."""
    map_size: tuple[int, int] = (32, 22)
    """The height and width of the planes that a user's network is exported with."""


class Scores(NamedTuple):
    logits: Tensor
    """One for each action row."""
    values: Tensor
    actions: Runs
    """Which action rows belong to which position."""
    memory: Tensor | None = None


class BaseNetwork(nn.Module):
    """Gives a logit for each action row, and for each position the result that its side can expect."""

    memory_size = 0
    independent_logits = False
    """No output depends on the other actions' rows, so an update needs only a sample of them."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        self._potential = loss_potential
        if architecture.potential is not None:
            self._potential = load_code(architecture.potential, "credit.potential")
        self._columns = {
            group: slice(len(names)) if names == FEATURES[group][: len(names)] else columns_of(group, names)
            for group, names in architecture.features.items()
        }

    def score(self, positions: Positions, memory: Tensor | None = None) -> Scores:
        """`memory` is used in place of the positions' own, so that gradients can flow through it."""
        raise NotImplementedError

    def make_optimiser(self) -> torch.optim.Optimizer:
        return (Soap if self.architecture.optimiser == "soap" else torch.optim.Adam)(self.parameters())

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def tensor(self, group: str, rows: Floats) -> Tensor:
        """The columns that the network reads, out of the engine's rows for a group of features."""
        return torch.as_tensor(rows[:, self._columns[group]], device=self.device).float().contiguous()

    def potential(self, globals_: Tensor) -> Tensor:
        potential: Tensor = self._potential(globals_, list(self.architecture.features["globals"]))
        return potential.float()

    def shaped(self, values: Tensor, globals_: Tensor) -> Tensor:
        """A critic that starts from the potential gives the advantages of potential-based shaping."""
        shaping = self.architecture.shaping
        return values + shaping * self.potential(globals_) if shaping else values

    def weights(self) -> Weights:
        """A copy."""
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.state_dict().items()}

    def load(self, weights: Mapping[str, Any]) -> Self:
        self.load_state_dict({name: torch.tensor(np.asarray(array)) for name, array in weights.items()})
        return self


class Network(BaseNetwork):
    """The built-in network: one `Scorer`, or one for each side."""

    independent_logits = Scorer.independent_logits

    def __init__(self, architecture: Architecture | None = None, seed: int = 0) -> None:
        super().__init__(architecture := architecture or Architecture())
        shape = architecture.features, architecture.width, architecture.attention
        with seeded(seed):
            self.scorers = nn.ModuleList(Scorer(*shape) for _ in range(1 + architecture.per_side))

    def make_optimiser(self) -> torch.optim.Optimizer:
        return super().make_optimiser() if self.architecture.optimiser else Soap(self.parameters())

    def forward(
        self, globals_: Tensor, units: Tensor, rows: Tensor, groups: Many | One
    ) -> tuple[Tensor, Tensor]:
        scorers: Any = self.scorers
        logits, values = scorers[0].score_rows(globals_, units, rows, groups)
        if self.architecture.per_side:
            soviet = globals_[:, self.architecture.features["globals"].index("soviet")]
            their_logits, their_values = scorers[1].score_rows(globals_, units, rows, groups)
            logits = torch.where(groups.spread(soviet) > 0, their_logits, logits)
            values = torch.where(soviet > 0, their_values, values)
        return logits, self.shaped(values, globals_)

    def score(self, positions: Positions, memory: Tensor | None = None) -> Scores:
        groups = Many(positions.unit_counts, positions.row_counts, self.device)
        tensors = map(self.tensor, GROUPS, (positions.globals, positions.units, positions.rows))
        logits, values = self(*tensors, groups)
        return Scores(logits, values, groups.actions)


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
