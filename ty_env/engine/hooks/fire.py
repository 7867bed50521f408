"""Hooks in direct fire and its results."""

from ty_env.engine.compiler import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game, Shot, Unit


@hook
def adjust_weapons(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    """What a unit may fire now, as bits by `Weapon`."""
    return weapons


@hook
def adjust_attack(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    """In sixteenths; 0 forbids the shot."""
    return attack


@hook
def adjust_defense(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, defense: int) -> int:
    """At least 1."""
    return defense


@hook
def adjust_shift(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, shift: int) -> int:
    """Columns toward the attacker."""
    return shift


@hook
def adjust_column(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, column: int) -> int:
    """The last word on a shot of any weapon; NONE forbids it."""
    return column


@hook
def on_fired(board: Board, game: Game, index: int, weapon: int, hex: int) -> None:
    """A unit has declared a shot."""


@hook
def resolve_shot(board: Board, game: Game, shot: Shot, victim: int, column: int, done: bool) -> bool:
    """True if the shot has been resolved in another way."""
    return done


@hook
def adjust_result(board: Board, game: Game, index: int, result: int) -> int:
    """What a unit is about to suffer, from any cause."""
    return result


@hook
def on_damaged(board: Board, game: Game, index: int) -> None:
    """Its passenger is still aboard."""


@hook
def on_destroyed(board: Board, game: Game, index: int) -> None:
    """Before its passenger tries to escape."""
