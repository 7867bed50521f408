"""The few operations that differ between the two engines. `intrinsics` has their compiled forms."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ty_env.engine.jit.registry import COMPILED, POINTERS
from ty_env.engine.records.fields import Array, Table
from ty_env.engine.records.visibility import visible_bits

T = TypeVar("T")


def items(table: Table[T]) -> Array[T]:
    """A table as the running engine takes it."""
    return cast("Array[T]", table.array) if COMPILED else table.items


def rows_in(floats: NDArray[np.float32], row: type[T]) -> Array[T]:
    """A contiguous array as records whose fields are all floats, sharing the memory."""
    rows = np.frombuffer(floats, cast(Any, row)._dtype_)
    return cast("Array[T]", rows if COMPILED else (cast(Any, row) * len(rows)).from_buffer(floats))


def pointer_to(cls: type[T]) -> Callable[[int], T]:
    """A primitive that gives the record at an address. Python keeps that record alive meanwhile."""

    def record_at(address: int) -> T:
        return cast(T, cast(Any, cls).from_address(address))

    POINTERS[record_at] = cls
    return record_at


def copy(target: T, source: T) -> None:
    """Copy one record over another."""
    ctypes.memmove(address_of(target), address_of(source), ctypes.sizeof(cast(Any, source)))


def copy_items(target: Array[T], source: Array[T], start: int, stop: int) -> None:
    """Copy a stretch of one record's array over the same stretch of another's."""
    step = ctypes.sizeof(cast(Any, source)._type_)
    ctypes.memmove(
        address_of(target) + start * step, address_of(source) + start * step, (stop - start) * step
    )


def copy_visible(target: T, source: T, viewers: int) -> None:
    """Copy the fields that are declared visible to any of these `Viewer` bits, and clear all other bytes."""
    size = ctypes.sizeof(cast(Any, source))
    seen = int.from_bytes(cast(Any, source), "little") & visible_bits(cast(Any, type(source)), viewers)
    ctypes.memmove(address_of(target), seen.to_bytes(size, "little"), size)


def clamp(row: object, lowest: float, highest: float) -> None:
    """Bring every field of a record of floats within bounds."""
    floats = np.frombuffer(cast(Any, row), np.float32)
    floats.clip(lowest, highest, out=floats)


def zero(target: object) -> None:
    """Clear a record."""
    ctypes.memset(address_of(target), 0, ctypes.sizeof(cast(Any, target)))


def prefetch(record: object, size: int) -> None:
    """Start loading that many bytes of a record into the processor's cache. It changes no result."""


def prefetch_items(array: Array[T], start: int, stop: int) -> None:
    """The same for a stretch of an array."""


def lowest_bit(word: int) -> int:
    """The place of the lowest set bit of a word that is not zero."""
    return (word & -word).bit_length() - 1


def without_lowest_bit(word: int) -> int:
    return word & (word - 1) & 0xFFFF_FFFF_FFFF_FFFF


def address_of(item: Any) -> int:
    return ctypes.addressof(item)
