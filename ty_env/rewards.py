"""Rewards: the result of a game, and the potentials that shape the reward before its end."""

from collections.abc import Sequence
from typing import Any

from ty_env.engine.records.codes import NONE
from ty_env.engine.records.game import Game
from ty_env.layout import FEATURES

SHARE_FEATURES = ("own_share", "goal_progress", "attacker")
"""The global features that `share_potential` reads."""


def final_reward(record: Game, side: int) -> float | None:
    """1 for a win, 0 for a draw and -1 for a loss, or None if the game is not over."""
    if record.flow.to_act != NONE:
        return None
    return 0.0 if record.flow.winner == NONE else 1.0 if record.flow.winner == side else -1.0


def share_potential(globals_: Any, names: Sequence[str] = FEATURES["globals"]) -> Any:
    """The potential of an env's `shaping`, from -1 to 1, for a row of global features or a stack of rows.

    Half comes from the side's share of the strength on the field, and half from the attacker's progress.
    """
    share, progress, attacks = (globals_[..., names.index(name)].astype(float) for name in SHARE_FEATURES)
    return _potential(attacks, 2 * share - 1, 2 * share - 1, progress) / 2


def loss_potential(globals_: Any, names: Sequence[str] = FEATURES["globals"]) -> Any:
    """The potential that training uses, from -1 to 1, which weighs each side's losses and the goals.

    The attacker's losses count for less, or one that seldom wins would learn to stay at home.

    Args:
        globals_: A NumPy array or a torch tensor, with one row of global features for each position.
        names: The names of its columns.

    Returns:
        An array of the same kind, with one value for each position.
    """
    own, enemy, progress, attacks = (
        globals_[:, names.index(name)]
        for name in ("own_strength", "enemy_strength", "goal_progress", "attacker")
    )
    attacking, defending = 0.6 * (1 - enemy) - 0.35 * (1 - own), 0.35 * (1 - enemy) - 0.6 * (1 - own)
    return _potential(attacks, attacking, defending, 0.4 * progress)


def _potential(attacks: Any, attacking: Any, defending: Any, progress: Any) -> Any:
    """The forces' worth in the side's role. Progress counts for the attacker and against the defender."""
    return attacks * (attacking + progress) + (1 - attacks) * (defending - progress)
