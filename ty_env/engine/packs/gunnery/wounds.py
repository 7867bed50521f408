"""FT-15: damage to a hull or a turret, which mines may cause too. FT-16: the passengers."""

from ty_env.engine.dice import pick
from ty_env.engine.events import EVERYONE, What, report, tell
from ty_env.engine.hooks.fire import adjust_result, adjust_weapons, replace_escape
from ty_env.engine.hooks.movement import adjust_mobility, adjust_pivot
from ty_env.engine.jit import extends, rule
from ty_env.engine.packs.gunnery.records import Events, Wound
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Category, Phase, Result
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.results import bail_out, destroy, pin

PASSENGERS_DIE_ON = 3


@rule
def inflict_wound(board: Board, game: Game, index: int, where: int) -> None:
    """Give a vehicle a `Wound`. With any earlier damage it is destroyed."""
    unit, result = game.units[index], adjust_result(board, game, index, Result.D)
    if result == Result.X or (result & Result.D and unit.damaged):
        destroy(board, game, index)
    elif result & Result.D and where == Wound.HULL:
        unit.shown.wound = Wound.HULL
        report(board, game, Events.HULL_DAMAGED, index, 0, 0, 0)
        bail_out(board, game, index)
    elif result & Result.D:
        unit.shown.wound = Wound.TURRET
        report(board, game, Events.TURRET_DAMAGED, index, 0, 0, 0)


@extends(adjust_result)
def destroy_if_damaged_again(board: Board, game: Game, index: int, result: int) -> int:
    return Result.X if result & Result.D and game.units[index].shown.wound != Wound.NONE else result


@extends(adjust_mobility)
def immobilise_damaged_hull(board: Board, unit: Unit, may_move: bool) -> bool:
    return may_move and unit.shown.wound != Wound.HULL


@extends(adjust_pivot)
def forbid_damaged_pivot(board: Board, unit: Unit, may_pivot: bool) -> bool:
    return may_pivot and unit.shown.wound != Wound.HULL


@extends(adjust_weapons)
def forbid_damaged_fire(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    stunned = unit.shown.wound == Wound.HULL and game.flow.phase == Phase.MOVE
    return 0 if stunned or unit.shown.wound == Wound.TURRET else weapons


@extends(replace_escape, "passenger_survival")
def roll_passenger_survival(board: Board, game: Game, passenger: int, lives: int) -> int:
    die = pick(game.dice, 10) + 1
    lives = int(die > PASSENGERS_DIE_ON)
    tell(game, EVERYONE, What.ESCAPE, passenger, die, lives, 0)
    if lives and game.units[passenger].category == Category.TROOP:
        pin(board, game, passenger)
    return lives
