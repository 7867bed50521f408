"""A small convolutional network over the planes. An action that names a hex is scored with that hex's cell.

python train.py examples/networks/convolutional.yaml
"""

import torch
from torch import Tensor, nn


class Net(nn.Module):
    def __init__(self, features: dict[str, list[str]], channels: int = 8, width: int = 64) -> None:
        super().__init__()
        self.active_plane = features["planes"].index("active")
        # A 3 x 3 kernel covers a hex, its six neighbours, and two more that depend on its row.
        # A graph network would ask for `hex_neighbours` instead.
        self.board = nn.Sequential(
            nn.Conv2d(len(features["planes"]), channels, 1),
            nn.ReLU(),
            nn.Conv2d(channels, channels, 3, padding=1),
            nn.ReLU(),
        )
        self.own_column = features["units"].index("own")
        self.unit = nn.Sequential(nn.Linear(len(features["units"]), width // 2), nn.ReLU())
        summary = len(features["globals"]) + channels + width
        self.state = nn.Sequential(
            nn.Linear(summary, 2 * width), nn.ReLU(), nn.Linear(2 * width, 2 * width), nn.ReLU()
        )
        self.action = nn.Linear(len(features["actions"]), width, bias=False)
        self.named_hex = nn.Linear(channels, width, bias=False)
        self.bias, self.query = nn.Linear(2 * width, width), nn.Linear(2 * width, width)
        self.value = nn.Sequential(nn.Linear(summary, 2 * width), nn.ReLU(), nn.Linear(2 * width, 1))
        # Most action features are small, so their weights start large.
        nn.init.normal_(self.action.weight, std=0.5)

    def forward(
        self,
        globals: Tensor,
        planes: Tensor,
        units: Tensor,
        unit_mask: Tensor,
        actions: Tensor,
        action_hexes: Tensor,
    ) -> tuple[Tensor, Tensor]:
        # With so few channels, a CPU convolves faster in this memory format.
        cells = self.board(planes.contiguous(memory_format=torch.channels_last))
        cells = cells.flatten(2)  # B x channels x (H * W), in the order of `action_hexes`

        # Pooling, unlike a flat layer, lets one network play any map and force.
        own = units[..., self.own_column] > 0
        sides = torch.stack([unit_mask & own, unit_mask & ~own], dim=1).to(units.dtype)
        forces = (sides @ self.unit(units) / (sides.sum(dim=2, keepdim=True) + 2)).flatten(1)
        around_active_unit = (cells * planes[:, self.active_plane].flatten(1)[:, None]).sum(dim=2)
        summary = torch.cat([globals, forces, around_active_unit], dim=1)
        state = self.state(summary)

        # An action that names no hex has -1, and gets zeros.
        places = action_hexes.clamp(min=0)[:, None].expand(-1, cells.shape[1], -1)
        named = cells.gather(2, places).transpose(1, 2) * (action_hexes >= 0)[..., None]
        hidden = (self.action(actions) + self.named_hex(named) + self.bias(state)[:, None]).relu()
        logits = (hidden * self.query(state)[:, None]).sum(dim=2)
        return logits, self.value(summary)[:, 0]
