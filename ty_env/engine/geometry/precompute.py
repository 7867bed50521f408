"""Derives a board's tables from what the data files say: neighbours, costs, sight and distances to goals."""

import math

from ty_env.engine.dice import mix
from ty_env.engine.features.approaches import precompute_approaches
from ty_env.engine.features.threat_map import precompute_danger
from ty_env.engine.geometry.hexes import STEP_Q, STEP_ROW, distance, hex_at, in_zone, precompute_offsets
from ty_env.engine.hooks.movement import adjust_precomputed_cost
from ty_env.engine.hooks.sight import adjust_precomputed_night
from ty_env.engine.jit import parallel_entry, precomputes, rule
from ty_env.engine.records.board import Board, Goal, Kind
from ty_env.engine.records.codes import MAX_ZONES, NONE, Aim, Category, Edge, Status, Terrain
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Game
from ty_env.engine.rules.combat.chances import count_faces
from ty_env.engine.rules.moving.routes import UNREACHED, entry_cost
from ty_env.engine.rules.random_draws import index_handles
from ty_env.engine.rules.sight import NIGHT_SIGHT, ground_allows, line_is_clear
from ty_env.engine.units import is_ground, rows

OUTLOOK_RANGE = 10
HEXES_IN_OUTLOOK = 331


@parallel_entry
def precompute(boards: Array[Board], openings: Array[Game]) -> None:
    board, opening = boards[0], openings[0]
    _precompute_hexes(board)
    precompute_offsets(board)
    _precompute_sight(board, opening)
    for hex in range(board.size):
        board.goal_cost[hex] = UNREACHED if board.goal_count > 0 else 0
    for place in range(board.goal_count):
        _precompute_goal(board, board.goals[place])
    _precompute_table(board)
    for kind in range(board.kind_count):
        board.kinds[kind].value = _value_of(board.kinds[kind])
    for side in range(2):
        _precompute_army(board, opening, side)
    for side in range(2):
        precompute_danger(board, side)
    precompute_approaches(board, opening)
    _stamp(board)


@precomputes
def _precompute_hexes(board: Board) -> None:
    board.size = board.width * board.height
    for zone in range(MAX_ZONES):
        board.zone_sizes[zone] = 0
    for hex in range(board.size):
        ground, row, column = board.hexes[hex], hex // board.width, hex % board.width
        ground.row, ground.column, ground.q = row, column, column - (row >> 1)
        ground.x, ground.y = (column + (row & 1) / 2) / (board.width - 0.5), row / max(board.height - 1, 1)
        ground.cover = ground.terrain == Terrain.WOODS or ground.terrain == Terrain.TOWN
        ground.edges = int(row == 0) << Edge.NORTH | int(row == board.height - 1) << Edge.SOUTH
        ground.edges |= int(column == 0) << Edge.WEST | int(column == board.width - 1) << Edge.EAST
        for direction in range(6):
            beyond = hex_at(board, ground.q + STEP_Q[direction], row + STEP_ROW[direction])
            ground.neighbour[direction] = beyond
            cost = entry_cost(board.hexes[beyond], direction) if beyond != NONE else 0
            ground.cost[direction] = adjust_precomputed_cost(board, hex, direction, cost)
        for zone in range(MAX_ZONES if board.zones[hex] else 0):
            board.zone_sizes[zone] += int(in_zone(board, hex, zone))


@precomputes
def _precompute_sight(board: Board, opening: Game) -> None:
    """NIGHT-1, ELEV-1 to ELEV-4."""
    night = adjust_precomputed_night(board, board.options.night)
    for a in range(board.size):
        for word in range(board.size + 63 >> 6):
            board.sight[a][word] = 0
    for a in range(board.size):
        near = 0
        for b in range(board.size):
            hexes = distance(board, a, b)
            lit = hexes <= NIGHT_SIGHT or not night
            if lit and (ground_allows(board, b, a) if b < a else line_is_clear(board, opening, a, b, 0)):
                board.sight[a][b >> 6] |= 1 << (b & 63)
                near += int(hexes <= OUTLOOK_RANGE)
        board.hexes[a].outlook = 100 * near // HEXES_IN_OUTLOOK


@rule
def _centre_of(board: Board, zones: int) -> int:
    """The hex of some zones that is nearest to their mean, or the middle of the map for none."""
    count = q = row = 0
    for hex in range(board.size):
        if not zones or board.zones[hex] & zones:
            count, q, row = count + 1, q + board.hexes[hex].q, row + board.hexes[hex].row
    best, best_gap = 0, 1 << 62
    for hex in range(board.size):
        dq, dr = count * board.hexes[hex].q - q, count * board.hexes[hex].row - row
        if (not zones or board.zones[hex] & zones) and dq * dq + dq * dr + dr * dr < best_gap:
            best, best_gap = hex, dq * dq + dq * dr + dr * dr
    return best


@precomputes
def _precompute_goal(board: Board, goal: Goal) -> None:
    """A zone to be cleared is measured to its centre, and any other to its nearest hex."""
    goal.centre = _centre_of(board, 1 << goal.zone if goal.zone != NONE else 0)
    for hex in range(board.size):
        reached = hex == goal.centre or (goal.aim != Aim.CLEAR and in_zone(board, hex, goal.zone))
        goal.cost[hex] = 0 if reached else UNREACHED
    changed, sweep = True, 0
    while changed:
        changed, sweep = False, sweep + 1
        for step in range(board.size):
            hex = step if sweep & 1 else board.size - 1 - step
            ground = board.hexes[hex]
            for direction in range(6):
                beyond = ground.neighbour[direction]
                if beyond != NONE and goal.cost[beyond] + ground.cost[direction] < goal.cost[hex]:
                    goal.cost[hex], changed = goal.cost[beyond] + ground.cost[direction], True
    for hex in range(board.size):
        board.goal_cost[hex] = min(board.goal_cost[hex], goal.cost[hex])


@precomputes
def _precompute_table(board: Board) -> None:
    for total in range(len(board.threat_scale)):
        board.threat_scale[total] = math.sqrt(total / 11) / 2
    count_faces(board)


@rule
def _value_of(kind: Kind) -> float:
    """Shaped after the prices of DYO-3 and DYO-4, with an M1 near 1."""
    if kind.category == Category.DUMMY:
        return 0.0
    if kind.category == Category.AIRCRAFT:
        return max(kind.strafe, kind.bomb_vehicles) / 8
    weapons = kind.gun * kind.gun_range / 200 + kind.missile * min(kind.missile_range, 20) / 1200
    return 0.15 + weapons + kind.defense * (0.035 if kind.category == Category.VEHICLE else 0.02)


@precomputes
def _precompute_army(board: Board, opening: Game, side: int) -> None:
    army = board.armies[side]
    army.strength = 0.0
    zones = 0
    for place in range(army.pool_size):
        listed = army.pool[place]
        if listed.kind != NONE and (listed.status != Status.ABSENT or listed.lot > 0):
            listed.category = board.kinds[listed.kind].category
            zones |= 1 << listed.zone if listed.zone != NONE and is_ground(listed) else 0
            army.strength += board.kinds[listed.kind].value * (
                army.draws / army.lots if listed.lot > 0 else 1.0
            )
    army.strength, army.origin = max(army.strength, 0.1), _centre_of(board, zones)
    army.mean_value = army.strength / max(army.pool_size, 1)
    for index in rows(board, side):
        if opening.units[index].kind != NONE:
            opening.units[index].category = board.kinds[opening.units[index].kind].category
    index_handles(board, opening, side)


@rule
def _stamp(board: Board) -> None:
    """A hash of all that a threat map is drawn from."""
    low, high = board.width << 8 | board.armies[0].rows, board.height << 8 | board.armies[1].rows
    for hex in range(board.size):
        low = mix(low + 4 * board.hexes[hex].level + board.hexes[hex].terrain + 1)
        high = mix(high ^ low)
    for table in range(len(board.danger)):
        for place in range(len(board.danger[0])):
            if board.danger[table][place]:
                low = mix(low + (board.danger[table][place] & 0x3FFF_FFFF) + place)
                high = mix(high + (board.danger[table][place] >> 30) ^ low)
    low ^= int(adjust_precomputed_night(board, True))
    board.stamp = (high >> 2 << 32 | low) << 1 | int(board.options.night)
