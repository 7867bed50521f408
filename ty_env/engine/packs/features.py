"""The features that every pack shares."""

from ty_env.engine.compiler import extends
from ty_env.engine.features.rows import QUESTION_CODES, Cell, Globals
from ty_env.engine.features.state import cell_of
from ty_env.engine.hooks.features import on_write_cells, on_write_globals
from ty_env.engine.records.board import PACK_OPTIONS, Board
from ty_env.engine.records.codes import Stage
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Game


@extends(on_write_globals)
def write_options(board: Board, view: Game, side: int, row: Globals) -> None:
    for place in range(PACK_OPTIONS):
        row.option[place] = board.pack_features[place]
    if view.flow.stage == Stage.SPECIAL and view.flow.to_act == side:
        for place in range(len(QUESTION_CODES)):
            row.question[place] = QUESTION_CODES[place] == view.flow.question


@extends(on_write_cells)
def write_tokens(board: Board, view: Game, cells: Array[Cell], width: int) -> None:
    for place in range(view.flow.token_count):
        cells[cell_of(board, view.tokens[place].hex, width)].token = 1
