"""Compiles the whole engine into one library, and keeps it on disk.

Numba would optimise every function again inside each of its callers, and cannot tell when a callee in
another file has changed. Here each function is lowered once and the module is optimised once, and the
cache is named by a hash of all the source that it is made from.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock
from numba.core.environment import Environment
from numba.core.registry import cpu_target
from platformdirs import user_cache_path

from ty_env.files import write_atomically

KEPT_BUILDS = 12

_loaded: dict[bool, dict[str, Callable[..., Any]]] = {}


def machine_code(packed: bool) -> dict[str, Callable[..., Any]]:
    """The compiled entries by name, with or without the optional rules."""
    with global_compiler_lock:
        if packed not in _loaded:
            context = cpu_target.target_context
            library, descriptors = _load_or_build(context.codegen(), packed)
            _loaded[packed] = {
                name: context.get_executable(library, descriptor, Environment.from_fndesc(descriptor))
                for name, descriptor in descriptors.items()
            }
    return _loaded[packed]


def _load_or_build(codegen: Any, packed: bool) -> tuple[Any, dict[str, Any]]:
    path = _cache_folder() / f"engine-{_build_name(codegen, packed)}.bin"
    if found := _load(path, codegen):
        return found
    with ExitStack() as held:
        # The lock only spares processes that start together from all compiling.
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock")))
        if found := _load(path, codegen):
            return found
        library, descriptors = _build(packed)
        try:
            _store(path, pickle.dumps((library.serialize_using_object_code(), descriptors)))
        except OSError as error:
            _say(f"cannot keep the compiled engine ({error}); set TY_ENV_CACHE to a folder you can write to")
        return library, descriptors


def _cache_folder() -> Path:
    return Path(os.environ.get("TY_ENV_CACHE") or user_cache_path("ty-env", appauthor=False))


def _build_name(codegen: Any, packed: bool) -> str:
    toolchain = (sys.version, numba.__version__, codegen.magic_tuple(), bool(numba.config.BOUNDSCHECK))
    digest = hashlib.sha256(repr((toolchain, packed)).encode())
    for source in _sources(packed):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:20]


def _sources(packed: bool) -> list[Path]:
    """The files that a build is made from. Of the packs, the base build has only the records."""
    engine = Path(__file__).parent
    pack_rules = {path for path in engine.glob("packs/*/*.py") if path.stem not in ("__init__", "records")}
    left_out = set() if packed else {*pack_rules, engine / "packs/order.py", engine / "packs/features.py"}
    return sorted(set(engine.rglob("*.py")) - left_out)


def _load(path: Path, codegen: Any) -> tuple[Any, dict[str, Any]] | None:
    """A damaged build is made again. Like Numba's own cache, it is machine code and so is trusted."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    if hashlib.sha256(content[32:]).digest() != content[:32]:
        return None
    with suppress(OSError):
        path.touch()
    library, descriptors = pickle.loads(content[32:])
    return codegen.unserialize_library(library), descriptors


def _store(path: Path, content: bytes) -> None:
    write_atomically(path, hashlib.sha256(content).digest() + content)
    builds = sorted(path.parent.glob("engine-*.bin"), key=lambda build: build.stat().st_mtime)
    for old in builds[:-KEPT_BUILDS]:
        old.unlink(missing_ok=True)
        old.with_suffix(".lock").unlink(missing_ok=True)


def _build(packed: bool) -> tuple[Any, dict[str, Any]]:
    if numba.config.DISABLE_JIT:
        raise RuntimeError(
            "NUMBA_DISABLE_JIT is set, so the engine cannot be compiled; "
            "unset it, or set TY_ENV_ENGINE=python to run the engine uncompiled"
        )
    what, wait = ("with the rule packs", "about two minutes") if packed else ("", "about a minute")
    _say(f"compiling the engine {what}".strip() + f". This happens once, and takes {wait}.")
    from ty_env.engine.jit.lowering import build_library

    return build_library(packed)


def _say(message: str) -> None:
    print(f"ty-env: {message}", file=sys.stderr, flush=True)
