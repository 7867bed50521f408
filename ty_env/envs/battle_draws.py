"""Choosing the battles of a batch that has `generated.<size>` among its scenarios."""

from collections.abc import Sequence

import numpy as np

from ty_env.content import Battle
from ty_env.engine.records.codes import NONE
from ty_env.terms import SEEDS

MOST_GAMES = 2048
"""Each holds a battle of its own, of about 3 MB."""


class BattleDraws:
    """Compiled code cannot make a battle, so each game has a generator here that draws its next one."""

    def __init__(self, scenarios: Sequence[Battle], games: int, seed: int) -> None:
        if games > MOST_GAMES:
            raise ValueError(
                f"a batch with a new battle for each game holds at most {MOST_GAMES} games, not {games}; "
                "use fewer, or list numbered battles"
            )
        self._scenarios = scenarios
        self.playing = np.zeros(games, np.int64)
        """For each game, the index of its scenario."""
        self.seed(seed)

    def seed(self, seed: int) -> None:
        self._generators = np.random.default_rng(seed).spawn(len(self.playing))

    def draw(self, game: int, assigned: int) -> Battle:
        drawn, seed = self._generators[game].integers(SEEDS, size=2).tolist()
        self.playing[game] = drawn % len(self._scenarios) if assigned == NONE else assigned
        return self._scenarios[int(self.playing[game])].for_game(seed)
