"""Ctrl-C and SIGTERM during a run."""

import contextlib
import signal
import threading
from collections.abc import Iterator


class Interrupts:
    """Either signal raises KeyboardInterrupt at once, unless it is the first and comes inside `deferred`."""

    def __init__(self) -> None:
        self._deferring = self._received = self._pending = False

    @contextlib.contextmanager
    def handled(self) -> Iterator[None]:
        is_main = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()
        handlers = {number: signal.signal(number, self._receive) for number in numbers}
        try:
            yield
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)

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
