"""The way to a place from every hex, round known obstacles, enemies and fire."""

from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.threat_map import (
    CONTACT,
    SEEN_BY,
    TANK,
    WATCHING,
    ThreatMap,
    lane,
)
from ty_env.engine.geometry.hexes import opposite
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.platoons.records import GOALS, ROUTES, Maps, Route
from ty_env.engine.players.platoons.roster import HASH_BITS, hashed
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_HEXES, NONE, Fog, Mark
from ty_env.engine.records.game import Game
from ty_env.engine.rules.moving.hazards import ANY_HAZARD, ANY_MINE, dangers
from ty_env.engine.rules.moving.routes import POINT, UNREACHED
from ty_env.engine.units import rows

DETOUR_TOLL = 16 * POINT
"""The longest way round mines or a ditch that counts toward the distance to a goal."""
OBSTACLE_TOLL, ENEMY_TOLL, BARRAGE_TOLL = 40 * POINT, 4 * POINT, 3 * POINT
"""What a route adds for mines or a ditch, for a hex beside an enemy, and for shells that will soon lift."""


@inline
def hex_of(board: Board, place: int) -> int:
    return board.goals[place - GOALS].centre if place >= GOALS else place


@rule
def _enemy_stamp(board: Board, threat_map: ThreatMap) -> int:
    """A hash of where the known enemies stand, and what they are."""
    stamp = hashed(board.stamp & HASH_BITS, threat_map.side)
    for index in rows(board, 1 - threat_map.side):
        stamp = hashed(stamp, threat_map.drawn[index] & ~(1 << WATCHING))
    return stamp


@inline
def _obstacles(board: Board, side: int) -> int:
    return Mark.DITCH | (ANY_MINE if board.options.fog == Fog.NONE else Mark.MINE | Mark.SECRET_MINE << side)


@rule
def _marks_stamp(board: Board, view: Game, marks: int) -> int:
    """0 if no hex has any of the marks."""
    stamp = 0
    for hex in range(board.size):
        stamp += (view.marks[hex] & marks) * (hex + 1)
    return stamp


@inline
def _slot_for(maps: Maps, stamp: int) -> tuple[int, bool]:
    """A place in `maps.routes`, and whether the route has yet to be drawn there."""
    for slot in range(ROUTES):
        if maps.routes[slot].stamp == stamp:
            return slot, False
    slot = int(maps.oldest)
    maps.oldest, maps.routes[slot].stamp = (slot + 1) % ROUTES, stamp
    return slot, True


@rule
def _set_tolls(board: Board, view: Game, conduct: Conduct, threat_map: ThreatMap, scratch: Scratch) -> None:
    obstacles = _obstacles(board, threat_map.side)
    for hex in range(board.size):
        spot, marks = threat_map.hexes[hex], dangers(view, hex)
        danger = conduct.route_threat * min(float(board.threat_scale[lane(spot.threat, TANK)]), 1.0)
        if board.options.concealment and board.hexes[hex].cover and lane(spot.opportunity, CONTACT) == 0:
            danger = 0.0  # SPOT-3
        danger += conduct.route_open * int(lane(spot.opportunity, SEEN_BY) > 0 and not board.hexes[hex].cover)
        toll = int(min(max(danger, 0.0), 20.0) + 0.5) + ENEMY_TOLL * int(lane(spot.opportunity, CONTACT) > 0)
        toll += OBSTACLE_TOLL * int(marks & obstacles != 0)
        scratch.toll[hex] = toll + BARRAGE_TOLL * int(marks & Mark.BARRAGE != 0)


@rule
def _draw_route(board: Board, view: Game, place: int, route: Route, scratch: Scratch) -> None:
    """A hex's cost includes its own toll. Hexes wait in `scratch.order`, as a ring."""
    head = tail = 0
    for hex in range(board.size):
        there = board.goals[place - GOALS].cost[hex] == 0 if place >= GOALS else hex == place
        route.cost[hex], scratch.waiting[hex] = 0 if there else UNREACHED, int(there)
        scratch.order[tail] = hex
        tail += int(there)
    while head != tail:
        hex = scratch.order[head]
        head, scratch.waiting[hex] = head + 1 if head < MAX_HEXES else 0, 0
        dearest = POINT if view.marks[hex] & Mark.BRIDGE else UNREACHED
        for direction in range(6):
            before = board.hexes[hex].neighbour[direction]
            if before < 0:
                continue
            step = min(board.hexes[before].cost[opposite(direction)], dearest)
            cost = route.cost[hex] + step + scratch.toll[before]
            if cost < route.cost[before]:
                route.cost[before] = cost
                if not scratch.waiting[before]:
                    scratch.order[tail], scratch.waiting[before] = before, 1
                    tail = tail + 1 if tail < MAX_HEXES else 0


@rule
def find_route(
    board: Board,
    view: Game,
    conduct: Conduct,
    place: int,
    threat_map: ThreatMap,
    maps: Maps,
    scratch: Scratch,
) -> int:
    """The route's place in `maps.routes`. It is drawn again when an enemy or an obstacle is news."""
    marks = hashed(_marks_stamp(board, view, ANY_HAZARD | Mark.BRIDGE), int(256 * conduct.route_threat))
    slot, is_new = _slot_for(maps, hashed(hashed(_enemy_stamp(board, threat_map), marks & HASH_BITS), place))
    if is_new:
        _set_tolls(board, view, conduct, threat_map, scratch)
        _draw_route(board, view, place, maps.routes[slot], scratch)
    return slot


@rule
def find_detour(board: Board, view: Game, side: int, goal: int, maps: Maps, scratch: Scratch) -> int:
    """The same for the way to a goal round mines and ditches alone, or NONE if none are known."""
    obstacles = _obstacles(board, side)
    marks = _marks_stamp(board, view, obstacles | Mark.BRIDGE)
    if marks == 0:
        return NONE
    slot, is_new = _slot_for(maps, hashed(hashed(hashed(board.stamp & HASH_BITS, 2 + side), marks), goal))
    if is_new:
        for hex in range(board.size):
            scratch.toll[hex] = DETOUR_TOLL * int(dangers(view, hex) & obstacles != 0)
        _draw_route(board, view, GOALS + goal, maps.routes[slot], scratch)
    return slot


@rule
def forget_maps(maps: Maps) -> None:
    maps.stamp = maps.oldest = maps.allotted_in = 0
    for slot in range(ROUTES):
        maps.routes[slot].stamp = 0
