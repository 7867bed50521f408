"""Every change that ty-env makes to Numba's private names. Check them before widening the bound on Numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.base import BaseContext
from numba.core.postproc import PostProcessor, VariableLifetime
from numba.cpython import slicing


def _zero_or_one(builder: Any, flag: Any) -> Any:
    """From a table that is `weak`, so that LLVM cannot see what it holds."""
    table = builder.module.globals.get("ty_env_zero_and_one")
    if table is None:
        table = ir.GlobalVariable(builder.module, ir.ArrayType(ir.FloatType(), 2), "ty_env_zero_and_one")
        table.linkage, table.global_constant, table.initializer = "weak", True, table.value_type([0.0, 1.0])
    place = builder.zext(flag, ir.IntType(64))
    return builder.load(builder.gep(table, [place.type(0), place], inbounds=True))


@contextmanager
def patched_numba(unaliased: Callable[[str, str], tuple[str, ...]]) -> Iterator[None]:
    """`unaliased(module, name)` gives the arguments of that function that are `noalias`."""
    declare = BaseContext.declare_function

    def declare_with_noalias(context: Any, module: Any, descriptor: Any) -> Any:
        function = declare(context, module, descriptor)
        names = unaliased(descriptor.modname, descriptor.qualname)
        for argument in function.args:
            if argument.name.removeprefix("arg.") in names:
                argument.add_attribute("noalias")
        return function

    resolve, signatures = types.BaseFunction.get_call_type, dict[Any, Any]()

    def resolve_once(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
        key = function, context, *arguments, *dict(keywords).items()
        if key not in signatures:
            signatures[key] = resolve(function, context, arguments, keywords)
        return signatures[key]

    def defer_lifetimes(processor: Any, *_: Any, **__: Any) -> None:
        processor.func_ir.variable_lifetime = VariableLifetime(processor.func_ir.blocks)

    cast = BaseContext.cast

    def cast_without_branch(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
        if (given, wanted) == (types.boolean, types.float32):
            return _zero_or_one(builder, value)
        return cast(context, builder, value, given, wanted)

    patches = [
        # Numba keeps spelling out the nested records for messages that it never shows: a fifth of its time.
        (types.Record, "__repr__", cache(types.Record.__repr__)),
        # No rule counts from the end of an array, so an index of NONE is a fault for bounds checks to find.
        (slicing, "fix_index", lambda builder, index, size: index),
        # LLVM need not read a record again if no store through another argument changes it.
        (BaseContext, "declare_function", declare_with_noalias),
        # Numba tries every overload of an operator again at each use, and at each round of type inference.
        (types.BaseFunction, "get_call_type", resolve_once),
        # After most passes it works out where each variable dies, for reference counts that no rule has.
        (PostProcessor, "run", defer_lifetimes),
        # LLVM would branch to make a float of a bool, and most features are flags that are hard to predict.
        (BaseContext, "cast", cast_without_branch),
    ]
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in patches]
    try:
        for owner, name, replacement in patches:
            setattr(owner, name, replacement)
        yield
    finally:
        for owner, name, original in originals:
            setattr(owner, name, original)
