"""How a function joins the C interface, the errors that it may return, and the identity of a build."""

import hashlib
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec

from ty_env.engine.jit import inline, rule

P = ParamSpec("P")

_SOURCES = ("engine", "notation", "portable/interface")


def _identity() -> int:
    digest, package = hashlib.sha256(), Path(__file__).parents[2]
    for source in sorted(path for folder in _SOURCES for path in (package / folder).rglob("*.py")):
        digest.update(source.read_bytes())
    return int.from_bytes(digest.digest()[:7], "little")


BUILD = _identity()
"""A hash of all the source that lays out a record. A library reads only the data files that name it."""


class Error(IntEnum):
    """What a function returns when it refuses. Unless it says otherwise, it has then changed nothing."""

    BAD_ARGUMENT = -2
    """An argument is out of range, or a pointer is null or misaligned."""
    SHORT_BUFFER = -3
    """The memory is too small."""
    NOT_A_GAME = -4
    """The game has not been started, or its battle or bots are no longer loaded."""
    NOT_LOADED = -5
    """The battle or the bots are not memory that ty_load has filled."""
    ILLEGAL_ACTION = -6
    """The action is not legal."""
    GAME_OVER = -7
    """The game is over."""
    DAMAGED = -8
    """The file is damaged, or is another kind of file."""
    OTHER_VERSION = -9
    """The file comes from another version of ty-env."""
    NEEDS_PACKS = -10
    """The battle uses rule packs, and this library was exported without them."""
    OTHER_BATTLE = -11
    """The saved game is of another battle."""
    HISTORY_FULL = -12
    """The game has reached its limit of actions and requests."""
    INTERNAL = -13
    """The engine has met a fault of its own. Do not use this game again."""


class Export(NamedTuple):
    function: Callable[..., Any]
    parameters: list[str]
    """As C declares them. Each is a pointer, an int32_t or an int64_t, and the result is an int32_t."""


EXPORTS: dict[str, Export] = {}


def exported(*types: str) -> Callable[[Callable[P, int]], Callable[P, int]]:
    """A rule that hosts call, with the C type of each argument. Its docstring goes into the header."""

    def register(function: Callable[P, int]) -> Callable[P, int]:
        names = [name for name in function.__annotations__ if name != "return"]
        parameters = [f"{type} {name}".replace("* ", "*") for type, name in zip(types, names, strict=True)]
        EXPORTS[function.__name__] = Export(function, parameters)
        return rule(function)

    return register


@inline
def fitted(out: int, size: int, count: int, item_size: int) -> int:
    """`count`, or the reason why that many items cannot be written. A null `out` only asks for the count."""
    if out % 4 != 0:
        return Error.BAD_ARGUMENT
    return Error.SHORT_BUFFER if out != 0 and size < count * item_size else count
