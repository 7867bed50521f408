"""Batching positions by length, so that little of a user's network's work goes on padding."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from ty_agents.learn.positions import Ints, Positions

CALL_COST = 2048
"""About how many rows of padding take as long as one more call to a network."""


def length_groups(positions: Positions, same_map: bool, padding: bool) -> list[Ints]:
    """The places of the positions that share each call. Without `padding`, their lengths are equal."""
    units, rows = positions.unit_counts.sum(axis=1), positions.row_counts
    maps = np.zeros(positions.size, np.int64)
    if same_map and positions.map_sizes is not None:
        maps = positions.map_sizes @ np.array([1 << 10, 1])
    kinds = maps if padding else (maps << 10 | units) << 16 | rows
    groups = [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]
    for lengths in (units, rows):
        groups = [part for group in groups for part in _split(group, lengths)]
    return groups


def _split(places: Ints, lengths: Ints) -> Iterator[Ints]:
    """Cut the places in two where that saves the most padding, for as long as it saves a call's cost."""
    places = places[np.argsort(lengths[places], kind="stable")]
    saved = np.arange(1, len(places) + 1) * (lengths[places[-1]] - lengths[places])
    if saved.max() <= CALL_COST:
        yield places
        return
    for part in np.split(places, [saved.argmax() + 1]):
        yield from _split(part, lengths)


class Padding:
    """Lays runs of rows side by side. An empty run gets one row of zeros, so that no mask is empty."""

    def __init__(self, counts: Ints, device: torch.device) -> None:
        columns = np.arange(max(counts.max(), 1))
        real = columns < counts[:, None]
        self.mask = torch.as_tensor(real | (columns == 0), device=device)
        self._places = torch.as_tensor(np.flatnonzero(real), device=device)

    def pad(self, rows: Tensor, fill: int = 0) -> Tensor:
        flat = rows.new_full((self.mask.numel(), *rows.shape[1:]), fill).index_copy_(0, self._places, rows)
        return flat.view(*self.mask.shape, *rows.shape[1:])

    def unpad(self, padded: Tensor) -> Tensor:
        return padded.flatten().index_select(0, self._places)
