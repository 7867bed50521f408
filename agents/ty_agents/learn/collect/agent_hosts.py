"""Many instances of one named agent, in this process or in one child process that may hang or die."""

import contextlib
from collections.abc import Hashable
from typing import Any

from ty_agents.agent import START_LIMIT, Agent, close, reset, seed_shared_generators, sides_of
from ty_agents.isolation import Process
from ty_agents.loading import load, names_by_side, runs_user_code
from ty_env import View
from ty_env.terms import action_id

AGENT_ERRORS = (ValueError, RuntimeError, TimeoutError, ChildProcessError)
"""What a host raises when its agent fails. After either of the last two, every instance is gone."""
_hosts: dict[str, "Host"] = {}
"""In the child process."""


def needs_process(name: str) -> bool:
    """Whether the agent may run a user's code, or think for long. Scripts and exported bots do neither."""
    kind = name.lower().partition(":")[0]
    return kind in ("cmd", "search") or runs_user_code(name) or bool(names_by_side(name))


class Host:
    """One instance of the agent for each seat, which is any key that the caller chooses."""

    def __init__(self, name: str, time_limit: float) -> None:
        self._name, self._time_limit = name, time_limit
        self._seated: dict[Hashable, Agent] = {}

    def seat(self, seat: Hashable, seed: int, view: View | None = None) -> tuple[str, ...]:
        """Load the seat's instance if it has none. Returns the sides that the agent can play.

        Given a view, a child process loads its battle now, outside the time limit of a decision.
        """
        if seat not in self._seated:
            self._seated[seat] = load(self._name, seed, time_limit=self._time_limit)
        return sides_of(self._seated[seat])

    def reset(self, seat: Hashable, side: str, seed: int) -> None:
        reset(self._seated[seat], side, seed)

    def act(self, seat: Hashable, view: View) -> int:
        return action_id(self._seated[seat].act(view))

    def cancel(self) -> None:
        """Any thread may call this. It ends a wait for the agent."""

    def close(self) -> None:
        while self._seated:
            with contextlib.suppress(Exception):
                close(self._seated.popitem()[1])


class ProcessHost(Host):
    """A `Host` in a child process, which starts when it is first needed and again after each loss."""

    def __init__(self, name: str, time_limit: float) -> None:
        super().__init__(name, time_limit)
        self._process = Process()

    def seat(self, seat: Hashable, seed: int, view: View | None = None) -> tuple[str, ...]:
        return tuple(self._call(max(self._time_limit, START_LIMIT), "seat", seat, seed, view))

    def reset(self, seat: Hashable, side: str, seed: int) -> None:
        self._call(self._time_limit, "reset", seat, side, seed)

    def act(self, seat: Hashable, view: View) -> int:
        return int(self._call(self._time_limit, "act", seat, view))

    def cancel(self) -> None:
        self._process.close()

    def close(self) -> None:
        patience = 0
        try:
            if self._process.running:
                with contextlib.suppress(*AGENT_ERRORS):
                    self._call(min(self._time_limit, 5), "close")
                    patience = 2
        finally:
            self._process.close(patience)

    def _call(self, seconds: float, method: str, *arguments: Any) -> Any:
        try:
            return self._process.call(seconds, _in_child, self._name, self._time_limit, method, arguments)
        except TimeoutError as error:
            raise TimeoutError(f"{error}; if it needs longer, raise the recipe's `time_limit`") from None


def host_for(name: str, time_limit: float) -> Host:
    return (ProcessHost if needs_process(name) else Host)(name, time_limit)


def _in_child(name: str, time_limit: float, method: str, arguments: tuple[Any, ...]) -> Any:
    if method == "seat":
        # So that a run repeats even if its opponent draws from the shared generators.
        seed_shared_generators(arguments[1])
    return getattr(_hosts.setdefault(name, Host(name, time_limit)), method)(*arguments)
