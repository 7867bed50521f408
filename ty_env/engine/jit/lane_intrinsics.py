"""The compiled forms of `lanes`, in LLVM's portable vectors. None may be fused or reordered."""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, overload

from ty_env.engine.jit import lanes
from ty_env.engine.jit.lanes import LANES

FLOAT, INDEX, WORD = ir.FloatType(), ir.IntType(32), ir.IntType(64)
BLOCK = ir.VectorType(FLOAT, LANES)
GROUP = ir.VectorType(FLOAT, 8)
"""The inputs that are compared with zero at once."""


@cache
def declare_lanes() -> None:
    compiled: dict[Callable[..., Any], Any] = {
        lanes.add_products: lambda sums, inputs, weights: (
            lambda sums, inputs, weights: _add_products(sums, inputs, weights)
        ),
        lanes.add_rectified: lambda sums, values: lambda sums, values: _add_rectified(sums, values),
        lanes.rectified_dot: lambda values, weights: lambda values, weights: _rectified_dot(values, weights),
    }
    for primitive, implementation in compiled.items():
        overload(primitive, jit_options={"forceinline": True})(implementation)


def _typed(definition: Callable[..., Any]) -> Any:
    return intrinsic(definition)


def _address(builder: Any, record: Any, kind: Any, floats: Any) -> Any:
    """Of a value of that kind, so many floats into a record."""
    start = builder.bitcast(record, FLOAT.as_pointer())
    return builder.bitcast(builder.gep(start, [floats], inbounds=True), kind.as_pointer())


def _load(builder: Any, record: Any, kind: Any = BLOCK, floats: Any = None) -> Any:
    return builder.load(_address(builder, record, kind, floats or WORD(0)), align=4)


def _store(builder: Any, record: Any, block: Any) -> None:
    builder.store(block, _address(builder, record, BLOCK, WORD(0)), align=4)


def _picked(builder: Any, vector: Any, places: Any) -> Any:
    order = ir.Constant(ir.VectorType(INDEX, len(places)), list(places))
    return builder.shuffle_vector(vector, vector, order)


def _rectified(builder: Any, record: Any) -> Any:
    values, zeros = _load(builder, record), BLOCK(None)
    return builder.select(builder.fcmp_ordered(">", values, zeros), values, zeros)


def _nonzero_bits(builder: Any, inputs: Any, start: int, stop: int) -> Any:
    """A bit for each of up to 64 floats. The last group may overlap the one before it."""
    bits = WORD(0)
    for first in (min(each, stop - GROUP.count) for each in range(start, stop, GROUP.count)):
        flags = builder.fcmp_unordered("!=", _load(builder, inputs, GROUP, WORD(first)), GROUP(None))
        group = builder.zext(builder.bitcast(flags, ir.IntType(GROUP.count)), WORD)
        shift = builder.shl if first >= start else builder.lshr
        bits = builder.or_(bits, shift(group, WORD(abs(first - start))))
    return bits


@_typed
def _add_products(_: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    count = inputs.size // 4
    assert count >= GROUP.count

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        target, row, matrix = arguments
        total = cgutils.alloca_once_value(builder, _load(builder, target))
        for start in range(0, count, WORD.width):
            bits = _nonzero_bits(builder, row, start, min(start + WORD.width, count))
            left = cgutils.alloca_once_value(builder, bits)
            test, body, end = (builder.append_basic_block() for _ in range(3))
            builder.branch(test)
            builder.position_at_end(test)
            bits = builder.load(left)
            builder.cbranch(builder.icmp_unsigned("!=", bits, WORD(0)), body, end)
            builder.position_at_end(body)
            place = builder.add(builder.cttz(bits, ir.IntType(1)(1)), WORD(start))
            value = builder.insert_element(BLOCK(None), _load(builder, row, FLOAT, place), INDEX(0))
            block = _load(builder, matrix, BLOCK, builder.mul(place, WORD(LANES)))
            product = builder.fmul(_picked(builder, value, [0] * LANES), block)
            builder.store(builder.fadd(builder.load(total), product), total)
            builder.store(builder.and_(bits, builder.sub(bits, WORD(1))), left)
            builder.branch(test)
            builder.position_at_end(end)
        _store(builder, target, builder.load(total))

    return types.none(sums, inputs, weights), emit


@_typed
def _add_rectified(_: Any, sums: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        total = builder.fadd(_load(builder, arguments[0]), _rectified(builder, arguments[1]))
        _store(builder, arguments[0], total)

    return types.none(sums, values), emit


@_typed
def _rectified_dot(_: Any, values: Any, weights: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        products = builder.fmul(_rectified(builder, arguments[0]), _load(builder, arguments[1]))
        while half := products.type.count // 2:
            halves = (_picked(builder, products, range(start, start + half)) for start in (0, half))
            products = builder.fadd(*halves)
        return builder.fpext(builder.extract_element(products, INDEX(0)), ir.DoubleType())

    return types.float64(values, weights), emit
