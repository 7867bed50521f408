"""The Move phase: one unit at a time, hex by hex."""

from ty_env.engine.actions import DIRECTIONS, HEXES, UNITS, Verb, ask, chosen_unit, offer, unit_action
from ty_env.engine.events import EVERYONE, What, report, tell
from ty_env.engine.geometry.hexes import in_zone, leads_inward, opposite
from ty_env.engine.hooks.movement import adjust_pivot, on_activated, on_entered, on_faced, replace_move
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Category, Direction, Mark, Stage, Status
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.combat.fire import open_window
from ty_env.engine.rules.moving.compulsory_moves import must_make_room
from ty_env.engine.rules.moving.hazards import (
    ANY_HAZARD,
    CARRIED,
    STARTED,
    dangers,
    meet_hazards,
    needs_bridge,
)
from ty_env.engine.rules.moving.mounting import dismount, list_partners, may_dismount, mount, next_passenger
from ty_env.engine.rules.moving.routes import (
    POINT,
    can_leave,
    can_pay,
    entry_cost,
    list_destinations,
    may_enter,
    may_move,
    may_step,
    plan_path,
    points_left,
    step_cost,
)
from ty_env.engine.rules.moving.stacking import bring_along, is_full_for, recount
from ty_env.engine.rules.spotting import (
    note_movement,
    respot,
    reveal,
    spot_after_bailing,
    spot_after_step,
    take_cover,
)
from ty_env.engine.units import is_ground, kind_of, rows

INWARD = (int(Direction.SE), int(Direction.W), int(Direction.NW), int(Direction.E))
"""The way that a unit comes in by each `Edge`, off the roads."""


@inline
def _may_pivot(board: Board, unit: Unit) -> bool:
    """RUL-18, RUL-49."""
    on_map = unit.category == Category.VEHICLE and unit.status == Status.ON_MAP
    return on_map and adjust_pivot(board, unit, not (unit.damaged or unit.out_of_command))


@rule
def list_movers(board: Board, game: Game) -> None:
    """RUL-6. RUL-9: a vehicle that can make room is offered even if it has had its move."""
    for index in rows(board, game.flow.phasing):
        unit = game.units[index]
        if unit.done:
            ready = must_make_room(board, game, unit)
        elif unit.status == Status.RIDING:
            ready = may_dismount(board, game, unit)
        elif unit.status == Status.ON_MAP:
            ready = _may_pivot(board, unit) or can_pay(board, unit, 1)
        else:
            ready = unit.status == Status.WAITING and unit.category != Category.DUMMY
        if ready:
            offer(game, unit_action(index))


@rule
def activate(board: Board, game: Game, action: int) -> None:
    flow = game.flow
    if action == Verb.END_PHASE:
        flow.stage = Stage.PHASE_END
        return
    flow.active = chosen_unit(game, action)
    unit = game.units[flow.active]
    if unit.status == Status.WAITING:
        flow.stage = Stage.FLIGHT_START if unit.category == Category.AIRCRAFT else Stage.ENTER
        return
    flow.stage, unit.done = Stage.MOVE, False
    if is_full_for(game, unit, unit.hex):
        recount(board, game, unit.side, unit.hex)
    on_activated(board, game, flow.active)


@rule
def end_activation(board: Board, game: Game) -> None:
    flow = game.flow
    unit = game.units[flow.active]
    unit.done = True
    flow.active = flow.destination = NONE
    flow.stepped = flow.arrived = flow.news = False
    game.path_length = 0
    if unit.category == Category.VEHICLE and unit.status == Status.ON_MAP:
        recount(board, game, unit.side, unit.hex)
    ask(game, flow.phasing, Stage.ACTIVATE)


@rule
def way_in(board: Board, game: Game, unit: Unit, hex: int) -> tuple[int, int]:
    """RUL-8: the direction and cost of arriving in a hex. The direction is NONE if the unit may not."""
    ground, chosen = board.hexes[hex], game.sides[unit.side].entry_edge
    edges = ground.edges & 1 << chosen if chosen != NONE and is_ground(unit) else int(ground.edges)
    best, best_cost = NONE, 0
    for edge in range(4):
        for direction in range(6 if edges >> edge & 1 else 0):
            outside = ground.neighbour[opposite(direction)] == NONE and leads_inward(edge, direction)
            routed = (ground.roads | ground.trails) >> opposite(direction) & 1 != 0
            cost = entry_cost(ground, direction) if is_ground(unit) else POINT
            if outside and (routed or direction == INWARD[edge]) and (best == NONE or cost < best_cost):
                best, best_cost = direction, cost
    return best, min(best_cost, POINT) if game.marks[hex] & Mark.BRIDGE else best_cost


@rule
def list_entries(board: Board, game: Game) -> None:
    unit = game.units[game.flow.active]
    for hex in range(board.size):
        if in_zone(board, hex, unit.zone):
            direction, cost = way_in(board, game, unit, hex)
            if direction != NONE and may_enter(board, game, unit, hex, cost):
                offer(game, HEXES + hex)


@rule
def arrive(board: Board, game: Game, action: int) -> None:
    if action == Verb.PASS:
        end_activation(board, game)
        return
    unit = game.units[game.flow.active]
    direction, cost = way_in(board, game, unit, action - HEXES)
    unit.status = Status.ON_MAP
    game.sides[unit.side].entered |= is_ground(unit)
    _enter(board, game, action - HEXES, direction, cost)


@rule
def list_moves(board: Board, game: Game) -> None:
    flow = game.flow
    unit = game.units[flow.active]
    passing = is_full_for(game, unit, unit.hex) and (
        flow.stepped or (not flow.arrived and must_make_room(board, game, unit))
    )
    may_linger = not passing or can_leave(board, game, unit, unit.hex, points_left(board, unit) - POINT)
    walks = unit.status == Status.ON_MAP and may_move(board, unit)
    if not passing:
        offer(game, Verb.PASS)
    if may_linger and may_dismount(board, game, unit):
        offer(game, Verb.DISMOUNT)
    exits = is_ground(unit) and in_zone(board, unit.hex, board.armies[unit.side].exit_zone)
    if walks and exits and points_left(board, unit) >= POINT:
        offer(game, Verb.EXIT)
    walks = walks and not flow.arrived and points_left(board, unit) > 0
    if walks:
        _list_steps(board, game, unit)
    if may_linger:
        list_partners(board, game, unit)
    if walks:
        list_destinations(board, game, unit)


@rule
def _list_steps(board: Board, game: Game, unit: Unit) -> None:
    for direction in range(6):
        if may_step(board, game, unit, direction):
            offer(game, DIRECTIONS + direction)


@rule
def move(board: Board, game: Game, action: int) -> None:
    flow = game.flow
    flow.news = False
    sets_out = not flow.stepped and (action >= HEXES or DIRECTIONS <= action < UNITS)
    if sets_out and replace_move(board, game, True, False):
        return
    if action >= HEXES:
        flow.destination = action - HEXES
        plan_path(board, game, game.units[flow.active], flow.destination)
        flow.stage = Stage.WALK
    elif action >= UNITS:
        mount(board, game, chosen_unit(game, action))
    elif action >= DIRECTIONS:
        _step(board, game, action - DIRECTIONS)
    elif action == Verb.DISMOUNT:
        dismount(board, game)
    elif action == Verb.EXIT:
        _exit(board, game)
    elif _may_pivot(board, game.units[flow.active]):
        flow.stage = Stage.FACING
    else:
        end_activation(board, game)


@rule
def walk(board: Board, game: Game) -> None:
    """Go on along the path, or hand the unit back to its player. REACT-3."""
    flow = game.flow
    unit = game.units[flow.active]
    if unit.status != Status.ON_MAP and unit.status != Status.RIDING:
        end_activation(board, game)
    elif not may_move(board, unit):
        flow.stepped = False  # RUL-9: it stays, even in a full hex.
        move(board, game, Verb.PASS)
    elif replace_move(board, game, False, False):
        return
    elif game.path_length > 0 and not flow.news:
        game.path_length -= 1
        _step(board, game, game.path[game.path_length])
    else:
        flow.arrived = unit.hex == flow.destination and not flow.news
        flow.destination, game.path_length = NONE, 0
        flow.stage = Stage.MOVE


@rule
def face(board: Board, game: Game, action: int) -> None:
    """RUL-18."""
    unit = game.units[game.flow.active]
    if unit.facing != action - DIRECTIONS:
        unit.facing = action - DIRECTIONS
        report(board, game, What.FACES, game.flow.active, unit.facing, 0, 0)
        on_faced(board, game, game.flow.active)
    end_activation(board, game)


@rule
def _step(board: Board, game: Game, direction: int) -> None:
    unit = game.units[game.flow.active]
    cost = step_cost(board, game, unit, unit.hex, direction)
    _enter(board, game, board.hexes[unit.hex].neighbour[direction], direction, cost)


@rule
def _relocate(board: Board, game: Game, unit: Unit, hex: int) -> None:
    left, unit.hex = unit.hex, hex
    if unit.partner != NONE:
        bring_along(board, game, game.flow.active)
    if is_ground(unit):
        if left != NONE:
            recount(board, game, unit.side, left)
        game.marks[hex] |= Mark.BODY << unit.side
        unit.intruder = game.marks[hex] & Mark.BODY << 1 - unit.side != 0
    if unit.bridge:
        unit.bridge = STARTED if needs_bridge(board, game, hex) else CARRIED


@rule
def _enter(board: Board, game: Game, hex: int, direction: int, cost: int) -> None:
    """RUL-21: hazards, then spotting, then reaction fire."""
    index = game.flow.active
    unit = game.units[index]
    left = unit.hex
    _relocate(board, game, unit, hex)
    unit.spent += cost
    if unit.category == Category.VEHICLE:
        unit.facing = direction
    game.flow.stepped = True
    note_movement(board, game, unit)
    take_cover(board, unit)
    report(board, game, What.MOVES, index, direction, 0, 0)
    endangered = is_ground(unit) and dangers(game, hex) & ANY_HAZARD != 0
    if endangered:
        passenger = unit.partner
        meet_hazards(board, game, index)
        if passenger != NONE:
            spot_after_bailing(board, game, passenger)
    on_entered(board, game, index, left)
    if unit.status == Status.ON_MAP:
        spot_after_step(board, game, index)
    if endangered:
        respot(board, game)
    open_window(board, game)


@rule
def _exit(board: Board, game: Game) -> None:
    """RUL-8."""
    index = game.flow.active
    unit = game.units[index]
    kind = kind_of(board, unit)
    reveal(game, unit)
    game.sides[unit.side].exits += kind.exit_worth if unit.partner == NONE else kind.loaded_exit_worth
    leaving = int(index)
    while leaving != NONE:
        gone = game.units[leaving]
        gone.status, gone.partner, gone.anonymous = Status.EXITED, NONE, False
        tell(game, EVERYONE, What.EXITS, leaving, 0, 0, 0)
        leaving = next_passenger(board, game, index)
    recount(board, game, unit.side, unit.hex)
    respot(board, game)
    end_activation(board, game)
