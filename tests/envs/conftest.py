import dataclasses

import numpy as np
import pytest


def same(a, b):
    """Whether two observations, or anything else made of arrays, are equal."""
    if dataclasses.is_dataclass(a):
        return same(dataclasses.astuple(a), dataclasses.astuple(b))
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, tuple | list):
        return len(a) == len(b) and all(same(x, y) for x, y in zip(a, b, strict=True))
    return np.array_equal(a, b)


@pytest.fixture(name="same")
def same_fixture():
    return same
