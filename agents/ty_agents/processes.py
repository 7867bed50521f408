"""Child processes that end with their owner, however it ends, and take their own children with them."""

import contextlib
import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent import futures
from typing import IO, Any, TypeVar

import cloudpickle

T = TypeVar("T")
_DRAIN_SECONDS = 0.5
"""Seconds to go on reading after a process has exited."""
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

# The real output is put aside first, so that nothing an import or an agent prints can reach it.
_BOOT = """
import os, pickle, sys
requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.path[:] = pickle.load(requests)
from ty_agents.processes import run_child
run_child(*pickle.load(requests), requests, replies)
"""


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

    def wait_for(self, work: Callable[[], T], late: Callable[[], bool]) -> T:
        """Do work that blocks on the pipes. After an error, close the child.

        The end of a pipe is not relied on, since a process that the child started may keep it open.

        Raises:
            TimeoutError: `late()` became true.
            EOFError: The process has exited.
        """
        future, exited = futures.Future[T](), None
        threading.Thread(target=fulfil, args=(future, work), daemon=True).start()
        while not futures.wait([future], 0.05).done:
            if exited is None and self._process.poll() is not None:
                exited = time.monotonic()
            if exited is None and late():
                raise TimeoutError
            if exited is not None and time.monotonic() > exited + _DRAIN_SECONDS:
                raise EOFError
        return future.result()

    def close(self, patience: float = 0) -> int:
        """Close its input, give it `patience` seconds to leave, and end it. Returns its exit code."""
        if patience:
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                self.input.raw.close()  # type: ignore[attr-defined]
                self._process.wait(patience)
        self._end()
        return self._process.wait()


class PythonChild(Child):
    """A Python process that runs `main(messages, reply)`. Both ends of its pipes are this package."""

    def __init__(self, main: Callable[[Iterator[Any], Callable[[object], None]], None]) -> None:
        # Several of these already fill the cores.
        environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", **os.environ}
        super().__init__([sys.executable, "-P", "-u", "-c", _BOOT], environment)
        self._unsent = pickle.dumps(sys.path) + pickle.dumps((main.__module__, main.__name__))

    def ask(self, message: bytes, late: Callable[[], bool]) -> Any:
        """Send pickled messages, or none, and wait for the next reply. It raises as `wait_for` does."""
        message, self._unsent = self._unsent + message, b""

        def exchange() -> Any:
            with contextlib.suppress(OSError):
                self.input.write(message)
                self.input.flush()
            for reply in _unpickled(self.output):
                return reply
            raise EOFError

        return self.wait_for(exchange, late)


def run_child(module: str, function: str, requests: IO[bytes], replies: IO[bytes]) -> None:
    process = os.getpid()

    def reply(message: object) -> None:
        leave_if_forked(process)
        replies.write(pickle.dumps(message))
        replies.flush()

    getattr(importlib.import_module(module), function)(_unpickled(requests), reply)


def leave_if_forked(process: int) -> None:
    """An agent's forked child that returns into our code must not go on as a second copy of `process`."""
    if os.getpid() != process:
        os._exit(0)


def pickled(message: object) -> bytes:
    try:
        return bytes(cloudpickle.dumps(message))
    except Exception as error:
        fix = "give its name instead, or use workers=1 and no time limit"
        raise ValueError(f"an agent cannot be sent to another process ({error}); {fix}") from error


def _unpickled(pipe: IO[bytes]) -> Iterator[Any]:
    with contextlib.suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def fulfil(future: futures.Future[T], work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)


def how_it_ended(code: int) -> str:
    if code < 0 and -code in set(signal.Signals):
        return f"was ended by {signal.Signals(-code).name}"
    return f"exited with code {code}"


def _end(process: subprocess.Popen[bytes], watcher: subprocess.Popen[bytes], owner: int) -> None:
    if os.getpid() != owner:
        return
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    watcher.kill()
    for each in (process, watcher):
        each.wait()
        for pipe in filter(None, (each.stdin, each.stdout)):
            # Closing the buffer itself would wait for a thread that is still blocked on the pipe.
            with contextlib.suppress(OSError):
                pipe.raw.close()  # type: ignore[attr-defined]
