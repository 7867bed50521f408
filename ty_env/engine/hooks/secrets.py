"""Hooks for secrets that are more than a kept field or a hidden token."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game


@hook
def on_redact(board: Board, game: Game, side: int, view: Game) -> None:
    """Show a field that is declared `Disclosed`, or withhold more of the view."""


@hook
def on_sample(board: Board, game: Game, enemy: int) -> None:
    """Guess the enemy's kept fields and hidden tokens, which are otherwise zero and none."""


@hook
def on_restore(board: Board, game: Game) -> None:
    """Work out what is derived, before spotting is."""
