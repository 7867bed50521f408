"""The unit and the hex that each legal action names, as places in an observation."""

from ty_env.engine.actions import DIRECTIONS, HEXES, TARGETS, UNITS, chosen_target
from ty_env.engine.features.state import cell_of
from ty_env.engine.jit import entry, rule
from ty_env.engine.records.board import Board
from ty_env.engine.records.codes import MAX_UNITS, NONE, Stage
from ty_env.engine.records.fields import IntGrid
from ty_env.engine.records.game import Game


@rule
def write_targets(board: Board, view: Game, per_side: int, width: int, out: IntGrid, start: int) -> None:
    """From column `start`, `out[0]` gets rows of the units and `out[1]` flat cells of the planes, or NONE."""
    for place in range(view.legal_count):
        action, row, hex = int(view.legal[place]), NONE, NONE
        if action >= HEXES:
            hex = action - HEXES
        elif action >= TARGETS:
            target = chosen_target(view, action)
            row, hex = per_side + target % MAX_UNITS, view.units[target].hex
        elif action >= UNITS:
            row = action - UNITS
        elif action >= DIRECTIONS and view.flow.stage == Stage.MOVE:
            hex = board.hexes[view.units[view.flow.active].hex].neighbour[action - DIRECTIONS]
        out[0, start + place] = row
        out[1, start + place] = NONE if hex == NONE else cell_of(board, hex, width)


@entry
def observe_targets(board: Board, view: Game, per_side: int, width: int, out: IntGrid) -> None:
    write_targets(board, view, per_side, width, out, 0)
