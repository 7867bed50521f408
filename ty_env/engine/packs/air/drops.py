"""FEW-4, FEW-23: the drop itself, as the Move phase ends."""

from ty_env.engine.dice import roll
from ty_env.engine.events import EVERYONE, announce, report
from ty_env.engine.hooks.movement import on_entered
from ty_env.engine.hooks.turn import on_phase_start
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.air.flak import fire_overhead
from ty_env.engine.packs.air.records import MOST_TRANSPORTS, AirDefence, Events
from ty_env.engine.packs.air.station_time import is_off_map, lose_off_map
from ty_env.engine.packs.air.sticks import cancel_drop, is_bulky, is_heavy, zone_place
from ty_env.engine.packs.night.conditions import helicopters_can_fly
from ty_env.engine.packs.operations.forces import preparation_of
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Mark, Phase, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.hazards import ANY_HAZARD, dangers, meet_hazards
from ty_env.engine.rules.moving.stacking import bring_along, is_full_for, recount
from ty_env.engine.rules.spotting import (
    note_movement,
    respot,
    spot_after_bailing,
    spot_after_step,
    take_cover,
)
from ty_env.engine.tokens import remove_token
from ty_env.engine.units import rows

WORST_CRASH = 2


@rule
def _is_prepared(board: Board, game: Game, side: int) -> bool:
    """FEW-23: the slowest unit sets the delay, and opening orders have none."""
    ordered = game.sides[side].kept.drop_ordered
    for index in rows(board, side):
        unit = game.units[index]
        if unit.kept.stick > 0 and ordered > 1 and game.flow.turn < ordered + preparation_of(board, unit):
            return False
    return True


@extends(on_phase_start, "airborne")
def make_drop(board: Board, game: Game) -> None:
    side = int(game.flow.phasing)
    if game.flow.phase != Phase.LAST_ATTACKS or zone_place(game, side) == NONE:
        return
    if helicopters_can_fly(board, game) and _is_prepared(board, game, side):
        while zone_place(game, side) != NONE:
            place = zone_place(game, side)
            hex, stick = int(game.tokens[place].hex), int(game.tokens[place].value)
            remove_token(game, place)
            _fly_transport(board, game, side, hex, stick)
        cancel_drop(board, game, side)


@rule
def _is_shot_down(board: Board, game: Game, side: int, hex: int, stick: int) -> bool:
    if board.packs.air_defence == AirDefence.NONE or board.armies[side].terms.unopposed_drops:
        return False
    total, needed = fire_overhead(board, game, 1 - side, hex, NONE)
    if total == 0:
        return False
    announce(game, EVERYONE, Events.TRANSPORT_DOWNED, side, hex, total, needed)
    shown = game.sides[side].shown
    if is_heavy(stick):
        shown.heavy_transports_lost = min(shown.heavy_transports_lost + 1, MOST_TRANSPORTS)
    else:
        shown.light_transports_lost = min(shown.light_transports_lost + 1, MOST_TRANSPORTS)
    return True


@rule
def _fly_transport(board: Board, game: Game, side: int, hex: int, stick: int) -> None:
    announce(game, EVERYONE, Events.TRANSPORT_ARRIVES, side, hex, 0, 0)
    downed = _is_shot_down(board, game, side, hex, stick)
    for index in rows(board, side):
        unit = game.units[index]
        if unit.kept.stick != stick or stick == 0 or not is_off_map(unit) or unit.category > Category.TROOP:
            continue
        if downed:
            lose_off_map(board, game, index, Events.LOST_OFF_MAP, 0)
        else:
            _jump(board, game, index, hex)


@inline
def _drift(board: Board, game: Game, unit: Unit, hex: int, direction: int, hexes: int) -> int:
    """A vehicle goes on past a full hex. NONE is off the map."""
    while hex != NONE and (hexes > 0 or is_full_for(game, unit, hex)):
        hex, hexes = board.hexes[hex].neighbour[direction], hexes - 1
    return hex


@rule
def _jump(board: Board, game: Game, index: int, zone: int) -> None:
    unit = game.units[index]
    direction = roll(game.dice) - 1
    hex = _drift(board, game, unit, zone, direction, (roll(game.dice) + 1) // 2)
    if hex == NONE:
        lose_off_map(board, game, index, Events.DRIFTS_AWAY, 0)
    elif game.marks[hex] & Mark.BODY << 1 - unit.side or (
        is_bulky(board, unit) and roll(game.dice) <= WORST_CRASH
    ):
        lose_off_map(board, game, index, Events.LANDS_BADLY, hex)
    else:
        unit.facing = direction if unit.category == Category.VEHICLE else 0
        _land(board, game, index, hex)


@rule
def _land(board: Board, game: Game, index: int, hex: int) -> None:
    """As in entering a hex, but with no reaction fire."""
    unit = game.units[index]
    passenger = unit.partner
    unit.status, unit.hex = Status.ON_MAP, hex
    bring_along(board, game, index)
    recount(board, game, unit.side, hex)
    note_movement(board, game, unit)
    take_cover(board, unit)
    report(board, game, Events.JUMPS, index, 0, 0, 0)
    if dangers(game, hex) & ANY_HAZARD:
        meet_hazards(board, game, index)
    on_entered(board, game, index, NONE)
    if passenger != NONE:
        spot_after_bailing(board, game, passenger)
    if unit.status == Status.ON_MAP:
        spot_after_step(board, game, index)
    respot(board, game)
