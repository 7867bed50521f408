"""Running a user's code: seeded, and with its failures as errors that name the cause."""

import contextlib
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ty_agents.agent import described, shared_generators_seeded
from ty_agents.importing import imported

_NOT_THE_USERS = (
    "<",
    str(Path(__file__).parents[2]),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
_GENERATORS = threading.RLock()


class NetworkError(ValueError):
    """A fault of a user's network or potential, with a message that already says where."""


@contextlib.contextmanager
def reported(what: str) -> Iterator[None]:
    """Turn any failure into a ValueError that begins with `what`, and gives the line in the user's file."""
    try:
        yield
    except NetworkError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if not frame.filename.startswith(_NOT_THE_USERS)]
        line = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
        raise NetworkError(f"{what}: {described(error)}{line}") from error


def load_code(name: str, key: str) -> Any:
    with reported(f"{key}: cannot import {name}"):
        return imported(name)


@contextlib.contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed the global generators, one thread at a time, and put their states back afterwards."""
    with _GENERATORS, shared_generators_seeded(seed):
        yield
