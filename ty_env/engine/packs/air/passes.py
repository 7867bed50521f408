"""HOUSE-8 and FEW-33: what an aircraft's pass attacks."""

from ty_env.engine.actions import Verb
from ty_env.engine.dice import roll_two
from ty_env.engine.events import Cause, report
from ty_env.engine.geometry.hexes import alignment
from ty_env.engine.hooks.air import (
    adjust_bombing,
    adjust_found,
    adjust_run,
    on_overflight,
    on_pass_end,
    resolve_air_attack,
)
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.air.records import Events
from ty_env.engine.packs.troops.riders import rider_rows
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE, Category, Result, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import WHOLE, defense_strength, is_sheltered, odds_column
from ty_env.engine.rules.combat.results import apply_result, roll_result
from ty_env.engine.rules.moving.stacking import rides_in
from ty_env.engine.rules.spotting import discover, respot
from ty_env.engine.units import holds_ground, kind_of, rows

STRAFED_VEHICLES = 3
HIDDEN_PENALTY = 2


@inline
def fires_of(board: Board, aircraft: Unit) -> int:
    """0 for one that strafes or bombs as in the base game."""
    kind = kind_of(board, aircraft)
    return int(kind.gear.sortie_fires) if board.packs.air_points and kind.strafe > 0 else 0


@extends(adjust_bombing, "air_points")
def bomb_with_all_fires(board: Board, aircraft: Unit, may_bomb: bool) -> bool:
    """FEW-33: for a sortie, to bomb is to spend all its fires on one hex."""
    return may_bomb if fires_of(board, aircraft) == 0 else fires_of(board, aircraft) > 1


@extends(adjust_run, "air_points")
def extend_sortie_run(board: Board, aircraft: Unit, hexes: int) -> int:
    return MAX_DISTANCE if fires_of(board, aircraft) > 0 else hexes


@extends(on_overflight, "air_points")
def search_cover(board: Board, game: Game) -> None:
    """While its run lasts, a sortie learns what the counters under it are."""
    flow = game.flow
    aircraft = game.units[flow.active]
    if aircraft.status != Status.ON_MAP or flow.air_target == NONE:
        return
    beyond = alignment(board, flow.air_target, flow.heading, aircraft.hex)
    running = beyond == 0 or (beyond > 0 and flow.air_attack == Verb.STRAFE)
    if not running or flow.shared.pass_fires >= fires_of(board, aircraft):
        return
    for place in rows(board, 1 - aircraft.side):
        index = game.by_handle[place]
        unit = game.units[index]
        unknown = unit.anonymous or unit.last_seen != unit.hex or unit.category == Category.DUMMY
        if unit.status == Status.ON_MAP and unit.hex == aircraft.hex and unknown and not unit.spotted:
            unit.seems_anonymous = False
            discover(board, game, index)
            respot(board, game)


@extends(adjust_found, "air_points")
def attack_into_cover(board: Board, aircraft: Unit, found: bool) -> bool:
    return found or fires_of(board, aircraft) > 0


@rule
def _fire_at_troop(board: Board, game: Game, aircraft: Unit, index: int, fires: int) -> bool:
    """The fires add up to one attack. False if it is too weak to be made."""
    troop, kind = game.units[index], kind_of(board, game.units[index])
    defense = defense_strength(kind, 1, False, is_sheltered(board, game, troop), False)
    column = odds_column(board, WHOLE * fires * kind_of(board, aircraft).gear.area_fire, defense, kind, 0)
    cause = Cause.BOMBS if game.flow.air_attack == Verb.BOMB else Cause.STRAFING
    if column != NONE:
        apply_result(board, game, index, roll_result(board, game, index, cause, column))
    return column != NONE


@rule
def _fire_at_vehicle(board: Board, game: Game, aircraft: Unit, index: int, fires: int) -> bool:
    """One roll for each fire, until one hits. False if the aircraft cannot harm vehicles."""
    if kind_of(board, aircraft).gear.kill_roll == 0:
        return False
    needed = kind_of(board, aircraft).gear.kill_roll + HIDDEN_PENALTY * int(game.units[index].concealed)
    for _ in range(fires):
        total = roll_two(game.dice)
        report(board, game, Events.SORTIE_ROLL, index, total, needed, 0)
        if total >= needed:
            apply_result(board, game, index, Result.X)
            break
    return True


@rule
def _fire(board: Board, game: Game, index: int, fires: int) -> None:
    aircraft = game.units[game.flow.active]
    if game.units[index].category == Category.TROOP:
        game.flow.shared.pass_fires += fires * int(_fire_at_troop(board, game, aircraft, index, fires))
    else:
        game.flow.shared.pass_fires += fires * int(_fire_at_vehicle(board, game, aircraft, index, fires))


@rule
def _targets_left(board: Board, game: Game, index: int) -> int:
    """This unit and those after it in its hex, but for troops that have just bailed out."""
    target, count = game.units[index], 1
    for other in rows(board, target.side):
        unit = game.units[other]
        bailed_out = unit.category == Category.TROOP and unit.halted
        count += int(other > index and holds_ground(unit) and unit.hex == target.hex and not bailed_out)
    return count


@extends(resolve_air_attack, "air_points")
def spend_fires(board: Board, game: Game, index: int, done: bool) -> bool:
    """FEW-33: one fire for each enemy in the order of flight or, in bombing, an even share of them all."""
    aircraft, target, shared = game.units[game.flow.active], game.units[index], game.flow.shared
    fires = fires_of(board, aircraft)
    if done or fires == 0:
        return done
    if target.side == aircraft.side or shared.pass_fires >= fires:
        return True
    share = 1
    if game.flow.air_attack == Verb.BOMB:
        share += (fires - shared.pass_fires - 1) // _targets_left(board, game, index)
    _fire(board, game, index, share)
    for other in rider_rows(board, game, target):
        if rides_in(game.units[other], index) and shared.pass_fires < fires:
            _fire(board, game, other, 1)
    return True


@extends(resolve_air_attack, "strafe_vehicles")
def strafe_three_vehicles(board: Board, game: Game, index: int, done: bool) -> bool:
    """HOUSE-8: troops are left alone."""
    shared = game.flow.shared
    if done or game.flow.air_attack != Verb.STRAFE:
        return done
    if game.units[index].category != Category.VEHICLE or shared.pass_fires >= STRAFED_VEHICLES:
        return True
    shared.pass_fires += 1
    return False


@extends(on_pass_end, "strafe_vehicles", "air_points")
def clear_fires(board: Board, game: Game) -> None:
    game.flow.shared.pass_fires = 0
