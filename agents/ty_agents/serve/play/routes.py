"""The routes of `team-yankee play`. They serve its own pages, and are no public interface."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, Self

from fastapi import FastAPI, Query
from pydantic import BaseModel, ConfigDict, Field, model_validator
from starlette.responses import HTMLResponse, Response

from ty_agents.serve import pages
from ty_agents.serve.http.guards import LOOPBACK, HttpError, guarded_app, on_worker
from ty_agents.serve.map_layers import Json, map_layers, overview
from ty_agents.serve.play import choices
from ty_agents.serve.play.campaigns import Campaigns
from ty_agents.serve.play.match import Match, Seats, SideName, Span
from ty_agents.serve.play.saved_games import SavedGames
from ty_agents.serve.replay.review import Review, add_reviews
from ty_env import Campaign

MOST_BYTES = 16 << 10
Name = Annotated[str, Field(max_length=1000)]
Number = Annotated[int, Field(ge=0, lt=2**31)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class GameRequest(_Request):
    scenario: Name
    us: Name | None = None
    soviet: Name | None = None
    viewer: SideName | None = None
    packs: list[Name] = []
    options: dict[str, Any] = {}

    @model_validator(mode="after")
    def _has_an_agent(self) -> Self:
        if self.us is None and self.soviet is None:
            raise ValueError("name an agent for at least one side")
        return self

    def seats(self) -> Seats:
        """A player sees its own side's view, whatever it asks for."""
        viewer: SideName | None = (
            "us" if self.us is None else "soviet" if self.soviet is None else self.viewer
        )
        return Seats(us=self.us, soviet=self.soviet, viewer=viewer)


class CampaignRequest(_Request):
    team: Name


class MissionRequest(_Request):
    mission: Annotated[str, Field(pattern="^[a-z0-9]{1,8}$")]
    sit_out: list[Name] = []


class Seen(_Request):
    """How far the page has got, so that a second tab or a double click plays nothing by mistake."""

    shown_id: Name = Field(alias="reel")
    frames: Number


class Pick(Seen):
    pick: Number | None = None


class Move(Pick):
    action: Number


class Delegation(Seen):
    span: Span


def play_app(saved_games: SavedGames, host: str = LOOPBACK) -> FastAPI:
    app = guarded_app(host, MOST_BYTES)
    pages.add_static(app)
    _add_lobby(app, saved_games)
    _add_campaigns(app, Campaigns(saved_games))
    _add_files(app, saved_games)
    _add_questions(app, saved_games)
    _add_moves(app, saved_games)
    review = lru_cache(maxsize=1)(lambda path: Review(path, saved_games.catalogue.agent(saved_games.adviser)))
    add_reviews(app, lambda name: review(saved_games.finished(name)), home="/")
    return app


def _add_lobby(app: FastAPI, saved_games: SavedGames) -> None:
    catalogue = saved_games.catalogue
    app.get("/")(lambda: HTMLResponse(pages.source("lobby.html")))
    app.get("/games/{name}")(lambda name: pages.served_map_page("play.js"))

    @on_worker(app.get("/api/lobby"))
    def lobby() -> Json:
        return {
            "scenarios": catalogue.listing,
            "agents": catalogue.agents,
            **catalogue.rules,
            "games": saved_games.listing(),
        }

    @on_worker(app.get("/api/scenario"))
    def scenario(name: Name) -> Json:
        return catalogue.summary(name)

    @on_worker(app.get("/api/map.svg"))
    def picture(name: Name) -> Response:
        return Response(overview(catalogue.battle(name, {})), media_type="image/svg+xml")

    @on_worker(app.post("/api/games"))
    def start(request: GameRequest) -> Json:
        battle = catalogue.battle(request.scenario, request.options, request.packs)
        return {"name": saved_games.start(battle, request.seats())}


def _add_campaigns(app: FastAPI, campaigns: Campaigns) -> None:
    @on_worker(app.get("/api/campaigns"))
    def listing() -> Json:
        return {"teams": Campaign.teams(), "missions": Campaign.missions(), "campaigns": campaigns.listing()}

    @on_worker(app.post("/api/campaigns"))
    def start(request: CampaignRequest) -> Json:
        return {"name": campaigns.start(request.team)}

    @on_worker(app.post("/api/campaigns/{name}/missions"))
    def play(name: str, request: MissionRequest) -> Json:
        return {"name": campaigns.play(name, request.mission, request.sit_out)}

    @on_worker(app.delete("/api/campaigns/{name}"))
    def delete(name: str) -> Json:
        campaigns.delete(name)
        return {"name": name}


def _add_files(app: FastAPI, saved_games: SavedGames) -> None:
    @on_worker(app.post("/api/games/{name}/save"))
    def save(name: str) -> Json:
        saved_games.save(name)
        return {"name": name}

    @on_worker(app.delete("/api/games/{name}"))
    def delete(name: str) -> Json:
        saved_games.delete(name)
        return {"name": name}

    @on_worker(app.get("/api/games/{name}/record"))
    def record(name: str) -> Response:
        file = saved_games.finished(name)
        headers = {"Content-Disposition": f'attachment; filename="{file.name}"'}
        return Response(file.read_bytes(), headers=headers, media_type="application/json")


def _current(saved_games: SavedGames, name: str, seen: Seen) -> Match:
    match = saved_games.match(name)
    if (seen.shown_id, seen.frames) != (match.shown_id, len(match.shown.frames)):
        raise HttpError(409, "the game has moved on since this page last saw it")
    return match


def _add_questions(app: FastAPI, saved_games: SavedGames) -> None:
    @on_worker(app.get("/api/games/{name}"))
    def game(name: str) -> Json:
        match = saved_games.match(name)
        seats = match.seats.model_dump() | {"player": match.seats.player, "adviser": match.adviser}
        return {"scenery": map_layers(match.battle), "seats": seats, **match.state(0)}

    @on_worker(app.get("/api/games/{name}/sight"))
    def sight(name: str, hex: Annotated[str, Query(max_length=20)], unit: Name | None = None) -> Json:
        match = saved_games.match(name)
        return {"hexes": choices.in_sight(match.game.view(match.seats.viewer), hex, unit)}

    @on_worker(app.post("/api/games/{name}/preview"))
    def preview(name: str, request: Pick) -> Json:
        view = _current(saved_games, name, request).players_view()
        return choices.decision(view if request.pick is None else choices.after_pick(view, request.pick))

    @on_worker(app.post("/api/games/{name}/hint"))
    def hint(name: str, request: Pick) -> Json:
        return _current(saved_games, name, request).hint(request.pick)


def _add_moves(app: FastAPI, saved_games: SavedGames) -> None:
    def played(name: str, seen: Seen, order: Callable[[Match], None]) -> Json:
        """The agents answer in the same request, or its coming back early would show that they were asked."""
        match, started = _current(saved_games, name, seen), time.monotonic()
        try:
            order(match)
            match.advance()
        finally:
            saved_games.save(name)
        match.hold_back(started, seen.frames)
        return match.state(seen.frames)

    @on_worker(app.post("/api/games/{name}/act"))
    def act(name: str, request: Move) -> Json:
        return played(name, request, lambda match: match.play(request.action, request.pick))

    @on_worker(app.post("/api/games/{name}/delegate"))
    def delegate(name: str, request: Delegation) -> Json:
        return played(name, request, lambda match: match.delegate(request.span))

    @on_worker(app.post("/api/games/{name}/advance"))
    def advance(name: str, request: Seen) -> Json:
        return played(name, request, lambda match: None)

    @on_worker(app.post("/api/games/{name}/resign"))
    def resign(name: str, request: Seen) -> Json:
        return played(name, request, Match.resign)
