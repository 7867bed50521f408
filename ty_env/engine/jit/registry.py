"""Which engine runs, and the functions that the decorators have marked for it."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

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
