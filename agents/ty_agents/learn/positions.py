"""Many positions without padding: only the units in play and the legal actions have rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from ty_env import Step
from ty_env.layout import FEATURES

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

_ON_MAP, _WAITING = (FEATURES["units"].index(name) for name in ("on_map", "waiting"))


def offsets_of(counts: Ints) -> Ints:
    """Where each run of these lengths starts, and then the total."""
    offsets = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=offsets[1:])
    return offsets


def members(counts: Ints, chosen: Ints) -> Ints:
    """The places of the items in the chosen runs."""
    lengths = counts[chosen]
    starts = offsets_of(lengths)
    return np.repeat(offsets_of(counts)[chosen] - starts[:-1], lengths) + np.arange(starts[-1])


class Positions(NamedTuple):
    """They hold every feature that the engine gives, in its order."""

    globals: Floats
    units: Floats
    unit_counts: Ints
    """Positions x 2: own units, then the enemy's."""
    rows: Floats
    row_counts: Ints

    @classmethod
    def of(cls, step: Step) -> "Positions":
        return cls.unpadded(step.globals, step.units, step.action_rows, np.diff(step.offsets))

    @classmethod
    def unpadded(cls, globals_: Floats, units: Floats, rows: Floats, row_counts: Ints) -> "Positions":
        flat = units.reshape(-1, units.shape[-1])
        present = flat[:, _ON_MAP] + flat[:, _WAITING] > 0
        counts = np.count_nonzero(present.reshape(len(units), 2, -1), axis=2)
        return cls(globals_, flat.take(np.flatnonzero(present), axis=0), counts, rows, row_counts)

    @classmethod
    def joined(cls, parts: Sequence["Positions"]) -> "Positions":
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        return len(self.globals)

    def take(self, chosen: Ints) -> "Positions":
        return Positions(
            self.globals.take(chosen, axis=0),
            self.units.take(members(self.unit_counts.sum(axis=1), chosen), axis=0),
            self.unit_counts[chosen],
            self.rows.take(members(self.row_counts, chosen), axis=0),
            self.row_counts[chosen],
        )

    def halved(self) -> "Positions":
        """Unit rows, which are most of a rollout, in 16 bits. Torch converts much faster than NumPy."""
        return self._replace(units=torch.from_numpy(self.units).half().numpy())
