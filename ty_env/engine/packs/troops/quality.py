"""Troops of particular quality: soft targets, the British, rangers and border police."""

from ty_env.engine.actions import offer_in_order
from ty_env.engine.dice import pick, roll, roll_two
from ty_env.engine.events import EVERYONE, What, announce, report, tell
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.decisions import on_list_verbs, on_verb
from ty_env.engine.hooks.fire import adjust_result, adjust_shelter, adjust_weapons
from ty_env.engine.hooks.movement import adjust_command_radius, adjust_mobility, adjust_step
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_phase_start, on_player_turn_end, on_player_turn_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.operations.forces import briefing_of
from ty_env.engine.packs.troops.carrying import is_freight
from ty_env.engine.packs.troops.records import Events, Verbs
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Phase, Result, Stage, Status, Weapon
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.results import destroy, unload
from ty_env.engine.rules.combat.targets import find_shots, has_missile
from ty_env.engine.rules.command import COMMAND_RADIUS
from ty_env.engine.rules.moving.mounting import next_passenger
from ty_env.engine.rules.moving.routes import BLOCKED
from ty_env.engine.rules.spotting import respot
from ty_env.engine.units import is_leader, is_present, kind_of, rows

SENIOR = 4
"""The morale points of a leader above a platoon's."""
SHRUG = 3
POLICE_RADIUS = 6
"""How far police go from their station."""


@extends(adjust_result, "soft_targets")
def spare_pinned_freight(board: Board, game: Game, index: int, result: int) -> int:
    """FT-7: a second pin does not destroy a truck or a towed gun."""
    unit = game.units[index]
    spared = result != Result.X and unit.pinned > 0 and is_freight(kind_of(board, unit))
    return Result.MISS if spared else result


@extends(on_phase_start, "british_drill")
def keep_pinned(board: Board, game: Game) -> None:
    """FT-1, just before pins lift."""
    side = game.flow.phasing
    if game.flow.phase != Phase.LAST_ATTACKS or not board.armies[1 - side].terms.british:
        return
    for place in rows(board, side):
        index = game.by_handle[place]
        unit = game.units[index]
        if unit.pinned == 1 and unit.status == Status.ON_MAP and pick(game.dice, 10) + 1 == 10:
            unit.pinned = 2
            report(board, game, Events.STAYS_PINNED, index, 0, 0, 0)


@inline
def _is_senior(board: Board, unit: Unit) -> bool:
    return board.armies[unit.side].terms.british and is_leader(unit) and unit.points >= SENIOR


@extends(adjust_command_radius, "british_drill")
def extend_command_radius(board: Board, leader: Unit, radius: int) -> int:
    """FT-2."""
    return radius + int(radius == COMMAND_RADIUS and _is_senior(board, leader))


@rule
def _urge_on(board: Board, game: Game, side: int) -> None:
    for index in rows(board, side):
        leader = game.units[index]
        for other in rows(board, side) if _is_senior(board, leader) else range(0):
            troop = game.units[other]
            if troop.category == Category.TROOP and is_present(troop):
                troop.kept.urged |= distance(board, troop.hex, leader.hex) <= 1


@extends(on_player_turn_start, "british_drill")
def urge_troops(board: Board, game: Game) -> None:
    """FT-2."""
    _urge_on(board, game, game.flow.phasing)


@extends(on_sample, "british_drill")
def guess_urged(board: Board, game: Game, enemy: int) -> None:
    if game.flow.phasing == enemy and Phase.FIRST_ATTACKS <= game.flow.phase <= Phase.LAST_ATTACKS:
        _urge_on(board, game, enemy)


@extends(on_player_turn_end, "british_drill")
def stop_urging(board: Board, game: Game) -> None:
    for index in rows(board, game.flow.phasing):
        game.units[index].kept.urged = False


@extends(adjust_mobility, "british_drill")
def move_after_firing(board: Board, unit: Unit, may_move: bool) -> bool:
    return may_move or (unit.kept.urged and not (unit.out_of_command or unit.frozen))


@extends(adjust_weapons, "british_drill")
def fire_after_moving(board: Board, game: Game, unit: Unit, weapons: int) -> int:
    ready = unit.status == Status.ON_MAP and not unit.done and unit.fired == unit.fired_now
    if not (unit.kept.urged and ready and game.flow.phase == Phase.LAST_ATTACKS):
        return weapons
    held = int(kind_of(board, unit).gun > 0) << Weapon.GUN | int(has_missile(board, unit)) << Weapon.MISSILE
    return weapons | held & ~unit.fired_now


@inline
def is_ranger(board: Board, unit: Unit) -> bool:
    return unit.kind != NONE and (kind_of(board, unit).gear.ranger or briefing_of(board, unit).rangers)


@extends(on_list_verbs, "hooah")
def offer_hooah(board: Board, game: Game) -> None:
    """FEW-6: between one unit's action and the next."""
    flow = game.flow
    if (flow.stage != Stage.FIRER and flow.stage != Stage.ACTIVATE) or game.sides[
        flow.phasing
    ].shown.hooah_called:
        return
    for index in rows(board, flow.phasing):
        if is_present(game.units[index]) and is_ranger(board, game.units[index]):
            offer_in_order(game, Verbs.CALL_HOOAH)
            return


@extends(on_verb, "hooah")
def call_hooah(board: Board, game: Game, verb: int) -> None:
    if verb != Verbs.CALL_HOOAH:
        return
    side = game.sides[game.flow.phasing]
    side.shown.hooah_called = True
    announce(game, EVERYONE, Events.HOOAH, game.flow.phasing, NONE, 0, 0)
    for place in rows(board, game.flow.phasing):
        unit = game.units[game.by_handle[place]]
        if is_ranger(board, unit) and unit.status == Status.DESTROYED:
            side.losses = max(side.losses - unit.points, 0)
        elif is_ranger(board, unit) and unit.pinned > 0:
            unit.pinned = 0
            report(board, game, What.UNPINNED, game.by_handle[place], 0, 0, 0)
    if game.flow.stage == Stage.FIRER:
        find_shots(board, game, game.flow.phasing)


@extends(adjust_result, "hooah")
def shrug_off_pin(board: Board, game: Game, index: int, result: int) -> int:
    unit = game.units[index]
    if not (result & Result.P and game.sides[unit.side].shown.hooah_called and is_ranger(board, unit)):
        return result
    die = roll(game.dice)
    if die > SHRUG:
        return result
    report(board, game, Events.SHRUGS_OFF, index, die, 0, 0)
    return Result.MISS


@inline
def _is_police(board: Board, unit: Unit) -> bool:
    return unit.kind != NONE and kind_of(board, unit).gear.police


@inline
def is_far_from_station(board: Board, unit: Unit, hex: int) -> bool:
    """FEW-21."""
    return (
        board.terms.has_station
        and _is_police(board, unit)
        and distance(board, hex, board.terms.station) > POLICE_RADIUS
    )


@extends(adjust_step, "border_police")
def keep_police_near_station(
    board: Board, game: Game, unit: Unit, hex: int, direction: int, cost: int
) -> int:
    return BLOCKED if is_far_from_station(board, unit, board.hexes[hex].neighbour[direction]) else cost


@extends(adjust_shelter, "border_police")
def deny_police_trenches(board: Board, firer: Unit, weapon: int, target: Unit, sheltered: bool) -> bool:
    return sheltered and (board.hexes[target.hex].cover or not _is_police(board, target))


@rule
def _disband(board: Board, game: Game, index: int, event: int, dice: int) -> None:
    unit = game.units[index]
    if unit.status == Status.RIDING:
        carrier = unit.partner
        unload(board, game, index, True)
        game.units[carrier].partner = next_passenger(board, game, carrier)
    tell(game, EVERYONE, event, index, dice, 0, 0)
    destroy(board, game, index)
    respot(board, game)


@extends(on_player_turn_start, "border_police")
def surrender(board: Board, game: Game) -> None:
    """The counter rises as each turn ends, so it stands at the number of turns played."""
    for place in rows(board, game.flow.phasing) if game.flow.turn > 2 else range(0):
        unit = game.units[game.by_handle[place]]
        if unit.pinned > 0 and unit.status == Status.ON_MAP and _is_police(board, unit):
            dice = roll_two(game.dice)
            if dice < game.flow.turn:
                _disband(board, game, game.by_handle[place], Events.SURRENDERS, dice)


@extends(on_player_turn_end, "border_police")
def desert(board: Board, game: Game) -> None:
    for place in rows(board, game.flow.phasing):
        unit = game.units[game.by_handle[place]]
        if is_present(unit) and is_far_from_station(board, unit, unit.hex):
            _disband(board, game, game.by_handle[place], Events.DESERTS, 0)
