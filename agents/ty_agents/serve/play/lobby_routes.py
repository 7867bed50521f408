"""The routes of the first page: scenarios, campaigns and the list of games."""

from fastapi import FastAPI
from starlette.responses import HTMLResponse, Response

from ty_agents.serve import pages
from ty_agents.serve.http.guards import on_worker
from ty_agents.serve.map_layers import Json, overview
from ty_agents.serve.play.campaigns import Campaigns
from ty_agents.serve.play.catalogue import Catalogue
from ty_agents.serve.play.request_bodies import (
    BattleRequest,
    CampaignRequest,
    GameRequest,
    MissionRequest,
    Name,
)
from ty_agents.serve.play.saved_games import SavedGames
from ty_env import Campaign


def add_lobby(app: FastAPI, saved_games: SavedGames, campaigns: Campaigns) -> None:
    app.get("/")(lambda: HTMLResponse(pages.source("lobby.html")))
    _add_scenarios(app, saved_games)
    _add_games(app, saved_games, campaigns)
    _add_campaigns(app, campaigns)


def _add_scenarios(app: FastAPI, saved_games: SavedGames) -> None:
    catalogue = saved_games.catalogue

    @on_worker(app.get("/api/lobby"))
    def lobby() -> Json:
        return {"scenarios": catalogue.listing, "agents": catalogue.agents, **catalogue.rules}

    @on_worker(app.post("/api/scenario"))
    def scenario(request: BattleRequest) -> Json:
        return catalogue.summary(request.scenario, request.options, request.packs)

    @on_worker(app.get("/api/map.svg"))
    def picture(name: Name) -> Response:
        return Response(overview(catalogue.outline(name, {})), media_type="image/svg+xml")


def _add_games(app: FastAPI, saved_games: SavedGames, campaigns: Campaigns) -> None:
    @on_worker(app.get("/api/games"))
    def listing() -> list[Json]:
        titles = {row["name"]: row["title"] for row in campaigns.listing()}
        return [
            row | {"campaign": titles.get(row["name"].rpartition("-")[0])} for row in saved_games.listing()
        ]

    @on_worker(app.post("/api/games"))
    def start(request: GameRequest) -> Json:
        seats = request.seats()
        battle = saved_games.catalogue.battle(request.scenario, request.options, request.packs)
        return {"name": saved_games.start(battle, seats)}

    @on_worker(app.delete("/api/games/{name}"))
    def delete(name: str) -> Json:
        campaigns.release(name)
        saved_games.delete(name)
        return {"name": name}

    @on_worker(app.get("/api/games/{name}/record"))
    def record(name: str) -> Response:
        file = saved_games.finished(name)
        headers = {"Content-Disposition": f'attachment; filename="{file.name}"'}
        return Response(file.read_bytes(), headers=headers, media_type="application/json")


def _add_campaigns(app: FastAPI, campaigns: Campaigns) -> None:
    @on_worker(app.get("/api/campaigns"))
    def listing() -> Json:
        return {"teams": Campaign.teams(), "missions": Campaign.missions(), "campaigns": campaigns.listing()}

    @on_worker(app.get("/api/missions/{mission}"))
    def briefing(mission: Name) -> Json:
        """A campaign takes no packs or options from the command line."""
        return Catalogue().summary(f"force_eagle.{mission}", {}, [])

    @on_worker(app.post("/api/campaigns"))
    def start(request: CampaignRequest) -> Json:
        return {"name": campaigns.start(request.team, request.title)}

    @on_worker(app.post("/api/campaigns/{name}/missions"))
    def play(name: str, request: MissionRequest) -> Json:
        return {"name": campaigns.play(name, request.mission, request.sit_out)}

    @on_worker(app.delete("/api/campaigns/{name}"))
    def delete(name: str) -> Json:
        campaigns.delete(name)
        return {"name": name}
