"""What a result does to a unit and to its passenger. The caller brings spotting up to date afterwards."""

from ty_env.engine.dice import roll
from ty_env.engine.events import EVERYONE, What, report, tell
from ty_env.engine.hooks.fire import adjust_result, on_damaged, on_destroyed, replace_escape, replace_result
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Mark, Phase, Result, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.stacking import bring_along, recount
from ty_env.engine.rules.spotting import look_again, note_movement, reveal
from ty_env.engine.units import kind_of


@inline
def shelled_as(unit: Unit) -> int:
    """RUL-36."""
    return unit.poses_as if unit.category == Category.DUMMY else unit.category


@rule
def roll_result(board: Board, game: Game, index: int, cause: int, column: int) -> int:
    result = replace_result(board, game, index, cause, column, NONE)
    if result != NONE:
        return result
    die = roll(game.dice)
    result = board.table[die - 1][column]
    report(board, game, What.ATTACKED, index, cause, column, 8 * die + result)
    return result


@rule
def roll_for(board: Board, game: Game, index: int, cause: int, lowest: int, highest: int) -> bool:
    """An attack that uses no table, and succeeds on the faces given."""
    die = roll(game.dice)
    hit = lowest <= die <= highest
    report(board, game, What.ATTACKED, index, cause, NONE, 8 * die + (Result.X if hit else Result.MISS))
    return hit


@rule
def apply_result(board: Board, game: Game, index: int, result: int) -> None:
    """RES-1 to RES-3, HELI-3."""
    unit = game.units[index]
    category, result = shelled_as(unit), adjust_result(board, game, index, result)
    damages = category == Category.VEHICLE and result & Result.D != 0
    pins = category == Category.TROOP and result & Result.P != 0
    if result == Result.X or (damages and unit.damaged) or (pins and unit.pinned > 0):
        destroy(board, game, index)
    elif damages:
        unit.damaged = True
        report(board, game, What.DAMAGED, index, 0, 0, 0)
        bail_out(board, game, index)
    elif pins:
        pin(board, game, index)


@inline
def pin(board: Board, game: Game, index: int) -> None:
    """RES-4, RUL-23."""
    unit = game.units[index]
    own_turn = game.flow.phasing == unit.side and game.flow.phase != Phase.ARTILLERY
    unit.pinned = 2 if own_turn else 1
    report(board, game, What.PINNED, index, 0, 0, 0)


@rule
def bail_out(board: Board, game: Game, index: int) -> None:
    """ESC-2, for a vehicle just damaged. A tank's commander stays with it."""
    unit = game.units[index]
    on_damaged(board, game, index)
    if unit.partner != NONE and not kind_of(board, game.units[unit.partner]).rides_tanks:
        unload(board, game, unit.partner, True)


@rule
def eliminate(board: Board, game: Game, index: int) -> None:
    """MOR-1."""
    unit = game.units[index]
    unit.status = Status.DESTROYED
    unit.seems_anonymous = False
    reveal(game, unit)
    game.sides[unit.side].losses += unit.points
    if unit.category == Category.VEHICLE or unit.category == Category.HELICOPTER:
        game.sides[unit.side].vehicles_lost += 1
    if unit.category == Category.VEHICLE:
        game.marks[unit.hex] |= Mark.WRECK
    tell(game, EVERYONE, What.DESTROYED, index, 0, 0, 0)


@rule
def escape(board: Board, game: Game, passenger: int) -> None:
    """ESC-1, CHEM-2."""
    lives = replace_escape(board, game, passenger, NONE)
    if lives == NONE:
        die = roll(game.dice)
        lives = int(die <= (2 if game.flow.chemical else 3))
        tell(game, EVERYONE, What.ESCAPE, passenger, die, lives, 0)
    if lives:
        unload(board, game, passenger, True)
    else:
        eliminate(board, game, passenger)
        game.units[game.units[passenger].partner].partner = NONE
        game.units[passenger].partner = NONE


@rule
def destroy(board: Board, game: Game, index: int) -> None:
    """RES-1, BAN-1."""
    unit = game.units[index]
    eliminate(board, game, index)
    on_destroyed(board, game, index)
    if unit.partner != NONE:
        escape(board, game, unit.partner)
    recount(board, game, unit.side, unit.hex)


@rule
def unload(board: Board, game: Game, index: int, forced: bool) -> None:
    """RUL-25. The troop is as well hidden as its carrier was."""
    troop = game.units[index]
    carrier = game.units[troop.partner]
    note_movement(board, game, troop)
    carrier.seems_anonymous = troop.seems_anonymous = carrier.seems_anonymous and carrier.anonymous
    report(board, game, What.DISMOUNTS, index, int(forced), 0, 0)
    troop.partner = carrier.partner = NONE
    troop.status = Status.ON_MAP
    troop.concealed, troop.intruder = carrier.concealed, carrier.intruder
    troop.halted |= forced
    look_again(troop)


@rule
def drive_off(board: Board, game: Game, index: int) -> None:
    """RUL-42."""
    game.units[index].status = Status.WITHDRAWN
    bring_along(board, game, index)
    tell(game, EVERYONE, What.DRIVEN_OFF, index, 0, 0, 0)
