"""A transformer over the units. Each action is scored from its row, the unit that it names and the state.

python train.py examples/networks/transformer.yaml
"""

import torch
from torch import Tensor, nn


class Net(nn.Module):
    def __init__(
        self, features: dict[str, list[str]], width: int = 32, depth: int = 2, heads: int = 2
    ) -> None:
        super().__init__()
        globals_, hidden = len(features["globals"]), 2 * width
        self.situation = nn.Linear(globals_, width)
        self.unit = nn.Linear(len(features["units"]), width)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(width, heads, hidden, dropout=0.0, batch_first=True, norm_first=True)
            for _ in range(depth)
        )
        self.norm = nn.LayerNorm(width)
        self.state = nn.Sequential(nn.Linear(globals_ + width, 2 * hidden), nn.ReLU())
        self.action = nn.Linear(len(features["actions"]), hidden, bias=False)
        self.named_unit = nn.Linear(width, hidden, bias=False)
        self.bias, self.query = nn.Linear(2 * hidden, hidden), nn.Linear(2 * hidden, hidden)
        self.value = nn.Sequential(nn.Linear(globals_ + width, hidden), nn.ReLU(), nn.Linear(hidden, 1))
        # Most action features are small, so their weights start large.
        nn.init.normal_(self.action.weight, std=0.5)

    def forward(
        self, globals: Tensor, units: Tensor, unit_mask: Tensor, actions: Tensor, action_units: Tensor
    ) -> tuple[Tensor, Tensor]:
        # The first token stands for the whole situation, and is never padding.
        tokens = torch.cat([self.situation(globals)[:, None], self.unit(units)], dim=1)
        padding = nn.functional.pad(~unit_mask, (1, 0))
        for layer in self.layers:
            tokens = layer(tokens, src_key_padding_mask=padding)
        tokens = self.norm(tokens)
        summary = torch.cat([globals, tokens[:, 0]], dim=1)
        state = self.state(summary)

        # An action that names no unit has -1, and so gets the first token.
        unit_terms = self.named_unit(tokens)
        named = unit_terms.gather(1, (action_units + 1)[..., None].expand(-1, -1, unit_terms.shape[2]))
        hidden = (self.action(actions) + named + self.bias(state)[:, None]).relu()
        logits = (hidden * self.query(state)[:, None]).sum(dim=2)
        return logits, self.value(summary)[:, 0]
