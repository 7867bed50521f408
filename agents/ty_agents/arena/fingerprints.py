"""Tells whether an agent is the one that played a tournament's earlier games, whatever its version says.

A version does not see weights in another file, a helper module, or the script behind a `cmd:` command.
So a user's agent is loaded in a child process and shown a few fixed positions, and three things are noted:
the files that it read, the floating-point numbers that an object holds, and its choices.
"""

import contextlib
import hashlib
import io
import os
import pickle
import site
import sys
import time
import types
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import ty_env
from ty_agents.agent import close, decide, reset, seed_shared_generators, short_hash
from ty_agents.arena.entrants import Entrant
from ty_agents.baselines.scripted import Scripted
from ty_agents.isolation import Instances, ProcessHost
from ty_agents.loading import load
from ty_agents.processes import pickled
from ty_env import Game, View
from ty_env.content import Battle

_POSITIONS = 64
_SECONDS = 5
_LEAST_POSITIONS = 12
"""A slow agent is shown this many, and more only until `_SECONDS` have passed."""

# In the child process:
_used: set[str] = set()
_ignored: set[str] = set()


class Fingerprint(NamedTuple):
    files: dict[str, str]
    """A hash for each path."""
    numbers: str
    choices: list[int]
    """Empty if the agent does not repeat its choices when given the same seed."""

    def change_from(self, old: "Fingerprint") -> str | None:
        """What shows that this is no longer the old agent. A file that has only moved is the same file."""
        for path, content in old.files.items():
            if content not in self.files.values():
                return f"{path} {'has changed' if path in self.files else 'is no longer read'}"
        if self.numbers != old.numbers:
            return "it holds other weights"
        shared = len(self.choices) or len(old.choices)
        if self.choices[: len(old.choices)] != old.choices[:shared]:
            return "it makes other choices"
        return None


def fingerprint(entrant: Entrant, battle: Battle, time_limit: float) -> Fingerprint | None:
    """None for the built-in agents, whose versions cover all that they play by."""
    if entrant.built_in:
        return None
    player = entrant.source
    source = os.fspath(player) if isinstance(player, str | os.PathLike) else pickled(player)
    views = _positions(battle, entrant.sides)
    files: dict[str, str] = {}
    choices: list[int] = []
    host, start = ProcessHost(entrant.name, time_limit), time.time()
    # An agent that fails here will forfeit its games, and is known by what was seen until then.
    with contextlib.ExitStack() as stack, contextlib.suppress(ValueError, RuntimeError, OSError):
        stack.callback(host.kill)
        host.run(host.start_limit, _watch_files, views[:1])
        host.run(host.start_limit, _reload, source, time_limit)
        files = host.run(host.start_limit, _files_read, start)
        choices = _repeated_choices(host, source, views)
        files = host.run(host.start_limit, _files_read, start)
    return Fingerprint(files, "" if isinstance(source, str) else _numbers(player), choices)


def _positions(battle: Battle, sides: Sequence[str]) -> list[View]:
    """Decisions from all through a scripted game, one side's after the other's."""
    game, script, views = Game(battle, 0), Scripted("doctrine"), []
    while game.to_act:
        view = game.view(game.to_act)
        if view.side in sides and len(view.legal_actions()) > 1:
            views.append(view)
        game.apply(script.act(view))
    return sorted(views[:: -(-len(views) // _POSITIONS) or 1], key=lambda view: str(view.side))


def _repeated_choices(host: ProcessHost, source: str | bytes, views: list[View]) -> list[int]:
    """These positions are no game, so `reset` is called only for an agent that does not repeat without it."""
    for resets in (False, True):
        with contextlib.suppress(ValueError, RuntimeError):
            first, agreed = list(_choices(host, source, views, resets)), []
            for before, again in zip(first, _choices(host, source, views, resets), strict=False):
                if before != again:
                    break
                agreed.append(again)
            else:
                return agreed
    return []


def _choices(host: ProcessHost, source: str | bytes, views: list[View], resets: bool) -> Iterator[int]:
    host.run(host.start_limit, _reload, source, host.time_limit)
    deadline, side = time.monotonic() + _SECONDS, None
    for count, view in enumerate(views, 1):
        if resets and view.side != side:
            host.call(reset, side := view.side, 0)
        yield host.call(decide, view)[0]
        if count >= _LEAST_POSITIONS and time.monotonic() > deadline:
            return


def _reload(instances: Instances, source: str | bytes, limit: float) -> None:
    if instances and isinstance(source, str):
        with contextlib.suppress(Exception):
            close(instances.pop(None))
    seed_shared_generators(0)
    instances[None] = pickle.loads(source) if isinstance(source, bytes) else load(source, time_limit=limit)
    seed_shared_generators(0)


def _watch_files(_: Instances, views: list[View]) -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        paths = arguments[:1] if event == "open" else arguments[1] if event == "subprocess.Popen" else ()
        written = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        names = (os.fsdecode(path) for path in paths if isinstance(path, str | bytes | os.PathLike))
        (_ignored if written else _used).update(names)

    # The engine loads its cached build on first use, and that is no part of the agent.
    for view in views:
        view.features()
    _ignored.update(_module_files())
    sys.addaudithook(note)


def _module_files() -> set[str]:
    files = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    return {file for file in files if isinstance(file, str)}


def _files_read(_: Instances, start: float) -> dict[str, str]:
    """Leaves out installed libraries, and the files that the agent has written, such as its logs."""
    libraries: list[Path | str] = [
        Path(os.__file__).parent,
        *site.getsitepackages(),
        site.getusersitepackages(),
        "/proc",
        "/sys",
    ]
    libraries += [*ty_env.__path__, Path(__file__).parents[1], sys.executable]
    ignored = [Path(each).resolve() for each in libraries]
    names = filter(os.path.isfile, (_used | _module_files()) - _ignored)
    found = {}
    for path in sorted({Path(name).resolve() for name in names}):
        if (
            path.suffix != ".pyc"
            and not any(map(path.is_relative_to, ignored))
            and path.stat().st_mtime < start
        ):
            with contextlib.suppress(OSError), path.open("rb") as file:
                found[str(path)] = hashlib.file_digest(file, "sha256").hexdigest()[:12]
    return found


def _numbers(agent: object) -> str:
    """A hash of the floats, arrays and tensors that pickling the object comes across."""
    digest = hashlib.sha256()

    class Visitor(pickle.Pickler):
        def persistent_id(self, part: Any) -> int | None:
            if type(part).__module__.startswith("torch") and hasattr(part, "detach"):
                part = part.detach().cpu().double().numpy()
            if isinstance(part, float | np.floating | np.ndarray) and np.asarray(part).dtype.kind == "f":
                digest.update(np.asarray(part).tobytes())
                return 0
            return 0 if isinstance(part, type | types.FunctionType | types.ModuleType) else None

    with contextlib.suppress(Exception):
        Visitor(io.BytesIO()).dump(agent)
    return short_hash(digest.digest())
