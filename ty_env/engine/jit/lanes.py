"""Arithmetic on blocks of floats, for the network. `lane_intrinsics` has the compiled forms.

Both forms round every product and sum to single precision, in the same order, so all hosts get the same bits.
"""

import ctypes
from typing import Annotated, Any, cast

import numpy as np
from numpy.typing import NDArray

from ty_env.engine.records.fields import F32, Array, record

LANES = 32


@record
class Lanes:
    at: Annotated[Array[F32], LANES]


def _floats(row: object) -> NDArray[np.float32]:
    return np.frombuffer(cast(Any, row), np.float32)


def add_products(sums: Lanes, inputs: object, weights: Lanes) -> None:
    """Add each float of a record times its block of weights. `weights` is the first of those blocks.

    Inputs of zero, which are most, cost nothing.
    """
    values, total = _floats(inputs), _floats(sums)
    memory = (ctypes.c_float * (LANES * len(values))).from_address(ctypes.addressof(cast(Any, weights)))
    blocks = _floats(memory).reshape(-1, LANES)
    for place in np.flatnonzero(values):
        total += values[place] * blocks[place]


def add_rectified(sums: Lanes, values: Lanes) -> None:
    """Add the values that are above zero."""
    _floats(sums)[:] += np.fmax(_floats(values), 0)


def rectified_dot(values: Lanes, weights: Lanes) -> float:
    """The weighted sum of the values that are above zero."""
    products = np.fmax(_floats(values), 0) * _floats(weights)
    while half := len(products) // 2:
        products = products[:half] + products[half:]
    return float(products[0])
