"""How `doctrine` opens the way for its army, with bridgelayers and mine rollers."""

from ty_env.engine.actions import HEXES
from ty_env.engine.features.situation import Scratch
from ty_env.engine.jit import rule
from ty_env.engine.players.manoeuvre import ALWAYS
from ty_env.engine.players.weights import Weights
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game
from ty_env.engine.rules.moving.hazards import ANY_MINE, STARTED, needs_bridge
from ty_env.engine.units import kind_of

BRIDGING_TURNS = 2
WELL_AHEAD = 6 / 40
"""A bridge is wanted only this far ahead of the army, which would otherwise have crossed before it stood."""


@rule
def add_engineering(board: Board, view: Game, weights: Weights, scratch: Scratch) -> None:
    """To the scores of a move. A bridgelayer that has begun its bridge stays to finish it."""
    unit, state = view.units[view.flow.active], scratch.globals
    lays = unit.bridge > 0 and board.turns - view.flow.turn > BRIDGING_TURNS
    sweeps = kind_of(board, unit).roller
    for place in range(view.legal_count if lays or sweeps or unit.bridge >= STARTED else 0):
        row, hex = scratch.rows[place], view.legal[place] - HEXES
        lead = float(state.attacker_distance) - row.goal_distance
        if row.is_pass and unit.bridge >= STARTED and weights.engineering > 0 and lead > 0:
            scratch.scores[place] = ALWAYS
        elif row.is_hex:
            bridges = lays and lead >= WELL_AHEAD and needs_bridge(board, view, hex)
            if bridges or (sweeps and lead > 0 and view.marks[hex] & ANY_MINE):
                scratch.scores[place] += weights.engineering * row.approach
