"""Running a named agent in this process, or in a child process where it cannot hang or end its caller."""

import contextlib
import functools
import os
import time
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from ty_agents import agent as members
from ty_agents.agent import CLOSE_LIMIT, START_LIMIT, TIME_LIMIT, Agent, described
from ty_agents.loading import load, runs_user_code
from ty_agents.processes import PythonChild, how_it_ended, pickled
from ty_env import View

T = TypeVar("T")
Instances = dict[Hashable, Agent]
AGENT_ERRORS = (ValueError, RuntimeError, TimeoutError, ChildProcessError)
"""What a host raises when its agent fails. After either of the last two, every instance is gone."""


class Host:
    """Holds instances of one named agent in this process, each under a key that the caller chooses."""

    def __init__(self, name: str | os.PathLike[str], time_limit: float) -> None:
        self.name, self.time_limit, self.start_limit = name, time_limit, max(time_limit, START_LIMIT)
        self._instances: Instances = {}

    def run(self, seconds: float, function: Callable[..., T], *arguments: Any) -> T:
        """Call `function(instances, *arguments)` where the instances are. Only a child process is timed."""
        return function(self._instances, *arguments)

    def load(self, seed: int = 0, key: Hashable = None) -> None:
        """Load the key's instance, if it has none."""
        self.run(self.start_limit, _load, key, self.name, seed, self.time_limit)

    def call(self, function: Callable[..., T], *arguments: Any, key: Hashable = None) -> T:
        """Call `function(instance, *arguments)`, within the time limit of a decision."""
        answer: T = self.run(self.time_limit, _call, key, function, *arguments)
        return answer

    def examine(self, function: Callable[..., T], *arguments: Any, seed: int = 0) -> T:
        """`load` and then `call`, with the time allowed for starting up. Any failure is a ValueError."""
        try:
            self.load(seed)
            answer: T = self.run(self.start_limit, _call, None, function, *arguments)
        except (RuntimeError, OSError) as error:
            raise ValueError(f"agent {self.name}: cannot load it: {error}") from error
        return answer

    def kill(self) -> None:
        """End the child process, if there is one. Any thread may call this to end a wait for the agent."""

    def close(self) -> None:
        _close_all(self._instances)


class ProcessHost(Host):
    """A `Host` in a child process, which starts when it is needed and again after each hang or crash."""

    _child: PythonChild | None = None
    _busy = False

    @property
    def running(self) -> bool:
        return self._child is not None

    def run(self, seconds: float, function: Callable[..., T], *arguments: Any) -> T:
        """Call `function(instances, *arguments)` in the child process.

        Raises:
            ValueError: The function raised one.
            RuntimeError: The function raised anything else.
            TimeoutError: It did not return in time.
            ChildProcessError: Its process ended.
        """
        message = pickled((function, arguments))
        child = self._child = self._child or PythonChild(_answer_calls)
        deadline, self._busy = time.monotonic() + seconds, True
        try:
            answer: T
            error, answer = child.ask(message, lambda: time.monotonic() > deadline)
        except TimeoutError:
            self.kill()
            raise TimeoutError(f"no answer within {seconds:g} s") from None
        except EOFError:
            raise ChildProcessError(f"its process {how_it_ended(self._end(patience=1))}") from None
        except BaseException:
            self.kill()
            raise
        finally:
            self._busy = False
        if error:
            raise error
        return answer

    def kill(self) -> None:
        self._end(patience=0)

    def close(self) -> None:
        """Another thread may call this while the agent is stuck."""
        if self.running and not self._busy:
            with contextlib.suppress(*AGENT_ERRORS):
                self.run(min(self.time_limit, CLOSE_LIMIT), _close_all)
                self._end(patience=2)
        self.kill()

    def _end(self, patience: float) -> int:
        child, self._child = self._child, None
        return child.close(patience) if child else 0


def _answer_calls(calls: Iterator[Any], reply: Callable[[object], None]) -> None:
    instances: Instances = {}
    for function, arguments in calls:
        try:
            reply((None, function(instances, *arguments)))
        except BaseException as error:
            refusal = type(error) is ValueError
            reply((ValueError(str(error)) if refusal else RuntimeError(described(error)), None))


def _load(instances: Instances, key: Hashable, name: str, seed: int, time_limit: float) -> None:
    if key not in instances:
        instances[key] = load(name, seed, time_limit=time_limit)


def _call(instances: Instances, key: Hashable, function: Callable[..., Any], *arguments: Any) -> Any:
    return function(instances[key], *arguments)


def _close_all(instances: Instances) -> None:
    while instances:
        with contextlib.suppress(Exception, SystemExit):
            members.close(instances.popitem()[1])


class Isolated:
    """A named agent in a child process, with a time limit for each call.

    Its methods raise what `ProcessHost.run` does. After a hang or a crash, the next call loads the agent
    again and repeats the last `reset`.
    """

    def __init__(self, name: str | os.PathLike[str], seed: int = 0, time_limit: float = TIME_LIMIT) -> None:
        self._host, self._seed = ProcessHost(name, time_limit), seed
        self._game: tuple[str, int] | None = None
        self.delegated_decisions = 0
        self._start()

    def reset(self, side: str, seed: int) -> None:
        self._game = None
        self._call(members.reset, side, seed)
        self._game = side, seed

    def act(self, view: View) -> int:
        action, delegated = self._call(members.decide, view)
        self.delegated_decisions += delegated
        return action

    def close(self) -> None:
        self._host.close()

    def _start(self) -> None:
        try:
            facts = self._host.examine(_facts, seed=self._seed)
        except ValueError:
            self._host.kill()
            raise
        self.name, self.version, self.sides, self.delegate, methods = facts
        for method in methods:
            setattr(self, method, functools.partial(self._call, _call_method, method))
        if self._game:
            self.reset(*self._game)

    def _call(self, function: Callable[..., T], *arguments: Any) -> T:
        if not self._host.running:
            self._start()
        return self._host.call(function, *arguments)


def load_isolated(name: str | os.PathLike[str], seed: int = 0) -> Agent:
    """Like `load`, but a user's class runs in a child process, with the default time limit."""
    return Isolated(name, seed) if runs_user_code(name) else load(name, seed)


def _facts(agent: Agent) -> tuple[Any, ...]:
    facts = members.name_of, members.version_of, members.sides_of, members.delegated_kinds
    methods = [method for method in ("assess", "check_battle") if hasattr(agent, method)]
    return *(fact(agent) for fact in facts), methods


def _call_method(agent: Agent, method: str, argument: object) -> Any:
    return getattr(agent, method)(argument)
