"""Hooks for new choices."""

from ty_env.engine.jit import hook
from ty_env.engine.records.board import Board
from ty_env.engine.records.game import Game


@hook
def on_pause(board: Board, game: Game) -> None:
    """Before each stage in `questions.PAUSES`, and again after each answer, to `ask_question`."""


@hook
def on_list_verbs(board: Board, game: Game) -> None:
    """Add verbs to any decision, with `offer_in_order`."""


@hook
def on_verb(board: Board, game: Game, verb: int) -> None:
    """Play one. The decision is asked again, unless this sets another stage or asks a question."""


@hook
def on_list_answers(board: Board, game: Game) -> None:
    """List the answers to `flow.question`, in order. With none, the side passes."""


@hook
def on_answer(board: Board, game: Game, question: int, subject: int, action: int) -> None:
    """The stage that was broken off is already back in `flow.stage`."""


@hook
def question_fits(board: Board, game: Game, fits: bool) -> bool:
    """Whether a position from outside can be asked `flow.question`. Its answers trust this."""
    return fits
