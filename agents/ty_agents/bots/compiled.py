"""Whether the engine can play a bot's network in place of ONNX Runtime."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ty_agents.bots.files import GROUPS, open_model
from ty_env.layout import FEATURES, columns_of
from ty_env.networks import PackedNetwork, network_in

_ROWS = 6


class CompiledNetwork(NamedTuple):
    network: PackedNetwork
    same_value: bool
    """False if the graph's value has a potential that the engine lacks, such as a user's."""


def _agree(ours: NDArray[np.float64], theirs: NDArray[np.float32]) -> bool:
    return ours.shape == theirs.shape and bool(np.abs(ours - theirs).max() < 1e-4 * (10 + np.abs(ours).max()))


@lru_cache(maxsize=8)
def compiled_network(model: bytes) -> CompiledNetwork | None:
    """None unless it gives the graph's logits on made-up positions, since a graph may have been edited."""
    try:
        network = network_in(model)
    except ValueError:
        return None
    (session, metadata), random, same_value = open_model(model), np.random.default_rng(0), True
    for soviet, attacker in np.ndindex(2, 2):
        globals_, units, actions = (
            random.random((_ROWS, len(FEATURES[group])), np.float32) ** 4 for group in GROUPS
        )
        globals_[:, columns_of("globals", ("soviet", "attacker"))] = soviet, attacker
        present = columns_of("units", ("on_map", "waiting", "own"))
        units[:, present] = [(1, 0, row % 2) for row in range(_ROWS)]
        rows = globals_[0], units, actions
        inputs = {
            group: array.take(columns_of(group, metadata.features[group]), axis=-1)
            for group, array in zip(GROUPS, rows, strict=True)
        }
        try:
            wanted = session.run(["logits", "value"], inputs)
        except Exception:  # The bot reports it, when it is asked to play.
            return None
        logits, value = network.outputs(*rows)
        if not (_agree(logits, wanted[0]) and np.isfinite(wanted[1]).all()):
            return None
        same_value &= _agree(np.array([value]), wanted[1])
    return CompiledNetwork(network, same_value)
