"""The part of an action's row that describes a hex, as it would be for one unit."""

from ty_env.engine.actions import HEXES
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch, Situation, goal_from, nearest_enemy_hex, value_of
from ty_env.engine.features.state import GOAL_SCALE
from ty_env.engine.features.threat_map import (
    COMMAND,
    CONTACT,
    LANE_MASK,
    OVERWATCH,
    SEEN_BY,
    TANK,
    ThreatMap,
    class_of,
    known_hex,
    lane,
    weapon_class_of,
)
from ty_env.engine.geometry.hexes import distance, in_front, opposite
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Mark
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.command import COMMAND_RADIUS
from ty_env.engine.rules.moving.hazards import dangers, known_hazards
from ty_env.engine.rules.sight import ground_allows
from ty_env.engine.units import holds_ground, is_air, is_leader, kind_of, rows

NOALIAS = ("view", "threat_map", "situation")
UnitContext = tuple[int, int, int, int, int, int, int, int, int, int]
"""A unit's hex, goal and nearest enemy; its lanes as target and firer; its hazards, leadership and stealth;
and how far it is from that goal and that enemy, if it has a hex and an enemy."""
EXPOSED, MAY_HIDE = 0, 1
"""A unit's stealth, which is one more while it is concealed."""


@inline
def context_of(board: Board, situation: Situation, unit: Unit, enemy_hex: int) -> UnitContext:
    kind = kind_of(board, unit)
    goal = goal_from(board, situation, unit.hex if unit.hex != NONE else board.armies[unit.side].origin)
    hazards = known_hazards(board, unit)
    stealth = MAY_HIDE + int(unit.concealed) if board.options.concealment and not is_air(unit) else EXPOSED
    target, weapon = class_of(kind), weapon_class_of(kind)
    start, leads, to_goal, to_enemy = int(unit.hex), int(is_leader(unit)), 0, 0
    if start != NONE and enemy_hex != NONE:
        to_goal, to_enemy = board.goals[goal].cost[start], distance(board, start, enemy_hex)
    return start, goal, enemy_hex, target, weapon, hazards, leads, stealth, to_goal, to_enemy


@rule
def active_context(board: Board, view: Game, situation: Situation) -> UnitContext:
    origin = int(board.armies[situation.side].origin)
    if situation.unit == NONE:
        enemy_hex = nearest_enemy_hex(board, view, situation, origin)
        return NONE, goal_from(board, situation, origin), enemy_hex, TANK, TANK, 0, 0, EXPOSED, 0, 0
    unit = view.units[situation.unit]
    enemy_hex = nearest_enemy_hex(board, view, situation, unit.hex if unit.hex != NONE else origin)
    return context_of(board, situation, unit, enemy_hex)


@inline
def _within_two(amount: int, unit: int) -> float:
    return max(min(amount, 2 * unit), -2 * unit) / unit


@inline
def _would_hide(board: Board, threat_map: ThreatMap, hex: int) -> bool:
    """SPOT-3."""
    return board.hexes[hex].cover & (lane(threat_map.hexes[hex].opportunity, CONTACT) == 0)


@inline
def write_place(
    board: Board,
    view: Game,
    situation: Situation,
    threat_map: ThreatMap,
    context: UnitContext,
    hex: int,
    row: ActionRow,
) -> None:
    """Into a row that is zero so far."""
    start, goal, enemy_hex, target, weapon, hazards, leads, stealth, to_goal, to_enemy = context
    ground, sums, costs = board.hexes[hex], threat_map.hexes[hex], board.goals[goal].cost
    row.x, row.y = ground.x, ground.y
    row.cover, row.height, row.outlook = ground.cover, ground.level * (1 / 3), 0.01 * ground.outlook
    if view.marks[hex] & (Mark.ENTRENCHMENT | hazards):
        row.entrenched = view.marks[hex] & Mark.ENTRENCHMENT != 0
        row.hazard = dangers(view, hex) & hazards & (Mark.BARRAGE if hex == start else hazards) != 0
    row.in_goal, row.goal_distance = board.zones[hex] & situation.goal_zones != 0, GOAL_SCALE * costs[hex]
    if enemy_hex != NONE:
        row.quarry_distance = 0.05 * distance(board, hex, enemy_hex)
    if start != NONE and enemy_hex != NONE:
        row.progress = _within_two(to_goal - costs[hex], 16)
        row.closing = _within_two(to_enemy - distance(board, hex, enemy_hex), 8)
    row.threat = board.threat_scale[lane(sums.threat, target)]
    hidden = _would_hide(board, threat_map, hex) & (stealth > int(hex == start))
    row.hidden, row.approach, row.overlook = hidden, ground.approach, ground.overlook
    row.overwatch = board.threat_scale[lane(sums.threat, OVERWATCH + target) * int(not hidden)]
    row.pressure = board.threat_scale[min(threat_map.pressure[hex], LANE_MASK)]
    row.seen_by = board.threat_scale[lane(sums.opportunity, SEEN_BY)]
    row.opportunity = board.threat_scale[lane(sums.opportunity, weapon)]
    row.contact = lane(sums.opportunity, CONTACT) > 0
    itself = leads != 0 and distance(board, start, hex) <= COMMAND_RADIUS
    row.in_command = lane(sums.opportunity, COMMAND) > int(itself)
    row.friends = (hex != start) & (view.marks[hex] & Mark.BODY << situation.side != 0)


@rule
def trace_exposure(
    board: Board, view: Game, threat_map: ThreatMap, target: int, first: int, scratch: Scratch
) -> None:
    """Fill `scratch.exposure` with the worst overwatch on the route to each destination from `first`."""
    dearest = 0
    for place in range(first, view.legal_count):
        hex = view.legal[place] - HEXES
        dearest = max(dearest, view.costs[place] >> 3)
        scratch.exposure[board.hexes[hex].neighbour[opposite(view.costs[place] & 7)]] = 0
    for cost in range(dearest + 2):
        scratch.tally[cost] = 0
    for place in range(first, view.legal_count):
        scratch.tally[(view.costs[place] >> 3) + 1] += 1
    for cost in range(dearest):
        scratch.tally[cost + 1] += scratch.tally[cost]
    for place in range(first, view.legal_count):
        scratch.order[scratch.tally[view.costs[place] >> 3]] = place
        scratch.tally[view.costs[place] >> 3] += 1
    for rank in range(view.legal_count - first):
        hex = view.legal[scratch.order[rank]] - HEXES
        before = board.hexes[hex].neighbour[opposite(view.costs[scratch.order[rank]] & 7)]
        seen = not (board.options.concealment & _would_hide(board, threat_map, hex))
        overwatch = lane(threat_map.hexes[hex].threat, OVERWATCH + target) * int(seen)
        scratch.exposure[hex] = max(scratch.exposure[before], overwatch)


@rule
def write_engagement(board: Board, view: Game, side: int, threat_map: ThreatMap, row: ActionRow) -> None:
    """How closely a whole side is engaged."""
    threat = pressure = opportunity = count = 0
    for index in rows(board, side):
        unit = view.units[index]
        if holds_ground(unit):
            sums, kind = threat_map.hexes[unit.hex], kind_of(board, unit)
            threat += lane(sums.threat, class_of(kind)) * int(not unit.concealed)
            opportunity += lane(sums.opportunity, weapon_class_of(kind))
            pressure, count = pressure + min(threat_map.pressure[unit.hex], LANE_MASK), count + 1
    row.threat = board.threat_scale[threat // max(count, 1)]
    row.pressure = board.threat_scale[pressure // max(count, 1)]
    row.opportunity = board.threat_scale[opportunity // max(count, 1)]


@inline
def _add_to_facings(board: Board, hex: int, enemy: int, weight: float, scratch: Scratch) -> None:
    for facing in range(6):
        scratch.facing_scores[facing] += weight * in_front(board, hex, facing, enemy)


@rule
def score_facings(board: Board, view: Game, unit: Unit, scratch: Scratch) -> None:
    """Fill `scratch.facing_scores`. With no enemy known, what counts is where it will come from."""
    total = 1e-4
    for facing in range(6):
        scratch.facing_scores[facing] = 0.0
    _add_to_facings(board, unit.hex, board.armies[1 - unit.side].origin, total, scratch)
    for index in rows(board, 1 - unit.side):
        hex = known_hex(view.units[index])
        if hex != NONE:
            near = 4 / (4 + distance(board, unit.hex, hex))
            weight = value_of(board, view.units[index]) * near * near
            weight *= 1 + 3 * int(ground_allows(board, unit.hex, hex))
            _add_to_facings(board, unit.hex, hex, weight, scratch)
            total += weight
    for facing in range(6):
        scratch.facing_scores[facing] /= total
