"""Hooks in the features and the scripts."""

from ty_env.engine.features.rows import ActionRow, Cell, Globals, UnitRow
from ty_env.engine.features.situation import Scratch, Situation
from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.fields import Array
from ty_env.engine.records.game import Game, Unit


@hook
def on_write_globals(board: Board, view: Game, situation: Situation, row: Globals) -> None:
    """Fill in a topic's `Features`."""


@hook
def on_write_unit(board: Board, view: Game, unit: Unit, row: UnitRow) -> None:
    """Fold a unit's new state into its row."""


@hook
def on_write_cells(board: Board, view: Game, cells: Array[Cell], width: int) -> None:
    """Add to the planes."""


@hook
def on_write_action(board: Board, view: Game, scratch: Scratch, action: int, row: ActionRow) -> None:
    """For every legal action. Give a new verb or an answer its `merit`."""


@hook
def on_scored(board: Board, view: Game, scratch: Scratch) -> None:
    """`doctrine` has filled `scratch.scores`, which may be changed."""
