"""Movement points, and the hexes that they reach. Points are held in halves."""

from ty_env.engine.actions import HEXES
from ty_env.engine.geometry.hexes import distance, opposite, toward
from ty_env.engine.hooks.movement import adjust_allowance, adjust_mobility, adjust_step
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board, Hex
from ty_env.engine.records.codes import NONE, Category, Mark, Terrain
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.targets import restricted_weapons
from ty_env.engine.rules.moving.hazards import dangers, known_hazards
from ty_env.engine.rules.moving.stacking import is_full_for
from ty_env.engine.units import is_weakened, kind_of

POINT = 2
TERRAIN_COSTS = (2, 4, 4, 6)
DEAREST, BLOCKED = 31, 1000
UNREACHED = 0x7FFF


@rule
def entry_cost(ground: Hex, direction: int) -> int:
    """MOVE-2, MOVE-3, RUL-4: to enter a hex while travelling in a direction."""
    behind = 1 << opposite(direction)
    if ground.roads & behind:
        return POINT if ground.terrain == Terrain.RIVER else POINT // 2
    return POINT if ground.trails & behind else TERRAIN_COSTS[ground.terrain]


@inline
def step_cost(board: Board, game: Game, unit: Unit, hex: int, direction: int) -> int:
    """MTU-1, RUL-46."""
    cost = board.hexes[hex].cost[direction]
    if unit.category == Category.HELICOPTER:
        return POINT
    bridged = game.marks[board.hexes[hex].neighbour[direction]] & Mark.BRIDGE
    return adjust_step(board, game, unit, hex, direction, min(cost, POINT) if bridged else cost)


@inline
def may_move(board: Board, unit: Unit) -> bool:
    """MOVE-4, RES-2, CMD-2, DUM-1."""
    if unit.category > Category.HELICOPTER or is_weakened(unit) or unit.halted:
        return False
    free = not (unit.out_of_command or unit.frozen or unit.fired & restricted_weapons(kind_of(board, unit)))
    return adjust_mobility(board, unit, free)


@inline
def points_left(board: Board, unit: Unit) -> int:
    """MOVE-1, RUL-46."""
    if unit.category == Category.HELICOPTER:
        return POINT * (board.width + board.height) - unit.spent
    return adjust_allowance(board, unit, POINT * kind_of(board, unit).movement) - unit.spent


@inline
def can_pay(board: Board, unit: Unit, cost: int) -> bool:
    return may_move(board, unit) and points_left(board, unit) >= cost


@rule
def can_leave(board: Board, game: Game, unit: Unit, hex: int, points: int) -> bool:
    """RUL-9: whether these points would take a vehicle from a full hex to one that is not."""
    for direction in range(6):
        beyond = board.hexes[hex].neighbour[direction]
        has_room = beyond != NONE and not is_full_for(game, unit, beyond)
        if has_room and step_cost(board, game, unit, hex, direction) <= points:
            return True
    return False


@inline
def may_enter(board: Board, game: Game, unit: Unit, hex: int, cost: int) -> bool:
    """MOVE-5, RUL-5, RUL-9."""
    points = points_left(board, unit) - cost
    if is_full_for(game, unit, hex):
        return can_leave(board, game, unit, hex, points)
    return points >= 0 or (unit.spent == 0 and cost <= DEAREST)


@inline
def may_step(board: Board, game: Game, unit: Unit, direction: int) -> bool:
    hex = board.hexes[unit.hex].neighbour[direction]
    if hex == NONE:
        return False
    return may_enter(board, game, unit, hex, step_cost(board, game, unit, unit.hex, direction))


@inline
def _may_pass(board: Board, game: Game, unit: Unit, hex: int, points: int) -> bool:
    """A route may end in a known hazard, but does not lead through one."""
    if dangers(game, hex) & known_hazards(board, unit):
        return False
    return not is_full_for(game, unit, hex) or can_leave(board, game, unit, hex, points)


@rule
def _flood(board: Board, game: Game, unit: Unit) -> tuple[int, int]:
    """Fill `game.reach` with the cheapest cost of each hex times 8, plus the direction of the last step.

    Hexes wait in `game.queue`, in one linked list for each cost, which `game.buckets` holds modulo 32.
    Returns the lowest and the highest hex reached.
    """
    for hex in range(board.size):
        game.reach[hex] = UNREACHED
    for bucket in range(32):
        game.buckets[bucket] = NONE
    budget, stops = points_left(board, unit), known_hazards(board, unit) | Mark.FULL << unit.side
    game.reach[unit.hex] = game.buckets[0] = 0
    game.queue[0], game.queue[1], used = unit.hex, NONE, 2
    lowest = highest = int(unit.hex)
    for spent in range(budget):
        limit = max(budget, DEAREST) if spent == 0 and unit.spent == 0 else budget
        waiting, game.buckets[spent & 31] = game.buckets[spent & 31], NONE
        while waiting != NONE:
            hex, waiting = game.queue[waiting], game.queue[waiting + 1]
            if game.reach[hex] >> 3 != spent:
                continue
            if (
                spent > 0
                and game.marks[hex] & stops
                and not _may_pass(board, game, unit, hex, budget - spent)
            ):
                continue
            for direction in range(6):
                beyond = board.hexes[hex].neighbour[direction]
                if beyond == NONE:
                    continue
                cost = spent + step_cost(board, game, unit, hex, direction)
                if cost <= limit and cost < game.reach[beyond] >> 3:
                    game.reach[beyond] = cost << 3 | direction
                    game.queue[used], game.queue[used + 1] = beyond, game.buckets[cost & 31]
                    game.buckets[cost & 31] = used
                    used, lowest, highest = used + 2, min(lowest, beyond), max(highest, beyond)
    game.flooded = True
    return lowest, highest


@rule
def _spread_flight(board: Board, game: Game, unit: Unit) -> None:
    budget = points_left(board, unit)
    for hex in range(board.size):
        cost = POINT * distance(board, unit.hex, hex)
        game.reach[hex] = cost << 3 if cost <= budget else UNREACHED


@rule
def list_destinations(board: Board, game: Game, unit: Unit) -> None:
    if unit.category == Category.HELICOPTER:
        _spread_flight(board, game, unit)
        lowest, highest = 0, board.size - 1
    else:
        lowest, highest = _flood(board, game, unit)
    full = Mark.FULL << unit.side if unit.category == Category.VEHICLE else 0
    count = int(game.legal_count)
    for hex in range(lowest, highest + 1):
        if game.reach[hex] != UNREACHED:
            game.legal[count], game.costs[count] = HEXES + hex, game.reach[hex]
            count += int((hex != unit.hex) & (game.marks[hex] & full == 0))
    game.legal_count = count


@rule
def plan_path(board: Board, game: Game, unit: Unit, destination: int) -> None:
    """Fill `game.path` with the cheapest route to a listed destination."""
    flies = unit.category == Category.HELICOPTER
    if not flies and not game.flooded:
        _flood(board, game, unit)
    hex, game.path_length = destination, 0
    while hex != unit.hex:
        direction = opposite(toward(board, hex, unit.hex)) if flies else game.reach[hex] & 7
        game.path[game.path_length] = direction
        game.path_length += 1
        hex = board.hexes[hex].neighbour[opposite(direction)]
