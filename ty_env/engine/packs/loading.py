"""Loading the optional rules, the first time that a battle needs them."""

import importlib
import pkgutil

from ty_env.engine import packs
from ty_env.engine.jit.builds import switch_to_packs
from ty_env.engine.jit.registry import HOOKS


def use_packs() -> None:
    """From now on, run the build that has the optional rules. It plays every other battle just the same."""
    switch_to_packs(_load_rules)


def _load_rules() -> None:
    from ty_env.engine.packs.order import ORDER

    for module in pkgutil.walk_packages(packs.__path__, f"{packs.__name__}."):
        importlib.import_module(module.name)
    for hook, extensions in HOOKS.items():
        order = ORDER.get(hook.__name__) or [extension.function for extension in extensions[:1]]
        by_function = {extension.function: extension for extension in extensions}
        if len(order) != len(extensions) or set(order) != set(by_function):
            raise TypeError(f"packs/order.py must list each extension of {hook.__name__} once")
        extensions[:] = [by_function[function] for function in order]
