"""Hooks in the ways that a battle ends."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game


@hook
def has_own_terms(board: Board, has: bool) -> bool:
    """Whether `on_victory_test` takes the place of goals, morale and the test for survivors."""
    return has


@hook
def on_victory_test(board: Board, game: Game, last: bool) -> None:
    """After a player-turn or a turn; `last` at the end of the last turn."""
