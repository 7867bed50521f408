"""The arguments of a user's network, made from views. docs/networks.md describes each."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ty_agents.bots.files import BotMetadata
from ty_env import View
from ty_env.content import Battle
from ty_env.content.maps.grid import Grid
from ty_env.layout import FEATURES, columns_of, layout_for

DIMENSIONS: dict[str, tuple[str | None, ...]] = {
    "globals": ("batch", None),
    "units": ("batch", "units", None),
    "unit_mask": ("batch", "units"),
    "actions": ("batch", "actions", None),
    "action_mask": ("batch", "actions"),
    "action_units": ("batch", "actions"),
    "action_hexes": ("batch", "actions"),
    "planes": ("batch", None, "height", "width"),
    "hex_neighbours": ("hexes", None),
    "memory": ("batch", None),
}
"""Every argument that a network may ask for, with the names of its dimensions that vary."""
MAP_ARGUMENTS = frozenset({"planes", "hex_neighbours"})
TARGET_ARGUMENTS = frozenset({"action_units", "action_hexes"})
Arrays = dict[str, NDArray[Any]]

_ON_MAP, _WAITING = (FEATURES["units"].index(name) for name in ("on_map", "waiting"))


def in_play(units: NDArray[np.floating[Any]]) -> NDArray[np.bool_]:
    """Which of the engine's unit rows are not empty."""
    return units[..., _ON_MAP] + units[..., _WAITING] > 0


def places_in_play(present: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For each unit row, its place once the empty rows are left out, or -1."""
    return np.where(present, present.cumsum(axis=-1) - 1, -1)


@lru_cache(maxsize=64)
def hex_neighbours(height: int, width: int) -> NDArray[np.int64]:
    """For each flat cell of the planes, the six next to it, clockwise from the east. -1 is off the map."""
    return np.array(Grid(width, height).neighbours, np.int64)


def padded(name: str, array: NDArray[Any], rows: int) -> NDArray[Any]:
    """An argument with that many unit or action rows for each position."""
    if array.shape[1] == rows:
        return array
    longer = np.full((len(array), rows, *array.shape[2:]), -1 if name in TARGET_ARGUMENTS else 0, array.dtype)
    longer[:, : array.shape[1]] = array
    return longer


def has_rows(name: str) -> bool:
    return DIMENSIONS[name][1] in ("units", "actions")


def stacked(inputs: Sequence[Arrays]) -> Arrays:
    """The arguments of several positions as one batch. Their maps are of one size."""
    batch = dict(inputs[0])
    for name in batch.keys() - {"hex_neighbours"}:
        arrays = [each[name] for each in inputs]
        rows = max(array.shape[1] for array in arrays)
        batch[name] = np.concatenate([padded(name, array, rows) for array in arrays])
    return batch


class ModuleInputs:
    """`shapes` are those of the graph's inputs, with a number for a fixed size and a name for a free one."""

    def __init__(self, metadata: BotMetadata, shapes: Mapping[str, Sequence[Any]]) -> None:
        self._metadata, self._shapes = metadata, shapes
        self._columns = {group: columns_of(group, metadata.features.get(group, ())) for group in FEATURES}
        every_feature = {"features": {group: list(names) for group, names in FEATURES.items()}}
        self._layout = metadata.layout and metadata.layout | every_feature
        self._fixed = {
            dimension: size
            for name, shape in shapes.items()
            for dimension, size in zip(DIMENSIONS.get(name, ()), shape, strict=False)
            if dimension and isinstance(size, int)
        }

    @property
    def memory_size(self) -> int:
        return int(self._shapes["memory"][1]) if "memory" in self._shapes else 0

    def fits_metadata(self) -> bool:
        shapes = self._shapes
        if any(name not in DIMENSIONS or len(shapes[name]) != len(DIMENSIONS[name]) for name in shapes):
            return False
        widths = {
            name: shape[DIMENSIONS[name].index(None)]
            for name, shape in shapes.items()
            if None in DIMENSIONS[name]
        }
        return isinstance(widths.get("memory", 0), int) and all(
            widths[group] == len(self._columns[group]) for group in widths.keys() & self._columns.keys()
        )

    def check_battle(self, battle: Battle) -> None:
        """Raises ValueError if the network has fixed a size, and the battle needs another."""
        layout = layout_for([battle], self._layout)
        sizes = {"height": layout.height, "width": layout.width, "hexes": layout.height * layout.width}
        for dimension, size in (sizes | {"units": 2 * layout.units}).items():
            if self._fixed.get(dimension, size) != size:
                raise ValueError(f"its network needs {dimension} = {self._fixed[dimension]}, not {size}")

    def of(self, view: View, memory: NDArray[np.float32] | None = None) -> Arrays:
        """A batch of one. With no unit or no action it gets a row of zeros, so that no mask is empty."""
        features, asked = view.features(self._layout), self._shapes.keys()
        units, present = features.units, in_play(features.units)
        found: Arrays = {"globals": features.globals, "actions": features.action_rows}
        if asked & TARGET_ARGUMENTS:
            found["action_units"], found["action_hexes"] = view.action_targets(self._layout)
        if not self._metadata.all_unit_rows:
            if (rows := found.get("action_units")) is not None:
                found["action_units"] = np.where(rows >= 0, places_in_play(present)[rows], -1)
            units, present = units[present], present[present]
        found |= {
            "units": units,
            "unit_mask": present,
            "action_mask": np.ones(len(features.action_ids), bool),
        }
        found["memory"] = np.zeros(self.memory_size, np.float32) if memory is None else memory
        if "planes" in asked:
            seen: Any = view.observation("planes", self._layout)
            found["planes"] = seen["planes"]
        batch = {name: self._batch_of_one(name, found[name]) for name in asked if name in found}
        if "hex_neighbours" in asked:
            layout = layout_for([view.battle], self._layout)
            batch["hex_neighbours"] = hex_neighbours(layout.height, layout.width)
        return batch

    def _batch_of_one(self, name: str, array: NDArray[Any]) -> NDArray[Any]:
        if name in self._columns:
            array = array.take(self._columns[name], axis=0 if name == "planes" else -1)
        array = padded(name, array[None], max(len(array), 1))
        if array.dtype == np.bool_ and not array.any():
            array[0, 0] = True
        return array

    def groups(self, inputs: Sequence[Arrays]) -> list[list[int]]:
        """The places of the positions that can share a call."""
        groups: dict[Hashable, list[int]] = defaultdict(list)
        for place, arrays in enumerate(inputs):
            alike = [name for name in arrays if name == "planes" or not self._metadata.padding]
            key = *(arrays[name].shape for name in alike), id(arrays.get("hex_neighbours"))
            groups[place if "batch" in self._fixed else key].append(place)
        return list(groups.values())
