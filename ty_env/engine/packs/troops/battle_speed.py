"""FF-3: a vehicle gives up its fire for more movement."""

from ty_env.engine.actions import offer_in_order
from ty_env.engine.events import report
from ty_env.engine.hooks.decisions import on_list_verbs, on_verb
from ty_env.engine.hooks.fire import adjust_weapons
from ty_env.engine.hooks.movement import adjust_allowance
from ty_env.engine.hooks.turn import on_player_turn_end
from ty_env.engine.jit import extends, inline
from ty_env.engine.packs.night.conditions import is_dark
from ty_env.engine.packs.troops.records import Events, Pace, Sprint, Verbs
from ty_env.engine.packs.troops.riders import has_riders
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import Category, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.routes import POINT, can_pay
from ty_env.engine.units import kind_of, rows


@inline
def extra_points(kind: Kind) -> int:
    drives = (kind.category == Category.VEHICLE or kind.gear.soft) and kind.movement > 0
    return POINT * (Sprint.NONE - kind.gear.sprint) if drives else 0


@extends(on_list_verbs, "battle_speed")
def offer_battle_speed(board: Board, game: Game) -> None:
    """Not in the dark (FF-9), nor with riders (FF-24)."""
    if game.flow.stage != Stage.MOVE or game.flow.arrived:
        return
    if board.packs.night_vision and is_dark(board, game):
        return
    unit = game.units[game.flow.active]
    fresh = unit.status == Status.ON_MAP and unit.shown.pace == Pace.USUAL and not unit.fired
    able = fresh and extra_points(kind_of(board, unit)) > 0 and can_pay(board, unit, 1)
    if able and not has_riders(board, game, unit):
        offer_in_order(game, Verbs.BATTLE_SPEED)


@extends(on_verb, "battle_speed")
def go_to_battle_speed(board: Board, game: Game, verb: int) -> None:
    if verb == Verbs.BATTLE_SPEED:
        game.units[game.flow.active].shown.pace = Pace.SPEEDING
        report(board, game, Events.SPEEDS, game.flow.active, 0, 0, 0)


@extends(adjust_allowance, "battle_speed")
def add_battle_speed(board: Board, unit: Unit, points: int) -> int:
    return points + extra_points(kind_of(board, unit)) if unit.shown.pace == Pace.SPEEDING else points


@extends(adjust_weapons, "battle_speed")
def hold_fire_at_speed(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    return 0 if unit.shown.pace == Pace.SPEEDING else weapons


@extends(on_player_turn_end, "battle_speed", "tank_riders")
def resume_usual_pace(board: Board, game: Game) -> None:
    for index in rows(board, game.flow.phasing):
        game.units[index].shown.pace = Pace.USUAL
