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
from ty_agents.serve.frames import Reel
from ty_agents.serve.http.guards import LOOPBACK, Refused, guarded, in_turn
from ty_agents.serve.map_layers import Json, scenery
from ty_agents.serve.play.choices import choice
from ty_agents.serve.replay.opinions import blamed, opinion
from ty_env import ContentError, Frame, Game, GameRecord, View
from ty_env.content import Battle
from ty_env.notation.record import VIEWERS
from ty_env.terms import SIDES

Viewer = Literal["us", "soviet", "umpire"]
_SECONDS = 0.3
"""The most that the bot thinks for one request."""


class Review:
    def __init__(self, path: Path, bot: Agent | None) -> None:
        self.record, self._path, self._bot = GameRecord(path), path, bot
        self._frames: dict[str, list[Frame]] = {}
        self._opinions: dict[int, Json | None] = {}
        self._actions = [action for part in self.record._parts for action in part.actions]

    def heading(self, viewer: str = "umpire") -> Json:
        return {
            "scenery": scenery(self._battle(viewer)),
            "bot": self._bot and name_of(self._bot),
            "has_values": hasattr(self._bot, "assess"),
            "steps": len(self._actions),
        }

    def frames(self, viewer: str) -> list[Frame]:
        """Each `step` counts both sides' actions here, so that the views can be lined up."""
        if viewer not in self._frames:
            timed = self.record._timed_frames(VIEWERS.index(viewer))
            self._frames[viewer] = [frame._replace(step=step) for frame, step in timed]
        if not self._frames[viewer]:
            raise ValueError(f"{self._path}: it holds no frames; save the game again")
        return self._frames[viewer]

    def reel(self, viewer: str) -> list[Json]:
        reel = Reel(self._battle(viewer))
        for frame in self.frames(viewer):
            reel.add(frame.position, frame.events, step=frame.step)
        return reel.frames

    def opinions(self, start: int, seconds: float = float("inf")) -> dict[int, Json | None]:
        """By the number of actions played, from `start` for as long as there is time."""
        found, deadline = {}, time.monotonic() + seconds
        for step in range(start, len(self._actions) + 1):
            if step not in self._opinions:
                self._opinions[step] = self._opinion_at(step)
            found[step] = self._opinions[step]
            if time.monotonic() > deadline:
                break
        return found

    def opinion(self, side: str, place: int) -> Json | None:
        """Of the decision in one of a side's frames, if it has one that today's rules can read."""
        position, _, step = self.frames(side)[place]
        if self._bot is None or position.get("to_act") != side or not position.get("decision"):
            return None
        try:
            view = View.from_dict(position, scenario=self.record._battle)
        except ContentError:
            return None
        with blamed(name_of(self._bot)):
            reset(self._bot, side, place)
            thoughts = opinion(self._bot, view)
        known = self._first_known_step <= step < len(self._actions)
        played = self._actions[step] if known and self._actions[step] in view.legal_actions() else None
        return thoughts | {"played": None if played is None else choice(view, played)}

    def _battle(self, viewer: str) -> Battle:
        return self.record._battle.known_to(VIEWERS.index(viewer))

    @cached_property
    def _first_known_step(self) -> int:
        """Under other rules an action's number may have meant something else."""
        try:
            return sum(len(part["actions"]) for part in Game.load(self._path)._earlier)
        except ContentError:
            return len(self._actions)

    def _opinion_at(self, step: int) -> Json | None:
        for side in SIDES if self._bot else ():
            frames = self.frames(side)
            place = bisect.bisect_right(frames, step, key=lambda frame: frame.step) - 1
            if frames[place].step == step and (found := self.opinion(side, place)):
                return found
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
