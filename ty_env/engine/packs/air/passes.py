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
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE, Category, Result, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import WHOLE, defense_strength, is_sheltered, odds_column
from ty_env.engine.rules.combat.results import apply_result, roll_result
from ty_env.engine.rules.spotting import discover, respot
from ty_env.engine.units import kind_of, rows

STRAFED_VEHICLES = 3
HIDDEN_PENALTY = 2


@inline
def fires_of(board: Board, aircraft: Unit) -> int:
    """0 for one that strafes or bombs as in the base game."""
    kind = kind_of(board, aircraft)
    return int(kind.gear.sortie_fires) if board.packs.air_points and kind.strafe > 0 else 0


@extends(adjust_bombing, "air_points")
def carry_no_bombs(board: Board, aircraft: Unit, may_bomb: bool) -> bool:
    return may_bomb and fires_of(board, aircraft) == 0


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
    running = alignment(board, flow.air_target, flow.heading, aircraft.hex) >= 0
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
def area_column(board: Board, game: Game, aircraft: Unit, troop: Unit) -> int:
    kind = kind_of(board, troop)
    defense = defense_strength(kind, 1, False, is_sheltered(board, game, troop), False)
    return odds_column(board, WHOLE * kind_of(board, aircraft).gear.area_fire, defense, kind, 0)


@rule
def _fire(board: Board, game: Game, aircraft: Unit, index: int) -> bool:
    """False if the target is proof against this aircraft."""
    needed = int(kind_of(board, aircraft).gear.kill_roll)
    if game.units[index].category == Category.TROOP:
        column = area_column(board, game, aircraft, game.units[index])
        if column != NONE:
            apply_result(board, game, index, roll_result(board, game, index, Cause.STRAFING, column))
        return column != NONE
    if needed > 0:
        needed += HIDDEN_PENALTY * int(game.units[index].concealed)
        total = roll_two(game.dice)
        report(board, game, Events.SORTIE_ROLL, index, total, needed, 0)
        if total >= needed:
            apply_result(board, game, index, Result.X)
    return needed > 0


@extends(resolve_air_attack, "air_points")
def spend_fires(board: Board, game: Game, index: int, done: bool) -> bool:
    """FEW-33: one fire for each enemy, in the order of flight."""
    aircraft, shared = game.units[game.flow.active], game.flow.shared
    if done or fires_of(board, aircraft) == 0:
        return done
    if game.units[index].side != aircraft.side and shared.pass_fires < fires_of(board, aircraft):
        shared.pass_fires += int(_fire(board, game, aircraft, index))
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
