"""Naming and locking the folders that runs and tournaments write to."""

import itertools
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

LOCK_FILE = ".lock"


def lock_folder(folder: Path, if_busy: str) -> AbstractContextManager[object]:
    """Make the folder and lock it until the `with` block ends, or the process does.

    Raises:
        ValueError: Another process holds the lock. `if_busy` is the message.
    """
    folder.mkdir(parents=True, exist_ok=True)
    try:
        return FileLock(folder / LOCK_FILE).acquire(timeout=0)
    except Timeout:
        raise ValueError(f"{folder}: {if_busy}") from None


def numbered_paths(folder: Path, name: str, suffix: str = "") -> Iterator[Path]:
    """NAME, NAME-2, NAME-3 and so on, without end."""
    return (folder / (f"{name}{suffix}" if n == 1 else f"{name}-{n}{suffix}") for n in itertools.count(1))
