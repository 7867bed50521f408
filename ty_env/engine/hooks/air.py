"""Hooks in arrivals and aircraft passes."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game, Unit

AT_ONCE, NOT_YET = 1, 7


@hook
def adjust_arrival(board: Board, game: Game, unit: Unit, lowest: int) -> int:
    """The lowest roll that brings an awaited unit. `AT_ONCE` and `NOT_YET` need no die."""
    return lowest


@hook
def adjust_bombing(board: Board, aircraft: Unit, may_bomb: bool) -> bool:
    """Whether it has bombs."""
    return may_bomb


@hook
def adjust_run(board: Board, aircraft: Unit, hexes: int) -> int:
    """How many hexes a strafing run covers."""
    return hexes


@hook
def adjust_ground_fire(board: Board, rolled: bool) -> bool:
    """Whether a pass draws the roll of AIR-6."""
    return rolled


@hook
def on_overflight(board: Board, game: Game) -> None:
    """The active aircraft has entered a hex, and may be driven off."""


@hook
def adjust_found(board: Board, aircraft: Unit, found: bool) -> bool:
    """Whether it can attack a unit in its hex."""
    return found


@hook
def resolve_air_attack(board: Board, game: Game, index: int, done: bool) -> bool:
    """True if a unit under the active aircraft is spared, or has been attacked in another way."""
    return done


@hook
def on_pass_end(board: Board, game: Game) -> None:
    """The active aircraft has left the map."""
