"""An agent in a process of its own, so that it cannot hang or end the program that uses it."""

import contextlib
import functools
import os
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ty_agents import agent as members
from ty_agents.agent import CLOSE_LIMIT, START_LIMIT, TIME_LIMIT, Agent, described
from ty_agents.loading import load, runs_user_code
from ty_agents.processes import PythonChild, how_it_ended, pickled
from ty_env import View
from ty_env.terms import action_id

T = TypeVar("T")
_held: list[Agent] = []
"""In the child process, the agent."""


class Process:
    """Calls functions in a child process, which starts when it is needed and again after each loss."""

    def __init__(self) -> None:
        self._child: PythonChild | None = None
        self.busy = False

    @property
    def running(self) -> bool:
        return self._child is not None

    def call(self, seconds: float, function: Callable[..., T], *arguments: Any) -> T:
        """What the function returns.

        Raises:
            ValueError: The function raised one.
            RuntimeError: The function raised anything else.
            TimeoutError: It did not return in time.
            ChildProcessError: Its process ended.
        """
        message = pickled((function, arguments))
        child = self._child = self._child or PythonChild(_answer_calls)
        deadline, self.busy = time.monotonic() + seconds, True
        try:
            answer: T
            error, answer = child.ask(message, lambda: time.monotonic() > deadline)
        except TimeoutError:
            self.close()
            raise TimeoutError(f"no answer within {seconds:g} s") from None
        except EOFError:
            raise ChildProcessError(f"its process {how_it_ended(self.close(patience=1))}") from None
        except BaseException:
            self.close()
            raise
        finally:
            self.busy = False
        if error:
            raise error
        return answer

    def close(self, patience: float = 0) -> int:
        child, self._child = self._child, None
        return child.close(patience) if child else 0


def _answer_calls(calls: Iterator[Any], reply: Callable[[object], None]) -> None:
    for function, arguments in calls:
        try:
            reply((None, function(*arguments)))
        except BaseException as error:
            refusal = type(error) is ValueError
            reply((ValueError(str(error)) if refusal else RuntimeError(described(error)), None))


class Isolated:
    """A named agent in a child process, with a time limit for each call.

    Its methods raise what `Process.call` does. After a hang or a crash, the next call loads the agent
    again and repeats the last `reset`.
    """

    def __init__(self, name: str | os.PathLike[str], seed: int = 0, time_limit: float = TIME_LIMIT) -> None:
        self._name, self._seed, self._time_limit = name, seed, time_limit
        self._process = Process()
        self._game: tuple[str, int] | None = None
        self.delegated_decisions = 0
        self._start()

    def reset(self, side: str, seed: int) -> None:
        self._game = None
        self._call(members.reset, side, seed)
        self._game = side, seed

    def act(self, view: View) -> int:
        action, delegated = self._call(_act, view)
        self.delegated_decisions += delegated
        return action

    def close(self) -> None:
        """Another thread may call this while the agent is stuck."""
        patience = 0
        if self._process.running and not self._process.busy:
            with contextlib.suppress(ValueError, RuntimeError, OSError):
                self._process.call(min(self._time_limit, CLOSE_LIMIT), _with_held, members.close)
                patience = 2
        self._process.close(patience)

    def _start(self) -> None:
        seconds = max(self._time_limit, START_LIMIT)
        try:
            facts = self._process.call(seconds, _hold, self._name, self._seed, self._time_limit)
        except (ValueError, RuntimeError, OSError) as error:
            self._process.close()
            prefix = "" if isinstance(error, ValueError) else f"agent {self._name}: cannot load it: "
            raise ValueError(f"{prefix}{error}") from None
        self.name, self.version, self.sides, self.delegate, methods = facts
        for method in methods:
            setattr(self, method, functools.partial(self._call, _by_name, method))
        if self._game:
            self.reset(*self._game)

    def _call(self, function: Callable[..., T], *arguments: Any) -> T:
        if not self._process.running:
            self._start()
        return self._process.call(self._time_limit, _with_held, function, *arguments)  # type: ignore[no-any-return]


def load_isolated(name: str | os.PathLike[str], seed: int = 0) -> Agent:
    """Like `load`, but a user's class runs in a child process, with the usual time limit."""
    return Isolated(name, seed) if runs_user_code(name) else load(name, seed)


def _hold(name: str, seed: int, time_limit: float) -> tuple[Any, ...]:
    _held[:] = [agent := load(name, seed, time_limit=time_limit)]
    facts = members.name_of, members.version_of, members.sides_of, members.delegated_kinds
    methods = [method for method in ("assess", "check_battle") if hasattr(agent, method)]
    return *(fact(agent) for fact in facts), methods


def _with_held(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(_held[0], *arguments)


def _act(agent: Agent, view: View) -> tuple[int, int]:
    before = members.delegated_count(agent)
    return action_id(agent.act(view)), members.delegated_count(agent) - before


def _by_name(agent: Agent, method: str, argument: object) -> Any:
    return getattr(agent, method)(argument)
