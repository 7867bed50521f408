"""The machine code that this process runs: the base build, or the one with the optional rules."""

import os
import threading
from collections.abc import Callable
from typing import Any


class _Running(dict[str, Callable[..., Any]]):
    """The machine code in use, by entry."""

    packed = False

    def __missing__(self, name: str) -> Callable[..., Any]:
        with _switching:
            # Numba is slow to import, and many commands run no game.
            from ty_env.engine.linker import machine_code

            self.update(machine_code(self.packed))
            return self[name]


running = _Running()
_switching = threading.RLock()
"""Held while a build is loaded or replaced. A fork waits for it, or the child could never get it."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_switching.acquire, after_in_parent=_switching.release, after_in_child=_switching.release
    )


def switch_to_packs(load_rules: Callable[[], None]) -> None:
    """From now on, run the build that has the optional rules, which that function loads."""
    with _switching:
        if not running.packed:
            load_rules()
            running.packed = True
            running.clear()
