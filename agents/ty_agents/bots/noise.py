"""The random numbers of a bot with a temperature. export/wasm/network.js draws the same ones."""

import numpy as np
from numpy.typing import NDArray

_STEP = 0x9E3779B9


class GumbelNoise:
    """A 32-bit counter and an integer hash, which any language can repeat."""

    def __init__(self, seed: int) -> None:
        self._counter = seed % 2**32

    def gumbel(self, size: int) -> NDArray[np.float64]:
        """Added to logits, these make the highest sum a draw from their softmax."""
        bits = np.arange(1, size + 1, dtype=np.uint32) * np.uint32(_STEP) + np.uint32(self._counter)
        self._counter = (self._counter + size * _STEP) % 2**32
        bits = (bits ^ bits >> 16) * np.uint32(0x85EBCA6B)
        bits = (bits ^ bits >> 13) * np.uint32(0xC2B2AE35)
        noise: NDArray[np.float64] = -np.log(-np.log(((bits ^ bits >> 16) + 0.5) / 2**32))
        return noise
