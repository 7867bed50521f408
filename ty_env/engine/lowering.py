"""Hands the engine's functions to Numba's compiler, each once, with the types that its annotations give."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from enum import IntEnum
from functools import cache
from types import FunctionType, ModuleType
from typing import Annotated, Any, get_args, get_origin
from unittest.mock import patch

import numba
from llvmlite import binding, ir
from numba.core import cgutils, compiler, types
from numba.core.callconv import CPUCallConv
from numba.core.registry import cpu_target
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.cpython import slicing
from numba.extending import intrinsic, lower_builtin, lower_cast, overload

from ty_env.engine import compiler as marks
from ty_env.engine.records.fields import Array, dtype_of

Function = Callable[..., Any]

UNALIASED = {
    "survey": (),
    "6engine8features": ("board", "view", "chart", "situation"),
    "7secrets6redact": ("board", "game"),
    "": ("board",),
}
"""Arguments by name, for the first key that is part of a function's mangled name."""


def build_library() -> tuple[Any, dict[str, Any]]:
    """The optimised library, and the descriptor of each entry in it."""
    library = cpu_target.target_context.codegen().create_library("ty_env")
    library.enable_object_caching()
    lower = cache(lambda function: _lower(function, library))
    _declare_primitives()
    for function in marks.RULES:
        _declare(function, lower)
    with _without_negative_indices(), _with_unaliased_records():
        descriptors = {name: lower(function) for name, function in marks.ENTRIES.items()}
    exported = {descriptor.llvm_cpython_wrapper_name for descriptor in descriptors.values()}
    for defined in library.get_defined_functions():
        if defined.name not in exported:
            defined.linkage = binding.Linkage.internal
    library.finalize()
    for descriptor in descriptors.values():
        descriptor.typemap = descriptor.calltypes = None
    return library, descriptors


def _without_negative_indices() -> AbstractContextManager[Any]:
    """No rule counts from the end of an array, so an index of NONE is a fault for bounds checks to find."""
    return patch.object(slicing, "fix_index", lambda builder, index, size: index)


def _with_unaliased_records() -> AbstractContextManager[Any]:
    """Tell LLVM which records no store through another argument changes, so it need not read them again."""
    decorate = CPUCallConv.decorate_function

    def decorate_records(convention: Any, function: Any, *others: Any, **named: Any) -> Any:
        decorate(convention, function, *others, **named)
        names = next(names for part, names in UNALIASED.items() if part in function.name)
        for argument in function.args:
            if argument.name.removeprefix("arg.") in names:
                argument.add_attribute("noalias")
        return function

    return patch.object(CPUCallConv, "decorate_function", decorate_records)


@cache
def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        _, item, dimensions = get_args(hint)
        return types.Array(numba.from_dtype(item), dimensions, "C")
    if get_origin(hint) is Array:
        return types.Array(_numba_type(get_args(hint)[0]), 1, "C")
    if get_origin(hint) is tuple:
        return types.Tuple.from_types([_numba_type(item) for item in get_args(hint)])
    plain: dict[Any, Any] = {None: types.none, bool: types.boolean, int: types.int64, float: types.float64}
    plain[range] = types.range_state64_type
    if hint in plain:
        return plain[hint]
    return types.int64 if issubclass(hint, IntEnum) else numba.from_dtype(dtype_of(hint))


def _signature(function: Function) -> Any:
    *arguments, result = (_numba_type(hint) for hint in function.__annotations__.values())
    return result(*arguments)


def _declare(function: Function, lower: Callable[[Function], Any]) -> None:
    """Let compiled code call `function`."""
    signature = _signature(function)
    template = type(function.__name__, (ConcreteTemplate,), {"key": function, "cases": [signature]})
    infer_global(function, types.Function(template))

    def call(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return context.call_internal(builder, lower(function), signature, arguments)

    lower_builtin(function, *signature.args)(call)


def _lower(function: Function, library: Any) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cfunc_wrapper = flags.release_gil = True
    flags.no_cpython_wrapper = function not in marks.ENTRIES.values()
    flags.forceinline = function in marks.INLINED
    flags.boundscheck = bool(numba.config.BOUNDSCHECK)
    flags.error_model = "numpy"
    flags.nrt = False
    signature = _signature(function)
    contexts = cpu_target.typing_context, cpu_target.target_context
    plain = _with_plain_constants(function)
    return compiler.compile_extra(
        *contexts, plain, signature.args, signature.return_type, flags, {}, library
    ).fndesc


def _with_plain_constants(function: Function) -> Function:
    """Enum members become ints, entries the functions that they wrap, and casts 64 bits wide."""
    scope = dict(function.__globals__, int=types.int64, float=types.float64)
    for name in function.__code__.co_names:
        value = scope.get(name)
        if isinstance(value, type) and issubclass(value, IntEnum):
            scope[name] = _constants(value)
        elif isinstance(value, IntEnum):
            scope[name] = int(value)
        elif isinstance(value, FunctionType):
            scope[name] = getattr(value, "__wrapped__", value)
    return FunctionType(function.__code__, scope, function.__name__)


@cache
def _constants(enum: type[IntEnum]) -> ModuleType:
    module = ModuleType(enum.__name__)
    vars(module).update({name: int(member) for name, member in enum.__members__.items()})
    return module


def _declare_primitives() -> None:
    # A record's array is laid out like any other, but Numba will not pass it as one.
    lower_cast(types.NestedArray, types.Array)(lambda context, builder, given, wanted, value: value)
    primitives: dict[Function, Any] = {
        marks.copy: lambda target, source: lambda target, source: _copy(target, source),
        marks.zero: lambda target: lambda target: _zero(target),
        marks.copy_items: lambda target, source, start, stop: (
            lambda target, source, start, stop: _copy_items(target, source, start, stop)
        ),
        marks.lowest_bit: lambda word: lambda word: _lowest_bit(word),
        marks.without_lowest_bit: lambda word: lambda word: word & (word - 1),
    }
    for primitive, implementation in primitives.items():
        overload(primitive, jit_options={"forceinline": True})(implementation)


def _typed(definition: Function) -> Any:
    return intrinsic(definition)


@_typed
def _copy(_: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        cgutils.raw_memmove(builder, *arguments, cgutils.intp_t(target.size), 1)

    return types.none(target, target), emit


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


@_typed
def _lowest_bit(_: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.int64), emit
