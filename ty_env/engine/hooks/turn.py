"""Hooks in the order of a turn."""

from ty_env.engine.compiler import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game


@hook
def on_game_start(board: Board, game: Game) -> None:
    """The forces are mustered, and nothing is set up."""


@hook
def on_turn_start(board: Board, game: Game) -> None:
    """The turn has its number, and plots come next."""


@hook
def on_phase_start(board: Board, game: Game) -> None:
    """`flow.phase` has just begun."""


@hook
def on_player_turn_start(board: Board, game: Game) -> None:
    """After the command rolls, and before First Attacks."""


@hook
def on_player_turn_end(board: Board, game: Game) -> None:
    """`moved` and `fired` still tell what each unit did."""


@hook
def on_turn_end(board: Board, game: Game) -> None:
    """After the artillery, and before victory is tested."""
