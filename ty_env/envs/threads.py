"""Sharing a batch's games among threads, and keeping callers' threads from sharing a batch."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import Any

import numpy as np

from ty_env.observations import per_thread


class OneCaller:
    """A context that one thread may be in at a time. Waiting instead could hang a forked child for ever."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        if not self._lock.acquire(blocking=False):
            raise RuntimeError("another thread is using this batch; give each thread a batch of its own")

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def __reduce__(self) -> tuple[Any, ...]:
        return OneCaller, ()


class GameThreads:
    """Runs an engine entry over a number of games, in pieces."""

    def __init__(self, games: int, threads: int) -> None:
        self._games, self._threads = games, min(threads, games)
        pieces = self._threads * min(max(games // (32 * self._threads), 1), 8)
        self._pieces = list(pairwise(np.linspace(0, games, pieces + 1).astype(int).tolist()))
        self._pools: dict[int, ThreadPoolExecutor] = {}
        """By process, since a forked child inherits a pool but not its threads."""

    def run(self, entry: Callable[..., None], *arguments: Any) -> None:
        """Each thread takes its own pieces, and then any that are left."""
        if self._threads == 1:
            entry(*arguments, per_thread.scratch, 0, self._games)
            return
        untaken = dict(enumerate(self._pieces))

        def work(thread: int) -> None:
            first = thread * len(self._pieces) // self._threads
            own = range(first, (thread + 1) * len(self._pieces) // self._threads)
            for place in (*own, *reversed(range(len(self._pieces)))):
                if piece := untaken.pop(place, None):
                    entry(*arguments, per_thread.scratch, *piece)

        if os.getpid() not in self._pools:
            self._pools = {os.getpid(): ThreadPoolExecutor(self._threads - 1)}
        others = [self._pools[os.getpid()].submit(work, thread) for thread in range(1, self._threads)]
        try:
            work(0)
        finally:
            wait(others)
        for other in others:
            other.result()

    def __reduce__(self) -> tuple[Any, ...]:
        return GameThreads, (self._games, self._threads)
