"""The `Agent` protocol, and the functions that read an agent's optional members."""

import contextlib
import hashlib
import inspect
import random
import sys
import traceback
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Protocol, SupportsIndex

import numpy as np

from ty_env import View
from ty_env.content import Battle
from ty_env.terms import action_id
from ty_env.terms import sides_of as sides_of

TIME_LIMIT = 60.0
"""Seconds for a decision, where a limit is needed and none is given."""
START_LIMIT = 60.0
"""The fewest seconds that an agent is allowed for starting up."""
CLOSE_LIMIT = 10.0
"""The most seconds that an agent is allowed for `close`."""


class Agent(Protocol):
    """A player of Team Yankee: any object with the method `act(view)`.

    It need not inherit from this class. These members are optional:

    - `reset(side, seed)` is called before each game, with "us" or "soviet" and a seed for its own choices.
    - `close()` is called when an agent that was loaded by name is no longer needed. It has 10 seconds.
    - `check_battle(battle)` raises ValueError if the agent cannot play that battle.
    - `name` and `version` identify it in results. By default they are its class's name and its file's hash.
    - `sides` is a tuple of the sides that it can play. By default it plays both.
    - `delegate` is a tuple of the kinds of decision that it leaves to a script.
    - `delegated_decisions` counts the decisions that a script has made for it.
    """

    def act(self, view: View) -> SupportsIndex:
        """Choose an action.

        Args:
            view: What the side to act knows of the game.

        Returns:
            One of the ids in `view.legal_actions()`.
        """


def reset(agent: Agent, side: str, seed: int) -> None:
    if hasattr(agent, "reset"):
        agent.reset(side, seed)


def close(agent: Agent) -> None:
    if hasattr(agent, "close"):
        agent.close()


def check_battle(agent: Agent, battle: Battle) -> None:
    """Raises ValueError if the agent says that it cannot play the battle."""
    if hasattr(agent, "check_battle"):
        agent.check_battle(battle)


def delegated_kinds(agent: Agent) -> tuple[str, ...]:
    """The kinds of decision that it leaves to a script. A `delegate` that is not text is ignored."""
    value = getattr(agent, "delegate", None)
    words = value if isinstance(value, tuple) else (value,)
    return tuple(word.lower() for word in words if isinstance(word, str))


def delegated_count(agent: Agent) -> int:
    """How many of its decisions a script has made so far."""
    count = getattr(agent, "delegated_decisions", 0)
    return count if isinstance(count, int) else 0


def decide(agent: Agent, view: View) -> tuple[int, int]:
    """The agent's action, and how many decisions a script made for it in this call."""
    before = delegated_count(agent)
    return action_id(agent.act(view)), delegated_count(agent) - before


def name_of(agent: Agent) -> str:
    return str(getattr(agent, "name", None) or type(agent).__name__)


def version_of(agent: Agent) -> str:
    """The agent's `version`, or else a hash of the file that defines its class."""
    if (version := getattr(agent, "version", None)) is not None:
        return str(version)
    try:
        return short_hash(Path(inspect.getfile(type(agent))).read_bytes())
    except (OSError, TypeError):
        return "unknown"


def installed_versions(*packages: str) -> dict[str, str]:
    """The version of each of these packages that is installed."""
    return {name: found.version for name in packages for found in list(metadata.distributions(name=name))[:1]}


def described(error: BaseException) -> str:
    """The error as one line, such as "KeyError: 3", even if its `__str__` fails."""
    lines = traceback.format_exception_only(error)
    named = next((line for line in lines if not line.startswith(" ")), lines[-1]).strip()
    return printable(named[max(named.find(type(error).__name__), 0) :])


def printable(text: str) -> str:
    """With escapes in place of lone surrogates, which UTF-8 cannot hold."""
    return text.encode(errors="backslashreplace").decode()


def seed_shared_generators(seed: int) -> None:
    """Seed the global generators of Python, NumPy and torch, so that agents that use them repeat."""
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed)


@contextlib.contextmanager
def shared_generators_seeded(seed: int) -> Iterator[None]:
    """Their states are put back afterwards, so the caller's own random numbers go on as before."""
    torch = sys.modules.get("torch")
    python, numpy, tensors = random.getstate(), np.random.get_state(), torch and torch.get_rng_state()  # noqa: NPY002
    seed_shared_generators(seed)
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)  # noqa: NPY002
        if torch:
            torch.set_rng_state(tensors)


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def derived_seed(*parts: object, bits: int = 31) -> int:
    """A seed that tells nothing of its parts. Every language's generators take 31 bits."""
    digest = hashlib.sha256("\0".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:8]) >> (64 - bits)
