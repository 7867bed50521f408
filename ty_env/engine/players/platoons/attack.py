"""The orders of `planner` in the attack: move up by an axis, mass, and assault under supporting fire."""

from ty_env.engine.features.situation import Scratch
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.platoons.estimate import (
    centre_of,
    choose_target,
    odds_at,
    strength_near,
    threatens_leader,
)
from ty_env.engine.players.platoons.records import GOALS, Arm, Command, Duty, Order, Platoon
from ty_env.engine.players.platoons.roster import give
from ty_env.engine.players.platoons.search import enemy_zones, hex_to_search
from ty_env.engine.players.platoons.tactics import Plan
from ty_env.engine.players.platoons.timing import PATIENCE, is_assembling, is_late
from ty_env.engine.players.platoons.transport import is_exit
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE, Aim, Mission
from ty_env.engine.records.game import Game
from ty_env.engine.rules.moving.routes import POINT

AT_WAYPOINT = 3


@rule
def _sites(board: Board, view: Game, side: int) -> int:
    """DYO-2: as bits by place in `board.goals`, the villages or hills that its mission is to seize."""
    mission, sites = view.sides[side].orders.mission, 0
    for place in range(board.goal_count):
        aim = board.goals[place].aim
        village = aim == Aim.VILLAGE and mission == Mission.SEIZE_VILLAGES
        sites |= int(village or (aim == Aim.SUMMIT and mission == Mission.SEIZE_HILLS)) << place
    return sites


@rule
def objectives(board: Board, view: Game, scratch: Scratch) -> int:
    """The goals to make for, as bits."""
    sites, open_goals = _sites(board, view, scratch.situation.side), scratch.situation.open_goals
    return open_goals if not sites else sites & open_goals if sites & open_goals else sites


@rule
def nearest_goal(board: Board, goals: int, hex: int, centre: int, unity: float) -> int:
    """Among the bits of `goals`, for a platoon in `hex` whose side's middle is `centre`."""
    best, best_cost = 0, 1e9
    for place in range(board.goal_count):
        cost = board.goals[place].cost[hex] + unity * board.goals[place].cost[centre]
        if goals >> place & 1 and cost < best_cost:
            best, best_cost = place, cost
    return best


@rule
def _post_garrisons(board: Board, view: Game, command: Command, scratch: Scratch) -> bool:
    """The weakest platoon in each site that is taken holds it. Returns whether enough of them are."""
    sites, count, held = _sites(board, view, scratch.situation.side), 0, 0
    for place in range(board.goal_count):
        zone, garrison = board.goals[place].zone, NONE
        count += sites >> place & 1
        if not sites >> place & 1 or scratch.situation.enemy.zones >> zone & 1:
            continue
        for number in range(command.count):
            platoon = command.platoons[number]
            weaker = garrison == NONE or platoon.strength < command.platoons[garrison].strength
            if platoon.zones >> zone & 1 and weaker:
                garrison = number
        if garrison != NONE:
            give(command.platoons[garrison], Order.HOLD, GOALS + place)
            held += 1
    return count > 0 and 2 * held >= count


@rule
def _send_exit_party(board: Board, view: Game, plan: Plan, command: Command, goals: int) -> int:
    """Where an exit is one goal of several, the last platoons make for it. Returns the goals of the rest."""
    way_out, wanted = NONE, 0.0
    for place in range(0 if board.missions or board.terms.has_outcome else board.goal_count):
        if board.goals[place].aim == Aim.EXIT and goals >> place & 1 and goals != 1 << place:
            way_out = place
            wanted = plan.exit_party * (board.goals[place].count - view.sides[board.attacker].exits)
    others = goals ^ 1 << way_out if wanted > 0 else goals
    for number in range(command.count - 1, -1, -1):
        platoon = command.platoons[number]
        if wanted > 0 and platoon.pace > 1 and Arm.TANKS <= platoon.arm <= Arm.SUPPORT:
            platoon.duty, wanted = Duty.EXIT_PARTY, wanted - platoon.movers
            give(platoon, Order.ADVANCE, GOALS + way_out)
        elif platoon.duty == Duty.EXIT_PARTY:
            platoon.duty = Duty.MAIN_BODY
    return others


@rule
def _engage(
    board: Board, view: Game, plan: Plan, command: Command, platoon: Platoon, target: int, scratch: Scratch
) -> None:
    """Keep the enemy under fire until enough of the force has come up, or the fire has stopped telling."""
    side = scratch.situation.side
    odds = odds_at(board, view, side, plan, target)
    near = strength_near(board, view, side, target, plan.assault_range + 1)
    massed = near >= plan.mass * strength_near(board, view, side, target, float(MAX_DISTANCE))
    ready = (odds >= plan.assault_odds and massed) or odds >= plan.overwhelming_odds
    ready |= command.idle_turns >= PATIENCE and odds >= plan.stalled_odds
    if odds < plan.withdraw_odds and platoon.pace > 1:
        give(platoon, Order.WITHDRAW, NONE)
    elif ready and platoon.arm != Arm.SUPPORT:
        give(platoon, Order.ASSAULT, target)
    else:
        give(platoon, Order.OVERWATCH, target)


@inline
def _waypoint(board: Board, view: Game, plan: Plan, command: Command, platoon: Platoon, onward: int) -> int:
    """Of a platoon that is still going round a flank, or NONE. `onward` is the hex that it goes to next."""
    if platoon.duty != Duty.FLANK and platoon.duty != Duty.OTHER_FLANK:
        return NONE
    waypoint = command.waypoints[int(platoon.duty == Duty.OTHER_FLANK)]
    gap = distance(board, platoon.centre, waypoint)
    detour = POINT * (gap + distance(board, waypoint, onward))
    if view.flow.turn > 0 and (gap <= AT_WAYPOINT or is_late(view, plan, command, platoon, detour)):
        platoon.duty = Duty.MAIN_BODY
        return NONE
    return waypoint


@rule
def _order_attacker(
    board: Board,
    view: Game,
    plan: Plan,
    command: Command,
    number: int,
    goal: int,
    hunts: bool,
    scratch: Scratch,
) -> None:
    platoon, state, side = command.platoons[number], scratch.globals, scratch.situation.side
    target = choose_target(board, view, plan, command, platoon.centre, scratch)
    place, onward, cost = GOALS + goal, board.goals[goal].centre, board.goals[goal].cost[platoon.centre]
    if hunts and target != NONE:
        place, onward, cost = target, target, POINT * distance(board, platoon.centre, target)
    elif state.aim_kill > 0:
        place = onward = board.armies[1 - side].origin
    gap = distance(board, platoon.centre, target) if target != NONE else MAX_DISTANCE
    reach = plan.assault_range * (1 + int(platoon.arm == Arm.SUPPORT))
    waypoint = _waypoint(board, view, plan, command, platoon, onward)
    late = is_late(view, plan, command, platoon, cost)
    searches, zones = False, scratch.situation.clear_zones
    if state.double_blind > 0 and view.flow.turn > 0 and not view.sides[1 - side].broken:
        searches = state.aim_clear > 0 and platoon.zones & zones != 0 and gap > plan.assault_range
        if hunts and target == NONE and waypoint == NONE:
            searches, zones = True, enemy_zones(board, 1 - side)
    unsearched = hex_to_search(board, command, number, zones) if searches else NONE
    if command.spent:
        give(platoon, Order.ASSAULT, target if target != NONE else place)
    elif (
        platoon.arm == Arm.HEADQUARTERS and threatens_leader(board, view, plan, platoon, scratch) and not late
    ):
        give(platoon, Order.WITHDRAW, NONE)
    elif state.aim_kill > 0 and platoon.arm != Arm.TANKS and platoon.arm != Arm.HEADQUARTERS:
        give(platoon, Order.HOLD, NONE)  # Light vehicles would only add to the enemy's count.
    elif waypoint != NONE and 2 * gap > plan.assault_range:
        give(platoon, Order.ADVANCE, waypoint)
    elif platoon.arm == Arm.HEADQUARTERS:
        give(platoon, Order.HOLD, place)
    elif unsearched != NONE:
        give(platoon, Order.ASSAULT, unsearched)
    elif late and is_exit(board, place):
        give(platoon, Order.ADVANCE, place)
    elif late:
        give(platoon, Order.ASSAULT, place)
    elif platoon.duty == Duty.RESERVE and not command.committed and view.flow.turn > 0:
        give(platoon, Order.ADVANCE, centre_of(board, view, side))
    elif gap <= reach and platoon.on_map and view.flow.turn > 0:
        _engage(board, view, plan, command, platoon, target, scratch)
    else:
        give(platoon, Order.ADVANCE, place)


@rule
def plan_attack(board: Board, view: Game, plan: Plan, command: Command, scratch: Scratch) -> None:
    """Every platoon's order is AUTO when this begins."""
    state, centre = scratch.globals, centre_of(board, view, scratch.situation.side)
    secure, goals = _post_garrisons(board, view, command, scratch), objectives(board, view, scratch)
    hunts = state.aim_kill > 0 or state.aim_morale > 0 or (secure and state.own_share >= plan.exploit)
    goals = _send_exit_party(board, view, plan, command, goals)
    assembling = is_assembling(board, view, scratch.situation.side, plan, state)
    for number in range(command.count):
        platoon = command.platoons[number]
        if platoon.arm == Arm.NONE or platoon.order != Order.AUTO:
            continue
        goal = nearest_goal(board, goals, platoon.centre, centre, plan.unity)
        cost = board.goals[goal].cost[platoon.centre]
        if assembling and platoon.on_map and not is_late(view, plan, command, platoon, cost):
            give(platoon, Order.HOLD, NONE)
        else:
            _order_attacker(board, view, plan, command, number, goal, hunts, scratch)
