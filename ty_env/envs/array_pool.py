"""Large arrays whose memory is used again once nobody holds them."""

import math
import weakref
from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

SMALLEST = 1 << 22
"""In floats. The C library itself keeps the memory of smaller arrays."""


class ArrayPool:
    """Fresh memory from the system costs a page fault for each page, at every step of a large batch."""

    def __init__(self) -> None:
        self._spare: deque[NDArray[np.float32]] = deque(maxlen=2)

    def empty(self, *shape: int) -> NDArray[np.float32]:
        """Like `np.empty`. No other array that is still in use shares its memory."""
        size = math.prod(shape)
        if size < SMALLEST:
            return np.empty(shape, np.float32)
        if not self._spare or len(memory := self._spare.pop()) < size:
            memory = np.empty(size + size // 4, np.float32)
        # Every view of this array keeps it alive, since NumPy does not look through a memoryview.
        lent = np.frombuffer(memory.data, np.float32, size)
        weakref.finalize(lent, self._spare.append, memory)
        return lent.reshape(shape)

    def __reduce__(self) -> tuple[Any, ...]:
        return ArrayPool, ()
