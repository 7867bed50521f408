"""The deadline of the decision under way and the actions so far, in memory that survives a crash."""

import contextlib
import math
import mmap
import os
import tempfile
import time
from pathlib import Path

NOBODY = -1
_MOST_ACTIONS = 2**20
_SIDE, _DEADLINE, _COUNT = range(3)
_HEADER = 3 * 8
_SIZE = _HEADER + 2 * _MOST_ACTIONS


class DecisionTimer:
    """Tells a supervisor which side was deciding when its worker hung or died. Both map the same file."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        if path is None:
            memory = mmap.mmap(-1, _SIZE)
        else:
            with path.open("r+b") as file:
                memory = mmap.mmap(file.fileno(), _SIZE)
        self._header = memoryview(memory)[:_HEADER].cast("d")
        self._actions = memoryview(memory)[_HEADER:].cast("H")

    @classmethod
    def shared(cls) -> "DecisionTimer":
        handle, name = tempfile.mkstemp(prefix="ty-env-clock-")
        os.ftruncate(handle, _SIZE)
        os.close(handle)
        timer = cls(Path(name))
        timer.new_game()
        return timer

    def drop_name(self) -> None:
        """The memory stays shared, and no file is left if both processes are killed."""
        if self.path:
            with contextlib.suppress(OSError):
                self.path.unlink()

    def new_game(self) -> None:
        self._header[_COUNT] = 0
        self.stop()

    def start(self, side: int, seconds: float | None) -> None:
        self._header[_SIDE] = side
        self._header[_DEADLINE] = math.inf if seconds is None else time.monotonic() + seconds

    def stop(self) -> None:
        self._header[_DEADLINE] = math.inf
        self._header[_SIDE] = NOBODY

    def note(self, action: int) -> None:
        count = int(self._header[_COUNT])
        self._actions[count] = action
        self._header[_COUNT] = count + 1

    @property
    def side(self) -> int:
        return int(self._header[_SIDE])

    @property
    def overtime(self) -> float:
        """Seconds past the deadline."""
        return time.monotonic() - self._header[_DEADLINE]

    @property
    def actions(self) -> tuple[int, ...]:
        return tuple(self._actions[: int(self._header[_COUNT])])
