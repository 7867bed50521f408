"""An OpenSpiel bot as an agent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ty_env.game import View
from ty_env.openspiel.game import TeamYankeeGame, TeamYankeeState
from ty_env.openspiel.node import Node
from ty_env.terms import SEEDS, side_index


class BotAgent:
    """An OpenSpiel bot as an agent, for `ty_agents.evaluate` or as an env's opponent.

    For each decision the bot's `step` gets a new state that is sampled from the side's view. So it holds
    neither the enemy's real secrets nor the real dice, and the bot is not told of the moves in between.

    Args:
        make_bot: Called as `make_bot(game, player, seed)` for each game, with the OpenSpiel game, 0 for the
            US or 1 for the Soviets, and a seed of 31 bits. It returns a `pyspiel.Bot`.
        seed: For the samples and the bot, until `reset` gives another.
        name: What results call the agent.
    """

    def __init__(
        self, make_bot: Callable[[TeamYankeeGame, int, int], Any], seed: int = 0, name: str = "openspiel"
    ) -> None:
        self.name, self._make_bot = name, make_bot
        self.reset("", seed)

    def reset(self, side: str, seed: int) -> None:
        """Forget the last game."""
        self._random = np.random.default_rng(seed)
        self._actions: tuple[int, ...] = ()
        self._bots: dict[tuple[str, int], tuple[TeamYankeeGame, Any]] = {}
        """By the battle's hash and the player."""

    def act(self, view: View) -> int:
        """The bot's action in the view of the side to act. Raises ValueError for any other view."""
        if view.side is None or view.decision is None:
            raise ValueError("this side has no decision to make")
        key = view.battle.data_hash, side_index(view.side)
        if key not in self._bots:
            game = TeamYankeeGame({"scenario": view.scenario}, view.battle)
            self._bots[key] = game, self._make_bot(game, key[1], int(self._random.integers(2**31)))
        game, bot = self._bots[key]
        node = Node.sampled(view, int(self._random.integers(SEEDS)), self._actions)
        action = int(bot.step(TeamYankeeState(game, node)))
        self._actions += (action,)
        return action

    def __getstate__(self) -> dict[str, Any]:
        """OpenSpiel's bots cannot be pickled, so a copy makes its own."""
        return {**vars(self), "_bots": {}}
