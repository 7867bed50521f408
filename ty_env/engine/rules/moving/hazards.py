"""What awaits a unit that enters a hex: ditches, mines and barrages. Also the bridges that cross them."""

from ty_env.engine.events import EVERYONE, Cause, What, announce
from ty_env.engine.hooks.artillery import adjust_shelling, on_shelled, resolve_shell
from ty_env.engine.hooks.movement import resolve_mines
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Fog, Mark, Result, Salvo, Status, Terrain
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import (
    ONE_TO_ONE,
    ONE_TO_THREE,
    ONE_TO_TWO,
    THREE_TO_TWO,
    TWO_TO_ONE,
    is_entrenched,
)
from ty_env.engine.rules.combat.results import apply_result, roll_result, shelled_as
from ty_env.engine.units import is_ground, kind_of, rows

ANY_MINE = Mark.MINE | Mark.SECRET_MINE | Mark.SECRET_MINE << 1
ANY_HAZARD = ANY_MINE | Mark.DITCH | Mark.BARRAGE
CARRIED, STARTED, NEARLY_LAID = 1, 2, 3
"""For `Unit.bridge`."""


@inline
def known_hazards(board: Board, unit: Unit) -> int:
    """The marks that its owner knows to endanger a unit."""
    if not is_ground(unit):
        return 0
    mines = ANY_MINE if board.options.fog == Fog.NONE else Mark.MINE | Mark.SECRET_MINE << unit.side
    hazards = Mark.BARRAGE if kind_of(board, unit).roller else Mark.BARRAGE | mines
    return hazards | Mark.DITCH if unit.category == Category.VEHICLE else hazards


@inline
def dangers(game: Game, hex: int) -> int:
    """A hex's marks, less a ditch that is bridged (RUL-43)."""
    return game.marks[hex] & ~Mark.DITCH if game.marks[hex] & Mark.BRIDGE else game.marks[hex]


@rule
def shelling_column(board: Board, game: Game, category: int, hex: int, salvo: int) -> int:
    """NONE for a unit that is immune."""
    return adjust_shelling(
        board, game, category, hex, salvo, _printed_column(board, game, category, hex, salvo)
    )


@inline
def _printed_column(board: Board, game: Game, category: int, hex: int, salvo: int) -> int:
    """ARTY-5, ARTY-6, RUL-32."""
    ground, entrenched = board.hexes[hex], is_entrenched(game, category, hex)
    if salvo == Salvo.ICMDP:
        if ground.cover or entrenched:
            return NONE
        return ONE_TO_ONE if category == Category.VEHICLE else TWO_TO_ONE
    if category == Category.VEHICLE or entrenched or ground.terrain == Terrain.TOWN:
        return ONE_TO_THREE
    return ONE_TO_TWO if ground.terrain == Terrain.WOODS else ONE_TO_ONE


@inline
def shell(board: Board, game: Game, index: int, salvo: int) -> None:
    on_shelled(board, game, index, salvo)
    roll_shells(board, game, index, salvo)


@rule
def roll_shells(board: Board, game: Game, index: int, salvo: int) -> None:
    unit = game.units[index]
    column = shelling_column(board, game, shelled_as(unit), unit.hex, salvo)
    if column != NONE and not resolve_shell(board, game, index, salvo, False):
        cause = Cause.HE if salvo == Salvo.HE else Cause.ICMDP
        apply_result(board, game, index, roll_result(board, game, index, cause, column))


@rule
def disclose_mines(game: Game, hex: int) -> None:
    """RUL-40."""
    marks = game.marks[hex]
    for side in range(2):
        if marks & Mark.SECRET_MINE << side:
            game.sides[side].mines_unfound = max(game.sides[side].mines_unfound - 1, 0)
    if not marks & Mark.MINE:
        announce(game, EVERYONE, What.MINES_FOUND, NONE, hex, 0, 0)
    game.marks[hex] = marks & ~ANY_MINE | Mark.MINE


@rule
def _cross_mines(board: Board, game: Game, index: int) -> None:
    """MINE-3, MINE-4, RUL-45."""
    unit = game.units[index]
    disclose_mines(game, unit.hex)
    if resolve_mines(board, game, index, False):
        return
    if kind_of(board, unit).roller:
        game.marks[unit.hex] &= ~Mark.MINE
        announce(game, EVERYONE, What.MINES_CLEARED, NONE, unit.hex, 0, 0)
        return
    result = roll_result(board, game, index, Cause.MINES, THREE_TO_TWO)
    apply_result(
        board, game, index, Result.D if result == Result.X and unit.category == Category.VEHICLE else result
    )


@rule
def meet_hazards(board: Board, game: Game, index: int) -> None:
    """DITCH-1, ARTY-8, RUL-35, in the order of RUL-21."""
    unit = game.units[index]
    game.flow.news = True
    if dangers(game, unit.hex) & Mark.DITCH and unit.category == Category.VEHICLE:
        if unit.bridge:
            unit.halted = True
        else:
            apply_result(board, game, index, Result.D)
    if game.marks[unit.hex] & ANY_MINE and unit.status == Status.ON_MAP:
        _cross_mines(board, game, index)
    for place in range(game.flow.barrage_count):
        barrage = game.flow.barrages[place]
        if barrage.hex == unit.hex and unit.status == Status.ON_MAP:
            shell(board, game, index, barrage.salvo)


@inline
def needs_bridge(board: Board, game: Game, hex: int) -> bool:
    ground = board.hexes[hex]
    open_river = ground.terrain == Terrain.RIVER and not ground.roads | ground.trails
    return (open_river or game.marks[hex] & Mark.DITCH != 0) and not game.marks[hex] & Mark.BRIDGE


@rule
def lay_bridges(board: Board, game: Game) -> None:
    """MTU-1, RUL-43, as a turn ends."""
    for side in range(2):
        for index in rows(board, side):
            unit = game.units[index]
            if unit.bridge == STARTED:
                unit.bridge = NEARLY_LAID
            elif unit.bridge == NEARLY_LAID and unit.status == Status.ON_MAP:
                if game.marks[unit.hex] & Mark.BRIDGE:
                    unit.bridge = CARRIED
                    continue
                unit.bridge = 0
                game.marks[unit.hex] |= Mark.BRIDGE
                announce(game, EVERYONE, What.BRIDGE_LAID, side, unit.hex, 0, 0)
