"""Hooks in set-up, the order of a turn and the test for victory."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game, Unit


@hook
def on_game_start(board: Board, game: Game) -> None:
    """The forces are drawn, and nothing is set up."""


@hook
def adjust_first_to_set_up(board: Board, side: int) -> int:
    """The defender, in the base game."""
    return side


@hook
def adjust_place(board: Board, game: Game, side: int, hex: int, offered: bool) -> bool:
    """Whether a hex of its zone is offered to a counter that sets up."""
    return offered


@hook
def adjust_chosen_place(board: Board, game: Game, unit: Unit, hex: int) -> int:
    """Where a counter stands that was told to set up in a hex."""
    return hex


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


@hook
def resolve_victory(board: Board, game: Game, last: bool, done: bool) -> bool:
    """True if victory has been tested in another way than by goals, morale and survivors.

    It is called after each player-turn and turn, with `last` at the end of the last turn.
    """
    return done
