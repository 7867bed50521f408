"""`doctrine`: the rulebook's advice on tactics, as weighted features. It remembers nothing."""

from ty_env.engine.features.rows import ActionRow, Globals
from ty_env.engine.features.situation import Scratch
from ty_env.engine.jit import inline, rule
from ty_env.engine.players.engineering import add_engineering
from ty_env.engine.players.gunnery import score_flight, score_plot, score_reactor, score_salvo, score_target
from ty_env.engine.players.manoeuvre import NEVER, score_moves, score_places
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import Stage
from ty_env.engine.records.game import Game

ENTRENCHMENT = 0.25
"""As `Globals.work` has it."""


@inline
def _score_mover(weights: Weights, state: Globals, row: ActionRow) -> float:
    """Leaders go first where the rest must keep near them, and troops after the carriers that they ride."""
    if row.is_end_phase:
        return NEVER
    leading = float(row.leader) * (2 * float(state.command_control) - 1)
    return leading - weights.lead * row.value - row.goal_distance - 3.0 * row.troop


@inline
def _score_order(weights: Weights, state: Globals, row: ActionRow) -> float:
    """Playing second until battle is joined brings two player-turns in a row, or else the last word."""
    if not row.alternative:
        return float(row.threat) + row.pressure + row.opportunity
    return weights.engaged + 2.0 * int(
        state.turns_left == 0 and (state.aim_clear > 0 or state.aim_occupy > 0)
    )


@inline
def _score_work(state: Globals, row: ActionRow) -> float:
    """Cover and an entrenchment do not add up. Obstacles go across the approaches, short of the goal."""
    if state.work == ENTRENCHMENT:
        return row.friends * (2.0 - row.cover) + row.overlook + row.in_goal
    return 2.0 * row.approach - abs(float(row.goal_distance) - 0.08) - row.friends


@rule
def _score(view: Game, weights: Weights, scratch: Scratch, row: ActionRow) -> float:
    state = scratch.globals
    match view.flow.stage:
        case Stage.FIRER:
            return float(row.kill) + row.harm - row.is_end_phase
        case Stage.TARGET | Stage.REACT_TARGET:
            return score_target(weights, state, scratch.rows[0], row)
        case Stage.REACT:
            return score_reactor(weights, state, scratch.rows[0], row)
        case Stage.ACTIVATE:
            return _score_mover(weights, state, row)
        case Stage.FACING | Stage.PLACE_FACING:
            return float(row.front)
        case Stage.ORDER:
            return _score_order(weights, state, row)
        case Stage.WORKS:
            return _score_work(state, row)
        case Stage.OBSERVER | Stage.PLOT:
            return score_plot(weights, state, view.sides[view.flow.to_act].orders, row)
        case Stage.SALVO:
            return score_salvo(weights, state, row)
        case Stage.FASCAM_DIRECTION:
            return float(row.approach) + row.wide_strike - row.friendly_fire
        case Stage.FLIGHT_START:
            return score_flight(weights, state, row)
        case Stage.FLIGHT_DIRECTION | Stage.AIR_ATTACK | Stage.AIR_TARGET:
            return float(row.strike) - row.friendly_fire - 0.05 * row.is_pass
        case Stage.COPPERHEAD | Stage.SUBSTITUTE:
            return float(row.is_target) + row.value + row.leader - row.weakened / 2
        case _:
            return -10.0 * row.goal_distance - row.alternative


@inline
def takes_offensive(state: Globals) -> bool:
    """While a kill ratio is met, the sides swap roles: the attacker sits tight and must be dug out."""
    return (state.attacker > 0) != (state.aim_kill > 0 and state.goal_progress >= 1)


@rule
def score_by_doctrine(board: Board, view: Game, weights: Weights, scratch: Scratch) -> None:
    """Fill `scratch.scores` from the rows and globals there."""
    stage = view.flow.stage
    if stage == Stage.MOVE:
        score_moves(view, weights, scratch)
        add_engineering(board, view, weights, scratch)
    elif stage == Stage.PLACE or stage == Stage.ANCHOR or stage == Stage.ENTER:
        score_places(view, weights, scratch)
    else:
        for place in range(view.legal_count):
            scratch.scores[place] = _score(view, weights, scratch, scratch.rows[place])
