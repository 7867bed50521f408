"""Networks as a user would write them, sound and faulty. The tests name them in recipes."""

import torch
from torch import nn


class Rows(nn.Module):
    """Scores each action from its row alone."""

    def __init__(self, features, scale=1.0):
        super().__init__()
        self.score, self.value = (
            nn.Linear(len(features["actions"]), 1),
            nn.Linear(len(features["globals"]), 1),
        )
        self.scale = scale

    def forward(self, globals, actions):
        return self.scale * self.score(actions)[..., 0], self.value(globals)[:, 0]


class Everything(Rows):
    """Reads every argument, attends across the actions, and has dropout and a weight that it never uses."""

    memory_size = 3

    def __init__(self, features, scale=1.0):
        super().__init__(features, scale)
        self.unit, self.cell = nn.Linear(len(features["units"]), 1), nn.Linear(len(features["planes"]), 1)
        self.remember, self.recall = nn.Linear(len(features["globals"]) + 3, 3), nn.Linear(3, 1)
        self.dropout, self.unused = nn.Dropout(0.5), nn.Linear(2, 2)

    def forward(
        self, globals, units, unit_mask, actions, action_mask,
        action_units, action_hexes, planes, hex_neighbours, memory,
    ):  # fmt: skip
        logits, value = super().forward(globals, self.dropout(actions))
        units, cells = (
            self.unit(units)[..., 0] * unit_mask,
            self.cell(planes.flatten(2).transpose(1, 2))[..., 0],
        )
        cells = cells + (cells[:, hex_neighbours.clamp(min=0)] * (hex_neighbours >= 0)).mean(2)
        for table, places in ((units, action_units), (cells, action_hexes)):
            logits = logits + table.gather(1, places.clamp(min=0)) * (places >= 0)
        memory = self.remember(torch.cat([globals, memory], 1)).tanh()
        logits = logits * (1 + self.recall(memory)) + 3 * logits.masked_fill(~action_mask, -1e9).softmax(1)
        return logits.masked_fill(~action_mask, -torch.inf), value + units.sum(1) / 20 + cells.mean(1), memory


class Counter(Rows):
    """Its value is a hundredth of the number of decisions that its side has made in this game."""

    memory_size = 1

    def forward(self, globals, units, unit_mask, actions, memory):
        logits = super().forward(globals, actions)[0]
        seen = (units.sum(2) * unit_mask).sum(1, keepdim=True)
        return logits * torch.cos(memory + seen), memory[:, 0] / 100, memory + 1


class Unmasked(Rows):
    def forward(self, globals, actions):
        return super().forward(globals, actions * actions.mean(1, keepdim=True))


class WideValue(Rows):
    def forward(self, globals, actions):
        return self.score(actions)[..., 0], self.value(globals)


class UnknownArgument(Rows):
    def forward(self, globals, actions, unit_masks=None): ...


class WrongWidth(Rows):
    def forward(self, globals, units):
        return super().forward(globals, units)


class NoMemorySize(Rows):
    def forward(self, globals, actions, memory): ...


class MixesPositions(Rows):
    def forward(self, globals, actions):
        return super().forward(globals - globals.mean(0), actions)


class NotIndependent(Unmasked):
    independent_logits = True


class Branches(Rows):
    def forward(self, globals, actions):
        return super().forward(globals, actions if globals.sum() > -1e9 else -actions)


class FixesItsBatch(Rows):
    def forward(self, globals, actions):
        return super().forward(globals.reshape(len(globals), -1), actions)


def clock(globals, names):
    return 0.5 + globals[:, names.index("clock")]


def one_number(globals, names):
    return globals.sum()
