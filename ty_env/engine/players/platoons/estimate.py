"""What `planner` makes of a view: each platoon's state, the enemy to go for, and the odds against it."""

from ty_env.engine.features.situation import Scratch, is_priority_target, value_of
from ty_env.engine.features.state import points_with_passenger
from ty_env.engine.features.threat_map import known_hex
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.platoons.enemy_reach import TANK_GUN
from ty_env.engine.players.platoons.records import Arm, Command, Platoon
from ty_env.engine.players.platoons.roster import number_of
from ty_env.engine.players.platoons.tactics import Plan
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE, Category, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.units import is_air, is_ground, is_in_play, is_weakened, kind_of, rows

FIGHT_RADIUS = 6
"""The enemies so near to one take part in a fight for it."""


@inline
def _mean_hex(board: Board, columns: int, lines: int, count: int) -> int:
    return (2 * lines + count) // (2 * count) * board.width + (2 * columns + count) // (2 * count)


@rule
def review_platoon(board: Board, view: Game, side: int, command: Command, number: int) -> None:
    """Damaged vehicles cannot move, and so count only for the zones that they hold."""
    platoon = command.platoons[number]
    count = tanks = troops = leaders = placed = columns = lines = pace = zones = 0
    strength, engineer = 0.0, False
    for index in rows(board, side):
        if number_of(command, index) != number:
            continue
        unit = view.units[index]
        if not (is_in_play(unit) and is_ground(unit)):
            continue
        zones |= board.zones[unit.hex] if unit.status == Status.ON_MAP else 0
        kind, engineer = kind_of(board, unit), engineer or unit.engineer
        if unit.damaged or kind.rides_tanks:
            leaders += int(kind.rides_tanks)
            continue
        count, leaders, strength = count + 1, leaders + int(unit.points > 0), strength + kind.value
        tanks, troops = tanks + int(kind.gun >= TANK_GUN), troops + int(unit.category == Category.TROOP)
        if unit.category == Category.VEHICLE and (pace == 0 or kind.movement < pace):
            pace = kind.movement
        if unit.hex != NONE:
            ground = board.hexes[unit.hex]
            placed, columns, lines = placed + 1, columns + ground.column, lines + ground.row
    platoon.strength, platoon.zones, platoon.pace = strength, zones, max(pace, 1)
    platoon.on_map, platoon.movers = placed > 0, count - troops
    platoon.centre = _mean_hex(board, columns, lines, placed) if placed > 0 else board.armies[side].origin
    if count == 0 or engineer:
        platoon.arm = Arm.NONE
    elif leaders > 0 and count - troops <= leaders and troops <= leaders:
        platoon.arm = Arm.HEADQUARTERS
    elif 2 * tanks >= count:
        platoon.arm = Arm.TANKS
    elif troops > 0:
        platoon.arm = Arm.INFANTRY
    else:
        platoon.arm = Arm.SUPPORT


@inline
def _stands_at(unit: Unit) -> int:
    """The hex of a counter that may be a ground unit, or NONE."""
    return NONE if is_air(unit) or unit.category == Category.DUMMY else known_hex(unit)


@rule
def centre_of(board: Board, view: Game, side: int) -> int:
    """The middle of a side's known counters, or else where it comes from."""
    count = columns = lines = 0
    for index in rows(board, side):
        hex = _stands_at(view.units[index])
        if hex != NONE and not view.units[index].damaged:
            count, columns, lines = count + 1, columns + board.hexes[hex].column, lines + board.hexes[hex].row
    return _mean_hex(board, columns, lines, count) if count > 0 else board.armies[side].origin


@rule
def strength_near(board: Board, view: Game, side: int, hex: int, radius: float) -> float:
    total = 0.0
    for index in rows(board, side):
        unit = view.units[index]
        if _stands_at(unit) != NONE and distance(board, hex, _stands_at(unit)) <= radius:
            total += value_of(board, unit) * (0.4 if is_weakened(unit) else 1.0)
    return total


@rule
def odds_at(board: Board, view: Game, side: int, plan: Plan, hex: int) -> float:
    """For an assault on the enemy in a hex."""
    own = strength_near(board, view, side, hex, plan.assault_range + 1)
    return (own + 0.1) / (strength_near(board, view, 1 - side, hex, float(FIGHT_RADIUS)) + 0.1)


@inline
def is_searched(command: Command, hex: int) -> bool:
    return command.searched[hex >> 6] >> (hex & 63) & 1 != 0


@rule
def choose_target(
    board: Board, view: Game, plan: Plan, command: Command, start: int, scratch: Scratch
) -> int:
    """The hex of the enemy to go for from a hex, or NONE. An old sighting is dropped once it is searched."""
    situation, best, best_gap = scratch.situation, NONE, 1e9
    goal_prize = float(MAX_DISTANCE) if scratch.globals.aim_kill > 0 else plan.goal_prize
    for index in rows(board, 1 - situation.side):
        enemy = view.units[index]
        hex = _stands_at(enemy)
        if hex == NONE or (enemy.status == Status.UNKNOWN and is_searched(command, hex)):
            continue
        prize = plan.leader_prize * points_with_passenger(view, enemy) / 6 * scratch.globals.enemy_brittleness
        prize += goal_prize * int(is_priority_target(board, view, situation, enemy, hex))
        if distance(board, start, hex) - prize < best_gap:
            best, best_gap = hex, distance(board, start, hex) - prize
    return best


@rule
def threatens_leader(board: Board, view: Game, plan: Plan, platoon: Platoon, scratch: Scratch) -> bool:
    radius = plan.leader_range * scratch.globals.own_brittleness
    return strength_near(board, view, 1 - scratch.situation.side, platoon.centre, radius) > 0.5
