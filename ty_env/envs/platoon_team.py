"""One side's platoons as the agents of the parallel environment, for one game."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ty_env.commander import Commander
from ty_env.content import Battle
from ty_env.content.fresh_battles import FreshBattles
from ty_env.engine.records.codes import NONE
from ty_env.engine.rules.early_endings import has_wave_left
from ty_env.envs import platoon_orders
from ty_env.envs.platoon_features import PlatoonObserver
from ty_env.game import View
from ty_env.platoons import platoons_of
from ty_env.terms import SIDES


def most_platoons(battle: Battle, side: int) -> int:
    """How many a side may have. For a bought force it is a public limit, as the real number is secret."""
    army = battle.board.armies[side]
    if isinstance(battle, FreshBattles):  # Either side may be the attacker, which has more counters.
        return max(each.rows for each in battle.board.armies)
    return army.rows if army.secret_force else len(platoons_of(battle, battle.opening, side))


def agent_name(side: int, number: int) -> str:
    return f"{SIDES[side]}_{number}"


class Team:
    """It sees the game only through its side's views.

    Attributes:
        agents: The platoon number of each agent that has not left.
        worth: The sum of the rewards paid so far.
    """

    def __init__(self, view: View, seed: int) -> None:
        self.side, self.commander, self.worth = view._side, Commander(seed), 0.0
        self._standing: dict[int, tuple[str, int]] = {}
        self.look(view)
        self.agents = {
            agent_name(self.side, each.number): each.number for each in self.platoons if each.in_play
        }

    def look(self, view: View) -> None:
        """Take in the view that the next observations and orders go by."""
        self.commander.see(view)
        self._battle, self.platoons = view.battle, platoons_of(view.battle, view._record, self.side)
        self._observer = PlatoonObserver(view, self.platoons, self._standing)
        due = has_wave_left(view.battle.board, view._record, self.side)
        self._is_due = bool(due or view._record.sides[self.side].wave_due)

    def out_of_play(self) -> list[str]:
        """The agents that have no unit left, and none to come with a new wave."""
        return [agent for agent, at in self.agents.items() if not (self._is_due or self.platoons[at].in_play)]

    def observe(self, agent: str) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        """Its observation and its mask."""
        number = self.agents[agent]
        return self._observer.observation(number), self._observer.mask(number)

    def give(self, actions: Mapping[str, int]) -> list[str]:
        """Give the orders of this side's agents, and name those that chose a masked action."""
        refused = []
        for agent, number in self.agents.items():
            if agent in actions and not self._observer.mask(number)[actions[agent]]:
                refused.append(agent)
            elif agent in actions and self.platoons[number].in_play:
                self._order(number, actions[agent])
        return refused

    def _order(self, number: int, action: int) -> None:
        order, target = platoon_orders.decoded(action)
        at, hex = None, NONE
        if target == platoon_orders.NEAREST_ENEMY:
            at = self._battle.map.label(hex := self._observer.nearest_enemy(number))
        elif target != platoon_orders.NO_PLACE:
            at, hex = list(platoon_orders.places_of(self._battle).items())[
                target - platoon_orders.FIRST_PLACE
            ]
        if self._standing.get(number) != (order, hex):
            self.commander.order(self.platoons[number].name, order, at)
            self._standing[number] = order, hex
