"""The compiled forms of the primitives, written in LLVM's instructions."""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_cast, overload

from ty_env.engine.jit import primitives
from ty_env.engine.records.visibility import Viewer, visible_bits

Function = Callable[..., Any]

CACHE_LINE = 64
RECORDS: dict[Any, type] = {}
"""The class of each record that a rule takes, by its Numba type."""


@cache
def declare_primitives() -> None:
    # A record's array is laid out like any other, but Numba will not pass it as one.
    lower_cast(types.NestedArray, types.Array)(lambda context, builder, given, wanted, value: value)
    compiled: dict[Function, Any] = {
        primitives.copy: lambda target, source: lambda target, source: _copy(target, source),
        primitives.zero: lambda target: lambda target: _zero(target),
        primitives.copy_items: lambda target, source, start, stop: (
            lambda target, source, start, stop: _copy_items(target, source, start, stop)
        ),
        primitives.copy_visible: lambda target, source, viewers: (
            lambda target, source, viewers: _copy_visible(target, source, viewers)
        ),
        primitives.clamp: lambda row, lowest, highest: (
            lambda row, lowest, highest: _clamp(row, lowest, highest)
        ),
        primitives.prefetch: lambda record, size: lambda record, size: _prefetch(record, size),
        primitives.prefetch_items: lambda array, start, stop: (
            lambda array, start, stop: _prefetch_items(array, start, stop)
        ),
        primitives.lowest_bit: lambda word: lambda word: _lowest_bit(word),
        primitives.without_lowest_bit: lambda word: lambda word: word & (word - 1),
    }
    for primitive, implementation in compiled.items():
        overload(primitive, jit_options={"forceinline": True})(implementation)


def _typed(definition: Function) -> Any:
    return intrinsic(definition)


@_typed
def _copy(_: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        cgutils.raw_memmove(builder, *arguments, cgutils.intp_t(target.size), 1)

    return types.none(target, target), emit


def _at(builder: Any, record: Any, offset: int, item: Any) -> Any:
    memory = builder.bitcast(record, cgutils.voidptr_t)
    return builder.bitcast(builder.gep(memory, [cgutils.intp_t(offset)]), item.as_pointer())


@_typed
def _copy_visible(_: Any, target: Any, source: Any, viewers: Any) -> Any:
    """Up to 32 bytes at a time, under a mask that is a constant wherever `viewers` is."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        given = arguments[2]
        roles = {
            role: builder.trunc(builder.lshr(given, given.type(role.bit_length() - 1)), ir.IntType(1))
            for role in Viewer
        }
        for start in range(0, target.size, 32):
            piece = ir.VectorType(ir.IntType(8), min(32, target.size - start))
            mask = piece(None)
            for role, applies in roles.items():
                visible = visible_bits(RECORDS[target], role).to_bytes(target.size, "little")
                shown = piece(list(visible[start : start + piece.count]))
                mask = builder.or_(mask, builder.select(applies, shown, piece(None)))
            into, out_of = (_at(builder, record, start, piece) for record in arguments[:2])
            builder.store(builder.and_(builder.load(out_of, align=1), mask), into, align=1)

    return types.none(target, target, types.int64), emit


@_typed
def _clamp(_: Any, row: Any, lowest: Any, highest: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        floats = _at(builder, arguments[0], 0, ir.FloatType())
        with cgutils.for_range(builder, cgutils.intp_t(row.size // 4)) as loop:
            place = builder.gep(floats, [loop.index])
            value = builder.load(place)
            for beyond, bound in zip("<>", arguments[1:], strict=True):
                value = builder.select(builder.fcmp_ordered(beyond, value, bound), bound, value)
            builder.store(value, place)

    return types.none(row, types.float32, types.float32), emit


@_typed
def _zero(_: Any, target: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        cgutils.memset(builder, arguments[0], cgutils.intp_t(target.size), 0)

    return types.none(target), emit


@_typed
def _copy_items(_: Any, target: Any, source: Any, start: Any, stop: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        first, last = arguments[2:]
        ends = [
            builder.gep(context.make_array(target)(context, builder, a).data, [first]) for a in arguments[:2]
        ]
        step = context.get_abi_sizeof(context.get_data_type(target.dtype))
        cgutils.raw_memmove(builder, *ends, builder.sub(last, first), step)

    return types.none(target, target, types.int64, types.int64), emit


def _prefetch_lines(builder: Any, start: Any, size: Any) -> None:
    number, memory = ir.IntType(32), builder.bitcast(start, cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
    hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    for_reading, into_every_cache, as_data = number(0), number(3), number(1)
    with cgutils.for_range_slice(builder, size.type(0), size, size.type(CACHE_LINE)) as (offset, _):
        builder.call(hint, [builder.gep(memory, [offset]), for_reading, into_every_cache, as_data])


@_typed
def _prefetch(_: Any, record: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        _prefetch_lines(builder, *arguments)

    return types.none(record, types.int64), emit


@_typed
def _prefetch_items(_: Any, array: Any, start: Any, stop: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        items, first, last = arguments
        step = first.type(context.get_abi_sizeof(context.get_data_type(array.dtype)))
        memory = builder.gep(context.make_array(array)(context, builder, items).data, [first])
        _prefetch_lines(builder, memory, builder.mul(builder.sub(last, first), step))

    return types.none(array, types.int64, types.int64), emit


@_typed
def _lowest_bit(_: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.int64), emit
