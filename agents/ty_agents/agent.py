"""What an agent is, and its optional parts."""

import hashlib
import inspect
from pathlib import Path
from typing import Protocol, SupportsIndex

from ty_env import View

TIME_LIMIT = 60.0
"""Seconds for a decision, where a limit is needed and none is given."""
START_LIMIT = 60.0
"""The fewest seconds that an agent is allowed for starting up."""


class Agent(Protocol):
    """It may also have `reset(side, seed)`, called before each game, `close()`, `name` and `version`."""

    def act(self, view: View) -> SupportsIndex:
        """One of `view.legal_actions()`."""


def reset(agent: Agent, side: str, seed: int) -> None:
    if hasattr(agent, "reset"):
        agent.reset(side, seed)


def close(agent: Agent) -> None:
    if hasattr(agent, "close"):
        agent.close()


def name_of(agent: Agent) -> str:
    return str(getattr(agent, "name", None) or type(agent).__name__)


def version_of(agent: Agent) -> str:
    """Its own word, or else a hash of the file that defines its class."""
    if (version := getattr(agent, "version", None)) is not None:
        return str(version)
    try:
        return short_hash(Path(inspect.getfile(type(agent))).read_bytes())
    except (OSError, TypeError):
        return "unknown"


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def derived_seed(*parts: object, bits: int = 31) -> int:
    """A seed that tells nothing of its parts. Every language's generators take 31 bits."""
    digest = hashlib.sha256("\0".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:8]) >> (64 - bits)
