"""A recurrent network: a GRU carries what a side has seen from each of its decisions to the next.

python train.py examples/networks/recurrent.yaml
"""

import torch
from torch import Tensor, nn


def masked_mean(rows: Tensor, mask: Tensor) -> Tensor:
    weights = mask.to(rows.dtype)[..., None]
    return (rows * weights).sum(dim=1) / weights.sum(dim=1).clamp(min=1)


class Net(nn.Module):
    def __init__(self, features: dict[str, list[str]], width: int = 64, memory_size: int = 64) -> None:
        super().__init__()
        self.memory_size = memory_size
        self.own_column = features["units"].index("own")
        self.unit = nn.Sequential(nn.Linear(len(features["units"]), width // 2), nn.ReLU())
        self.seen = nn.Sequential(nn.Linear(len(features["globals"]) + width, 2 * width), nn.ReLU())
        self.gru = nn.GRUCell(2 * width, memory_size)
        self.state = nn.Sequential(nn.Linear(2 * width + memory_size, 2 * width), nn.ReLU())
        self.action = nn.Linear(len(features["actions"]), width, bias=False)
        self.bias, self.query = nn.Linear(2 * width, width), nn.Linear(2 * width, width)
        self.value = nn.Sequential(nn.Linear(2 * width + memory_size, width), nn.ReLU(), nn.Linear(width, 1))
        # Most action features are small, so their weights start large.
        nn.init.normal_(self.action.weight, std=0.5)

    def forward(
        self, globals: Tensor, units: Tensor, unit_mask: Tensor, actions: Tensor, memory: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        encoded, own = self.unit(units), units[..., self.own_column] > 0
        forces = [masked_mean(encoded, unit_mask & side) for side in (own, ~own)]
        seen = self.seen(torch.cat([globals, *forces], dim=1))

        # The memory is zeros when a game begins. What is returned comes back at this side's next decision.
        memory = self.gru(seen, memory)
        summary = torch.cat([seen, memory], dim=1)
        state = self.state(summary)

        hidden = (self.action(actions) + self.bias(state)[:, None]).relu()
        logits = (hidden * self.query(state)[:, None]).sum(dim=2)
        return logits, self.value(summary)[:, 0], memory
