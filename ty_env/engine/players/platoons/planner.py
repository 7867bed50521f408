"""`planner`: draws a plan for each game, and gives its platoons fresh orders as the battle goes on."""

import math

from ty_env.engine.dice import random_share
from ty_env.engine.features.situation import Scratch
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.doctrine import takes_offensive
from ty_env.engine.players.platoons.attack import nearest_goal, objectives, plan_attack
from ty_env.engine.players.platoons.defence import along_approach, plan_defence
from ty_env.engine.players.platoons.estimate import centre_of, choose_target, review_platoon, strength_near
from ty_env.engine.players.platoons.records import Arm, Command, Duty, Order
from ty_env.engine.players.platoons.roster import give
from ty_env.engine.players.platoons.search import forget_search, note_searched
from ty_env.engine.players.platoons.tactics import Plan
from ty_env.engine.players.platoons.timing import is_assembling, note_progress, set_deadline
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Fog, Phase
from ty_env.engine.records.game import Dice, Game

TURNING_POINT = 0.65
"""How far toward the goal a flanking move turns in."""
FLANK_RADIUS = 8.0
"""The enemies so near to a waypoint count against that flank."""


@inline
def is_new_game(board: Board, view: Game, command: Command) -> bool:
    return command.waves > 0 and (command.board != board.stamp or view.flow.turn < command.turn)


@inline
def _varied(plan: Plan, value: float, dice: Dice) -> float:
    return value * (1 + plan.variety * (2 * random_share(dice) - 1))


@rule
def _waypoint(board: Board, start: int, end: int, share: float, offset: float) -> int:
    """A share of the way from one hex to another, so many hexes to one side, and on the map."""
    first, last = board.hexes[start], board.hexes[end]
    east, south = float(last.column - first.column), float(last.row - first.row)
    scale = offset / max(math.sqrt(east * east + south * south), 1.0)
    column = int(first.column + share * east - scale * south + 0.5)
    row = int(first.row + share * south + scale * east + 0.5)
    return max(min(row, board.height - 2), 0) * board.width + max(min(column, board.width - 2), 0)


@rule
def _choose_axis(
    board: Board, view: Game, plan: Plan, command: Command, attacks: bool, scratch: Scratch, dice: Dice
) -> None:
    """The flanks of the attacker's way. The one with fewer known enemies near it is the likelier."""
    side = scratch.situation.side
    attacker, share = side if attacks else 1 - side, TURNING_POINT if attacks else 1 - float(command.forward)
    start, end = centre_of(board, view, attacker), centre_of(board, view, 1 - attacker)
    if scratch.globals.aim_kill == 0 and scratch.globals.aim_morale == 0:
        goal = nearest_goal(board, objectives(board, view, scratch), start, start, 0.0)
        end = along_approach(board, goal, start, 0.0)
    width = _varied(plan, plan.flank_width, dice)
    left, right = _waypoint(board, start, end, share, -width), _waypoint(board, start, end, share, width)
    on_left = 1 + strength_near(board, view, 1 - side, left, FLANK_RADIUS)
    on_right = 1 + strength_near(board, view, 1 - side, right, FLANK_RADIUS)
    goes_left = random_share(dice) * (on_left * on_left + on_right * on_right) < on_right * on_right
    command.waypoints[0], command.waypoints[1] = (left, right) if goes_left else (right, left)


@rule
def _assign_duties(plan: Plan, command: Command, attacks: bool, dice: Dice) -> None:
    """Tanks are the first to go round a flank, and a defence's first reserve. Leaders go with the most."""
    flanking = plan.flank_share if random_share(dice) < plan.flank_chance else 0.0
    pincer, total, before, flankers = random_share(dice) < plan.pincer, 1e-6, 0.0, 0
    for number in range(command.count):
        platoon = command.platoons[number]
        total += platoon.strength if Arm.TANKS <= platoon.arm <= Arm.SUPPORT else 0.0
        platoon.duty = Duty.MAIN_BODY
        if platoon.arm == Arm.HEADQUARTERS and flanking > 0.5 and not pincer:
            platoon.duty = Duty.FLANK
    for arm in range(Arm.TANKS, Arm.SUPPORT + 1):
        for number in range(command.count):
            platoon = command.platoons[number]
            if platoon.arm != arm:
                continue
            share, before = (before + platoon.strength / 2) / total, before + platoon.strength
            if platoon.pace > 1 and share < flanking:
                platoon.duty, flankers = Duty.FLANK, flankers + 1
                if pincer and flankers & 1 == 0:
                    platoon.duty = Duty.OTHER_FLANK
            elif platoon.pace > 1 and (1 - share if attacks else share) < plan.reserve_share:
                platoon.duty = Duty.RESERVE


@rule
def give_orders(board: Board, view: Game, plan: Plan, command: Command, scratch: Scratch, dice: Dice) -> None:
    """At set-up, and before each turn's plots, first attacks and moves.

    `scratch` holds the globals. At every decision it sets their clock by the plan's deadline.
    """
    flow, state, side = view.flow, scratch.globals, scratch.situation.side
    waves = view.sides[side].waves_used + 1
    if command.waves != waves:
        command.wave_began, command.plays_first, command.to_go = flow.turn * int(waves > 1), False, 1e9
    if flow.first != NONE and flow.turn > 0:
        command.plays_first = flow.first == side
    set_deadline(board, view, side, plan, command, state)
    if command.waves == waves and command.turn == flow.turn and command.phase == flow.phase:
        return
    due = flow.phase == Phase.PLOT or (flow.phasing == side and flow.phase <= Phase.MOVE)
    if command.waves == waves and not due:
        return
    attacks = takes_offensive(state)
    for number in range(command.count):
        review_platoon(board, view, side, command, number)
        give(command.platoons[number], Order.AUTO, NONE)
    if command.waves != waves:
        command.forward, command.committed = _varied(plan, plan.forward, dice), False
        forget_search(board, command)
        _choose_axis(board, view, plan, command, attacks, scratch, dice)
        _assign_duties(plan, command, attacks, dice)
    if command.waves != waves or command.turn != flow.turn:
        note_progress(
            command, state, attacks and flow.turn > 1 and not is_assembling(board, view, side, plan, state)
        )
    command.board, command.waves, command.turn, command.phase = board.stamp, waves, flow.turn, flow.phase
    command.committed |= max(float(state.clock), 1 - float(state.own_strength)) >= plan.commit
    if board.options.fog == Fog.DOUBLE_BLIND and flow.turn > 0:
        note_searched(board, view, side, command)
    if attacks:
        plan_attack(board, view, plan, command, scratch)
    else:
        plan_defence(board, view, plan, command, scratch)
    _direct_support(board, view, plan, command, attacks, scratch)


@rule
def _direct_support(
    board: Board, view: Game, plan: Plan, command: Command, attacks: bool, scratch: Scratch
) -> None:
    """The guns fire on the enemy before the main body, with smoke while an attack is under way."""
    command.support = choose_target(
        board, view, plan, command, centre_of(board, view, scratch.situation.side), scratch
    )
    command.supports, command.smoke = command.support != NONE, False
    for number in range(command.count if attacks else 0):
        command.smoke |= Order.ADVANCE <= command.platoons[number].order <= Order.ASSAULT
