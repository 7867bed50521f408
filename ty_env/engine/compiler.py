"""The decorators that mark engine code, and the few primitives that differ between the two engines.

A `@rule` stays a plain function: Python may call it, and it then runs uncompiled. An `@entry` is where Python
hands over to machine code, unless `TY_ENV_ENGINE=python`. A `@hook` is where optional rules join in. All take
their Numba types from their annotations.
"""

import ctypes
import os
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ty_env.engine.records.fields import Array, Table, dtype_of
from ty_env.engine.records.visibility import visible_bits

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
WITHOUT_GIL: set[Callable[..., Any]] = set()
WRITES_BOARD: set[Callable[..., Any]] = set()
POINTERS: dict[Callable[..., Any], type] = {}


class Extension(NamedTuple):
    options: tuple[str, ...]
    function: Callable[..., Any]


HOOKS: dict[Callable[..., Any], list[Extension]] = {}


class _Running(dict[str, Callable[..., Any]]):
    """The machine code in use, by entry."""

    packed = False

    def __missing__(self, name: str) -> Callable[..., Any]:
        with _switching:
            from ty_env.engine.linker import machine_code

            self.update(machine_code(self.packed))
            return self[name]


_running = _Running()
_switching = threading.RLock()
"""Held while a build is loaded or replaced. A fork waits for it, or the child could never get it."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_switching.acquire, after_in_parent=_switching.release, after_in_child=_switching.release
    )


def rule(function: Callable[P, R]) -> Callable[P, R]:
    RULES.append(function)
    return function


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """A rule that inner loops call, and that is always compiled into its caller."""
    INLINED.add(function)
    return rule(function)


def precomputes(function: Callable[P, R]) -> Callable[P, R]:
    """A rule that fills in the board before play. Any other may assume that the board does not change."""
    WRITES_BOARD.add(function)
    return rule(function)


def entry(function: Callable[P, R]) -> Callable[P, R]:
    """Arguments are positional, and their types are trusted: compiled code does not check them.

    It holds the GIL, so no other thread sees a record half changed.
    """
    ENTRIES[function.__name__] = rule(function)
    if not COMPILED:
        return function
    name = function.__name__

    @wraps(function)
    def call(*args: Any) -> Any:
        return _running[name](*args)

    return cast(Callable[P, R], call)


def parallel_entry(function: Callable[P, R]) -> Callable[P, R]:
    """An entry that releases the GIL. Its caller makes sure that no other thread uses what it writes."""
    WITHOUT_GIL.add(function)
    return entry(function)


def hook(function: Callable[P, R]) -> Callable[P, R]:
    """Its first argument is the board. One that returns a value hands its last argument through each
    extension in turn; with none, that is its result, and a build without packs has no trace of it."""
    extensions: list[Extension] = []
    HOOKS[rule(function)] = extensions
    filters = function.__annotations__["return"] is not None

    @wraps(function)
    def call(board: Any, *args: Any) -> Any:
        for extension in extensions if board.packed else ():
            if not extension.options or any(getattr(board.packs, name) for name in extension.options):
                value = extension.function(board, *args)
                args = (*args[:-1], value) if filters else args
        return function(board, *args)  # type: ignore[call-arg]

    return cast(Callable[P, R], call)


def extends(point: Callable[..., Any], *options: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """A rule that a hook calls while one of these options is on or, if none is named, while any is.

    `packs/order.py` says where it comes among that hook's extensions.
    """
    declared = cast(Any, point).__wrapped__

    def register(function: Callable[P, R]) -> Callable[P, R]:
        if list(function.__annotations__.values()) != list(declared.__annotations__.values()):
            raise TypeError(f"{function.__name__} must take and return the types of {declared.__name__}")
        HOOKS[declared].append(Extension(options, function))
        return inline(function)

    return register


def switch_to_packs(load_rules: Callable[[], None]) -> None:
    """From now on, run the build that has the optional rules, which that function loads."""
    with _switching:
        if not _running.packed:
            load_rules()
            _running.packed = True
            _running.clear()


def items(table: Table[T]) -> Array[T]:
    """A table as the running engine takes it."""
    return cast(Array[T], table.array) if COMPILED else table.items


def rows_in(floats: NDArray[np.float32], row: type[T]) -> Array[T]:
    """A contiguous array as records whose fields are all floats, sharing the memory."""
    rows = np.frombuffer(floats, dtype_of(row))
    return cast(Array[T], rows if COMPILED else (cast(Any, row) * len(rows)).from_buffer(floats))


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


def lowest_bit(word: int) -> int:
    """The place of the lowest set bit of a word that is not zero."""
    return (word & -word).bit_length() - 1


def without_lowest_bit(word: int) -> int:
    return word & (word - 1) & 0xFFFF_FFFF_FFFF_FFFF


def address_of(item: Any) -> int:
    return ctypes.addressof(item)
