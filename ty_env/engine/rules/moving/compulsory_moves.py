"""The moves that a side must make before it ends its Move phase (RUL-8, RUL-9)."""

from ty_env.engine.actions import HEXES, UNITS, Verb, chosen_unit, withdraw
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.routes import may_move, may_step, points_left
from ty_env.engine.rules.moving.stacking import VEHICLE_LIMIT, is_full_for, vehicles_in
from ty_env.engine.rules.random_draws import listed_as


@rule
def must_enter(board: Board, unit: Unit) -> bool:
    """RUL-8: it is off the map, and its force may not wait."""
    place = listed_as(board, unit) if unit.status == Status.WAITING else NONE
    return place != NONE and board.armies[unit.side].must_enter[place] != 0


@rule
def _can_step(board: Board, game: Game, unit: Unit) -> bool:
    for direction in range(6 if may_move(board, unit) and points_left(board, unit) > 0 else 0):
        if may_step(board, game, unit, direction):
            return True
    return False


@inline
def must_make_room(board: Board, game: Game, unit: Unit) -> bool:
    """RUL-9: a vehicle in a hex that holds too many, which is able to leave it."""
    if unit.status != Status.ON_MAP or not is_full_for(game, unit, unit.hex):
        return False
    return vehicles_in(board, game, unit.side, unit.hex) > VEHICLE_LIMIT and _can_step(board, game, unit)


@rule
def _has_duty(board: Board, game: Game) -> bool:
    for place in range(game.legal_count):
        if game.legal[place] >= UNITS:
            unit = game.units[chosen_unit(game, game.legal[place])]
            if must_make_room(board, game, unit) or (
                unit.status == Status.WAITING and must_enter(board, unit)
            ):
                return True
    return False


@rule
def enforce_duties(board: Board, game: Game) -> None:
    """Take the refusal off a finished list, but only if the list offers a way to do what must be done."""
    flow = game.flow
    if flow.stage == Stage.ACTIVATE:
        bound = game.legal[0] == Verb.END_PHASE and _has_duty(board, game)
    else:
        able = game.legal[0] == Verb.PASS and game.legal[game.legal_count - 1] >= HEXES
        bound = able and must_enter(board, game.units[flow.active])
    if bound:
        withdraw(game, game.legal[0])
