"""Hooks in movement."""

from ty_env.engine.compiler import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game, Unit


@hook
def adjust_mobility(board: Board, unit: Unit, may_move: bool) -> bool:
    """Whether it may spend movement points."""
    return may_move


@hook
def adjust_allowance(board: Board, unit: Unit, points: int) -> int:
    """For the player-turn, in half points."""
    return points


@hook
def adjust_step(board: Board, game: Game, unit: Unit, hex: int, direction: int, cost: int) -> int:
    """To leave a hex in a direction: 1 to `DEAREST` half points, or `BLOCKED`."""
    return cost


@hook
def on_activated(board: Board, game: Game, index: int) -> None:
    """A unit on the map has been chosen to move."""


@hook
def on_entered(board: Board, game: Game, index: int, left: int) -> None:
    """After the hazards of its new hex, and before spotting. `left` is NONE for an arrival."""
