"""What the enemy could do after its next move. The threat map shows only what it can do where it stands."""

from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.threat_map import LANE_MASK, TANK, known_hex
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import inline, lowest_bit, rule, without_lowest_bit
from ty_env.engine.players.platoons.records import Maps
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_HEXES, MAX_UNITS, NONE, Category
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.routes import POINT
from ty_env.engine.units import is_weakened

TANK_GUN = 6
"""The least gun factor that counts as a tank's."""


@rule
def _drive(board: Board, start: int, points: int, scratch: Scratch) -> int:
    """List the hexes within some points, and those beside them, in `scratch.exposure`, and count them.

    `scratch.toll` gets 1 for a hex beside, and 2 more than the points left for the rest. It must be all 0.
    """
    head, tail, count = 0, 1, 1
    scratch.order[0], scratch.exposure[0], scratch.toll[start] = start, start, points + 2
    while head != tail:
        hex = scratch.order[head]
        head, scratch.waiting[hex] = head + 1 if head < MAX_HEXES else 0, 0
        ground, here = board.hexes[hex], scratch.toll[hex]
        for direction in range(6):
            beyond, left = ground.neighbour[direction], max(here - ground.cost[direction], 1)
            if beyond == NONE or left <= scratch.toll[beyond]:
                continue
            if scratch.toll[beyond] == 0:
                scratch.exposure[count], count = beyond, count + 1
            scratch.toll[beyond] = left
            if left > 1 and not scratch.waiting[beyond]:
                scratch.order[tail], scratch.waiting[beyond] = beyond, 1
                tail = tail + 1 if tail < MAX_HEXES else 0
    return count


@rule
def _draw_reach(board: Board, state: int, sign: int, maps: Maps, scratch: Scratch) -> None:
    """Add (1) or take away (-1) a counter. It leaves `scratch.toll` all 0 again."""
    start, kind, weight = state & 4095, board.kinds[state >> 12 & 255], sign * (state >> 20)
    words = board.size + 63 >> 6 if kind.gun >= TANK_GUN else 0
    for word in range(words):
        scratch.listed[word] = 0
    for place in range(_drive(board, start, POINT * kind.movement, scratch)):
        hex = scratch.exposure[place]
        maps.closing[hex] += 3 * weight
        for word in range(words if scratch.toll[hex] > 1 else 0):
            scratch.listed[word] |= board.sight[hex][word]
        scratch.toll[hex] = 0
    for word in range(words):
        bits = scratch.listed[word]
        while bits:
            hex = 64 * word + lowest_bit(bits)
            bits = without_lowest_bit(bits)
            hexes, reach = distance(board, start, hex) - kind.movement, kind.gun_range
            bands = int(2 * hexes < reach) + int(hexes <= reach) + int(hexes <= 2 * reach)
            maps.fire[hex] += weight * bands


@inline
def _state_of(board: Board, unit: Unit) -> int:
    """Its hex, kind and weight in thirds, or 0 for no danger. An unknown counter is a third of a tank."""
    if known_hex(unit) == NONE or is_weakened(unit):
        return 0
    index = unit.kind if unit.kind != NONE else board.armies[unit.side].typical[TANK]
    kind = board.kinds[index]
    if kind.category != Category.VEHICLE or kind.gun <= 1:
        return 0
    return known_hex(unit) | index << 12 | (3 if unit.kind != NONE and kind.gun >= TANK_GUN else 1) << 20


@rule
def update_enemy_reach(board: Board, view: Game, enemy: int, maps: Maps, scratch: Scratch) -> None:
    """It redraws the counters that have changed, or all of them where that is less work."""
    first, changed, saving = enemy * MAX_UNITS, False, 0
    for row in range(board.armies[enemy].rows):
        state = _state_of(board, view.units[first + row])
        changed |= state != maps.drawn[row]
        saving += int(maps.drawn[row] != 0) * (1 if state != maps.drawn[row] else -1)
    stamp = board.stamp >> 2 << 2 | 2 + enemy
    if stamp == maps.stamp and not changed:
        return
    for hex in range(board.size):
        scratch.toll[hex] = scratch.waiting[hex] = 0
    if stamp != maps.stamp or saving > 0:
        maps.stamp = stamp
        for hex in range(board.size):
            maps.fire[hex] = maps.closing[hex] = 0
        for row in range(MAX_UNITS):
            maps.drawn[row] = 0
    for row in range(board.armies[enemy].rows):
        before, after = maps.drawn[row], _state_of(board, view.units[first + row])
        if before != after and before != 0:
            _draw_reach(board, before, -1, maps, scratch)
        if before != after and after != 0:
            _draw_reach(board, after, 1, maps, scratch)
        maps.drawn[row] = after


@inline
def as_threat(board: Board, total: int) -> float:
    """An entry of `Maps.fire` or `Maps.closing`, on the scale of the feature `threat`."""
    return float(board.threat_scale[min(total, LANE_MASK)])
