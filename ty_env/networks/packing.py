"""From the built-in network's tensors to the flat record that the engine reads."""

import ctypes
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ty_env.engine.entries import run_network
from ty_env.engine.features.parts import Part, unread_parts
from ty_env.engine.features.rows import ActionRow, Globals, UnitRow
from ty_env.engine.jit import rows_in
from ty_env.engine.jit.lanes import LANES
from ty_env.engine.players.network import is_valid_network
from ty_env.engine.records.game import MAX_LEGAL
from ty_env.engine.records.network import HEADER_BYTES, MAGIC, VERSION, Layer, Scorer, network_at
from ty_env.layout import FEATURES, columns_of
from ty_env.observations import per_thread

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Tensors = Mapping[str, Floats]
Features = Mapping[str, Sequence[str]]
_ALIGNMENT = 64
_ROWS: dict[str, Any] = {"globals": Globals, "units": UnitRow, "actions": ActionRow}


class PackedNetwork:
    """Weights in the engine's form. A script names them by `address`, so keep this object while it plays.

    Raises:
        ValueError: The bytes are not what `to_bytes` gives in this version of ty-env.
    """

    def __init__(self, data: bytes) -> None:
        memory = np.empty(len(data) + _ALIGNMENT, np.uint8)
        self._bytes = memory[-memory.ctypes.data % _ALIGNMENT :][: len(data)]
        self._bytes[:] = np.frombuffer(data, np.uint8)
        self.address: int = self._bytes.ctypes.data
        if not is_valid_network(network_at(self.address), len(data)):
            raise ValueError("the weights do not form a network that this engine can play")

    def to_bytes(self) -> bytes:
        """The `Network` record of engine/records/network.py, which any host of the engine can play."""
        return self._bytes.tobytes()

    def overwrite(self, other: "PackedNetwork") -> None:
        """Take the weights of a network of the same shape, also in the games that this one is playing."""
        self._bytes[:] = other._bytes

    def outputs(self, globals_: Floats, units: Floats, actions: Floats) -> tuple[NDArray[np.float64], float]:
        """The logits and the value for one position, from all the features that `View.features` gives."""
        counts = np.array([[len(units)], [len(actions)]])
        logits, values = self.outputs_for_many(globals_[None], units, counts[0], actions, counts[1])
        return logits.astype(np.float64), float(values[0])

    def outputs_for_many(
        self, globals_: Floats, units: Floats, unit_counts: Ints, actions: Floats, action_counts: Ints
    ) -> tuple[Floats, Floats]:
        """A logit for each action row and a value for each position. The counts give each position's rows.

        Raises:
            ValueError: The arrays lack some of the engine's features, or do not fit the counts.
        """
        offsets = np.zeros((2, len(globals_) + 1), np.int64)
        np.cumsum(counts := np.array([unit_counts, action_counts]), axis=1, out=offsets[:, 1:])
        totals = len(globals_), *offsets[:, -1].tolist()
        shapes = [(total, len(FEATURES[group])) for total, group in zip(totals, _ROWS, strict=True)]
        if [
            globals_.shape,
            units.shape,
            actions.shape,
        ] != shapes or not 0 <= counts.min() <= counts.max() <= MAX_LEGAL:
            raise ValueError("the network needs all the engine's features, in as many rows as the counts say")
        tables = [
            rows_in(np.ascontiguousarray(rows, np.float32), row)
            for rows, row in zip((globals_, units, actions), _ROWS.values(), strict=True)
        ]
        logits, values = np.empty(len(actions), np.float32), np.empty(len(globals_), np.float32)
        inputs = tables[0], tables[1], offsets[0], tables[2], offsets[1]
        run_network(self.address, *inputs, logits, values, per_thread.scratch)
        return logits, values

    def __reduce__(self) -> tuple[Any, ...]:
        return PackedNetwork, (self.to_bytes(),)

    def __deepcopy__(self, memo: dict[int, Any]) -> "PackedNetwork":
        return self


def _padded(array: Floats) -> Floats:
    """With zeros after its rows, up to a whole number of blocks."""
    return np.concatenate([array, np.zeros((-len(array) % LANES, *array.shape[1:]), np.float32)])


class _Packer:
    """Its matrices have a row for each input, and a column for each output."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self.blocks: list[Floats] = []

    def _by_feature(self, group: str, weights: Floats) -> Floats:
        """With a row for each of the engine's features. Those that the network does not read get zeros."""
        rows = np.zeros((len(FEATURES[group]), weights.shape[1]), np.float32)
        np.add.at(rows, columns_of(group, self._features[group]), weights)
        return rows

    def _add(self, layer: Layer, biases: Floats, weights: Floats, group: str | None = None) -> None:
        layer.first = sum(map(len, self.blocks))
        layer.features = len(FEATURES[group]) if group else 0
        weights = np.concatenate([weights[: layer.features], _padded(weights[layer.features :])])
        by_output = _padded(np.vstack([biases, weights]).T)
        layer.parts, layer.outputs = (len(weights) - layer.features) // LANES, len(by_output) // LANES
        self.blocks.append(by_output.reshape(layer.outputs, LANES, -1).swapaxes(1, 2).reshape(-1, LANES))

    def _tower_inputs(self, weights: Floats) -> Floats:
        """Torch's order is the globals, and then each force's mean followed by its count."""
        globals_, forces = np.split(weights, [len(self._features["globals"])])
        own, enemy = np.split(forces, 2)
        means = _padded(own[:-1]), _padded(enemy[:-1])
        return np.vstack([self._by_feature("globals", globals_), *means, own[-1], enemy[-1]])

    def add_scorer(self, scorer: Scorer, tensors: Tensors) -> None:
        def layer(name: str) -> tuple[Floats, Floats]:
            return tensors[f"{name}.bias"], tensors[f"{name}.weight"].T

        biases, weights = layer("unit")
        self._add(scorer.unit, biases, self._by_feature("units", weights), "units")
        for name, tower in (("planner", scorer.planner), ("critic", scorer.critic)):
            biases, weights = layer(f"{name}.0")
            self._add(tower[0], biases, self._tower_inputs(weights), "globals")
            self._add(tower[1], *layer(f"{name}.2"))
        heads = zip(layer("biases"), layer("readout"), strict=True)
        self._add(scorer.heads, *(np.concatenate([_padded(each.T) for each in pair]).T for pair in heads))  # type: ignore[arg-type]
        weights = self._by_feature("actions", tensors["action.weight"].T)
        self._add(scorer.action, np.zeros_like(weights[0]), weights, "actions")
        self._add(scorer.value, *layer("value"))


def packed_network(by_side: Sequence[Tensors], features: Features, shaping: float) -> PackedNetwork:
    """Pack the built-in network.

    Args:
        by_side: Its `state_dict` as arrays: one that plays both sides, or the US's and the Soviets'.
        features: The names of the features that it reads, by group.
        shaping: As in its recipe.

    Raises:
        ValueError: It is another network, it has attention, or a weight is not finite.
    """
    memory = ctypes.create_string_buffer(HEADER_BYTES)
    header, packer = network_at(ctypes.addressof(memory)), _Packer(features)
    packed: dict[tuple[int, str], Scorer] = {}
    for side in range(2):
        tensors = by_side[side % len(by_side)]
        prefix = f"scorers.{side if 'scorers.1.unit.bias' in tensors else 0}."
        own = {name.removeprefix(prefix): each for name, each in tensors.items() if name.startswith(prefix)}
        if "attention.weight" in own:
            raise ValueError("it has attention")
        if (id(tensors), prefix) not in packed:
            packed[id(tensors), prefix] = scorer = Scorer()
            scorer.shaping = shaping
            try:
                packer.add_scorer(scorer, own)
            except (KeyError, IndexError, ValueError) as error:
                raise ValueError("its weights are not those of the built-in network") from error
        header.scorers[side] = packed[id(tensors), prefix]
    blocks = np.concatenate(packer.blocks, dtype=np.float32)
    if not np.isfinite(blocks).all():
        raise ValueError("it has NaN or infinite weights")
    header.magic, header.version, header.block_count = MAGIC, VERSION, len(blocks)
    header.unread = (
        unread_parts(features) & ~Part.UNIT_ROWS
    )  # It counts the units, whatever it reads of them.
    return PackedNetwork(memory.raw + blocks.tobytes())
