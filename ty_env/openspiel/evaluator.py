"""Rollouts in compiled code, for OpenSpiel's searches."""

import numpy as np

from ty_env.openspiel.game import TeamYankeeState
from ty_env.openspiel.node import OUTCOMES
from ty_env.scripts import compiled_player
from ty_env.terms import SEEDS, SIDES


class PlayoutEvaluator:
    """An evaluator for OpenSpiel's MCTS and IS-MCTS, like its `RandomRolloutEvaluator` but compiled.

    Args:
        playouts: How many games to finish from each state.
        seed: Fixes their dice. None draws a fresh seed.
        script: The script that plays both sides, such as "random", "doctrine" or "champion".

    Raises:
        ValueError: `playouts` is less than 1, or there is no such script.
    """

    def __init__(self, playouts: int = 1, seed: int | None = None, script: str = "random") -> None:
        if playouts < 1:
            raise ValueError(f"playouts must be 1 or more, not {playouts}")
        compiled_player(script)
        self._playouts, self._random, self._script = playouts, np.random.default_rng(seed), script

    def evaluate(self, state: TeamYankeeState) -> list[float]:
        """Each player's mean result."""
        winners = [self._winner(state) for _ in range(self._playouts)]
        lead = (winners.count(SIDES[0]) - winners.count(SIDES[1])) / self._playouts
        return [lead, -lead]

    def prior(self, state: TeamYankeeState) -> list[tuple[int, float]]:
        """The same chance for each legal action or outcome."""
        legal = state.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]

    def _winner(self, state: TeamYankeeState) -> str | None:
        node = state._node
        while node.game is None or node.chance_nodes:
            node = node.after_chance(int(self._random.integers(OUTCOMES)), state.get_game().battle)
        return node.game.playout(self._script, int(self._random.integers(SEEDS))).winner
