"""When the troops of a platoon under orders ride, and when they fight on foot."""

from ty_env.engine.actions import HEXES
from ty_env.engine.features.situation import Scratch
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.manoeuvre import ALWAYS, NEVER, must_leave
from ty_env.engine.players.platoons.conduct import Conduct
from ty_env.engine.players.platoons.moves import has_arrived, nearest_on_ground, radius_for
from ty_env.engine.players.platoons.records import GOALS, Command, Order
from ty_env.engine.players.platoons.roster import number_of
from ty_env.engine.players.platoons.routes import hex_of
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Aim, Category, Stage, Status
from ty_env.engine.records.game import Game
from ty_env.engine.rules.moving.mounting import may_board
from ty_env.engine.rules.moving.routes import POINT, can_pay, points_left
from ty_env.engine.units import rows

DISMOUNT_RANGE, WALK = 2, 2
"""Assaulting troops get down so near to the enemy. None get on for a journey of so few hexes."""
FETCH = 10.0


@inline
def is_exit(board: Board, place: int) -> bool:
    return place >= GOALS and Aim.EXIT <= board.goals[place - GOALS].aim <= Aim.EXIT_RATIO


@rule
def _gap_to_go(board: Board, view: Game, conduct: Conduct, order: Order, place: int, hex: int) -> int:
    """About how many hexes the troops have still to go from a hex. At 0 they get down."""
    unit = view.units[view.flow.active]
    target = nearest_on_ground(board, view, unit, place) if order == Order.ASSAULT else NONE
    if target != NONE:
        return max(distance(board, hex, target) - DISMOUNT_RANGE, 0)
    if order == Order.WITHDRAW:
        return WALK + 1
    radius = radius_for(board, conduct, order, unit)
    if has_arrived(board, order, place, radius, hex):
        return 0
    return max(distance(board, hex, hex_of(board, place)) - radius, 1)


@rule
def _fetch_troops(board: Board, view: Game, command: Command, scratch: Scratch) -> None:
    """An empty carrier drives to a troop of its platoon that no other has come for."""
    active = view.flow.active
    carrier = view.units[active]
    for index in rows(board, carrier.side):
        troop = view.units[index]
        if troop.status != Status.ON_MAP or number_of(command, index) != number_of(command, active):
            continue
        if not (may_board(board, view, carrier, troop) and can_pay(board, troop, POINT)):
            continue
        for number in range(view.legal_count):
            if view.legal[number] == HEXES + troop.hex:
                mounts = (view.costs[number] >> 3) + POINT <= points_left(board, carrier)
                scratch.scores[number] += FETCH * (1 + int(mounts))


@rule
def direct_transport(
    board: Board, view: Game, conduct: Conduct, command: Command, order: Order, place: int, scratch: Scratch
) -> None:
    """Troops ride to the place, and get down there. Only an order to move takes a unit off the map."""
    unit = view.units[view.flow.active]
    leaves = order <= Order.ASSAULT and must_leave(scratch.globals)
    if view.flow.stage != Stage.MOVE:
        rides = place != NONE and order <= Order.ASSAULT
        for number in range(view.legal_count):
            if scratch.rows[number].is_unit:
                scratch.scores[number] = ALWAYS if rides else NEVER
        return
    gap = _gap_to_go(board, view, conduct, order, place, unit.hex)
    if leaves and (is_exit(board, place) or scratch.rows[0].goal_distance == 0):
        gap = WALK + 1
    for number in range(view.legal_count):
        row = scratch.rows[number]
        if row.dismount:
            scratch.scores[number] = ALWAYS if gap == 0 else NEVER
        elif row.is_unit:
            scratch.scores[number] = ALWAYS if gap > WALK else NEVER
        elif row.exit and not leaves:
            scratch.scores[number] = NEVER
    if gap > WALK and unit.category == Category.VEHICLE and unit.partner == NONE:
        _fetch_troops(board, view, command, scratch)
