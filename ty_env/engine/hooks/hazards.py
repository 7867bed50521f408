"""Hooks in obstacles."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game


@hook
def adjust_precomputed_cost(board: Board, hex: int, direction: int, cost: int) -> int:
    """What the ways to the goals reckon for a step, up to 127. `adjust_step` starts from this."""
    return cost


@hook
def resolve_mines(board: Board, game: Game, index: int, done: bool) -> bool:
    """True if a unit's entry into mines, which are now disclosed, has been resolved in another way."""
    return done
