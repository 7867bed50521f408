"""Where the attacker is likely to come, and the ground that overlooks it. Worked out once for a battle."""

from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import precomputes
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.game import Game
from ty_env.engine.rules.moving.routes import POINT, UNREACHED
from ty_env.engine.rules.sight import ground_allows
from ty_env.engine.units import is_ground

WIDEST_DETOUR = 10 * POINT
FIELD_OF_FIRE = 10


@precomputes
def _precompute_marches(board: Board, scratch: Game) -> None:
    """Fill `scratch.reach` with the cost of each hex from where the attacker starts."""
    army, zones = board.armies[board.attacker], 0
    for place in range(army.pool_size):
        listed = army.pool[place]
        zones |= 1 << listed.zone if listed.zone != NONE and is_ground(listed) else 0
    for hex in range(board.size):
        scratch.reach[hex] = 0 if board.zones[hex] & zones or hex == army.origin else UNREACHED
    changed, sweep = True, 0
    while changed:
        changed, sweep = False, sweep + 1
        for step in range(board.size):
            hex = step if sweep & 1 else board.size - 1 - step
            ground = board.hexes[hex]
            for direction in range(6):
                beyond, cost = ground.neighbour[direction], scratch.reach[hex] + ground.cost[direction]
                if beyond != NONE and cost < scratch.reach[beyond]:
                    scratch.reach[beyond], changed = cost, True


@precomputes
def _precompute_overlook(board: Board) -> None:
    best = 1e-6
    for hex in range(board.size):
        seen = 0.0
        for other in range(board.size):
            if ground_allows(board, hex, other) and distance(board, hex, other) <= FIELD_OF_FIRE:
                seen += float(board.hexes[other].approach) * int(not board.hexes[other].cover)
        board.hexes[hex].overlook, best = seen, max(best, seen)
    for hex in range(board.size):
        board.hexes[hex].overlook = float(board.hexes[hex].overlook) / best


@precomputes
def precompute_approaches(board: Board, scratch: Game) -> None:
    _precompute_marches(board, scratch)
    for hex in range(board.size):
        board.hexes[hex].approach = 0.0
    for place in range(board.goal_count):
        goal, quickest = board.goals[place], UNREACHED
        for hex in range(board.size):
            quickest = min(quickest, scratch.reach[hex] + goal.cost[hex])
        for hex in range(board.size):
            share = max(1 - (scratch.reach[hex] + goal.cost[hex] - quickest) / WIDEST_DETOUR, 0.0)
            board.hexes[hex].approach = max(float(board.hexes[hex].approach), share * share)
    _precompute_overlook(board)
