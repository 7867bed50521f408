"""`search`: determinised Monte Carlo search over a few good actions, with `doctrine` playing the rest."""

import math
import time
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ty_agents import agent
from ty_env import View
from ty_env.content import Battle
from ty_env.layout import DIRECTION_ACTIONS, FIRST_HEX_ACTION, PASS
from ty_env.scripts import DELEGABLE_KINDS, Delegate, ScriptPlayer
from ty_env.simulation import GlobalFeatures, Simulator, next_enemy_turn, unit_rows
from ty_env.terms import SEEDS, SIDES, checked_seed

VERSION = 1
SIMULATIONS = 64
SHARES = {
    **dict.fromkeys(("entry_edge", "anchor", "place", "order", "plot", "enter", "move"), 6),
    **dict.fromkeys(("works", "target", "react", "salvo", "air_attack", "air_target"), 1),
}
"""The most that a kind of decision may spend, in budgets. The others are not searched, and save theirs."""
SAVINGS = 40
CANDIDATES = 6
DOUBT = 0.7
"""An action displaces the favourite only if it leads by this many standard errors."""
SMALL_BATTLE = 60
"""With fewer units than this, simulations are cheap enough to look further ahead."""


class Guide(agent.Agent, Protocol):
    def assess(self, view: View) -> tuple[NDArray[np.floating], float]: ...


def judge(standing: GlobalFeatures) -> float:
    """A position's worth to the side whose features these are, from -1 to 1.

    The weights are rounded from a regression of doctrine's results on its standing at each turn's start.
    """
    material = standing.own_strength - standing.enemy_strength
    morale = standing.enemy_morale_lost - standing.own_morale_lost
    advance = 0.45 * standing.goal_progress - 0.8 * standing.attacker_distance * (1 - standing.aim_kill)
    return math.tanh(2.0 * material + 0.35 * morale + (advance if standing.attacker else -advance))


class Search:
    """The budget, in simulations (repeatable) or seconds of CPU time, is the mean over a game's decisions.

    A `guide`, which is a trained bot, proposes the actions and judges the positions reached. The search
    plays only the guide's sides. A decision counts as delegated if a script chose and nothing was searched.
    """

    def __init__(
        self,
        seed: int = 0,
        simulations: int | None = None,
        seconds: float | None = None,
        guide: Guide | None = None,
    ) -> None:
        if simulations is not None and seconds is not None:
            raise ValueError("search takes a budget in simulations or in seconds, not both")
        if guide is not None and not hasattr(guide, "assess"):
            raise ValueError("search's guide must be a trained bot, such as champion")
        self._timed, self.guide = seconds is not None, guide
        self._budget = next(budget for budget in (seconds, simulations, SIMULATIONS) if budget is not None)
        if not 0 < self._budget < math.inf:
            raise ValueError(f"search's budget must be more than 0, not {self._budget}")
        self._doctrine = Simulator(ScriptPlayer("doctrine"))
        self.name = f"search:{self._budget * 1000:g}ms" if self._timed else f"search:{self._budget}"
        self.name += f":{getattr(guide, 'name', 'guide')}" if guide else ""
        self.sides = agent.sides_of(guide) if guide else SIDES
        self.delegate = agent.delegated_kinds(guide) if guide else ()
        self._delegate = Delegate(kind for kind in self.delegate if kind in DELEGABLE_KINDS)
        self.delegated_decisions = 0
        self.reset(self.sides[0], seed)

    @property
    def version(self) -> str:
        return agent.short_hash(
            f"{VERSION} {self._doctrine.version} {self.guide and agent.version_of(self.guide)}".encode()
        )

    def reset(self, side: str, seed: int) -> None:
        self._random, self._saved = np.random.default_rng(checked_seed(seed)), 0.0
        self._simulated = 0
        if self.guide:
            agent.reset(self.guide, side, seed)

    def check_battle(self, battle: Battle) -> None:
        if self.guide:
            agent.check_battle(self.guide, battle)

    def close(self) -> None:
        if self.guide:
            agent.close(self.guide)

    def act(self, view: View) -> int:
        if view.decision is None:
            raise ValueError("this side has no decision to make")
        start = self._clock()
        self._saved = min(self._saved + self._budget, SAVINGS * self._budget)
        allowance = min(self._saved, SHARES.get(view.decision, 0) * self._budget)
        action = self._choose(view, allowance, start)
        self._saved -= self._clock() - start
        return action

    def _choose(self, view: View, allowance: float, start: float) -> int:
        actions = spread_actions(view, self._scores(view), CANDIDATES if allowance > 0 else 1)
        action = self._race(view, actions, start + allowance) if len(actions) > 1 else actions[0]
        if allowance <= 0 and (self.guide is None or self._delegate.decides(view)):
            self.delegated_decisions += 1
        if self.guide and getattr(self.guide, "memory_size", False):
            self.guide.act(view)  # Only acting advances its memory.
        return action

    def _clock(self) -> float:
        return time.thread_time() if self._timed else self._simulated

    def _scores(self, view: View) -> NDArray[np.floating]:
        return self._doctrine.scores(view) if self.guide is None else _assessed(self.guide, view)[0]

    def _race(self, view: View, actions: list[int], deadline: float) -> int:
        """All are tried on the same seeds, and the worst challenger is dropped from time to time."""
        start, last_turn = self._clock(), next_enemy_turn(view) + SMALL_BATTLE // unit_rows(view)
        favourite, leads = actions[0], {action: list[float]() for action in actions[1:]}
        while (now := self._clock()) < deadline:
            seed = int(self._random.integers(SEEDS))
            baseline = self._simulate(view, favourite, seed, last_turn)
            for action, lead in leads.items():
                lead.append(self._simulate(view, action, seed, last_turn) - baseline)
            if len(leads) > 1 and (now - start) / (deadline - start) > 1 - 0.85 * len(leads) / len(actions):
                del leads[min(leads, key=lambda action: sum(leads[action]))]
        best = max(leads, key=lambda action: sum(leads[action]))
        lead = leads[best]
        convincing = len(lead) > 2 and np.mean(lead) > DOUBT * np.std(lead, ddof=1) / math.sqrt(len(lead))
        return best if convincing else favourite

    def _simulate(self, view: View, action: int, seed: int, last_turn: int) -> float:
        self._simulated += 1
        if (reward := self._doctrine.simulate(view, action, seed, last_turn)) is not None:
            return reward
        reached, features = self._doctrine.reached(view)
        return judge(features) if self.guide is None else _assessed(self.guide, reached)[1]


def spread_actions(
    view: View, scores: NDArray[np.floating], count: int, favourite: int | None = None
) -> list[int]:
    """The favourite, then passing if that is legal, then the next best that are not crowded together."""
    ranked: list[int] = view.legal_actions()[np.argsort(-scores, kind="stable")].tolist()
    chosen = ranked[:1] if favourite is None else [favourite]
    if count > 1 and PASS in ranked and PASS not in chosen:
        chosen.append(PASS)
    moving = view.decision == "move"
    for action in ranked:
        if len(chosen) >= count:
            break
        crowded = sum(_adjacent(view, action, other) for other in chosen) > (len(chosen) < 3)
        if not ((moving and action in DIRECTION_ACTIONS) or crowded or action in chosen):
            chosen.append(action)
    return chosen


def _adjacent(view: View, action: int, other: int) -> bool:
    """Whether both actions name hexes, and those are neighbours or the same."""
    hexes = action - FIRST_HEX_ACTION, other - FIRST_HEX_ACTION
    return min(hexes) >= 0 and view.battle.map.distance(*hexes) <= 1


def _assessed(guide: Guide, view: View) -> tuple[NDArray[np.float32], float]:
    shares, value = guide.assess(view)
    if math.isnan(value) or np.isnan(shares).any():
        raise ValueError("the search's guide gave NaN")
    return shares, value
