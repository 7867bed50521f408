"""Where a battle's constant records lie, so that batches and seats can share them without a copy."""

from typing import Annotated

from ty_env.engine.jit import pointer_to
from ty_env.engine.records.board import Board
from ty_env.engine.records.fields import I64, Array, record
from ty_env.engine.records.game import Game

board_at, game_at = pointer_to(Board), pointer_to(Game)


@record
class BattleAddresses:
    """They hold in one process only, and only while the `Battle` lives."""

    board: I64
    opening: I64
    known_boards: Annotated[Array[I64], 2]
    """The board as each side knows it, without the enemy's secret variants."""
