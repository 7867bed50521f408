"""Random play that keeps count of what it did, for soak tests."""

from ty_env.engine.actions import HEXES
from ty_env.engine.dice import pick
from ty_env.engine.jit import entry, rule
from ty_env.engine.loop.play import play
from ty_env.engine.records.board import Board
from ty_env.engine.records.fields import Array, IntGrid
from ty_env.engine.records.game import Dice, Game
from ty_env.engine.rules.victory import is_over


@rule
def _check_choice(board: Board, game: Game) -> None:
    assert game.legal_count > 1, "a decision offers no choice"
    assert 0 <= game.flow.to_act <= 1, "a decision is nobody's"
    disorder = (game.legal[0] < 0) | (game.legal[game.legal_count - 1] >= HEXES + board.size)
    for place in range(1, game.legal_count):
        disorder |= game.legal[place - 1] >= game.legal[place]
    assert not disorder, "the legal actions are out of order or out of range"


@entry
def play_at_random(board: Board, games: Array[Game], dice: Dice, decisions: int, played: IntGrid) -> None:
    """Up to so many decisions of each game. `played` counts by stage and action, with all hexes as one."""
    for index in range(len(games)):
        game = games[index]
        for _ in range(decisions):
            if is_over(game):
                break
            _check_choice(board, game)
            action = game.legal[pick(dice, game.legal_count)]
            played[game.flow.stage, min(action, HEXES)] += 1
            play(board, game, action)
