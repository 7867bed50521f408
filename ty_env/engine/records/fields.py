"""Annotated classes as flat memory.

`@record` turns a class of annotations into a ctypes structure. Python reads its fields as plain ints, and
compiled code sees the same bytes as a Numba record, so both engines share one layout.
"""

import ctypes
import mmap
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import (
    Annotated,
    Any,
    Generic,
    NamedTuple,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
    overload,
)

import numpy as np
from numpy.typing import NDArray

from ty_env.engine.records.visibility import SeenBy

T = TypeVar("T")

I8 = Annotated[int, ctypes.c_int8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]
F32 = Annotated[float, ctypes.c_float]
F64 = Annotated[float, ctypes.c_double]

Ints = Annotated[NDArray[np.int64], np.int64, 1]
IntGrid = Annotated[NDArray[np.int64], np.int64, 2]
Mask = Annotated[NDArray[np.int8], np.int8, 1]
Floats = Annotated[NDArray[np.float32], np.float32, 1]
FloatGrid = Annotated[NDArray[np.float32], np.float32, 2]


class Within(NamedTuple):
    """The values that a file may give a field, as in `Annotated[I8, Within(0, 9)]`."""

    lowest: int
    highest: int


class Array(Protocol[T]):
    """In a record, `Annotated[Array[T], length]`. As an argument, the `items` of a `Table`."""

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __setitem__(self, index: int, value: T) -> None: ...
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...


def _ctype(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        base, detail, *_ = get_args(hint)
        return _ctype(get_args(base)[0]) * detail if get_origin(base) is Array else detail
    if hint is bool:
        return ctypes.c_bool
    return ctypes.c_int8 if issubclass(hint, IntEnum) else hint


def _numpy_type(ctype: Any) -> np.dtype[Any]:
    shape = []
    while issubclass(ctype, ctypes.Array):
        shape.append(ctype._length_)
        ctype = cast(Any, ctype)._type_
    item = getattr(ctype, "_dtype_", None) or np.dtype(ctype)
    return np.dtype((item, tuple(shape))) if shape else item


def _from_bytes(cls: Any, content: bytes) -> Any:
    return cls.from_buffer_copy(content)


def _without_visibility(hint: Any) -> tuple[Any, SeenBy | None]:
    base, *details = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    declared = [detail for detail in details if isinstance(detail, SeenBy)]
    if not declared:
        return hint, None
    others = [detail for detail in details if not isinstance(detail, SeenBy)]
    seen_by = SeenBy(sum(part.viewers for part in declared), any(part.disclosed for part in declared))
    return cast(Any, Annotated)[(base, *others)] if others else base, seen_by


def record(cls: type[T]) -> type[T]:
    """The fields of base classes come after the class's own."""
    hints = {name: hint for part in cls.__mro__[:-1] for name, hint in part.__annotations__.items()}
    assert len(hints) == sum(len(part.__annotations__) for part in cls.__mro__[:-1]), "a field is given twice"
    declared = {name: _without_visibility(hint) for name, hint in hints.items()}
    hints = {name: hint for name, (hint, _) in declared.items()}
    fields = [(name, _ctype(hint)) for name, hint in hints.items()] or [("_unused", ctypes.c_int8)]
    body = {
        "_fields_": fields,
        "_hints_": hints,
        "_seen_by_": {name: seen_by for name, (_, seen_by) in declared.items() if seen_by},
        "_parts_": cls.__mro__[:-1],
        "__slots__": (),
        "__doc__": cls.__doc__,
        "__module__": cls.__module__,
        "__reduce__": lambda self: (_from_bytes, (type(self), bytes(self))),
        "data": property(lambda self: self),  # Numba asks a record for its memory by this name.
    }
    made: Any = type(cls.__name__, (ctypes.Structure,), body)
    made._dtype_ = np.dtype([(name, _numpy_type(ctype)) for name, ctype in fields], align=True)
    return cast(type[T], made)


def hints_of(cls: type) -> dict[str, Any]:
    return dict(cast(Any, cls)._hints_)


def dtype_of(cls: type) -> np.dtype[Any]:
    return cast("np.dtype[Any]", cast(Any, cls)._dtype_)


def offset_of(cls: type, field: str) -> int:
    return int(getattr(cls, field).offset)


def unfilled(cls: type[T]) -> T:
    """A record whose memory is not cleared, for a copy to fill."""
    structure: Any = cls
    return cast(T, structure.from_buffer(np.empty(ctypes.sizeof(structure), np.uint8)))


def duplicate(item: T) -> T:
    return cast(T, cast(Any, type(item)).from_buffer_copy(item))


def as_numpy(array: Array[Any]) -> NDArray[Any]:
    """A record's array as NumPy sees it, sharing the memory."""
    shaped = _numpy_type(type(array))
    return np.frombuffer(cast(Any, array), shaped.base).reshape(shaped.shape)


def _zeros(count: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Most of a record is never touched. NumPy asks for huge pages, which would make it all resident."""
    if count * dtype.itemsize < 256 << 20:
        return np.zeros(count, dtype)
    return np.frombuffer(mmap.mmap(-1, count * dtype.itemsize, access=mmap.ACCESS_COPY), dtype)


class Table(Generic[T]):
    """Zeroed records side by side. Pass the table to an entry; read and write `items` from Python."""

    def __init__(self, cls: type[T], count: int) -> None:
        self.cls = cls
        self.array = _zeros(count, dtype_of(cls))
        self.items: Array[T] = (cast(Any, cls) * count).from_buffer(self.array.view(np.uint8))

    @classmethod
    def of(cls, kind: type[T], records: Sequence[T]) -> "Table[T]":
        table = cls(kind, len(records))
        for index, item in enumerate(records):
            table.items[index] = item
        return table

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.cls, len(self.array)), self.array.tobytes()

    def __setstate__(self, state: bytes) -> None:
        self.array.view(np.uint8)[:] = np.frombuffer(state, np.uint8)
