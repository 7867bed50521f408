"""Hooks in direct fire and its results."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.game import Game, Shot, Unit

Chances = tuple[float, float]
"""Of a kill, and of any effect."""
BY_THE_TABLE = (-1.0, -1.0)


@hook
def adjust_weapons(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    """What a unit may fire now, as bits by `Weapon`."""
    return weapons


@hook
def adjust_missile(board: Board, unit: Unit, has_one: bool) -> bool:
    """Whether it has a missile left."""
    return has_one


@hook
def adjust_view(board: Board, firer: Unit, target: Unit, in_view: bool) -> bool:
    """False spares the tracing of lines: no weapon of the firer could have one."""
    return in_view


@hook
def adjust_line(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, is_open: bool) -> bool:
    """Whether the weapon has a line to the target."""
    return is_open


@hook
def adjust_rating(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int, attack: int) -> int:
    """In sixteenths, from types and range alone, so that threat maps know of it too."""
    return attack


@hook
def adjust_halvings(board: Board, firer: Kind, weapon: int, target: Kind, hexes: int, halvings: int) -> int:
    """How often night and reactive armour halve the rating."""
    return halvings


@hook
def adjust_shelter(board: Board, firer: Unit, weapon: int, target: Unit, sheltered: bool) -> bool:
    """Whether the target has the bonus of cover or an entrenchment."""
    return sheltered


@hook
def adjust_odds(board: Board, attack: int, defense: int, target: Kind, shift: int, column: int) -> int:
    """The column that two strengths give."""
    return column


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
def replace_chances(board: Board, category: int, column: int, chances: Chances) -> Chances:
    """The chances on a column, if the combat table will not be used. They come in as `BY_THE_TABLE`."""
    return chances


@hook
def replace_result(board: Board, game: Game, index: int, cause: int, column: int, result: int) -> int:
    """Roll and report an attack, if the combat table is not to be used."""
    return result


@hook
def replace_escape(board: Board, game: Game, passenger: int, lives: int) -> int:
    """1 or 0 in place of the roll of ESC-1."""
    return lives


@hook
def adjust_chances(
    board: Board, game: Game, firer: Unit, weapon: int, index: int, chances: Chances
) -> Chances:
    """That a legal shot gives X, and that it has any effect. Earlier damage is allowed for afterwards."""
    return chances


@hook
def replace_worth(
    board: Board,
    firer: Kind,
    weapons: int,
    target: Kind,
    hexes: int,
    terrain: int,
    flank: bool,
    entrenched: bool,
    shift: int,
    worth: int,
) -> int:
    """For features: six times the chance of a kill plus that of any effect, for the best of `weapons`."""
    return worth


@hook
def adjust_planned_weapons(board: Board, game: Game, unit: Unit, moves: bool, weapons: int) -> int:
    """For features: what a unit could fire if it stays or `moves`. Higher bits pass to `replace_worth`."""
    return weapons


@hook
def adjust_threat_state(board: Board, unit: Unit, state: int) -> int:
    """How the threat map draws an enemy counter."""
    return state


@hook
def adjust_victim(board: Board, game: Game, shot: Shot, victim: int) -> int:
    """On whom a shot falls, or NONE."""
    return victim


@hook
def on_resolved(board: Board, game: Game, shot: Shot) -> None:
    """A shot has had its effect, or was wasted."""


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
