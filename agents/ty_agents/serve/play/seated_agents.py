"""The agents of one game in the browser, and the pace that hides when they were asked."""

import math
import time
from collections.abc import Callable, Sequence

from ty_agents.agent import Agent, close, reset
from ty_agents.serve.map_layers import Json
from ty_agents.serve.play.seats import Seats
from ty_agents.serve.replay.opinions import hiding_errors
from ty_env import View
from ty_env.terms import SIDES

_TICK, _LONGEST_ALLOWANCE = 0.1, 0.25
"""Seconds: the unit of an answer's time, and the most that is allowed for each chance to ask the enemy."""
_CHANCES = ("moves", "mounts", "dismounts", "flies", "fires")
"""After these acts of the player's, and in each new phase, the enemy may be asked something unseen."""


class SeatedAgents:
    """A person's own seat holds the adviser, which gives hints and plays when asked to."""

    def __init__(self, seats: Seats, adviser: str, load: Callable[[str], Agent], seed: int) -> None:
        self.adviser, self.slowest = adviser, 0.0
        self._seats, self._load, self._seed = seats, load, seed
        self._loaded: dict[str, Agent] = {}

    def of(self, side: str) -> Agent:
        if side not in self._loaded:
            with hiding_errors(self._name(side)):
                agent = self._load(self._name(side))
                reset(agent, side, self._seed + SIDES.index(side))
            self._loaded[side] = agent
        return self._loaded[side]

    def act(self, view: View) -> int:
        side = view.side or ""
        agent, started = self.of(side), time.monotonic()
        with hiding_errors(self._name(side)):
            action = view.checked_action(agent.act(view))
        if side not in self._seats.people:
            self.slowest = max(self.slowest, time.monotonic() - started)
        return action

    def hold_back(self, started: float, events: Sequence[Json], player: str) -> None:
        """Wait as long as if the enemy had been asked at every chance, so that the pace tells nothing.

        Args:
            started: When the request came, by `time.monotonic`.
            events: What the player has seen happen since.
            player: The player's side.
        """
        own = [event["event"] for event in events if event.get("side") == player]
        chances = sum(kind in _CHANCES for kind in own) + sum(event["event"] == "phase" for event in events)
        if chances:
            taken = time.monotonic() - started
            due = max(taken, _TICK / 2 + chances * min(self.slowest, _LONGEST_ALLOWANCE))
            time.sleep(math.ceil(due / _TICK) * _TICK - taken)

    def close(self) -> None:
        for agent in self._loaded.values():
            close(agent)
        self._loaded.clear()

    def _name(self, side: str) -> str:
        return getattr(self._seats, side) or self.adviser
