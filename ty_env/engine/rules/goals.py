"""Victory conditions: a scenario's goals, and the missions of a custom battle."""

from ty_env.engine.geometry.hexes import in_zone
from ty_env.engine.jit import rule
from ty_env.engine.records.board import Board, Goal
from ty_env.engine.records.codes import NONE, Aim, Mission, Status
from ty_env.engine.records.game import Game
from ty_env.engine.units import holds_ground, is_ground, kind_of, rows


@rule
def units_in(board: Board, game: Game, side: int, zone: int) -> int:
    """RUL-28."""
    count = 0
    for index in rows(board, side):
        count += int(holds_ground(game.units[index]) and in_zone(board, game.units[index].hex, zone))
    return count


@rule
def survivors(board: Board, game: Game, side: int, kind: int) -> int:
    """RUL-59."""
    count = 0
    for index in rows(board, side):
        unit = game.units[index]
        count += int(unit.kind == kind and unit.status != Status.ABSENT and unit.status != Status.DESTROYED)
    return count


@rule
def goal_is_met(board: Board, game: Game, goal: Goal) -> bool:
    attacker, defender = board.attacker, 1 - board.attacker
    if goal.aim == Aim.EXIT:
        return game.sides[attacker].exits >= goal.count
    if goal.aim == Aim.EXIT_RATIO:
        needed = goal.ratio * survivors(board, game, defender, goal.kind)
        return game.sides[attacker].exits >= max(goal.count, needed)
    if goal.aim == Aim.KILL_RATIO:  # RUL-62
        needed = goal.ratio * game.sides[attacker].vehicles_lost
        return game.sides[defender].vehicles_lost >= max(goal.count, needed)
    if goal.aim != Aim.OCCUPY and units_in(board, game, defender, goal.zone) > 0:
        return False
    return goal.aim == Aim.CLEAR or units_in(board, game, attacker, goal.zone) >= max(goal.count, 1)


@rule
def _has_seized(board: Board, game: Game, aim: int) -> bool:
    """DYO-2, RUL-68."""
    sites = seized = 0
    for place in range(board.goal_count):
        if board.goals[place].aim == aim:
            sites += 1
            seized += int(goal_is_met(board, game, board.goals[place]))
    return seized > 0 and 2 * seized >= sites


@rule
def _has_broken_through(board: Board, game: Game) -> bool:
    """DYO-2, RUL-68."""
    force = exited = 0
    for index in rows(board, board.attacker):
        unit = game.units[index]
        if is_ground(unit) and unit.status != Status.ABSENT and not kind_of(board, unit).rides_tanks:
            force += 1
            exited += int(unit.status == Status.EXITED)
    return exited > 0 and 2 * exited >= force


@rule
def mission_is_met(board: Board, game: Game, side: int) -> bool:
    """DYO-2."""
    mission = game.sides[side].orders.mission
    enemy_hesitated = game.sides[1 - side].hesitated
    if mission == Mission.SEIZE_VILLAGES or mission == Mission.SEIZE_HILLS:
        return _has_seized(board, game, Aim.VILLAGE if mission == Mission.SEIZE_VILLAGES else Aim.SUMMIT)
    if mission == Mission.CONTAIN:
        return enemy_hesitated
    broke_through = _has_broken_through(board, game)
    if mission == Mission.HOLD:
        return not (
            broke_through or _has_seized(board, game, Aim.VILLAGE) or _has_seized(board, game, Aim.SUMMIT)
        )
    return (enemy_hesitated or not broke_through) if mission == Mission.DELAY else broke_through


@rule
def goals_are_met(board: Board, game: Game) -> bool:
    """VIC-1: the attacker's."""
    if board.missions:
        return mission_is_met(board, game, board.attacker)
    for place in range(board.goal_count):
        if not goal_is_met(board, game, board.goals[place]):
            return False
    return True


@rule
def mission_winner(board: Board, game: Game) -> int:
    """DYO-10, RUL-68: a side, or NONE for a draw."""
    us, soviet = mission_is_met(board, game, 0), mission_is_met(board, game, 1)
    if us and soviet:
        us = game.sides[0].orders.unspent >= game.sides[1].orders.unspent
        soviet = game.sides[1].orders.unspent >= game.sides[0].orders.unspent
    return NONE if us == soviet else int(soviet)
