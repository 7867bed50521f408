"""FF-24: troops on the outside of a tank, under fire."""

from ty_env.engine.actions import Verb
from ty_env.engine.events import Cause, report
from ty_env.engine.geometry.hexes import distance, in_front
from ty_env.engine.hooks.air import resolve_air_attack
from ty_env.engine.hooks.artillery import on_shelled
from ty_env.engine.hooks.fire import (
    Chances,
    adjust_attack,
    adjust_chances,
    adjust_defense,
    adjust_result,
    adjust_shelter,
    adjust_victim,
)
from ty_env.engine.hooks.movement import adjust_mobility
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.gunnery.ammunition import is_out_of_rounds
from ty_env.engine.packs.gunnery.records import Firing
from ty_env.engine.packs.troops.carrying import is_rider
from ty_env.engine.packs.troops.records import Events, Pace
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Result, Status, Weapon
from ty_env.engine.records.game import Game, Shot, Unit
from ty_env.engine.rules.combat.air import air_column
from ty_env.engine.rules.combat.chances import column_chances
from ty_env.engine.rules.combat.odds import attack_strength, shot_column
from ty_env.engine.rules.combat.results import apply_result, pin, roll_result, unload
from ty_env.engine.rules.moving.hazards import roll_shells
from ty_env.engine.rules.moving.mounting import next_passenger
from ty_env.engine.rules.moving.stacking import is_full_for, rides_in
from ty_env.engine.units import is_moving, kind_of, rows

LIGHT_GUN = 3


@inline
def has_riders(board: Board, game: Game, unit: Unit) -> bool:
    carries = unit.partner != NONE and unit.status != Status.RIDING
    return carries and is_rider(board, unit, game.units[unit.partner])


@inline
def riders_or_self(board: Board, game: Game, unit: Unit) -> Unit:
    return game.units[unit.partner] if has_riders(board, game, unit) else unit


@inline
def is_in_the_open(board: Board, game: Game, unit: Unit) -> bool:
    """Whether it stands on the map, or rides outside."""
    if unit.status == Status.RIDING:
        return is_rider(board, game.units[unit.partner], unit)
    return unit.status == Status.ON_MAP


@rule
def is_aimed_at_riders(board: Board, game: Game, firer: Unit, weapon: int, target: Unit) -> bool:
    """Whether the shot is at the riders: it cannot harm armour, or it is a light gun's at the front."""
    if weapon != Weapon.GUN or not has_riders(board, game, target):
        return False
    kind = kind_of(board, firer)
    if kind.troops_only or Firing.CANISTER <= firer.shown.firing <= Firing.FOLLOW_UP:
        return True
    if firer.category == Category.TROOP and (firer.status == Status.RIDING or is_out_of_rounds(board, firer)):
        return True
    return kind.gun <= LIGHT_GUN and in_front(board, target.hex, target.facing, firer.hex)


@extends(adjust_attack, "tank_riders")
def aim_at_riders(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    if not is_aimed_at_riders(board, game, firer, weapon, target):
        return attack
    riders, hexes = kind_of(board, game.units[target.partner]), distance(board, firer.hex, target.hex)
    return attack_strength(
        board, kind_of(board, firer), weapon, riders, hexes, board.hexes[target.hex].terrain
    )


@extends(adjust_defense, "tank_riders")
def defend_as_riders(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, defense: int) -> int:
    if not is_aimed_at_riders(board, game, firer, weapon, target):
        return defense
    return kind_of(board, game.units[target.partner]).defense


@extends(adjust_chances, "tank_riders")
def chances_on_riders(
    board: Board, game: Game, firer: Unit, weapon: int, index: int, chances: Chances
) -> Chances:
    target = game.units[index]
    if not is_aimed_at_riders(board, game, firer, weapon, target):
        return chances
    return column_chances(board, Category.TROOP, shot_column(board, game, firer, weapon, target.partner))


@extends(adjust_victim, "tank_riders")
def fall_on_riders(board: Board, game: Game, shot: Shot, victim: int) -> int:
    """The shot is then one at troops, which costs no rocket."""
    firer = game.units[shot.firer]
    if victim == NONE or not is_aimed_at_riders(board, game, firer, shot.weapon, game.units[victim]):
        return victim
    shot.category = Category.TROOP
    return game.units[victim].partner


@inline
def rider_rows(board: Board, game: Game, tank: Unit) -> range:
    """The rows to search for a unit's riders."""
    return rows(board, tank.side) if has_riders(board, game, tank) else range(0)


@extends(on_shelled, "tank_riders")
def shell_riders(board: Board, game: Game, index: int, salvo: int) -> None:
    """As troops on foot in that hex, before their tank."""
    for other in rider_rows(board, game, game.units[index]):
        if rides_in(game.units[other], index):
            roll_shells(board, game, other, salvo)


@extends(resolve_air_attack, "tank_riders")
def attack_riders_from_the_air(board: Board, game: Game, index: int, done: bool) -> bool:
    """Likewise."""
    flow = game.flow
    cause = Cause.BOMBS if flow.air_attack == Verb.BOMB else Cause.STRAFING
    for other in range(0) if done else rider_rows(board, game, game.units[index]):
        troop = game.units[other]
        if rides_in(troop, index):
            column = air_column(board, game, game.units[flow.active], flow.air_attack, flow.heading, troop)
            if column != NONE:
                apply_result(board, game, other, roll_result(board, game, other, cause, column))
    return done


@extends(adjust_shelter, "tank_riders")
def expose_riders(board: Board, firer: Unit, weapon: int, target: Unit, sheltered: bool) -> bool:
    return sheltered and target.status != Status.RIDING


@rule
def _drop_riders(board: Board, game: Game, riders: int) -> None:
    """RUL-9: a tank that is passing through a full hex drives on."""
    index = int(game.units[riders].partner)
    tank = game.units[index]
    unload(board, game, riders, True)
    tank.partner = next_passenger(board, game, index)
    if tank.shown.pace != Pace.STALLED and not (is_moving(game, index) and is_full_for(game, tank, tank.hex)):
        tank.shown.pace = Pace.STALLED
        report(board, game, Events.STALLS, index, 0, 0, 0)


@extends(adjust_result, "tank_riders")
def shake_off_riders(board: Board, game: Game, index: int, result: int) -> int:
    """Riders who are hit fall off before the result takes hold. A D or P on their tank pins them."""
    unit = game.units[index]
    if unit.status == Status.RIDING and (result == Result.X or result & Result.P):
        _drop_riders(board, game, index)
    while result & Result.DP and has_riders(board, game, unit):
        riders = int(unit.partner)
        _drop_riders(board, game, riders)
        pin(board, game, riders)
    return result


@extends(adjust_mobility, "tank_riders")
def hold_stalled_tank(board: Board, unit: Unit, may_move: bool) -> bool:
    return may_move and unit.shown.pace != Pace.STALLED
