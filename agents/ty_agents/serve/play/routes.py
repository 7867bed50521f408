"""The application of `team-yankee play`, and a game's routes. They are no public interface."""

import contextlib
import time
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Annotated

from fastapi import FastAPI, Query

from ty_agents.serve import pages
from ty_agents.serve.http.guards import LOOPBACK, HttpError, guarded_app, on_worker
from ty_agents.serve.map_layers import Json, map_layers
from ty_agents.serve.play import choices
from ty_agents.serve.play import request_bodies as bodies
from ty_agents.serve.play.campaigns import Campaigns
from ty_agents.serve.play.lobby_routes import add_lobby
from ty_agents.serve.play.match import Match
from ty_agents.serve.play.platoon_orders import PlatoonOrders
from ty_agents.serve.play.prompts import ORDERS
from ty_agents.serve.play.saved_games import MOST_OPEN, SavedGames
from ty_agents.serve.play.seats import Order
from ty_agents.serve.replay.review import Review, add_reviews
from ty_env import View

MOST_BYTES = 16 << 10


def play_app(saved_games: SavedGames, host: str = LOOPBACK) -> FastAPI:
    app, campaigns = guarded_app(host, MOST_BYTES), Campaigns(saved_games)
    pages.add_static(app)
    app.get("/games/{name}")(lambda name: pages.served_map_page("play.js"))
    add_lobby(app, saved_games, campaigns)
    _add_questions(app, saved_games, campaigns)
    _add_moves(app, saved_games, campaigns)
    _add_curtain(app, saved_games)
    bot = cache(lambda: saved_games.catalogue.agent(saved_games.adviser))
    review = lru_cache(maxsize=MOST_OPEN)(lambda path, stamp: Review(path, bot()))
    add_reviews(app, lambda name: review(saved_games.finished(name), saved_games.stamp(name)), home="/")
    return app


def _current(saved_games: SavedGames, name: str, seen: bodies.Seen) -> Match:
    match = saved_games.match(name)
    if (seen.reel, seen.frames) != (match.reel, len(match.screen.shown.frames)):
        raise HttpError(409, "the game has moved on since this page last saw it")
    return match


def _add_questions(app: FastAPI, saved_games: SavedGames, campaigns: Campaigns) -> None:
    @on_worker(app.get("/api/games/{name}"))
    def game(name: str) -> Json:
        match = saved_games.match(name)
        if match.hidden:
            return {"curtain": {"side": match.invited, "title": match.battle.title, "turn": match.game.turn}}
        seats = match.seats.model_dump() | {"player": match.player, "adviser": saved_games.adviser}
        return {
            "scenery": map_layers(match.screen.view.battle),
            "seats": seats | {"fog": bool(match.curtain and match.curtain.fog)},
            "order_words": ORDERS,
            "campaign": campaigns.of_game(name),
            "watched": match.screen.watched,
            **match.state(0),
        }

    @on_worker(app.get("/api/games/{name}/sight"))
    def sight(name: str, hex: Annotated[str, Query(max_length=20)], unit: bodies.Name | None = None) -> Json:
        return {"hexes": choices.in_sight(saved_games.match(name).screen.view, hex, unit)}

    @on_worker(app.post("/api/games/{name}/preview"))
    def preview(name: str, request: bodies.Pick) -> Json:
        view = _current(saved_games, name, request).players_view()
        return choices.decision(view if request.pick is None else choices.after_pick(view, request.pick))

    @on_worker(app.post("/api/games/{name}/hint"))
    def hint(name: str, request: bodies.Pick) -> Json:
        return _current(saved_games, name, request).hint(request.pick)


def _add_moves(app: FastAPI, saved_games: SavedGames, campaigns: Campaigns) -> None:
    def saved(name: str, match: Match) -> str | None:
        """Why the game could not be saved, if so. It goes on in memory, and the next order tries again."""
        try:
            saved_games.save(name)
        except OSError as error:
            return error.strerror or str(error)
        if match.game.result:
            # The campaign's own page says what is wrong with it.
            with contextlib.suppress(ValueError, OSError):
                campaigns.record(name)
        return None

    def played(name: str, seen: bodies.Seen, order: Callable[[Match], None]) -> Json:
        """The agents answer in the same request, or its coming back early would show that they were asked."""
        match, started = _current(saved_games, name, seen), time.monotonic()
        try:
            order(match)
            match.advance()
        finally:
            unsaved = saved(name, match)
        match.hold_back(started, seen.frames)
        return match.state(seen.frames) | {"unsaved": unsaved}

    @on_worker(app.post("/api/games/{name}/act"))
    def act(name: str, request: bodies.Move) -> Json:
        return played(name, request, lambda match: match.play(request.action, request.pick))

    @on_worker(app.post("/api/games/{name}/delegate"))
    def delegate(name: str, request: bodies.Delegation) -> Json:
        return played(name, request, lambda match: match.delegate(request.span))

    @on_worker(app.post("/api/games/{name}/advance"))
    def advance(name: str, request: bodies.Seen) -> Json:
        return played(name, request, lambda match: None)

    @on_worker(app.post("/api/games/{name}/undo"))
    def undo(name: str, request: bodies.Seen) -> Json:
        return played(name, request, Match.undo)

    @on_worker(app.post("/api/games/{name}/orders"))
    def order(name: str, request: bodies.PlatoonOrder) -> Json:
        def give(orders: PlatoonOrders, view: View) -> None:
            given = Order(order=request.order, at=request.at)
            orders.order(view, request.platoons, given) if request.platoons else orders.support(view, given)

        return played(name, request, lambda match: match.change_orders(give))

    @on_worker(app.post("/api/games/{name}/preferences"))
    def prefer(name: str, request: bodies.Preferences) -> Json:
        def change(orders: PlatoonOrders, view: View) -> None:
            orders.standing.reactions = request.reactions or orders.standing.reactions
            if request.by_hand is not None:
                orders.set_by_hand(view, request.by_hand)

        return played(name, request, lambda match: match.change_orders(change))

    @on_worker(app.post("/api/games/{name}/resign"))
    def resign(name: str, request: bodies.Sitting) -> Json:
        """It needs no `Seen`, since a player may resign at any moment."""
        match = saved_games.match(name)
        match.resign(request.side)
        return {"unsaved": saved(name, match)}

    @on_worker(app.post("/api/games/{name}/save"))
    def save(name: str) -> Json:
        return {"unsaved": saved(name, saved_games.match(name))}


def _add_curtain(app: FastAPI, saved_games: SavedGames) -> None:
    @on_worker(app.post("/api/games/{name}/leave"))
    def leave(name: str, request: bodies.Seen) -> Json:
        match = _current(saved_games, name, request)
        match.close_curtain()
        return {"side": match.invited}

    @on_worker(app.post("/api/games/{name}/sit"))
    def sit(name: str, request: bodies.Sitting) -> Json:
        saved_games.match(name).open_curtain(request.side)
        return {"side": request.side}
