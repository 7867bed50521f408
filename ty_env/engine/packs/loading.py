"""Loading the optional rules, the first time that a battle needs them."""

import importlib
import pkgutil
from collections.abc import Sequence

from ty_env.engine import packs
from ty_env.engine.jit.builds import switch_to_packs
from ty_env.engine.jit.registry import HOOKS, Extension


def use_packs() -> None:
    """From now on, run the build that has the optional rules. It plays every other battle just the same."""
    switch_to_packs(_load_rules)


def _load_rules() -> None:
    from ty_env.engine.packs.order import ORDER

    for module in pkgutil.walk_packages(packs.__path__, f"{packs.__name__}."):
        importlib.import_module(module.name)
    for hook, extensions in HOOKS.items():
        extensions[:] = in_order(hook.__name__, extensions, ORDER.get(hook.__name__, ()))


def in_order(hook: str, extensions: list[Extension], order: Sequence[object]) -> list[Extension]:
    """A hook's extensions as `order.py` lists them. A lone one need not be listed."""
    listed = list(order) or [extension.function for extension in extensions[:1]]
    if len(listed) != len(extensions) or set(listed) != {extension.function for extension in extensions}:
        raise TypeError(f"packs/order.py must list each extension of {hook} once")
    return sorted(extensions, key=lambda extension: listed.index(extension.function))
