"""What an order adds to the score of each hex: the way to its place, the platoon, and the enemy there."""

from ty_env.engine.actions import HEXES
from ty_env.engine.features.rows import ActionRow, Globals
from ty_env.engine.features.situation import Scratch, goal_from, nearest_enemy_hex
from ty_env.engine.features.state import GOAL_SCALE
from ty_env.engine.features.threat_map import known_hex
from ty_env.engine.geometry.hexes import distance, in_zone
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.manoeuvre import NEVER
from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.platoons.enemy_reach import TANK_GUN
from ty_env.engine.players.platoons.records import GOALS, Command, Maps, Order, Platoon
from ty_env.engine.players.platoons.roster import number_of
from ty_env.engine.players.platoons.routes import find_detour, hex_of
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE, Aim, Category, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.goals import units_in
from ty_env.engine.rules.moving.routes import POINT, UNREACHED, may_move
from ty_env.engine.rules.sight import ground_allows
from ty_env.engine.units import is_air, kind_of, rows

ASSAULT_RADIUS = 3
"""An assault closes with the enemies within so many hexes of its place."""
OUT_OF_CONTACT = 12
INTERVAL, LEAD = 2, 3 * POINT
"""The hexes that a unit may lie from the foremost of its platoon, and its lead over the hindmost."""
USUAL_PACE = 6


@inline
def start_of(board: Board, unit: Unit) -> int:
    return unit.hex if unit.hex != NONE else board.armies[unit.side].origin


@rule
def place_for(board: Board, view: Game, platoon: Platoon, unit: Unit, scratch: Scratch) -> int:
    """An advance or assault with no place makes for the nearest goal, or for the enemy if kills count."""
    if platoon.place != NONE or platoon.order > Order.ASSAULT:
        return platoon.place
    if scratch.globals.aim_kill > 0 or scratch.globals.aim_morale > 0:
        return nearest_enemy_hex(board, view, scratch.situation, start_of(board, unit))
    return GOALS + goal_from(board, scratch.situation, start_of(board, unit))


@inline
def _is_near(board: Board, place: int, hex: int) -> bool:
    if place >= GOALS and in_zone(board, hex, board.goals[place - GOALS].zone):
        return True
    return distance(board, hex, hex_of(board, place)) <= ASSAULT_RADIUS


@rule
def nearest_on_ground(board: Board, view: Game, unit: Unit, place: int) -> int:
    """The hex of the nearest enemy on the ground, among those at a place unless that is NONE; or NONE."""
    best, best_gap = NONE, MAX_DISTANCE
    for index in rows(board, 1 - unit.side):
        hex = known_hex(view.units[index])
        if hex != NONE and not is_air(view.units[index]) and (place == NONE or _is_near(board, place, hex)):
            gap = distance(board, start_of(board, unit), hex)
            if gap < best_gap:
                best, best_gap = hex, gap
    return best


@rule
def radius_for(board: Board, conduct: Conduct, order: Order, unit: Unit) -> int:
    if order != Order.OVERWATCH:
        return int(conduct.radius + 0.5)
    kind = kind_of(board, unit)
    armed = kind.gun > 0 or kind.missile > 0
    return min(max(kind.gun_range, kind.missile_range, 2), OUT_OF_CONTACT) if armed else OUT_OF_CONTACT


@inline
def has_arrived(board: Board, order: Order, place: int, radius: int, hex: int) -> bool:
    if place == NONE:
        return order != Order.WITHDRAW
    spot = hex_of(board, place)
    if order == Order.OVERWATCH:
        return distance(board, hex, spot) <= radius and (hex == spot or ground_allows(board, hex, spot))
    if place >= GOALS:
        goal = board.goals[place - GOALS]
        return goal.cost[hex] == 0 or (order > Order.ASSAULT and in_zone(board, hex, goal.zone))
    return distance(board, hex, spot) <= radius


@inline
def hex_of_action(view: Game, row: ActionRow, action: int) -> int:
    """Where the active unit would stand, or NONE for an action that picks no hex."""
    if row.is_hex:
        return action - HEXES
    return view.units[view.flow.active].hex if row.is_pass else NONE


@inline
def _pace(board: Board, view: Game, unit: Unit) -> int:
    """In half movement points."""
    if view.flow.stage != Stage.MOVE or is_air(unit):
        return POINT * USUAL_PACE
    return POINT * max(kind_of(board, unit).movement, 1)


@inline
def _cost_to(board: Board, place: int, maps: Maps, route: int, hex: int) -> int:
    return (
        maps.routes[route].cost[hex] if route != NONE else POINT * distance(board, hex, hex_of(board, place))
    )


@rule
def allow_for_detours(board: Board, view: Game, maps: Maps, scratch: Scratch) -> None:
    """Measure each row's distance to the goal round known obstacles. Engineers make for those instead."""
    unit = view.units[view.flow.active]
    if is_air(unit) or unit.bridge > 0 or kind_of(board, unit).roller:
        return
    route = find_detour(board, view, unit.side, goal_from(board, scratch.situation, unit.hex), maps, scratch)
    for number in range(view.legal_count if route != NONE else 0):
        row = scratch.rows[number]
        hex = hex_of_action(view, row, view.legal[number])
        if hex != NONE:
            row.goal_distance = GOAL_SCALE * maps.routes[route].cost[hex]


@rule
def add_contest(board: Board, view: Game, contest: float, scratch: Scratch) -> None:
    """One unit in a place denies it to the enemy. Being near enough to get there in time counts half."""
    unit, situation = view.units[view.flow.active], scratch.situation
    reach = POINT * kind_of(board, unit).movement * (board.turns - view.flow.turn)
    for place in range(board.goal_count):
        goal = board.goals[place]
        if goal.zone == NONE or goal.aim == Aim.OCCUPY:
            continue
        if not (situation.clear_zones & situation.enemy.zones) >> goal.zone & 1:
            continue
        if units_in(board, view, unit.side, goal.zone) > int(in_zone(board, unit.hex, goal.zone)):
            continue
        for number in range(view.legal_count):
            hex = hex_of_action(view, scratch.rows[number], view.legal[number])
            if hex != NONE:
                inside = in_zone(board, hex, goal.zone)
                scratch.scores[number] += contest * (1.0 if inside else 0.5 * int(goal.cost[hex] <= reach))


@rule
def _find_mates(
    board: Board, view: Game, command: Command, place: int, maps: Maps, route: int
) -> tuple[int, int]:
    """The hex of the foremost unit of the platoon that has moved, or NONE; and the cost that the hindmost
    will still have to go, or 0. Only troops and empty carriers wait for troops on foot."""
    active = view.flow.active
    unit, moving = view.units[active], view.flow.stage == Stage.MOVE
    walks = unit.category == Category.TROOP or (kind_of(board, unit).carrier and unit.partner == NONE)
    foremost, least, hindmost = NONE, UNREACHED + 1, 0
    for index in rows(board, unit.side):
        if index == active or number_of(command, index) != number_of(command, active):
            continue
        mate = view.units[index]
        if mate.status != Status.ON_MAP or (moving and not may_move(board, mate)):
            continue
        if mate.category == Category.TROOP and not walks:
            continue
        cost = _cost_to(board, place, maps, route, mate.hex) if place != NONE else 0
        if (mate.done or not moving) and cost < least:
            foremost, least = mate.hex, cost
        if moving:
            hindmost = max(hindmost, cost - (0 if mate.done else _pace(board, view, mate)))
    return foremost, hindmost


@inline
def _drive_share(conduct: Conduct, state: Globals) -> float:
    share = 1.0 if 10 * state.active_gun > TANK_GUN - 0.5 else conduct.light_drive
    return share * conduct.leader_drive if state.active_leader > 0 else share


@rule
def add_manoeuvre(
    board: Board,
    view: Game,
    conduct: Conduct,
    command: Command,
    order: Order,
    place: int,
    maps: Maps,
    route: int,
    scratch: Scratch,
) -> None:
    """`route` is among `maps.routes`, or NONE to go by distance. Scores are relative to staying put."""
    unit = view.units[view.flow.active]
    pace, radius, start = _pace(board, view, unit), radius_for(board, conduct, order, unit), unit.hex
    share = _drive_share(conduct, scratch.globals) / pace
    target = nearest_on_ground(board, view, unit, place) if order == Order.ASSAULT else NONE
    danger = nearest_on_ground(board, view, unit, NONE) if conduct.separation > 0 else NONE
    foremost, hindmost = _find_mates(board, view, command, place, maps, route)
    here = 0.0
    for number in range(view.legal_count):
        row = scratch.rows[number]
        hex = hex_of_action(view, row, view.legal[number])
        if hex == NONE or (row.is_pass and view.flow.stage != Stage.MOVE):
            continue
        arrived = has_arrived(board, order, place, radius, hex) if target == NONE else False
        score = conduct.stay if arrived and hex == start else 0.0
        if place != NONE and not arrived and not (target != NONE and _is_near(board, place, hex)):
            cost = _cost_to(board, place, maps, route, hex)
            score -= conduct.drive * share * (max(cost - POINT * radius, cost >> 2) + POINT)
            score -= conduct.outrun * min(max(hindmost - LEAD - cost, 0) / pace, 2.0)
        if target != NONE:
            score -= conduct.close * share * POINT * max(distance(board, hex, target) - 1, 0)
        if danger != NONE:
            score += conduct.separation * min(distance(board, hex, danger), OUT_OF_CONTACT)
        if foremost != NONE:
            score -= conduct.cohesion * min(max(distance(board, hex, foremost) - INTERVAL, 0), 8)
        score += conduct.unseen * int(row.hidden > 0 or row.seen_by == 0)
        here = score if row.is_pass else here
        scratch.scores[number] = max(scratch.scores[number] + score - here, NEVER + 5)
