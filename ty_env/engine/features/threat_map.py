"""One side's threat map: what the known enemy counters could do to a unit in each hex, and it to them.

It is a cache. It remembers how each counter stood when it was drawn in, and redraws those that have changed,
so it always equals one drawn afresh from the same view. Sums share a word, ten bits to a lane.
A shot is worth the faces of the die that harm plus those that destroy, 0 to 11.
"""

from typing import Annotated

from ty_env.engine.geometry.hexes import distance, hex_at
from ty_env.engine.hooks.fire import BY_THE_TABLE, adjust_threat_state, replace_chances, replace_worth
from ty_env.engine.hooks.sight import adjust_threat_map_range, is_off_threat_map
from ty_env.engine.jit import inline, lowest_bit, precomputes, rule, without_lowest_bit
from ty_env.engine.records.board import Board, Kind
from ty_env.engine.records.codes import (
    MAX_DISTANCE,
    MAX_HEXES,
    MAX_KINDS,
    MAX_UNITS,
    NONE,
    Category,
    Status,
    Terrain,
    Weapon,
)
from ty_env.engine.records.fields import I8, I16, I32, I64, Array, record
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.odds import attack_strength, defense_strength, odds_column
from ty_env.engine.rules.combat.targets import may_react
from ty_env.engine.rules.command import COMMAND_RADIUS
from ty_env.engine.units import is_leader, is_weakened, kind_of, rows

NOALIAS = ("view", "threat_map", "situation")
LANE, LANE_MASK = 10, 1023
WORTH, WORTH_MASK = 5, 31
"""A lane of `board.danger` holds a worth. Under optional rules, that of the gun alone stands above it."""
THREE_WORTHS = WORTH_MASK * (1 | 1 << LANE | 1 << 2 * LANE)
GUN, GUN_AND_MISSILE = 1, 3
TANK, LIGHT, TROOP = 0, 1, 2
"""Lanes of `threat`: the threat to each class. The next three hold the part of it that is on overwatch."""
OVERWATCH = 3
SEEN_BY, CONTACT, COMMAND = 3, 4, 5
"""Lanes of `opportunity`, after the targets that a tank's gun, a missile and a troop's gun would have."""
ANONYMOUS = MAX_KINDS
LONGEST_SHOT = 72
FADE = 3
GUN_ONLY, DISARMED, WATCHING = 21, 22, 23
"""The top bits of a counter's packed state, after the hex, the kind and whether the counter is weakened."""


@record
class HexThreat:
    """What the known enemies could do to a unit in one hex, and what it could do to them."""

    threat: I64
    opportunity: I64


@record
class ThreatMap:
    stamp: I64
    side: I8
    limit: I8
    """The range of sight that it was drawn with, or 0."""
    drawn: Annotated[Array[I32], 2 * MAX_UNITS]
    """How each counter stood when it was drawn in, or 0."""
    hexes: Annotated[Array[HexThreat], MAX_HEXES]
    pressure: Annotated[Array[I16], MAX_HEXES]
    """The enemies that could drive up to each hex in one move, 12 for a tank."""


@inline
def lane(word: int, place: int) -> int:
    return word >> LANE * place & LANE_MASK


@inline
def class_of(kind: Kind) -> int:
    armoured = (kind.category == Category.VEHICLE) & (kind.defense > 2)
    return TROOP if kind.category == Category.TROOP else TANK if armoured else LIGHT


@inline
def weapon_class_of(kind: Kind) -> int:
    if kind.missile > 0 and kind.gun < 6 and kind.category != Category.TROOP:
        return LIGHT
    return TANK if kind.gun >= 6 else TROOP


@inline
def shot_worth(board: Board, category: int, column: int) -> int:
    if column == NONE:
        return 0
    kill, harm = replace_chances(board, category, column, BY_THE_TABLE)
    if kill >= 0:
        return int(6 * (kill + harm) + 0.5)
    if category == Category.HELICOPTER:
        return 2 * board.kill_faces[column]
    return board.kill_faces[column] + board.harm_faces[int(category == Category.TROOP)][column]


@rule
def frontal_worth(board: Board, firer: Kind, target: Kind, hexes: int, terrain: int) -> int:
    """The better weapon's worth, from the front."""
    cover = terrain == Terrain.WOODS or terrain == Terrain.TOWN
    defense, best = defense_strength(target, hexes, False, cover, cover), NONE
    for weapon in (Weapon.GUN, Weapon.MISSILE):
        attack = attack_strength(board, firer, weapon, target, hexes, terrain)
        best = max(best, odds_column(board, attack, defense, target, 0))
    worth = shot_worth(board, target.category, best)
    return replace_worth(board, firer, GUN_AND_MISSILE, target, hexes, terrain, False, False, 0, worth)


@inline
def _threat_worths(board: Board, firer: Kind, target: Kind, hexes: int, terrain: int) -> int:
    worth = frontal_worth(board, firer, target, hexes, terrain)
    if worth and firer.missile > 0:
        return worth | replace_worth(board, firer, GUN, target, hexes, terrain, False, False, 0, 0) << WORTH
    return worth


@rule
def _missile_kind(board: Board, side: int) -> int:
    """The side's longest-ranged missile vehicle, or its usual light vehicle if it has none."""
    army = board.armies[side]
    best = int(army.typical[LIGHT])
    for place in range(army.pool_size):
        listed = army.pool[place]
        if (
            listed.category == Category.VEHICLE
            and kind_of(board, listed).missile_range > board.kinds[best].missile_range
        ):
            best = listed.kind
    return best


@precomputes
def precompute_danger(board: Board, side: int) -> None:
    """By enemy kind, then by terrain and range: three lanes of its threat, and three of the threat to it."""
    ours = board.armies[side].typical
    firers = (int(ours[TANK]), _missile_kind(board, side), int(ours[TROOP]))
    table = side * (MAX_KINDS + 1)
    for hex in range(board.size):
        board.danger_starts[hex] = MAX_DISTANCE * board.hexes[hex].terrain * board.hexes[hex].cover
    for place in range(3 * MAX_DISTANCE):
        terrain, hexes = place // MAX_DISTANCE, place % MAX_DISTANCE
        for index in range(board.kind_count):
            kind, word = board.kinds[index], 0
            for ours_class in range(
                3 if hexes <= LONGEST_SHOT and kind.category <= Category.HELICOPTER else 0
            ):
                word |= (
                    _threat_worths(board, kind, board.kinds[ours[ours_class]], hexes, terrain)
                    << LANE * ours_class
                )
                ours_on_it = frontal_worth(board, board.kinds[firers[ours_class]], kind, hexes, terrain)
                word |= ours_on_it << LANE * (3 + ours_class)
            board.danger[table + index][place] = word
        board.danger[table + ANONYMOUS][place] = _anonymous_danger(board, side, place)


@rule
def _anonymous_danger(board: Board, side: int, place: int) -> int:
    """The mean over the enemy's list."""
    army = board.armies[1 - side]
    word = 0
    for shift in range(0, 6 * LANE if place % MAX_DISTANCE <= LONGEST_SHOT else 0, LANE):
        total = count = 0
        for row in range(army.pool_size):
            if army.pool[row].kind != NONE:
                total += (
                    board.danger[side * (MAX_KINDS + 1) + army.pool[row].kind][place] >> shift & WORTH_MASK
                )
                count += 1
        word |= (2 * total + count) // max(2 * count, 1) << shift
    return word


@inline
def known_hex(unit: Unit) -> int:
    """Where an enemy counter stands or was last seen, or NONE."""
    hex, last_seen = unit.hex, unit.last_seen
    remembered = last_seen if unit.status == Status.UNKNOWN else NONE
    return hex if (unit.status == Status.ON_MAP) & (unit.category != Category.AIRCRAFT) else remembered


@inline
def _enemy_state(unit: Unit) -> int:
    hex = known_hex(unit)
    kind = unit.kind if unit.kind != NONE else ANONYMOUS
    watching = may_react(unit) | (unit.kind == NONE) & (not is_weakened(unit))
    state = hex + 1 | kind << 12 | int(is_weakened(unit)) << 20 | int(watching) << WATCHING
    return state * int((hex != NONE) & (unit.category != Category.DUMMY))


@rule
def _draw_enemy(board: Board, threat_map: ThreatMap, state: int, presence: int, overwatch: int) -> None:
    """Add (1) or take away (-1) a counter and its overwatch. A weakened one is drawn as if twice as far."""
    start, weakened = (state & 4095) - 1, state >> 20 & 1
    danger = board.danger[threat_map.side * (MAX_KINDS + 1) + (state >> 12 & 255)]
    spread, its_terrain = presence + (overwatch << LANE * OVERWATCH), board.danger_starts[start]
    spread, half = spread * (1 - (state >> DISARMED & 1)), WORTH * (state >> GUN_ONLY & 1)
    for word in range(board.size + 63 >> 6):
        bits = board.sight[start][word]
        while bits:
            hex = 64 * word + lowest_bit(bits)
            bits = without_lowest_bit(bits)
            hexes = distance(board, start, hex)
            if is_off_threat_map(board, threat_map.limit, hexes, False):
                continue
            threat = danger[board.danger_starts[hex] + min(hexes << weakened, MAX_DISTANCE - 1)]
            seen = (1 << LANE * SEEN_BY) + (int(hexes <= 1) << LANE * CONTACT)
            threat_map.hexes[hex].threat += spread * (threat >> half & THREE_WORTHS)
            if presence:
                threat_map.hexes[hex].opportunity += presence * (
                    seen + (danger[its_terrain + hexes] >> 3 * LANE)
                )


@rule
def _draw_pressure(board: Board, threat_map: ThreatMap, state: int, sign: int) -> None:
    """In full as far as the counter can move, and fading over the hexes beyond."""
    ground, weight, radius = board.hexes[(state & 4095) - 1], 1, 5 + FADE
    if state >> 12 & 255 != ANONYMOUS:
        kind = board.kinds[state >> 12 & 255]
        weight, radius = 3 if kind.gun >= 6 else int(kind.gun > 0), min(kind.movement, 12) + FADE
    if weight == 0 or state >> 20 & 1:
        return
    for row in range(max(ground.row - radius, 0), min(ground.row + radius + 1, board.height)):
        dr, centre = row - ground.row, ground.q + (row >> 1)
        first, last = centre - radius + max(-dr, 0), centre + radius - max(dr, 0)
        for column in range(max(first, 0), min(last + 1, board.width)):
            inside = min(column - first, last - column, radius - abs(dr), FADE)
            threat_map.pressure[row * board.width + column] += sign * weight * (inside + 1)


@rule
def _redraw_enemy(board: Board, threat_map: ThreatMap, before: int, after: int) -> None:
    if before ^ after == 1 << WATCHING:
        _draw_enemy(board, threat_map, after, 0, (after >> WATCHING) - (before >> WATCHING))
        return
    if before:
        _draw_enemy(board, threat_map, before, -1, -(before >> WATCHING))
        _draw_pressure(board, threat_map, before, -1)
    if after:
        _draw_enemy(board, threat_map, after, 1, after >> WATCHING)
        _draw_pressure(board, threat_map, after, 1)


@rule
def _draw_leader(board: Board, threat_map: ThreatMap, state: int, sign: int) -> None:
    ground = board.hexes[state - 1]
    for dr in range(-COMMAND_RADIUS, COMMAND_RADIUS + 1):
        for dq in range(max(-dr, 0) - COMMAND_RADIUS, COMMAND_RADIUS + 1 - max(dr, 0)):
            hex = hex_at(board, ground.q + dq, ground.row + dr)
            if hex != NONE:
                threat_map.hexes[hex].opportunity += sign << LANE * COMMAND


@inline
def _state_in(board: Board, view: Game, index: int) -> int:
    """An enemy is left out while it moves, since it would be redrawn at every step."""
    state = _enemy_state(view.units[index]) if index != view.flow.active else 0
    return adjust_threat_state(board, view.units[index], state)


@rule
def _clear(board: Board, threat_map: ThreatMap) -> None:
    for index in range(2 * MAX_UNITS):
        threat_map.drawn[index] = 0
    for hex in range(board.size):
        threat_map.hexes[hex].threat = threat_map.hexes[hex].opportunity = 0
    for hex in range(board.size):
        threat_map.pressure[hex] = 0


@inline
def _count_changes(board: Board, view: Game, threat_map: ThreatMap) -> tuple[int, int]:
    """Of enemies that have changed, and of the drawings that starting afresh would save."""
    changes = saving = 0
    for index in rows(board, 1 - threat_map.side):
        change = _state_in(board, view, index) ^ threat_map.drawn[index]
        changes += int(change != 0)
        saving += int(threat_map.drawn[index] != 0) * (
            int(change != 0) + int(change & ~(1 << WATCHING) != 0) - 1
        )
    return changes, saving


@rule
def update_threat_map(board: Board, view: Game, side: int, threat_map: ThreatMap) -> None:
    changes, saving, limit = 1, 1, adjust_threat_map_range(board, view, 0)
    if threat_map.stamp == board.stamp and threat_map.side == side and threat_map.limit == limit:
        changes, saving = _count_changes(board, view, threat_map)
    if saving > 0:
        threat_map.stamp, threat_map.side, threat_map.limit = board.stamp, side, limit
        _clear(board, threat_map)
    for index in rows(board, 1 - side) if changes else range(0):
        state = _state_in(board, view, index)
        if state != threat_map.drawn[index]:
            _redraw_enemy(board, threat_map, threat_map.drawn[index], state)
            threat_map.drawn[index] = state
    for index in rows(board, side):
        state = view.units[index].hex + 1 if is_leader(view.units[index]) else 0
        if state != threat_map.drawn[index]:
            if threat_map.drawn[index]:
                _draw_leader(board, threat_map, threat_map.drawn[index], -1)
            if state:
                _draw_leader(board, threat_map, state, 1)
            threat_map.drawn[index] = state
