"""Handling Ctrl-C and SIGTERM for the length of a `with` block."""

import contextlib
import signal
import threading
from collections.abc import Iterator, Mapping
from typing import Any

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@contextlib.contextmanager
def signal_handlers(handlers: Mapping[int, Any]) -> Iterator[None]:
    """Install these handlers, and put the old ones back afterwards. Only the main thread has handlers."""
    is_main = threading.current_thread() is threading.main_thread()
    old = {n: signal.signal(n, new) for n, new in handlers.items() if is_main and new is not None}
    try:
        yield
    finally:
        for number, handler in old.items():
            signal.signal(number, handler)


@contextlib.contextmanager
def recorded_interrupts() -> Iterator[list[BaseException]]:
    """Yields a list of what Ctrl-C and SIGTERM raise in this thread, even if an agent catches it."""
    raised: list[BaseException] = []
    old: dict[int, Any] = {n: handler for n in _STOP_SIGNALS if callable(handler := signal.getsignal(n))}

    def record(number: int, frame: object) -> None:
        try:
            old[number](number, frame)
        except BaseException as error:
            raised.append(error)
            raise

    with signal_handlers(dict.fromkeys(old, record)):
        yield raised


class Interrupts:
    """Either signal raises KeyboardInterrupt at once, unless it is the first and comes inside `deferred`."""

    def __init__(self) -> None:
        self._deferring = self._received = self._pending = False

    def handled(self) -> contextlib.AbstractContextManager[None]:
        return signal_handlers(dict.fromkeys(_STOP_SIGNALS, self._receive))

    @contextlib.contextmanager
    def deferred(self) -> Iterator[None]:
        self._deferring = True
        try:
            yield
        finally:
            self._deferring = False
        if self._pending:
            self._pending = False
            raise KeyboardInterrupt

    def _receive(self, number: int, frame: object) -> None:
        repeated, self._received = self._received, True
        self._pending = self._deferring and not repeated
        if not self._pending:
            raise KeyboardInterrupt
