"""Hooks in fire missions."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game, Unit


@hook
def lands_early(board: Board, early: bool) -> bool:
    """Whether each side's missions land after its own player-turn."""
    return early


@hook
def adjust_designator(board: Board, observer: Unit, guides: bool) -> bool:
    """Whether it can guide Copperhead."""
    return guides


@hook
def adjust_lifting(board: Board, game: Game, hex: int, marks: int) -> int:
    """The smoke and barrage that leave a hex as missions begin to land."""
    return marks


@hook
def adjust_salvoes(board: Board, game: Game, salvoes: int) -> int:
    """What the mission that is landing may fire next, as bits by `Salvo`."""
    return salvoes


@hook
def on_aimed(board: Board, game: Game) -> None:
    """Before a mission's first unguided salvo, while `flow.landing` may still change."""


@hook
def falls_unseen(board: Board, game: Game, unseen: bool) -> bool:
    """Whether the enemy is left in the dark about where FASCAM falls."""
    return unseen


@hook
def on_salvo(board: Board, game: Game, salvo: int) -> None:
    """One has left the stock."""


@hook
def adjust_pattern(board: Board, game: Game, salvo: int, hexes: int) -> int:
    """The radius of shells, or the length of a row of smoke."""
    return hexes


@hook
def on_covered(board: Board, game: Game, hex: int, mark: int) -> None:
    """A mission has left smoke, mines or a barrage in a hex."""


@hook
def resolve_smoke(board: Board, game: Game, hex: int, done: bool) -> bool:
    """True if a salvo's smoke has been laid in a hex in another way."""
    return done


@hook
def on_shelled(board: Board, game: Game, index: int, salvo: int) -> None:
    """Shells are about to fall on a unit, even if it is immune to them."""


@hook
def adjust_shelling(board: Board, game: Game, category: int, hex: int, salvo: int, column: int) -> int:
    """NONE is no attack."""
    return column


@hook
def resolve_shell(board: Board, game: Game, index: int, salvo: int, done: bool) -> bool:
    """True if the shelling of a unit has been resolved in another way."""
    return done


@hook
def on_mission_end(board: Board, game: Game) -> None:
    """`flow.landing` is about to be cleared."""
