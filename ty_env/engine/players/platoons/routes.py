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
from ty_env.engine.players.platoons.records import GOALS, ROUTES, Maps, Route
from ty_env.engine.players.platoons.roster import HASH_BITS, hashed
from ty_env.engine.players.platoons.tactics import Conduct
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_HEXES, Fog, Mark
from ty_env.engine.records.game import Game
from ty_env.engine.rules.moving.hazards import ANY_HAZARD, ANY_MINE, dangers
from ty_env.engine.rules.moving.routes import POINT, UNREACHED
from ty_env.engine.units import rows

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


@rule
def _set_tolls(board: Board, view: Game, conduct: Conduct, threat_map: ThreatMap, scratch: Scratch) -> None:
    mines = ANY_MINE if board.options.fog == Fog.NONE else Mark.MINE | Mark.SECRET_MINE << threat_map.side
    for hex in range(board.size):
        spot, marks = threat_map.hexes[hex], dangers(view, hex)
        danger = conduct.route_threat * min(float(board.threat_scale[lane(spot.threat, TANK)]), 1.0)
        danger += conduct.route_open * int(lane(spot.opportunity, SEEN_BY) > 0 and not board.hexes[hex].cover)
        toll = int(min(max(danger, 0.0), 20.0) + 0.5) + ENEMY_TOLL * int(lane(spot.opportunity, CONTACT) > 0)
        toll += OBSTACLE_TOLL * int(marks & (mines | Mark.DITCH) != 0)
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
    obstacles = 0
    for hex in range(board.size):
        obstacles += (view.marks[hex] & (ANY_HAZARD | Mark.BRIDGE)) * (hex + 1)
    stamp = hashed(hashed(_enemy_stamp(board, threat_map), obstacles), place)
    for slot in range(ROUTES):
        if maps.routes[slot].stamp == stamp:
            return slot
    slot = int(maps.oldest)
    maps.oldest, maps.routes[slot].stamp = (slot + 1) % ROUTES, stamp
    _set_tolls(board, view, conduct, threat_map, scratch)
    _draw_route(board, view, place, maps.routes[slot], scratch)
    return slot


@rule
def forget_maps(maps: Maps) -> None:
    maps.stamp = maps.oldest = maps.allotted_in = 0
    for slot in range(ROUTES):
        maps.routes[slot].stamp = 0
