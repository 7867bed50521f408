"""FF-24: troops on the outside of a tank, under fire."""

from ty_env.engine.events import report
from ty_env.engine.geometry.hexes import distance, in_front
from ty_env.engine.hooks.fire import (
    adjust_attack,
    adjust_defense,
    adjust_result,
    adjust_shelter,
    adjust_victim,
)
from ty_env.engine.hooks.movement import adjust_mobility
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.troops.carrying import is_rider
from ty_env.engine.packs.troops.records import Events, Pace
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Result, Status, Weapon
from ty_env.engine.records.game import Game, Shot, Unit
from ty_env.engine.rules.combat.odds import attack_strength
from ty_env.engine.rules.combat.results import pin, unload
from ty_env.engine.rules.moving.stacking import is_full_for
from ty_env.engine.units import is_moving, kind_of

LIGHT_GUN = 3


@inline
def has_riders(board: Board, game: Game, unit: Unit) -> bool:
    carries = unit.partner != NONE and unit.status != Status.RIDING
    return carries and is_rider(board, unit, game.units[unit.partner])


@rule
def _is_aimed_at_riders(board: Board, game: Game, firer: Unit, weapon: int, target: Unit) -> bool:
    """Whether the shot is at the riders: it cannot harm armour, or it is a light gun's at the front."""
    if weapon != Weapon.GUN or not has_riders(board, game, target):
        return False
    kind = kind_of(board, firer)
    return kind.troops_only or (
        kind.gun <= LIGHT_GUN and in_front(board, target.hex, target.facing, firer.hex)
    )


@extends(adjust_attack, "tank_riders")
def aim_at_riders(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, attack: int) -> int:
    if not _is_aimed_at_riders(board, game, firer, weapon, target):
        return attack
    riders, hexes = kind_of(board, game.units[target.partner]), distance(board, firer.hex, target.hex)
    return attack_strength(
        board, kind_of(board, firer), weapon, riders, hexes, board.hexes[target.hex].terrain
    )


@extends(adjust_defense, "tank_riders")
def defend_as_riders(board: Board, game: Game, firer: Unit, weapon: int, target: Unit, defense: int) -> int:
    if not _is_aimed_at_riders(board, game, firer, weapon, target):
        return defense
    return kind_of(board, game.units[target.partner]).defense


@extends(adjust_victim, "tank_riders")
def fall_on_riders(board: Board, game: Game, shot: Shot, victim: int) -> int:
    if victim != NONE and _is_aimed_at_riders(
        board, game, game.units[shot.firer], shot.weapon, game.units[victim]
    ):
        return game.units[victim].partner
    return victim


@extends(adjust_shelter, "tank_riders")
def expose_riders(board: Board, firer: Unit, weapon: int, target: Unit, sheltered: bool) -> bool:
    return sheltered and target.status != Status.RIDING


@rule
def _drop_riders(board: Board, game: Game, index: int) -> None:
    """RUL-9: a tank that is passing through a full hex drives on."""
    tank = game.units[index]
    unload(board, game, tank.partner, True)
    if not (is_moving(game, index) and is_full_for(game, tank, tank.hex)):
        tank.shown.pace = Pace.STALLED
        report(board, game, Events.STALLS, index, 0, 0, 0)


@extends(adjust_result, "tank_riders")
def shake_off_riders(board: Board, game: Game, index: int, result: int) -> int:
    """Riders who are hit fall off before the result takes hold. A D or P on their tank pins them."""
    unit = game.units[index]
    if unit.status == Status.RIDING:
        if result == Result.X or result & Result.P:
            _drop_riders(board, game, unit.partner)
    elif result & Result.DP and has_riders(board, game, unit):
        riders = unit.partner
        _drop_riders(board, game, index)
        pin(board, game, riders)
    return result


@extends(adjust_mobility, "tank_riders")
def hold_stalled_tank(board: Board, unit: Unit, may_move: bool) -> bool:
    return may_move and unit.shown.pace != Pace.STALLED
