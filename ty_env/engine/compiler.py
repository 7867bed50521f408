"""The two decorators that mark engine code, and the few primitives that differ between the two engines.

A `@rule` stays a plain function: Python may call it, and it then runs uncompiled. An `@entry` is where Python
hands over to machine code, unless `TY_ENV_ENGINE=python`. Both take their Numba types from their annotations.
"""

import ctypes
import os
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ty_env.engine.records.fields import Array, Table, dtype_of

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

ENGINE = os.environ.get("TY_ENV_ENGINE", "numba").strip().lower() or "numba"
if ENGINE not in ("numba", "python"):
    raise ValueError(f"TY_ENV_ENGINE is {ENGINE!r}; set it to 'numba' or 'python'")
COMPILED = ENGINE == "numba"

RULES: list[Callable[..., Any]] = []
INLINED: set[Callable[..., Any]] = set()
ENTRIES: dict[str, Callable[..., Any]] = {}


def rule(function: Callable[P, R]) -> Callable[P, R]:
    RULES.append(function)
    return function


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """A rule that inner loops call, and that is always compiled into its caller."""
    INLINED.add(function)
    return rule(function)


def entry(function: Callable[P, R]) -> Callable[P, R]:
    """Arguments are positional, and their types are trusted: compiled code does not check them."""
    ENTRIES[function.__name__] = rule(function)
    if not COMPILED:
        return function
    compiled: Any = None

    @wraps(function)
    def call(*args: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            from ty_env.engine.linker import machine_code

            compiled = machine_code()[function.__name__]
        return compiled(*args)

    return cast(Callable[P, R], call)


def items(table: Table[T]) -> Array[T]:
    """A table as the running engine takes it."""
    return cast(Array[T], table.array) if COMPILED else table.items


def rows_in(floats: NDArray[np.float32], row: type[T]) -> Array[T]:
    """A contiguous array as records whose fields are all floats, sharing the memory."""
    rows = np.frombuffer(floats, dtype_of(row))
    return cast(Array[T], rows if COMPILED else (cast(Any, row) * len(rows)).from_buffer(floats))


def copy(target: T, source: T) -> None:
    """Copy one record over another."""
    ctypes.memmove(_address(target), _address(source), ctypes.sizeof(cast(Any, source)))


def copy_items(target: Array[T], source: Array[T], start: int, stop: int) -> None:
    """Copy a stretch of one record's array over the same stretch of another's."""
    step = ctypes.sizeof(cast(Any, source)._type_)
    ctypes.memmove(_address(target) + start * step, _address(source) + start * step, (stop - start) * step)


def zero(target: object) -> None:
    """Clear a record."""
    ctypes.memset(_address(target), 0, ctypes.sizeof(cast(Any, target)))


def lowest_bit(word: int) -> int:
    """The place of the lowest set bit of a word that is not zero."""
    return (word & -word).bit_length() - 1


def without_lowest_bit(word: int) -> int:
    return word & (word - 1) & 0xFFFF_FFFF_FFFF_FFFF


def _address(item: Any) -> int:
    return ctypes.addressof(item)
