"""Child processes that end with their owner, however it ends, and take their own children with them."""

import contextlib
import os
import signal
import subprocess
import sys
import weakref
from collections.abc import Mapping, Sequence

_GUARD = """
import os, subprocess, sys
sys.stdin.buffer.read()
try:
    if os.name == "nt":
        subprocess.run(["taskkill", "/F", "/T", "/PID", sys.argv[1]], capture_output=True)
    else:
        os.killpg(int(sys.argv[1]), 9)
except OSError:
    pass
"""
"""Waits for the end of its input, which the system closes even when the owner is killed outright."""


class Child:
    """A program in a process group of its own, with pipes to its standard input and output."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, start_new_session=True)
        assert process.stdin is not None
        assert process.stdout is not None
        self.input, self.output, self._process = process.stdin, process.stdout, process
        guard = [sys.executable, "-I", "-S", "-c", _GUARD, str(process.pid)]
        watcher = subprocess.Popen(guard, stdin=pipe, stdout=subprocess.DEVNULL, start_new_session=True)
        self._end = weakref.finalize(self, _end, process, watcher, os.getpid())

    def kill(self) -> None:
        """Any thread may call this. It ends a read or a write that is waiting."""
        if self._end.alive:
            _kill_group(self._process)

    def close(self, patience: float = 0) -> int:
        """Close its input, give it `patience` seconds to leave, and end it. Returns its exit code."""
        if patience:
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                self.input.close()
                self._process.wait(patience)
        self._end()
        return self._process.wait()


def how_it_ended(code: int) -> str:
    if code < 0 and -code in set(signal.Signals):
        return f"was ended by {signal.Signals(-code).name}"
    return f"exited with code {code}"


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def _end(process: subprocess.Popen[bytes], watcher: subprocess.Popen[bytes], owner: int) -> None:
    if os.getpid() != owner:
        return
    _kill_group(process)
    watcher.kill()
    for each in (process, watcher):
        each.wait()
        for pipe in filter(None, (each.stdin, each.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()
