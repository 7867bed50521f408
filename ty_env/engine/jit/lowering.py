"""Hands the engine's functions to Numba's compiler, each once, with the types that its annotations give."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from types import FunctionType, ModuleType
from typing import Annotated, Any, cast, get_args, get_origin

import numba
from llvmlite import binding
from numba.core import compiler, types
from numba.core.registry import cpu_target
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

from ty_env.engine.jit import registry
from ty_env.engine.jit.intrinsics import RECORDS, declare_primitives
from ty_env.engine.jit.lane_intrinsics import declare_lanes
from ty_env.engine.jit.numba_patches import patched_numba
from ty_env.engine.jit.pipeline import EngineCompiler, EngineLibrary, rare_garbage_collection
from ty_env.engine.records.fields import Array, dtype_of

Function = Callable[..., Any]


class _Build:
    """Numba's registries are global, so a function is declared once, and calls go to the current build."""

    current: "_Build"

    def __init__(self, packed: bool) -> None:
        self.packed = packed
        self.library = EngineLibrary(cpu_target.target_context.codegen(), "ty_env")
        self.library.enable_object_caching()
        self.lowered: dict[Function, Any] = {}
        self.callers: list[Function] = []
        _Build.current = self
        declare_primitives()
        declare_lanes()
        for function in registry.RULES:
            _declare(function)
        for function, record in registry.POINTERS.items():
            _declare_pointer(function, record)

    def descriptor(self, function: Function) -> Any:
        if function not in self.lowered:
            if function in self.callers:
                circle = " calls ".join(caller.__name__ for caller in (*self.callers, function))
                raise RecursionError(f"the engine has no recursion, but {circle}")
            self.callers.append(function)
            self.lowered[function] = _lower(function, self)
            self.callers.pop()
        return self.lowered[function]


def build_library(packed: bool) -> tuple[Any, dict[str, Any]]:
    """The optimised library, and the descriptor of each entry in it."""
    build = _Build(packed)
    library = build.library
    unaliased = {(rule.__module__, _symbol(rule, packed)): _unaliased(rule) for rule in registry.RULES}
    with patched_numba(lambda module, name: unaliased.get((module, name), ())), rare_garbage_collection():
        descriptors = {name: build.descriptor(function) for name, function in registry.ENTRIES.items()}
    exported = {descriptor.llvm_cpython_wrapper_name for descriptor in descriptors.values()}
    for defined in library.linked_module().functions:
        if not defined.is_declaration and defined.name not in exported:
            defined.linkage = binding.Linkage.internal
    library.finalize()
    for descriptor in descriptors.values():
        descriptor.typemap = descriptor.calltypes = None
    return library, descriptors


def _symbol(function: Function, packed: bool) -> str:
    """One process may load both builds, so their functions' names differ."""
    return function.__name__ + "_packed" * packed


def _unaliased(function: Function) -> tuple[str, ...]:
    """The arguments that no store through another argument changes.

    That is the board, and those that the function's module names in `NOALIAS`.
    """
    if function in registry.WRITES_BOARD:
        return ()
    return ("board", *function.__globals__.get("NOALIAS", ()))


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
    if issubclass(hint, IntEnum):
        return types.int64
    record = numba.from_dtype(dtype_of(hint))
    RECORDS[record] = hint
    return record


def _signature(function: Function) -> Any:
    *arguments, result = (_numba_type(hint) for hint in function.__annotations__.values())
    return result(*arguments)


@cache
def _declare(function: Function) -> None:
    """Let compiled code call `function`."""
    signature = _signature(function)

    def call(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        build = _Build.current
        if function in registry.HOOKS and not (build.packed and registry.HOOKS[function]):
            return context.get_dummy_value() if signature.return_type == types.none else arguments[-1]
        return context.call_internal(builder, build.descriptor(function), signature, arguments)

    _define(function, signature, call)


@cache
def _declare_pointer(function: Function, record: type) -> None:
    def cast_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    _define(function, _numba_type(record)(types.int64), cast_address)


def _define(function: Function, signature: Any, emit: Function) -> None:
    template = type(function.__name__, (ConcreteTemplate,), {"key": function, "cases": [signature]})
    infer_global(function, types.Function(template))
    lower_builtin(function, *signature.args)(emit)


def _lower(function: Function, build: _Build) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cfunc_wrapper = True
    flags.release_gil = function in registry.WITHOUT_GIL
    flags.no_cpython_wrapper = function not in registry.ENTRIES.values()
    flags.forceinline = function in registry.INLINED or function in registry.HOOKS
    flags.boundscheck = bool(numba.config.BOUNDSCHECK)
    flags.error_model = "numpy"
    flags.nrt = False
    signature = _signature(function)
    contexts = cpu_target.typing_context, cpu_target.target_context
    plain = _with_plain_constants(_chain(function) if function in registry.HOOKS else function)
    plain.__qualname__ = _symbol(function, build.packed)
    return compiler.compile_extra(
        *contexts, plain, signature.args, signature.return_type, flags, {}, build.library, EngineCompiler
    ).fndesc


def _chain(hook: Function) -> Function:
    """A hook written out: each extension in turn, under its options."""
    *names, _ = hook.__annotations__
    arguments = ", ".join(names)
    value = "_" if hook.__annotations__["return"] is None else names[-1]
    scope: dict[str, Any] = {"__name__": hook.__module__}
    lines = [f"def {hook.__name__}({arguments}):"]
    for place, extension in enumerate(registry.HOOKS[hook]):
        scope[f"extension_{place}"] = extension.function
        wanted = " or ".join(f"board.packs.{name}" for name in extension.options) or "board.packed"
        lines.append(f"    if {wanted}: {value} = extension_{place}({arguments})")
    exec("\n".join([*lines, "    return" if value == "_" else f"    return {value}"]), scope)
    return cast(Function, scope[hook.__name__])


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
