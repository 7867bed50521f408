"""The orders of `planner` in the defence: cover the attacker's way, give ground or counterattack."""

from ty_env.engine.features.situation import Scratch
from ty_env.engine.geometry.hexes import distance
from ty_env.engine.jit import rule
from ty_env.engine.players.platoons.attack import nearest_goal
from ty_env.engine.players.platoons.estimate import (
    centre_of,
    choose_target,
    odds_at,
    threatens_leader,
)
from ty_env.engine.players.platoons.records import GOALS, Arm, Command, Duty, Order
from ty_env.engine.players.platoons.roster import give
from ty_env.engine.players.platoons.tactics import Plan
from ty_env.engine.players.platoons.timing import is_late
from ty_env.engine.players.platoons.transport import is_exit
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_DISTANCE, NONE
from ty_env.engine.records.game import Game
from ty_env.engine.rules.moving.routes import POINT

AHEAD = 4 * POINT
"""The kill zone stays at least this far ahead of the attacker."""


@rule
def along_approach(board: Board, goal: int, start: int, left: float) -> int:
    """The hex on the quickest way from `start` to a goal from which so many half movement points are left."""
    cost, hex = board.goals[goal].cost, start
    while cost[hex] > max(left, 0.0):
        ground, best, least = board.hexes[hex], hex, 1 << 30
        for direction in range(6):
            beyond = ground.neighbour[direction]
            if beyond != NONE and cost[beyond] < cost[hex] and cost[beyond] + ground.cost[direction] < least:
                best, least = beyond, cost[beyond] + ground.cost[direction]
        if best == hex:
            break
        hex = best
    return hex


@rule
def _nth_zone(board: Board, goals: int, number: int, otherwise: int) -> int:
    """The goals in some bits that are no exit, in turn, so that set-up spreads the platoons among them."""
    for step in range(board.goal_count * (number + 1)):
        goal = step % board.goal_count
        if goals >> goal & 1 and not is_exit(board, GOALS + goal):
            if number == 0:
                return goal
            number -= 1
    return otherwise


@rule
def _order_defender(
    board: Board,
    view: Game,
    plan: Plan,
    command: Command,
    number: int,
    kill_zone: int,
    rear: int,
    scratch: Scratch,
) -> None:
    platoon, state, situation = command.platoons[number], scratch.globals, scratch.situation
    goal = nearest_goal(board, situation.open_goals, platoon.centre, platoon.centre, 0.0)
    if view.flow.turn == 0:
        goal = _nth_zone(board, situation.open_goals, number, goal)
    keeps, cost = state.aim_clear > 0 or state.aim_occupy > 0, board.goals[goal].cost[platoon.centre]
    near = view.flow.turn == 0 or cost <= POINT * plan.garrison
    garrisons = near and (platoon.arm == Arm.INFANTRY or state.sudden_death > 0) and plan.garrison > 0
    target = choose_target(board, view, plan, command, platoon.centre, scratch)
    fighting = target != NONE and view.flow.turn > 0
    gap = distance(board, platoon.centre, target) if fighting else MAX_DISTANCE
    odds = odds_at(board, view, situation.side, plan, target) if gap <= plan.assault_range else -1.0
    waits = platoon.duty == Duty.RESERVE and not command.committed
    if platoon.arm == Arm.HEADQUARTERS and threatens_leader(board, view, plan, platoon, scratch):
        give(platoon, Order.WITHDRAW, NONE)
    elif keeps and (garrisons or is_late(view, plan, command, platoon, cost)):
        give(platoon, Order.HOLD, GOALS + goal)
    elif platoon.arm == Arm.TANKS and odds >= plan.assault_odds:
        give(platoon, Order.ASSAULT, target)
    elif 0 <= odds < plan.withdraw_odds and platoon.pace > 1 and platoon.arm != Arm.INFANTRY:
        give(platoon, Order.WITHDRAW, rear)
    elif platoon.duty == Duty.FLANK or platoon.duty == Duty.OTHER_FLANK:
        give(platoon, Order.HOLD, command.waypoints[int(platoon.duty == Duty.OTHER_FLANK)])
    elif waits or platoon.arm == Arm.HEADQUARTERS:
        give(platoon, Order.HOLD, rear)
    elif platoon.arm == Arm.INFANTRY:
        give(platoon, Order.HOLD, NONE if view.flow.turn > 0 else kill_zone)
    else:
        give(platoon, Order.OVERWATCH, kill_zone)


@rule
def plan_defence(board: Board, view: Game, plan: Plan, command: Command, scratch: Scratch) -> None:
    """Where kills decide, there is no ground to defend, and so no kill zone or rear."""
    situation, kill_zone, rear = scratch.situation, NONE, NONE
    if scratch.globals.aim_kill == 0:
        enemy = 1 - situation.side
        attacker = centre_of(board, view, enemy)
        goal = nearest_goal(board, situation.open_goals, attacker, attacker, 0.0)
        cost = board.goals[goal].cost
        left = min(float(command.forward) * cost[board.armies[enemy].origin], float(cost[attacker] - AHEAD))
        kill_zone = along_approach(board, goal, attacker, left)
        rear = along_approach(board, goal, kill_zone, left / 3)
    for number in range(command.count):
        if command.platoons[number].arm != Arm.NONE:
            _order_defender(board, view, plan, command, number, kill_zone, rear, scratch)
