"""The merit of bids, calls, raids, drops and passes, for features and `doctrine`."""

from ty_env.engine.actions import DIRECTIONS, HEXES, UNITS, Verb, chosen_unit
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch, value_of
from ty_env.engine.features.threat_map import known_hex
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.hooks.features import on_scored, on_write_action
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.air.flak import NO_FIRE, USUAL_RANGE, USUAL_RATING, chance_of, flak_needs
from ty_env.engine.packs.air.passes import fires_of
from ty_env.engine.packs.air.points import ONE_AIRCRAFT, TWO_AIRCRAFT
from ty_env.engine.packs.air.records import AirDefence, Questions, Verbs
from ty_env.engine.packs.air.station_time import is_off_map, is_parachutist
from ty_env.engine.packs.air.sticks import is_bulky
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Mark, Stage
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.records.packs import CHOICES
from ty_env.engine.rules.combat.air import starts_a_row
from ty_env.engine.units import is_air, is_weakened, kind_of, rows

SURE_OF_ONE, SURE_OF_TWO = ONE_AIRCRAFT - 1, TWO_AIRCRAFT - 1
FURTHEST_DRIFT = 3
HIDDEN_WORTH = 0.25
PATIENCE = 0.25
"""The `goal_distance` that halves a drop zone's merit."""


@inline
def _points_to_call(bank: int) -> int:
    return SURE_OF_TWO if bank >= SURE_OF_TWO else min(bank, SURE_OF_ONE)


@rule
def _has_targets(board: Board, view: Game, side: int) -> bool:
    for index in rows(board, 1 - side):
        if known_hex(view.units[index]) != NONE and not is_air(view.units[index]):
            return True
    return False


@rule
def _raid_merit(board: Board, view: Game, side: int) -> float:
    """A tenth for each unit that it would destroy or ground."""
    count = 0
    for index in rows(board, 1 - side):
        unit = view.units[index]
        count += int(
            is_off_map(unit) and (unit.category == Category.HELICOPTER or is_parachutist(board, unit))
        )
    return min(count / 10, 1.0) - 0.15


@extends(on_write_action, "air_points")
def weigh_points(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    """Points go to a sure sortie, and what is left over to superiority."""
    flow = view.flow
    bank = int(view.sides[flow.to_act].kept.air_bank)
    if action == Verbs.CALL_AIR:
        due = bank >= SURE_OF_ONE or flow.turn + 1 >= board.turns
        row.merit = 1.0 if due and _has_targets(board, view, flow.to_act) else -1.0
    elif flow.question == Questions.AIR_REQUEST:
        row.merit = 1 - abs(action - CHOICES - _points_to_call(bank)) / 10
    elif flow.question == Questions.AIR_BID:
        row.merit = 1 - abs(action - CHOICES - (bank - _points_to_call(bank)) // 2) / 10
    elif flow.question == Questions.AIRFIELD_RAID and action != Verb.PASS:
        row.merit = _raid_merit(board, view, flow.to_act)


@inline
def _needs(board: Board, enemy: Unit, hexes: int) -> int:
    if board.packs.air_defence == AirDefence.NONE or is_weakened(enemy):
        return NO_FIRE
    if enemy.kind == NONE:
        return USUAL_RATING if hexes <= USUAL_RANGE else NO_FIRE
    return flak_needs(board, enemy, hexes, False)


@rule
def _survival(board: Board, view: Game, side: int, hex: int, heading: int, length: int) -> float:
    """The chance that known enemies all miss an aircraft in this many hexes from `hex`."""
    chance = 1.0
    for index in rows(board, 1 - side):
        there, at, nearest = known_hex(view.units[index]), hex, 999
        if there != NONE:
            for _ in range(length):
                if at != NONE:
                    nearest = min(nearest, distance(board, there, at))
                    at = board.hexes[at].neighbour[heading]
            chance *= 1 - chance_of(_needs(board, view.units[index], nearest))
    return chance


@rule
def _safe_landings(board: Board, view: Game, side: int, zone: int) -> float:
    """The share of drifts that end on the map, and on no known enemy."""
    count = 0
    for direction in range(6):
        hex = zone
        for _ in range(FURTHEST_DRIFT):
            hex = board.hexes[hex].neighbour[direction] if hex != NONE else NONE
            count += int(hex != NONE and not view.marks[hex] & Mark.BODY << 1 - side)
    return count / (6 * FURTHEST_DRIFT)


@rule
def _zone_merit(board: Board, view: Game, side: int, hex: int, goal_distance: float) -> float:
    survival = 1.0 if board.armies[side].terms.unopposed_drops else _survival(board, view, side, hex, 0, 1)
    return survival * _safe_landings(board, view, side, hex) * PATIENCE / (PATIENCE + goal_distance)


@rule
def _has_bulky_load(board: Board, view: Game, side: int) -> bool:
    for index in rows(board, side):
        unit = view.units[index]
        free = is_off_map(unit) and unit.kept.stick == 0 and unit.kept.time_out == 0
        if free and is_parachutist(board, unit) and is_bulky(board, unit):
            return True
    return False


@extends(on_write_action, "airborne")
def weigh_drop(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    """All jump as soon as they can, near the goal and away from flak. Vehicles are loaded first."""
    question, side = view.flow.question, view.flow.to_act
    if action == Verbs.ORDER_DROP or action == Verbs.CANCEL_DROP:
        row.merit = 1.0 if action == Verbs.ORDER_DROP else -1.0
    elif question == Questions.TRANSPORT and action != Verb.PASS:
        row.merit = 1.0 if (action > CHOICES) == _has_bulky_load(board, view, side) else 0.5
    elif question == Questions.DROP_ZONE:
        row.merit = _zone_merit(board, view, side, action - HEXES, float(row.goal_distance))
    elif question == Questions.STICK and action >= UNITS:
        row.merit = 1.0 if is_bulky(board, view.units[chosen_unit(view, action)]) else 0.5


@rule
def _bombing_gain(board: Board, view: Game, hex: int) -> float:
    """What all the fires do to the enemies in a hex, as a multiple of what one fire on each does."""
    aircraft, count = view.units[view.flow.active], 0
    for index in rows(board, 1 - aircraft.side):
        count += int(known_hex(view.units[index]) == hex and not is_air(view.units[index]))
    gain, miss = 1.0, 1 - chance_of(kind_of(board, aircraft).gear.kill_roll)
    for _ in range(1, fires_of(board, aircraft) // max(count, 1)):
        gain = 1 + miss * gain
    return gain


@rule
def _run_worth(
    board: Board, view: Game, scratch: Scratch, start: int, heading: int, first: int, bombs: bool
) -> float:
    """Of a pass from `start` that opens fire in `first`, allowing for the flak on the way there."""
    fires, hex = fires_of(board, view.units[view.flow.active]), first
    worth = scratch.strike[first] * _bombing_gain(board, view, first) if bombs else 0.0
    while hex != NONE and fires > 0 and not bombs:
        worth, fires = worth + scratch.strike[hex], fires - int(scratch.strike[hex] > 0)
        hex = board.hexes[hex].neighbour[heading]
    length = distance(board, start, first) + 1
    return worth * (0.2 + 0.8 * _survival(board, view, view.flow.phasing, start, heading, length))


@rule
def _best_run(board: Board, view: Game, scratch: Scratch, start: int, heading: int, bombs: bool) -> float:
    best, hex = 0.0, start
    while hex != NONE:
        if scratch.strike[hex] > 0:
            best = max(best, _run_worth(board, view, scratch, start, heading, hex, bombs))
        hex = board.hexes[hex].neighbour[heading]
    return best


@rule
def _map_hidden_targets(board: Board, view: Game, scratch: Scratch) -> None:
    """The base game's aircraft cannot attack these, so its map leaves them out."""
    for index in rows(board, 1 - view.flow.phasing):
        unit = view.units[index]
        hex = known_hex(unit)
        if hex != NONE and not (unit.spotted or is_air(unit)) and board.hexes[hex].cover:
            scratch.strike[hex] += HIDDEN_WORTH * value_of(board, unit)


@extends(on_write_action, "air_points")
def weigh_pass(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    """FEW-33: the run goes on to the map's edge, and spares friends."""
    flow = view.flow
    flying = Stage.FLIGHT_START <= flow.stage <= Stage.AIR_TARGET
    if not flying or fires_of(board, view.units[flow.active]) == 0:
        return
    if action == view.legal[0]:
        _map_hidden_targets(board, view, scratch)
    if action == Verb.PASS:
        return
    worth, hex = 0.0, action - HEXES
    if flow.stage == Stage.FLIGHT_START:
        for heading in range(6):
            if starts_a_row(board, flow.phasing, hex, heading):
                worth = max(worth, _best_run(board, view, scratch, hex, heading, False))
    elif flow.stage != Stage.AIR_TARGET:
        way = action - DIRECTIONS if flow.stage == Stage.FLIGHT_DIRECTION else int(flow.heading)
        worth = _best_run(board, view, scratch, flow.anchor, way, action == Verb.BOMB)
    elif scratch.strike[hex] > 0:
        worth = _run_worth(board, view, scratch, flow.anchor, flow.heading, hex, flow.air_attack == Verb.BOMB)
    row.strike, row.friendly_fire = worth, 0.0


@extends(on_scored, "air_points")
def prefer_flying(board: Board, view: Game, scratch: Scratch) -> None:
    """A sortie that is not flown is lost, and costs nothing if it is driven off."""
    if Stage.FLIGHT_START <= view.flow.stage <= Stage.AIR_TARGET:
        for place in range(view.legal_count):
            scratch.scores[place] = -1.0 if view.legal[place] == Verb.PASS else 100.0 * scratch.scores[place]
