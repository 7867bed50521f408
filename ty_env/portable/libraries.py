"""The compiled C interface for each target, from the cache or from a new build."""

import hashlib
import os
import platform
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from filelock import FileLock

from ty_env.engine.linker import _cache_folder, _say
from ty_env.files import write_atomically
from ty_env.portable.interface.exports import BUILD

Target = Literal["wasm", "c"]
KEPT_FILES = 12
FILE_NAMES = {
    "wasm": "team_yankee.wasm",
    "c": {"win32": "team_yankee.dll", "darwin": "libteam_yankee.dylib"}.get(
        sys.platform, "libteam_yankee.so"
    ),
}
_COMPILER = Path(__file__).with_name("compiler.py")


def library(target: Target, packed: bool) -> bytes:
    """The WebAssembly module or the native library, with or without the optional rules.

    Raises:
        ModuleNotFoundError: It must be built, and the linker is not installed.
        OSError: The cache cannot be written.
    """
    toolchain = (BUILD, packed, version("numba"), version("llvmlite"), sys.platform, platform.machine())
    name = hashlib.sha256(repr(toolchain).encode() + _COMPILER.read_bytes()).hexdigest()[:20]
    path = _cache_folder() / f"kit-{name}.{target}"
    if found := _cached(path):
        return found
    import_module("ziglang")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if found := _cached(path):
            return found
        if not (bitcode := _cached(path.with_suffix(".bc"))):
            wait = "a few minutes with the rule packs" if packed else "a minute or two"
            _say(f"compiling the engine for export. This happens once, and takes {wait}.")
            bitcode = _store(path.with_suffix(".bc"), _compiled("packs" if packed else "base", b""))
        return _store(path, _compiled(target, bitcode))


def _compiled(step: str, given: bytes) -> bytes:
    """In a process of its own, since Numba's settings are global and this build needs other ones."""
    settings = {
        "TY_ENV_ENGINE": "numba",
        "NUMBA_DISABLE_JIT": "0",
        "NUMBA_BOUNDSCHECK": "0",
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    with TemporaryDirectory() as folder:
        out = Path(folder, FILE_NAMES.get(step, "engine.bc"))
        command = [sys.executable, "-m", "ty_env.portable.compiler", step, str(out)]
        subprocess.run(command, input=given, env=os.environ | settings, check=True)
        return out.read_bytes()


def _cached(path: Path) -> bytes | None:
    """A damaged build is made again."""
    content = path.read_bytes() if path.is_file() else b""
    return content[32:] if hashlib.sha256(content[32:]).digest() == content[:32] else None


def _store(path: Path, content: bytes) -> bytes:
    write_atomically(path, hashlib.sha256(content).digest() + content)
    builds = [build for build in path.parent.glob("kit-*") if build.suffix != ".lock"]
    for old in sorted(builds, key=lambda build: build.stat().st_mtime)[:-KEPT_FILES]:
        old.unlink(missing_ok=True)
    return content
