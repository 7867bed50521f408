"""The positions that a player may go back to."""

from typing import NamedTuple

from ty_agents.serve.play.screen import Bookmark
from ty_env import Game
from ty_env.game import Recorder

MOST_STEPS = 200


class _Step(NamedTuple):
    game: Game
    bookmarks: list[Bookmark]


class UndoStack:
    """A clone keeps its game's dice, and none was rolled since, so going back changes no roll."""

    def __init__(self) -> None:
        self._steps: list[_Step] = []
        self._recorder: Recorder | None = None

    def __bool__(self) -> bool:
        return bool(self._steps)

    def push(self, game: Game, recorder: Recorder, bookmarks: list[Bookmark]) -> None:
        step = _Step(game.clone(), bookmarks)
        if not self._steps:
            self._recorder = recorder.branch(step.game)
        self._steps = [*self._steps[1 - MOST_STEPS :], step]

    def pop(self) -> tuple[Game, Recorder, list[Bookmark]]:
        assert self._recorder is not None
        step = self._steps.pop()
        game = step.game.clone()
        return game, self._recorder.branch(game), step.bookmarks

    def clear(self) -> None:
        self._steps.clear()
