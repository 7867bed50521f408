"""Every change that ty-env makes to Numba's private names. Check them before widening the bound on Numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from numba.core import types
from numba.core.base import BaseContext
from numba.core.postproc import PostProcessor, VariableLifetime
from numba.cpython import slicing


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
    ]
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in patches]
    try:
        for owner, name, replacement in patches:
            setattr(owner, name, replacement)
        yield
    finally:
        for owner, name, original in originals:
            setattr(owner, name, original)
