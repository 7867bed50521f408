"""What one viewer has been shown of a game in play."""

from typing import NamedTuple

from ty_agents.serve.frames import BrowserFrames
from ty_agents.serve.map_layers import Json
from ty_env import Game, View
from ty_env.notation.frames import starts_a_frame


class Bookmark(NamedTuple):
    events_read: int
    unshown: list[Json]
    log_lines: int
    frames: BrowserFrames | None


class Screen:
    def __init__(self, game: Game, viewer: str | None) -> None:
        self.view = game.view(viewer)
        self.shown = BrowserFrames(self.view.battle)
        self.watched: int | None = None
        """How many frames there were when the viewer last gave up the screen."""
        self._unshown = self.view.events()
        self._events_read = len(self._unshown)

    def follow(self, game: Game, actor: str | None) -> list[Json]:
        """Take in one action, and return the events that the viewer saw.

        A frame ends where the next unit is seen to act. So it never shows that the enemy was asked.
        """
        before, self.view = self.view, game.view(self.view.side)
        news = self.view.events(self._events_read)
        self._events_read += len(news)
        if starts_a_frame(actor, self._unshown, news):
            self._show(before, deciding=False)
        self._unshown += news
        return news

    def end_frame(self, deciding: bool) -> None:
        self._show(self.view, deciding)

    def bookmark(self, watching: bool) -> Bookmark:
        """For `rewind`. A viewer who is not watching must never be shown what is taken back."""
        frames = None if watching else self.shown.copy()
        return Bookmark(self._events_read, [*self._unshown], self.shown.log_lines, frames)

    def rewind(self, game: Game, bookmark: Bookmark) -> None:
        """Go back to the game as it was at the bookmark. The next frame undoes what was watched since."""
        self.view, self._events_read = game.view(self.view.side), bookmark.events_read
        self._unshown = [*bookmark.unshown]
        if bookmark.frames:
            self.shown = bookmark.frames
        else:
            self.shown.shorten_log(bookmark.log_lines)

    def _show(self, view: View, deciding: bool) -> None:
        position = view.to_dict()
        if not deciding:
            shots = {"shots": position["pending"].get("shots", ())}
            position |= {"to_act": None, "decision": None, "pending": shots}
        self.shown.add(position, self._unshown)
        self._unshown = []
