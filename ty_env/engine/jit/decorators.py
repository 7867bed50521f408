"""The decorators that mark engine code.

A `@rule` stays a plain function: Python may call it, and it then runs uncompiled. An `@entry` is where Python
hands over to machine code, unless `TY_ENV_ENGINE=python`. A `@hook` is where optional rules join in. All take
their Numba types from their annotations.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from ty_env.engine.jit.builds import running
from ty_env.engine.jit.registry import (
    COMPILED,
    ENTRIES,
    HOOKS,
    INLINED,
    RULES,
    WITHOUT_GIL,
    WRITES_BOARD,
    Extension,
)

P = ParamSpec("P")
R = TypeVar("R")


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
        return running[name](*args)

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

    `packs/order.py` says where it comes among that hook's extensions. One rule may extend several hooks.
    """
    declared = cast(Any, point).__wrapped__

    def register(function: Callable[P, R]) -> Callable[P, R]:
        if list(function.__annotations__.values()) != list(declared.__annotations__.values()):
            raise TypeError(f"{function.__name__} must take and return the types of {declared.__name__}")
        HOOKS[declared].append(Extension(options, function))
        return inline(function)

    return register
