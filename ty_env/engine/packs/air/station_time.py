"""FEW-5, FEW-22: the time that helicopters and parachutists must spend off the map."""

from ty_env.engine.actions import unit_action, withdraw
from ty_env.engine.dice import pick
from ty_env.engine.events import EVERYONE, owner, report, tell
from ty_env.engine.hooks.air import AT_ONCE, NOT_YET, adjust_arrival
from ty_env.engine.hooks.decisions import on_list_verbs
from ty_env.engine.hooks.secrets import on_sample
from ty_env.engine.hooks.turn import on_game_start, on_turn_end
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.air.records import LONGEST_TIME, TICKS_AN_HOUR, Events
from ty_env.engine.packs.night.conditions import HOUR, minutes_in
from ty_env.engine.packs.operations.boxes import send_to_box
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.results import destroy
from ty_env.engine.rules.moving.stacking import rides_in
from ty_env.engine.rules.spotting import respot
from ty_env.engine.units import is_ground, is_in_play, is_present, rows

RECOVERY = 2 * TICKS_AN_HOUR


@inline
def is_off_map(unit: Unit) -> bool:
    return unit.status == Status.WAITING or unit.status == Status.AWAITED


@rule
def is_parachutist(board: Board, unit: Unit) -> bool:
    terms = board.armies[unit.side].terms
    for place in range(terms.parachutist_count if is_ground(unit) else 0):
        if terms.parachutists[place] == unit.label:
            return True
    return False


@inline
def _write_off(game: Game, index: int, what: int, hex: int) -> None:
    unit = game.units[index]
    unit.status, unit.partner, unit.kept.stick = Status.DESTROYED, NONE, 0
    unit.anonymous = unit.seems_anonymous = False
    game.sides[unit.side].losses += unit.points
    game.sides[unit.side].vehicles_lost += int(unit.category != Category.TROOP)
    tell(game, EVERYONE, what, index, hex, 0, 0)


@rule
def lose_off_map(board: Board, game: Game, index: int, what: int, hex: int) -> None:
    """With its passengers. It leaves no wreck."""
    _write_off(game, index, what, hex)
    for other in rows(board, game.units[index].side):
        if rides_in(game.units[other], index):
            _write_off(game, other, what, hex)


@inline
def _ticks(board: Board, game: Game) -> int:
    return minutes_in(board, game.flow.turn) * TICKS_AN_HOUR // HOUR


@inline
def _rest(unit: Unit, ticks: int, needed: int) -> bool:
    """True as it becomes fresh again."""
    kept = unit.kept
    if kept.time_out == 0:
        return False
    kept.time_home += ticks
    if kept.time_home >= needed:
        kept.time_out = kept.time_home = 0
    return kept.time_out == 0


@extends(on_game_start, "station_time")
def set_station_clocks(board: Board, game: Game) -> None:
    for side in range(2):
        terms = board.armies[side].terms
        for index in rows(board, side):
            kept = game.units[index].kept
            if game.units[index].category == Category.HELICOPTER:
                kept.time_out, kept.time_home = terms.helicopter_time_out, terms.helicopter_time_home


@extends(adjust_arrival, "station_time")
def arrive_without_roll(board: Board, game: Game, unit: Unit, lowest: int) -> int:
    return AT_ONCE if unit.category == Category.HELICOPTER and lowest != NOT_YET else lowest


@rule
def _stay_on_station(board: Board, game: Game, index: int) -> None:
    unit = game.units[index]
    unit.kept.time_out, unit.kept.time_home = min(unit.kept.time_out + _ticks(board, game), LONGEST_TIME), 0
    if unit.kept.time_out < LONGEST_TIME:
        return
    if board.armies[unit.side].terms.helicopters_stranded:
        destroy(board, game, index)
    else:
        report(board, game, Events.GOES_HOME, index, 0, 0, 0)
        send_to_box(board, game, index)
    respot(board, game)


@extends(on_turn_end, "station_time")
def run_station_clocks(board: Board, game: Game) -> None:
    """FEW-22."""
    for side in range(2):
        refuels = not board.armies[side].terms.helicopters_stranded
        for index in rows(board, side):
            unit = game.units[index]
            if unit.category != Category.HELICOPTER:
                continue
            if unit.status == Status.ON_MAP:
                _stay_on_station(board, game, index)
            elif refuels and is_off_map(unit) and _rest(unit, _ticks(board, game), RECOVERY):
                unit.missiles_fired = unit.kept.flak_spent = 0
                tell(game, owner(board, side), Events.RECOVERED, index, 0, 0, 0)


@extends(on_turn_end, "airborne")
def rest_parachutists(board: Board, game: Game) -> None:
    """FEW-5."""
    for side in range(2):
        for index in rows(board, side):
            unit = game.units[index]
            if not (is_in_play(unit) and is_parachutist(board, unit)):
                continue
            if is_present(unit):
                unit.kept.time_out, unit.kept.time_home = LONGEST_TIME, 0
            else:
                _rest(unit, _ticks(board, game), LONGEST_TIME)


@inline
def transports_left(board: Board, game: Game, side: int, heavy: bool) -> int:
    shown = game.sides[side].shown
    lost = shown.heavy_transports_lost if heavy else shown.light_transports_lost
    return max(board.armies[side].terms.transports[int(heavy)] - lost, 0)


@rule
def _is_held_back(board: Board, game: Game, unit: Unit) -> bool:
    if unit.category == Category.HELICOPTER:
        return board.packs.station_time and unit.kept.time_out >= LONGEST_TIME
    if not board.packs.airborne or unit.kept.stick > 0:
        return board.packs.airborne
    flies = transports_left(board, game, unit.side, False) + transports_left(board, game, unit.side, True) > 0
    return board.armies[unit.side].terms.jump_only and flies and is_parachutist(board, unit)


@extends(on_list_verbs, "station_time", "airborne")
def withhold_entry(board: Board, game: Game) -> None:
    """Neither a helicopter that is out of time nor a unit that is to jump may enter the map."""
    for index in rows(board, game.flow.to_act) if game.flow.stage == Stage.ACTIVATE else range(0):
        if game.units[index].status == Status.WAITING and _is_held_back(board, game, game.units[index]):
            withdraw(game, unit_action(index))


@extends(on_sample, "station_time")
def guess_station_clocks(board: Board, game: Game, enemy: int) -> None:
    """A helicopter on the map may have come on any turn so far. One off it stands as it started."""
    terms = board.armies[enemy].terms
    for index in rows(board, enemy):
        unit = game.units[index]
        if unit.category == Category.HELICOPTER and unit.status == Status.ON_MAP:
            flown = terms.helicopter_time_out + pick(game.dice, max(game.flow.turn, 1))
            unit.kept.time_out = flown % LONGEST_TIME
        elif unit.category == Category.HELICOPTER:
            home = terms.helicopter_time_home + max(game.flow.turn - 1, 0)
            if home < RECOVERY and terms.helicopter_time_out > 0:
                unit.kept.time_out, unit.kept.time_home = terms.helicopter_time_out, home
