"""Many positions without padding: only the units in play and the legal actions have rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from ty_agents.bots.inputs import in_play, places_in_play
from ty_env import Step

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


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


class Planes(NamedTuple):
    """Each position's planes, as places in a table, so that positions can share the planes that are equal."""

    table: Floats
    """Planes x height x width."""
    places: Ints
    """Positions x features."""

    @classmethod
    def of(cls, planes: Floats) -> "Planes":
        table = planes.reshape(-1, *planes.shape[2:])
        return cls(table, np.arange(len(table)).reshape(planes.shape[:2]))

    @classmethod
    def joined(cls, parts: Sequence["Planes"]) -> "Planes":
        starts = offsets_of(np.array([len(part.table) for part in parts]))
        places = [part.places + start for part, start in zip(parts, starts, strict=False)]
        return cls(np.concatenate([part.table for part in parts]), np.concatenate(places))


class Positions(NamedTuple):
    """They hold every feature that the engine gives, in its order."""

    globals: Floats
    units: Floats
    unit_counts: Ints
    """Positions x 2: own units, then the enemy's."""
    rows: Floats
    row_counts: Ints
    map_sizes: Ints | None = None
    """Positions x 2: the height and the width."""
    targets: NDArray[np.int16] | None = None
    """Action rows x 2: the place among the position's unit rows and the hex that the action names, or -1."""
    planes: Planes | None = None
    memory: Floats | None = None

    @classmethod
    def of(cls, step: Step, map_sizes: Ints | None = None) -> "Positions":
        """With the map size of each of the batch's scenarios, the step's planes and targets are kept too."""
        positions = cls.unpadded(step.globals, step.units, step.action_rows, np.diff(step.offsets))
        if map_sizes is None:
            return positions
        return positions._replace(
            map_sizes=map_sizes[step.scenario],
            targets=_targets(step, map_sizes),
            planes=None if step.planes is None else Planes.of(step.planes),
        )

    @classmethod
    def unpadded(cls, globals_: Floats, units: Floats, rows: Floats, row_counts: Ints) -> "Positions":
        flat = units.reshape(-1, units.shape[-1])
        present = in_play(flat)
        counts = np.count_nonzero(present.reshape(len(units), 2, -1), axis=2)
        return cls(globals_, flat.take(np.flatnonzero(present), axis=0), counts, rows, row_counts)

    @classmethod
    def joined(cls, parts: Sequence["Positions"]) -> "Positions":
        return parts[0] if len(parts) == 1 else cls(*map(_joined, zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        return len(self.globals)

    def take(self, chosen: Ints) -> "Positions":
        rows = members(self.row_counts, chosen)
        return Positions(
            self.globals.take(chosen, axis=0),
            self.units.take(members(self.unit_counts.sum(axis=1), chosen), axis=0),
            self.unit_counts[chosen],
            self.rows.take(rows, axis=0),
            self.row_counts[chosen],
            None if self.map_sizes is None else self.map_sizes[chosen],
            None if self.targets is None else self.targets[rows],
            None if self.planes is None else Planes(self.planes.table, self.planes.places[chosen]),
            None if self.memory is None else self.memory[chosen],
        )


def halved(array: Floats) -> Floats:
    """In 16 bits, for storing. Torch converts much faster than NumPy."""
    return torch.from_numpy(array).half().numpy()


def _joined(parts: Sequence[Any]) -> Any:
    if parts[0] is None:
        return None
    return Planes.joined(parts) if isinstance(parts[0], Planes) else np.concatenate(parts)


def _targets(step: Step, map_sizes: Ints) -> NDArray[np.int16] | None:
    """A batch counts unit rows and cells in the layout of its largest battle, and a position in its own."""
    if step.action_units is None or step.action_hexes is None:
        return None
    games = np.repeat(np.arange(len(step.globals)), np.diff(step.offsets))
    units = places_in_play(in_play(step.units))[games, step.action_units]
    row, column = np.divmod(step.action_hexes, map_sizes[:, 1].max())
    hexes = row * map_sizes[step.scenario[games], 1] + column
    named = np.stack([step.action_units, step.action_hexes], axis=1) >= 0
    return np.where(named, np.stack([units, hexes], axis=1), -1).astype(np.int16)
