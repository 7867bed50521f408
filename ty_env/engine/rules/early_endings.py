"""What can still happen once a side has no ground units left (RUL-27). Where in doubt, it still can."""

from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Aim, Category, Phase
from ty_env.engine.records.game import Game
from ty_env.engine.rules.goals import goal_is_met
from ty_env.engine.rules.moving.hazards import ANY_HAZARD
from ty_env.engine.units import is_in_play, rows


@inline
def has_wave_left(board: Board, game: Game, side: int) -> bool:
    """RUL-58."""
    return side == board.attacker and game.sides[side].waves_used + 1 < board.armies[side].waves


@rule
def has_units(board: Board, game: Game, side: int, last: int) -> bool:
    """Of any `Category` up to `last`: on the map, aboard a carrier, or still due."""
    for index in rows(board, side):
        if game.units[index].category <= last and is_in_play(game.units[index]):
            return True
    return False


@inline
def has_ground_units(board: Board, game: Game, side: int) -> bool:
    return has_units(board, game, side, Category.TROOP)


@inline
def _has_salvoes(game: Game, side: int) -> bool:
    return game.sides[side].orders.batteries > 0 and game.sides[side].orders.salvoes > 0


@rule
def may_attack(board: Board, game: Game, side: int) -> bool:
    """Plots are secret, so a side with shells counts as having plotted until the turn's missions land."""
    shells = _has_salvoes(game, side) and game.flow.phase != Phase.ARTILLERY
    return shells or has_units(board, game, side, Category.AIRCRAFT)


@rule
def may_lose_units(board: Board, game: Game, side: int) -> bool:
    """To the enemy, to its own shells and aircraft, to a hazard on the map, or under an optional rule."""
    if not has_units(board, game, side, Category.AIRCRAFT):
        return False
    if board.packed or may_attack(board, game, 1 - side) or _has_salvoes(game, side):
        return True
    for index in rows(board, side):
        if game.units[index].category == Category.AIRCRAFT and is_in_play(game.units[index]):
            return True
    marks = 0
    for hex in range(board.size):
        marks |= game.marks[hex]
    return marks & ANY_HAZARD != 0


@rule
def may_break(board: Board, game: Game, side: int) -> bool:
    return game.sides[side].orders.breaking > 0 and may_lose_units(board, game, side)


@rule
def goals_are_safe(board: Board, game: Game) -> bool:
    """Whether the attacker's goals are met, and will stay so whatever either side does."""
    for place in range(board.goal_count):
        goal = board.goals[place]
        if not goal_is_met(board, game, goal) or goal.aim == Aim.OCCUPY or goal.aim == Aim.HOLD:
            return False
        if goal.aim == Aim.CLEAR and has_ground_units(board, game, 1 - board.attacker):
            return False
        if goal.aim == Aim.KILL_RATIO and goal.ratio > 0 and may_lose_units(board, game, board.attacker):
            return False
    return True


@rule
def goals_are_out_of_reach(board: Board, game: Game) -> bool:
    """Whether one of the attacker's goals can no longer be met. The defender can always leave a zone."""
    attacker = board.attacker
    moves, kills = has_ground_units(board, game, attacker), may_lose_units(board, game, 1 - attacker)
    if has_wave_left(board, game, attacker):
        return False
    for place in range(board.goal_count):
        goal = board.goals[place]
        if goal.aim == Aim.CLEAR or goal_is_met(board, game, goal):
            continue
        by_kills = goal.aim == Aim.KILL_RATIO or (
            goal.aim == Aim.EXIT_RATIO and game.sides[attacker].exits >= goal.count
        )
        if not ((by_kills and kills) or (goal.aim != Aim.KILL_RATIO and moves)):
            return True
    return False
