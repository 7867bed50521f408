"""What the enemy could do after its next move. The threat map shows only what it can do where it stands."""

from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.threat_map import LANE_MASK, TANK, ThreatMap, known_hex
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import inline, lowest_bit, rule, without_lowest_bit
from ty_env.engine.players.platoons.records import Maps
from ty_env.engine.players.platoons.routes import enemy_stamp
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import MAX_HEXES, NONE, Category
from ty_env.engine.records.game import Game
from ty_env.engine.rules.moving.routes import POINT
from ty_env.engine.units import is_weakened, rows

TANK_GUN = 6
"""The least gun factor that counts as a tank's."""


@rule
def _drive(board: Board, start: int, points: int, scratch: Scratch) -> None:
    """Fill `scratch.toll` with one more than the points left in each hex: 0 beside those, and else -1."""
    for hex in range(board.size):
        scratch.toll[hex], scratch.waiting[hex] = -1, 0
    head, tail = 0, 1
    scratch.order[0], scratch.toll[start] = start, points + 1
    while head != tail:
        hex = scratch.order[head]
        head, scratch.waiting[hex] = head + 1 if head < MAX_HEXES else 0, 0
        for direction in range(6):
            beyond = board.hexes[hex].neighbour[direction]
            left = max(scratch.toll[hex] - board.hexes[hex].cost[direction], 0)
            if beyond >= 0 and left > scratch.toll[beyond]:
                scratch.toll[beyond] = left
                if left > 0 and not scratch.waiting[beyond]:
                    scratch.order[tail], scratch.waiting[beyond] = beyond, 1
                    tail = tail + 1 if tail < MAX_HEXES else 0


@rule
def _draw_reach(board: Board, start: int, kind: Kind, weight: int, maps: Maps, scratch: Scratch) -> None:
    """`weight` is in thirds of its best shot."""
    words = board.size + 63 >> 6
    _drive(board, start, POINT * kind.movement, scratch)
    for word in range(words):
        scratch.listed[word] = 0
    for hex in range(board.size):
        if scratch.toll[hex] >= 0:
            maps.closing[hex] += 3 * weight
            for word in range(words if scratch.toll[hex] > 0 and kind.gun >= TANK_GUN else 0):
                scratch.listed[word] |= board.sight[hex][word]
    for word in range(words):
        bits = scratch.listed[word]
        while bits:
            hex = 64 * word + lowest_bit(bits)
            bits = without_lowest_bit(bits)
            hexes, reach = distance(board, start, hex) - kind.movement, kind.gun_range
            maps.fire[hex] += weight * (
                int(2 * hexes < reach) + int(hexes <= reach) + int(hexes <= 2 * reach)
            )


@rule
def update_enemy_reach(board: Board, view: Game, threat_map: ThreatMap, maps: Maps, scratch: Scratch) -> None:
    """An anonymous counter is taken for a third of a tank."""
    stamp, enemy = enemy_stamp(board, threat_map), 1 - threat_map.side
    if stamp == maps.stamp:
        return
    maps.stamp = stamp
    for hex in range(board.size):
        maps.fire[hex] = maps.closing[hex] = 0
    for index in rows(board, enemy):
        unit = view.units[index]
        if known_hex(unit) == NONE or is_weakened(unit) or index == view.flow.active:
            continue
        kind = board.kinds[unit.kind if unit.kind != NONE else board.armies[enemy].typical[TANK]]
        if kind.category == Category.VEHICLE and kind.gun > 1:
            weight = 3 if unit.kind != NONE and kind.gun >= TANK_GUN else 1
            _draw_reach(board, known_hex(unit), kind, weight, maps, scratch)


@inline
def as_threat(board: Board, total: int) -> float:
    """An entry of `Maps.fire` or `Maps.closing`, on the scale of the feature `threat`."""
    return float(board.threat_scale[min(total, LANE_MASK)])
