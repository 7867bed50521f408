"""Giving a trained built-in network more weights, without changing what it computes."""

import numpy as np

from ty_agents.learn.network import Architecture, Network, Weights


def widened(
    architecture: Architecture, weights: Weights, width: int, seed: int
) -> tuple[Architecture, Weights]:
    """The new hidden units start with random inputs, and no output reads them until training changes that."""
    if width < architecture.width:
        raise ValueError(f"its width is {architecture.width}, and a network can only be made wider")
    if architecture.attention and width > architecture.width:
        raise ValueError("a network with attention cannot be made wider")
    wider = architecture.model_copy(update={"width": width})
    grown = Network(wider, seed).weights()
    # The towers read the globals, and then each side's pooled units with its count.
    globals_, old, new = len(architecture.features["globals"]), architecture.width // 2, width // 2
    pooled = np.array([*range(old), new])
    state = np.concatenate([np.arange(globals_), globals_ + pooled, globals_ + new + 1 + pooled])
    for name, array in weights.items():
        layer = name.split(".", 2)[2]
        grown[name][: None if layer.startswith("readout") else len(array)] = 0
        if array.ndim == 1:
            grown[name][: len(array)] = array
        else:
            columns = state if layer.endswith(".0.weight") else np.arange(array.shape[1])
            grown[name][: len(array), columns] = array
    return wider, grown
