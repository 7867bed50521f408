"""`greedy`: the best shot, then toward the goal by cover. It looks no further than one action's features."""

from ty_env.engine.features.parts import Part
from ty_env.engine.features.rows import ActionRow
from ty_env.engine.features.situation import Scratch
from ty_env.engine.jit import inline, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Aim, Stage, Work
from ty_env.engine.records.game import Game

COVER = 0.2
"""Worth about one and a half movement points of progress."""
UNREAD_BY_GREEDY = Part.ROUTES | Part.BEST_SHOTS


@inline
def _shot(row: ActionRow) -> float:
    return (float(row.kill) + row.harm) * (1.0 + row.value) * (1.0 - row.doomed)


@inline
def _ground(row: ActionRow) -> float:
    return COVER * max(float(row.cover), float(row.entrenched)) - 2.0 * row.hazard


@rule
def _move(board: Board, view: Game, scratch: Scratch, row: ActionRow) -> float:
    """In a zone that must be cleared, the attacker's goal is the enemy there. The defender stays in it."""
    situation = scratch.situation
    attacks, here = situation.side == board.attacker, scratch.rows[0]
    if row.exit:
        return 10.0 if attacks else -10.0
    if row.dismount:
        return 5.0 if here.contact else -1.0
    if row.is_unit:
        return -1.0
    hunts = board.goals[0].aim == Aim.KILL_RATIO or (here.in_goal > 0 and situation.enemy.in_goal > 0)
    gain = float(row.closing if hunts and attacks else row.progress)
    if not attacks and (here.in_goal or board.goals[0].aim == Aim.KILL_RATIO):
        gain = float(row.in_goal) - here.in_goal
    return gain + _ground(row) + 0.05 * row.is_pass - 0.02 * row.is_direction


@rule
def _score(board: Board, view: Game, scratch: Scratch, row: ActionRow) -> float:
    match view.flow.stage:
        case Stage.FIRER | Stage.REACT | Stage.TARGET | Stage.REACT_TARGET:
            return _shot(row) - row.is_pass - row.is_end_phase
        case Stage.MOVE:
            return _move(board, view, scratch, row)
        case Stage.ACTIVATE:
            return -float(row.goal_distance) - 10.0 * row.is_end_phase
        case Stage.FACING | Stage.PLACE_FACING:
            return float(row.front)
        case Stage.PLACE | Stage.ANCHOR | Stage.ENTER | Stage.ENTRY_EDGE:
            return _ground(row) - 5.0 * row.goal_distance - 100.0 * row.is_pass - row.is_unit
        case Stage.WORKS:
            digs = view.sides[view.flow.to_act].orders.works[Work.ENTRENCHMENT] > 0
            return (1.0 if digs else -1.0) * row.friends - row.goal_distance
        case Stage.ORDER:
            return -float(row.alternative)
        case Stage.OBSERVER:
            return float(row.seen_by) - 0.01 * row.is_unit
        case Stage.COPPERHEAD | Stage.SUBSTITUTE:
            return float(row.is_target)
        case Stage.SALVO:
            effect = float(row.he) * row.strike + float(row.icmdp) * row.wide_strike + row.copperhead
            return effect - float(row.friendly_fire) - 0.02 * (1.0 - row.is_pass)
        case _:
            return float(row.strike) + row.wide_strike - row.friendly_fire + 0.01 * row.is_pass


@rule
def score_greedily(board: Board, view: Game, scratch: Scratch) -> None:
    for place in range(view.legal_count):
        scratch.scores[place] = _score(board, view, scratch, scratch.rows[place])
