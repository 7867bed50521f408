"""`search:BUDGET:BOT` for the built-in network, which proposes the actions, plays both sides and judges."""

import math
import statistics

from ty_agents import agent
from ty_agents.baselines.search import DOUBT, SMALL_BATTLE, Search, spread_actions
from ty_agents.bots import Bot
from ty_agents.bots.compiled import compiled_network
from ty_env import View
from ty_env.simulation import Simulator, next_enemy_turn, unit_rows
from ty_env.terms import SEEDS

VERSION = 1
FEWEST_CANDIDATES, MOST_CANDIDATES = 3, 16
SIMULATIONS_EACH = 4
"""There are as many candidates as can have this many simulations on average."""
MOST_EXTRA_TURNS = 2
FIRST_TRIALS, WON = 3, 0.95
"""Nothing else is tried if the bot's own action is worth this much in its first simulations."""
MARGIN = 0.02
"""A smaller gain in value than this is taken for the value's own error."""


def can_simulate(guide: object) -> bool:
    """Whether the engine gives both this bot's choices and its value."""
    compiled = isinstance(guide, Bot) and guide.compiled_player and compiled_network(guide.model)
    return bool(compiled and compiled.same_value)


class NetworkSearch(Search):
    """Sequential halving over the bot's action and its best others, for a bot that `can_simulate`.

    A trained policy is often sure of an action that simulations refute, so its logits only choose the
    candidates, and do not say which decisions are searched.
    """

    def __init__(self, seed: int, simulations: int | None, seconds: float | None, guide: Bot) -> None:
        super().__init__(seed, simulations, seconds, guide)
        assert guide.compiled_player is not None
        self._bot, self._network = guide, Simulator(guide.compiled_player)

    @property
    def version(self) -> str:
        return agent.short_hash(f"network {VERSION} {self._doctrine.version} {self._bot.version}".encode())

    def _choose(self, view: View, allowance: float, start: float) -> int:
        favourite, delegated = agent.decide(self._bot, view)
        self.delegated_decisions += delegated
        if delegated or allowance <= 0:
            return favourite
        self._seeds: list[int] = []
        first = next_enemy_turn(view)
        self._turns = range(first, first + 1 + min(SMALL_BATTLE // unit_rows(view), MOST_EXTRA_TURNS))
        values: dict[int, list[float]] = {favourite: []}
        self._try_until(view, values, FIRST_TRIALS)
        if min(values[favourite]) >= WON:
            return favourite
        cost = max(self._clock() - start, 1e-6) / FIRST_TRIALS
        count = min(max(int(allowance / cost / SIMULATIONS_EACH), FEWEST_CANDIDATES), MOST_CANDIDATES)
        others = spread_actions(view, self._network.scores(view), count, favourite)[1:]
        values |= {action: [] for action in others}
        return self._halve(view, values, favourite, start + allowance) if others else favourite

    def _halve(self, view: View, values: dict[int, list[float]], favourite: int, deadline: float) -> int:
        """Each round has an equal part of what is left, and drops the worse half of the challengers."""
        trials = 0
        for rounds_left in range((len(values) - 2).bit_length() + 1, 0, -1):
            stop = self._clock() + (deadline - self._clock()) / rounds_left
            least = trials + 1 if rounds_left > 1 else max(trials, FIRST_TRIALS)
            while trials < least or self._clock() < stop:
                self._try_until(view, values, trials := trials + 1)
            ranked = sorted((each for each in values if each != favourite), key=lambda a: -sum(values[a]))
            values = {action: values[action] for action in (favourite, *ranked[: -(-len(ranked) // 2)])}
        leads = [theirs - own for theirs, own in zip(values[ranked[0]], values[favourite], strict=True)]
        error = statistics.stdev(leads) / math.sqrt(trials)
        return ranked[0] if statistics.fmean(leads) > MARGIN + DOUBT * error else favourite

    def _try_until(self, view: View, values: dict[int, list[float]], trials: int) -> None:
        """Every action's first simulation has the same seed, and so on."""
        self._seeds += self._random.integers(SEEDS, size=max(trials - len(self._seeds), 0)).tolist()
        for action, found in values.items():
            for seed in self._seeds[len(found) : trials]:
                self._simulated += 1
                found.append(self._network.mean_value(view, action, seed, self._turns))
