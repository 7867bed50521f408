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
from ty_agents.serve.frames import BrowserFrames
from ty_agents.serve.http.guards import LOOPBACK, HttpError, guarded_app, on_worker
from ty_agents.serve.map_layers import Json, map_layers
from ty_agents.serve.play.choices import choice
from ty_agents.serve.play.seats import read_seats
from ty_agents.serve.replay.opinions import hiding_errors, opinion
from ty_env import ContentError, Frame, GameRecord, View, replay
from ty_env.terms import SIDES

Viewer = Literal["us", "soviet", "umpire"]
_SECONDS = 0.3
"""The most that the bot thinks for one request."""


class Review:
    def __init__(self, path: Path, bot: Agent | None) -> None:
        self.record, self._bot = GameRecord(path), bot
        self._players = self.record.players or _seated_beside(path)
        self._frames: dict[str, list[Frame]] = {}
        self._opinions: dict[int, Json | None] = {}
        self._actions = replay.actions(self.record)

    def heading(self, viewer: str = "umpire") -> Json:
        return {
            "scenery": map_layers(replay.battle(self.record, viewer)),
            "players": self._players,
            "bot": self._bot and name_of(self._bot),
            "has_values": hasattr(self._bot, "assess"),
            "steps": len(self._actions),
        }

    def frames(self, viewer: str) -> list[Frame]:
        """Each `step` counts both sides' actions here, so that the views can be lined up."""
        if viewer not in self._frames:
            self._frames[viewer] = replay.frames(self.record, viewer)
        return self._frames[viewer]

    def browser_frames(self, viewer: str) -> list[Json]:
        shown = BrowserFrames(replay.battle(self.record, viewer))
        for frame in self.frames(viewer):
            shown.add(frame.position, frame.events, step=frame.step)
        return shown.frames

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
            view = View.from_dict(position, scenario=replay.battle(self.record))
        except ContentError:
            return None
        with hiding_errors(name_of(self._bot)):
            reset(self._bot, side, place)
            thoughts = opinion(self._bot, view)
        known = self._first_known_step <= step < len(self._actions)
        played = self._actions[step] if known and self._actions[step] in view.legal_actions() else None
        return thoughts | {"played": None if played is None else choice(view, played)}

    @cached_property
    def _first_known_step(self) -> int:
        return replay.outdated_actions(self.record)

    def _opinion_at(self, step: int) -> Json | None:
        for side in SIDES if self._bot else ():
            frames = self.frames(side)
            place = bisect.bisect_right(frames, step, key=lambda frame: frame.step) - 1
            if frames[place].step == step and (found := self.opinion(side, place)):
                return found
        return None


def _seated_beside(path: Path) -> dict[str, str]:
    """A record of version 1 does not say who played, but the browser's .seats file does."""
    try:
        return read_seats(path.with_suffix(".seats")).seats.players
    except (ValueError, OSError):
        return {}


def add_reviews(app: FastAPI, find: Callable[[str], Review], home: str | None = None) -> None:
    app.get("/replays/{name}")(lambda name: pages.served_map_page("replay.js"))

    @on_worker(app.get("/api/replays/{name}"))
    def heading(name: str) -> Json:
        return find(name).heading() | {"home": home, "viewers": [*SIDES, "umpire"]}

    @on_worker(app.get("/api/replays/{name}/frames/{viewer}"))
    def frames(name: str, viewer: Viewer) -> list[Json]:
        return find(name).browser_frames(viewer)

    @on_worker(app.get("/api/replays/{name}/opinions"))
    def opinions(name: str, start: Annotated[int, Query(ge=0)]) -> dict[int, Json | None]:
        return find(name).opinions(start, _SECONDS)


def replay_app(review: Review, host: str = LOOPBACK) -> FastAPI:
    """It serves one game, at /replays/game."""

    def find(name: str) -> Review:
        if name != "game":
            raise HttpError(404, "there is no such game")
        return review

    app = guarded_app(host, 0)
    pages.add_static(app)
    app.get("/")(lambda: pages.served_map_page("replay.js"))
    add_reviews(app, find)
    return app
