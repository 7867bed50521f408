"""The features that every pack shares."""

from ty_env.engine.features.rows import HIGHEST, LOWEST, QUESTION_CODES, ActionRow, Cell, Globals, UnitRow
from ty_env.engine.features.situation import Scratch, Situation
from ty_env.engine.features.state import cell_of
from ty_env.engine.hooks.features import on_write_action, on_write_cells, on_write_globals, on_write_unit
from ty_env.engine.jit import clamp, extends
from ty_env.engine.records.board import PACK_OPTIONS, Board
from ty_env.engine.records.codes import Stage
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Game, Unit


@extends(on_write_globals)
def write_options(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    for place in range(PACK_OPTIONS):
        row.option[place] = board.pack_features[place]
    if view.flow.stage == Stage.SPECIAL and view.flow.to_act == situation.side:
        for place in range(len(QUESTION_CODES)):
            row.question[place] = QUESTION_CODES[place] == view.flow.question


@extends(on_write_cells)
def write_tokens(board: Board, view: Game, cells: Array[Cell], width: int) -> None:
    for place in range(view.flow.token_count):
        cells[cell_of(board, view.tokens[place].hex, width)].token = 1


@extends(on_write_globals)
def bound_globals(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    clamp(row, LOWEST, HIGHEST)


@extends(on_write_unit)
def bound_unit(board: Board, view: Game, unit: Unit, row: UnitRow) -> None:
    clamp(row, LOWEST, HIGHEST)


@extends(on_write_action)
def bound_action(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    clamp(row, LOWEST, HIGHEST)
