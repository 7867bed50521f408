"""Gives the features, and so the scripts, each side's own goals under terms for both sides (FEW-24)."""

from ty_env.engine.features.rows import Globals
from ty_env.engine.features.situation import (
    Situation,
    adjust_goal_cost,
    adjust_priority_target,
    replace_goals,
)
from ty_env.engine.features.state import GOAL_SCALE
from ty_env.engine.hooks.features import on_write_globals
from ty_env.engine.jit import extends, inline, rule
from ty_env.engine.packs.operations.forces import force_of
from ty_env.engine.packs.operations.measures import is_counted, read
from ty_env.engine.packs.operations.records import Measure, Role, Term
from ty_env.engine.packs.operations.verdict import score
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import NONE, Aim
from ty_env.engine.records.game import Game, Unit
from ty_env.engine.rules.moving.routes import POINT, UNREACHED
from ty_env.engine.units import is_ground, kind_of

AT_HOME = 8 * POINT
"""A side that is not the attacker, and starts this near to the ground that it wants, defends it."""
PACE = 0.6
"""The share of its allowance that a unit is reckoned to make good under fire."""


@inline
def _is_hold(term: Term) -> bool:
    return term.goal != NONE and Measure.HOLD <= term.measure <= Measure.CLEAR


@inline
def _is_exit(board: Board, term: Term) -> bool:
    return board.goals[term.goal].aim == Aim.EXIT


@rule
def _is_open(board: Board, view: Game, term: Term, index: int) -> bool:
    """Whether a term is still worth working on, for this unit if there is one."""
    if term.goal == NONE or view.flow.turn > term.deadline:
        return False
    if index != NONE and _is_exit(board, term):
        unit = view.units[index]
        goes = term.forces >> force_of(board, unit) & 1 != 0 or is_counted(board, term, unit)
        if not (goes and is_ground(unit)):
            return False
    if _is_hold(term) or term.role == Role.POINTS or term.at_most:
        return True
    return term.measure == Measure.HEAVIER_LOSSES or read(board, view, term)[0] < term.amount


@inline
def _must_set_off(board: Board, view: Game, term: Term, unit: Unit) -> bool:
    if unit.hex == NONE or not _is_exit(board, term):
        return False
    turns = min(term.deadline, board.turns) - view.flow.turn
    return board.goals[term.goal].cost[unit.hex] >= PACE * POINT * kind_of(board, unit).movement * turns


@rule
def _share_holds(board: Board, side: int, first: int, index: int) -> int:
    """Units are dealt in turn to the zones that a side must hold."""
    terms = board.armies[side].terms
    count = 0
    for place in range(first, terms.term_count):
        count += int(_is_hold(terms.victory_terms[place]))
    turn = max(index, 0) % count
    for place in range(first, terms.term_count):
        turn -= int(_is_hold(terms.victory_terms[place]))
        if turn < 0:
            return place
    return first


@rule
def _current_term(board: Board, view: Game, side: int, index: int) -> int:
    """The first open term, unless it is time to make for a later exit."""
    terms, first = board.armies[side].terms, NONE
    for place in range(terms.term_count):
        term = terms.victory_terms[place]
        if first == NONE and _is_open(board, view, term, index):
            first = place
            if _is_exit(board, term):
                return place
        elif first != NONE and index != NONE and term.goal != NONE:
            urgent = _must_set_off(board, view, term, view.units[index])
            if urgent and _is_open(board, view, term, index):
                return place
    if first != NONE and _is_hold(terms.victory_terms[first]):
        return _share_holds(board, side, first, index)
    return first


@rule
def _is_steered(board: Board, side: int) -> bool:
    """Otherwise it only denies the enemy its goals."""
    terms = board.armies[side].terms
    for place in range(terms.term_count):
        if terms.victory_terms[place].goal != NONE:
            return True
    return False


@rule
def _goals_in_hand(board: Board, situation: Situation) -> int:
    """As bits. A unit with no term left to work on hunts."""
    terms, goals = board.armies[situation.side].terms, 0
    if situation.current_term != NONE:
        return 1 << terms.victory_terms[situation.current_term].goal
    if _is_steered(board, situation.side):
        return 1 << board.terms.hunt_goal
    for place in range(terms.aim_count):
        goals |= 1 << terms.aims[place]
    return goals


@extends(replace_goals, "victory_points")
def goals_from_terms(board: Board, view: Game, situation: Situation, goals: int) -> int:
    if not board.terms.has_outcome:
        return goals
    situation.current_term = _current_term(board, view, situation.side, situation.unit)
    goals = _goals_in_hand(board, situation)
    situation.goal_zones = situation.clear_zones = 0
    for place in range(board.goal_count):
        goal = board.goals[place]
        if goals >> place & 1 and goal.zone != NONE:
            situation.clear_zones |= int(goal.aim != Aim.EXIT) << goal.zone
            situation.goal_zones |= int(goal.aim != Aim.EXIT or situation.current_term != NONE) << goal.zone
    return goals


@extends(adjust_goal_cost, "victory_points")
def own_goal_cost(board: Board, side: int, hex: int, cost: int) -> int:
    terms = board.armies[side].terms
    nearest = UNREACHED if terms.aim_count > 0 else cost
    for place in range(terms.aim_count):
        nearest = min(nearest, board.goals[terms.aims[place]].cost[hex])
    return nearest


@extends(adjust_priority_target, "victory_points")
def is_counted_target(board: Board, situation: Situation, enemy: Unit, hex: int, priority: bool) -> bool:
    """An anonymous counter is judged by where it stands."""
    if not board.terms.has_outcome:
        return priority
    if situation.current_term != NONE:
        term = board.armies[situation.side].terms.victory_terms[situation.current_term]
        if term.side == enemy.side:
            return (
                board.zones[hex] & term.haunts != 0 if enemy.kind == NONE else is_counted(board, term, enemy)
            )
    return board.zones[hex] & situation.clear_zones != 0


@rule
def _progress(board: Board, view: Game, side: int) -> float:
    terms = board.armies[side].terms
    total, count = 0.0, 0
    for place in range(terms.term_count):
        term = terms.victory_terms[place]
        if term.role == Role.WINS and not term.at_most:
            total, count = total + min(read(board, view, term)[0] / max(term.amount, 1), 1.0), count + 1
    return total / max(count, 1)


@rule
def _write_aims(board: Board, situation: Situation, steered: bool, row: Globals) -> None:
    """To hunt is the aim of a mission against morale, and to be hunted that of a defender against a ratio."""
    attacks, origin = steered, board.armies[situation.side].origin
    row.aim_clear = row.aim_occupy = row.aim_exit = row.aim_kill = row.aim_morale = 0
    for place in range(board.goal_count):
        goal = board.goals[place]
        if not situation.open_goals >> place & 1:
            continue
        if goal.aim == Aim.EXIT:
            row.aim_exit = 1
        elif goal.aim == Aim.KILL_RATIO:
            row.aim_morale, row.aim_kill = steered, not steered
        else:
            row.aim_clear, row.aim_occupy = goal.aim != Aim.OCCUPY, goal.aim != Aim.CLEAR
            attacks = steered and (situation.side == board.attacker or goal.cost[origin] > AT_HOME)
    row.attacker = attacks
    row.attacker_distance = GOAL_SCALE * (situation.own.goal_cost if attacks else situation.enemy.goal_cost)


@extends(on_write_globals, "victory_points")
def write_term_features(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    if not board.terms.has_outcome:
        return
    side, last = situation.side, int(board.turns)
    steered = _is_steered(board, side)
    _write_aims(board, situation, steered, row)
    row.goal_progress = _progress(board, view, side if steered else 1 - side)
    if situation.current_term != NONE:
        last = min(last, board.armies[side].terms.victory_terms[situation.current_term].deadline)
    row.deadline = min((last - view.flow.turn) / 20, 2.0)
    if board.terms.scored:
        row.own_points, row.enemy_points = score(board, view, side) / 30, score(board, view, 1 - side) / 30
