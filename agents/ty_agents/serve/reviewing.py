"""A saved game, opened to be stepped through."""

import bisect
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from fastapi import FastAPI, Query

from ty_agents.agent import Agent, name_of, reset
from ty_agents.serve import pages
from ty_agents.serve.choices import choice
from ty_agents.serve.guards import LOOPBACK, Refused, guarded, in_turn
from ty_agents.serve.opinions import blamed, opinion
from ty_agents.serve.reel import Reel
from ty_agents.serve.scenery import Json, scenery
from ty_env import ContentError, Frame, Game, GameRecord, View
from ty_env.terms import SIDES

Viewer = Literal["us", "soviet", "umpire"]
_SECONDS = 0.3
"""The most that the bot thinks for one request."""


class Review:
    def __init__(self, path: Path, bot: Agent | None) -> None:
        self.record, self._path, self._bot = GameRecord(path), path, bot
        self._frames: dict[str, list[Frame]] = {}
        self._opinions: dict[int, Json | None] = {}
        self._seat: str | None = None

    def heading(self) -> Json:
        return {
            "scenery": scenery(self.record._battle),
            "bot": self._bot and name_of(self._bot),
            "has_values": hasattr(self._bot, "assess"),
            "steps": len(self.record._file.actions),
        }

    def frames(self, viewer: str) -> list[Frame]:
        if viewer not in self._frames:
            self._frames[viewer] = list(self.record.frames(None if viewer == "umpire" else viewer))
        if not self._frames[viewer]:
            raise ValueError(f"{self._path}: it holds no frames; save the game again")
        return self._frames[viewer]

    def reel(self, viewer: str) -> list[Json]:
        reel = Reel(self.record._battle)
        for frame in self.frames(viewer):
            reel.add(frame.position, frame.events, step=frame.step)
        return reel.frames

    def opinions(self, start: int, seconds: float = float("inf")) -> dict[int, Json | None]:
        """By the number of actions played, from `start` for as long as there is time."""
        found, deadline = {}, time.monotonic() + seconds
        for step in range(start, len(self.record._file.actions) + 1):
            if step not in self._opinions:
                self._opinions[step] = self._opinion(step)
            found[step] = self._opinions[step]
            if time.monotonic() > deadline:
                break
        return found

    @cached_property
    def _plays_again(self) -> bool:
        try:
            return bool(Game.load(self._path))
        except ContentError:
            return False

    def _opinion(self, step: int) -> Json | None:
        view, actions = self._view(step) if self._bot else None, self.record._file.actions
        if self._bot is None or view is None or view.side is None:
            return None
        with blamed(name_of(self._bot)):
            if self._seat != view.side:
                self._seat = view.side
                reset(self._bot, view.side, step)
            thoughts = opinion(self._bot, view)
        # Under other rules an action's number may mean something else.
        known = step < len(actions) and self._plays_again and actions[step] in view.legal_actions()
        return thoughts | {"played": choice(view, actions[step]) if known else None}

    def _view(self, step: int) -> View | None:
        """Of the side to act, if today's rules can read its position."""
        for side in SIDES:
            frames = self.frames(side)
            position = frames[bisect.bisect_right(frames, step, key=lambda frame: frame.step) - 1].position
            if position.get("to_act") == side and position.get("decision"):
                try:
                    return View.from_dict(position, scenario=self.record._battle)
                except ContentError:
                    return None
        return None


def add_reviews(app: FastAPI, find: Callable[[str], Review], home: str | None = None) -> None:
    app.get("/replays/{name}")(lambda name: pages.served_table("replay.js"))

    @app.get("/api/replays/{name}")
    @in_turn
    def heading(name: str) -> Json:
        return find(name).heading() | {"home": home, "viewers": [*SIDES, "umpire"]}

    @app.get("/api/replays/{name}/frames/{viewer}")
    @in_turn
    def frames(name: str, viewer: Viewer) -> list[Json]:
        return find(name).reel(viewer)

    @app.get("/api/replays/{name}/opinions")
    @in_turn
    def opinions(name: str, start: Annotated[int, Query(ge=0)]) -> dict[int, Json | None]:
        return find(name).opinions(start, _SECONDS)


def replay_app(review: Review, host: str = LOOPBACK) -> FastAPI:
    """It serves one game, at /replays/game."""

    def find(name: str) -> Review:
        if name != "game":
            raise Refused(404, "there is no such game")
        return review

    app = guarded(host, 0)
    pages.add_static(app)
    app.get("/")(lambda: pages.served_table("replay.js"))
    add_reviews(app, find)
    return app
