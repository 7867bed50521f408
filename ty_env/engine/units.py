"""Small questions about counters.

Inner loops ask them, so `&` and `|` stand where `and` and `or` would branch.
"""

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import MAX_UNITS, NONE, Category, Phase, Status
from ty_env.engine.records.game import Game, Unit

ZERO, NINE = ord("0"), ord("9")


@inline
def rows(board: Board, side: int) -> range:
    """A side's indices in `game.units`."""
    return range(side * MAX_UNITS, side * MAX_UNITS + board.armies[side].rows)


@inline
def kind_of(board: Board, unit: Unit) -> Kind:
    return board.kinds[unit.kind]


@inline
def handle_index(game: Game, index: int) -> int:
    """Where the enemy's view has a unit."""
    return game.units[index].side * MAX_UNITS + game.units[index].handle


@inline
def is_ground(unit: Unit) -> bool:
    """A real vehicle or troop."""
    return unit.category <= Category.TROOP


@inline
def is_air(unit: Unit) -> bool:
    return (unit.category == Category.HELICOPTER) | (unit.category == Category.AIRCRAFT)


@inline
def holds_ground(unit: Unit) -> bool:
    """RUL-28."""
    return (unit.status == Status.ON_MAP) & is_ground(unit)


@inline
def is_present(unit: Unit) -> bool:
    """On the map, on its own or as a passenger."""
    return (unit.status == Status.ON_MAP) | (unit.status == Status.RIDING) & (unit.hex != NONE)


@inline
def is_in_play(unit: Unit) -> bool:
    """On the map, or still due."""
    return Status.UNPLACED <= unit.status <= Status.RIDING


@inline
def is_weakened(unit: Unit) -> bool:
    """RES-2."""
    return unit.damaged | (unit.pinned > 0)


@inline
def is_leader(unit: Unit) -> bool:
    return (unit.points > 0) & is_present(unit)


@inline
def is_moving(game: Game, index: int) -> bool:
    return game.flow.phase == Phase.MOVE and (index == game.flow.active or index == game.flow.mover_partner)


@inline
def carrier_of(game: Game, unit: Unit) -> Unit:
    """The counter that stands on the map for a unit: its carrier, or itself."""
    return game.units[unit.partner] if unit.status == Status.RIDING else unit


@rule
def platoon_of(label: int) -> int:
    """The ID up to its last digit: Y21, Y24 and Y24M are all of platoon Y2."""
    platoon = 0
    for place in range(8):
        if ZERO <= label >> 8 * place & 0xFF <= NINE:
            platoon = label & (1 << 8 * place) - 1
    return platoon
