"""Opponents and teachers by name. Unless compiled, each is asked one view at a time, and may fail."""

import sys
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from ty_agents.agent import decide, reset, seed_shared_generators
from ty_agents.baselines.scripted import compiled_agent
from ty_agents.isolation import AGENT_ERRORS, Host, Instances, ProcessHost
from ty_agents.loading import load, needs_process
from ty_env import Batch, View
from ty_env.scripts import ScriptPlayer

Seat = tuple[int, str]
"""A game's place in the batch, and a side."""
FAILURES, FAILED_SHARE = 3, 0.1
"""An agent is given up once it has failed this many games, and more than this share of its games."""


@dataclass
class _Record:
    begun: set[Seat] = field(default_factory=set)
    playing: set[Seat] = field(default_factory=set)
    """Those of `begun` whose instance is alive, and has been told of its game."""
    failed: set[int] = field(default_factory=set)
    """The games in progress in which it has failed."""
    has_answered: bool = False
    games: int = 0
    failures: int = 0
    hangs: int = 0
    """Since it last finished a game."""

    def fails_too_often(self) -> bool:
        often = self.failures >= FAILURES and self.failures > FAILED_SHARE * self.games
        return often or self.hangs >= (FAILURES if self.has_answered else 1)


def _prepare_child(_: Instances, seed: int, view: View) -> None:
    """Seed the shared generators, so that a run repeats even if its opponent draws from them.

    Receiving the view loads its battle now, outside the time limit of a decision.
    """
    seed_shared_generators(seed)


class NamedAgents:
    """Each seat of each game has an instance of its own."""

    def __init__(self, batch: Batch, random: np.random.Generator, time_limit: float) -> None:
        self._batch, self._random, self._time_limit = batch, random, time_limit
        self._hosts: dict[str, Host] = {}
        self._compiled: dict[str, ScriptPlayer | None] = {}
        self._records: dict[str, _Record] = defaultdict(_Record)
        self._cancelled = False

    @property
    def failures(self) -> int:
        return sum(record.failures for record in self._records.values())

    def compiled(self, name: str) -> ScriptPlayer | None:
        """What plays for the agent inside the engine, if it is a script or the built-in network."""
        if name not in self._compiled:
            self._compiled[name] = None if needs_process(name) else compiled_agent(load(name))
        return self._compiled[name]

    def act(self, name: str, game: int) -> int | None:
        """A legal action, or None if the agent has failed in this game.

        Raises:
            ValueError: The agent fails too often to go on with.
        """
        if name not in self._hosts:
            self._hosts[name] = (ProcessHost if needs_process(name) else Host)(name, self._time_limit)
        if self._cancelled:
            raise KeyboardInterrupt
        record = self._records[name]
        if game in record.failed:
            return None
        view = self._batch.view(game)
        try:
            return self._ask(self._hosts[name], record, game, view)
        except AGENT_ERRORS as error:
            if self._cancelled:
                raise KeyboardInterrupt from None
            record.failed.add(game)
            record.failures += 1
            record.hangs += isinstance(error, TimeoutError)
            if isinstance(error, TimeoutError | ChildProcessError):
                record.playing.clear()
            hint = "; if it needs longer, raise the recipe's `time_limit`" * isinstance(error, TimeoutError)
            cause = f"{error}{hint}"
            if record.fails_too_often():
                raise ValueError(
                    f"{name} failed in {record.failures} of its {record.games} games, "
                    f"so training has stopped; the last time: {cause}"
                ) from error
            if record.failures <= FAILURES:
                print(f"{name} failed, and is left out of the rest of that game: {cause}", file=sys.stderr)
            return None

    def _ask(self, host: Host, record: _Record, game: int, view: View) -> int:
        assert view.side is not None
        seat = game, view.side
        if seat not in record.playing:
            record.games += seat not in record.begun
            record.begun.add(seat)
            seed = int(self._random.integers(2**31))
            if isinstance(host, ProcessHost):
                host.run(host.start_limit, _prepare_child, seed, view)
            host.load(seed, seat)
            host.call(reset, view.side, seed, key=seat)
            record.playing.add(seat)
        action, _ = host.call(decide, view, key=seat)
        if action not in view.legal_actions().tolist():
            raise ValueError(f"action {action} is not legal")
        record.has_answered = True
        return action

    def has_failed(self, game: int) -> bool:
        """Whether any agent has failed in this game."""
        return any(game in record.failed for record in self._records.values())

    def end(self, game: int) -> None:
        for record in self._records.values():
            seats = {seat for seat in record.begun if seat[0] == game}
            if seats and game not in record.failed:
                record.hangs = 0
            record.begun -= seats
            record.playing -= seats
            record.failed.discard(game)

    def cancel(self) -> None:
        """Any thread may call this. `act` then raises KeyboardInterrupt."""
        self._cancelled = True
        for host in list(self._hosts.values()):
            host.kill()

    def close(self) -> None:
        for host in self._hosts.values():
            host.close()
