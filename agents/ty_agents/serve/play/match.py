"""One game in the browser: who makes each decision, and what each viewer has been shown."""

import datetime
import math
import secrets
import time
from collections.abc import Callable, Mapping
from typing import Any, Literal

from ty_agents.serve.http.guards import HttpError
from ty_agents.serve.map_layers import Json, unbracketed
from ty_agents.serve.play import choices
from ty_agents.serve.play.curtain import Curtain
from ty_agents.serve.play.platoon_orders import PlatoonOrders
from ty_agents.serve.play.screen import Screen
from ty_agents.serve.play.seated_agents import SeatedAgents
from ty_agents.serve.play.seats import Seats, StandingOrders
from ty_agents.serve.play.undo_stack import UndoStack
from ty_agents.serve.replay.opinions import hint
from ty_env import Game, View, decisions, undo, verdicts
from ty_env.game import Recorder
from ty_env.layout import PASS
from ty_env.terms import SIDES

Span = Literal["decision", "phase", "hold_unit", "hold_phase", "orders_phase", "orders_turn"]
"""How long the bot plays for a person, its reaction fire is held, or its platoons follow their orders."""
Chooser = Callable[[View], int]

_SECONDS, _FRAMES = 0.4, 40
"""The most that agents play on for one request, if the viewer sees everything."""
_FRAMES_IN_FOG, _FRAMES_UNDER_ORDERS = 4, 24
"""Under fog a request ends after so many frames and never by the clock, which would tell of unseen work."""


class Match:
    def __init__(
        self, game: Game, seats: Seats, agents: SeatedAgents, orders: Mapping[Any, StandingOrders], seed: int
    ) -> None:
        self.game, self.seats, self.agents = game, seats, agents
        self.shown_id, self.recorder = secrets.token_hex(4), Recorder(game, seats.players)
        self.unsaved, self.changed = True, datetime.datetime.now(datetime.UTC)
        self._standing: dict[str, tuple[Span, Any]] = {}
        self._undo = UndoStack()
        viewers: list[Any] = seats.people or [seats.viewer]
        self._screens: dict[str | None, Screen] = {viewer: Screen(game, viewer) for viewer in viewers}
        self.orders = {
            side: PlatoonOrders(self._view(side), seed, orders.get(side) or StandingOrders())
            for side in seats.people
        }
        self.battle = self._view(viewers[0]).battle if len(viewers) == 1 else game.battle.public
        """As far as everyone who can see the list of games knows it."""
        self._in_fog = viewers != [None] and self.battle.options["fog"] != "none"
        self.curtain = Curtain(self.battle.sources.scenario.attacker, self._in_fog) if viewers[1:] else None
        if self.curtain and not (game.to_act and self._in_fog):
            self.curtain.seated = game.to_act or SIDES[0]
        for viewer, screen in self._screens.items():
            screen.end_frame(deciding=viewer == self.player and self.waits_for_player)

    @property
    def player(self) -> str | None:
        """The side of the person at the screen."""
        return self.curtain.seated if self.curtain else next(iter(self.seats.people), None)

    @property
    def hidden(self) -> bool:
        """Whether the curtain is closed."""
        return self.curtain is not None and self.curtain.seated is None

    @property
    def screen(self) -> Screen:
        if self.hidden:
            raise HttpError(409, "the curtain is closed")
        return self._screens[self.player or self.seats.viewer]

    @property
    def reel(self) -> str:
        """Names the frames that the screen shows."""
        return self.shown_id + (self.player or "")

    @property
    def awaited(self) -> str | None:
        """The side of the person for whom the game waits, or None if it is over or can play on."""
        if (side := self.game.to_act) is None:
            return None
        if self.curtain and (due := self.curtain.due({each: self._view(each) for each in SIDES})):
            return due
        return None if self._chooser(side) else side

    @property
    def invited(self) -> str:
        """The side for which the curtain opens next. While a hidden unit reacts, that is the one moving."""
        return self.awaited or SIDES[self.game.to_act == SIDES[0]]

    @property
    def waits_for_player(self) -> bool:
        return self.player is not None and self.awaited == self.player

    def state(self, since: int) -> Json:
        screen, player, awaited, over = self.screen, self.player, self.awaited, self.game.to_act is None
        deciding = player is not None and awaited == player
        return {
            "reel": self.reel,
            "since": since,
            "frames": screen.shown.frames[since:],
            "decision": choices.decision(screen.view) if deciding else None,
            "over": over,
            "findings": _findings(self.game) if over else None,
            "handover": None if deciding else awaited,
            "undo": deciding and bool(self._undo),
            "orders": self.orders[player].laid_out(screen.view) if player and not over else None,
            "under_orders": self._is_under_orders(),
        }

    def players_view(self) -> View:
        if not self.waits_for_player:
            raise HttpError(409, "it is not your decision")
        return self.screen.view

    def hint(self, pick: int | None) -> Json:
        view = self.players_view()
        return hint(self.agents.of(view.side or ""), view, pick)

    def play(self, action: int, pick: int | None) -> None:
        """`pick` is the action that names the unit, for an action taken from its preview."""
        view = self.players_view()
        asked, side = view if pick is None else choices.after_pick(view, pick), view.side or ""
        asked.checked_action(action)
        self._keep_for_undo()
        if not self._is_under_orders():
            self._standing.pop(side, None)
        self.orders[side].take_in_hand(asked)
        if pick is not None:
            self._apply(pick)
        if len(asked.legal_actions()) > 1:
            self._apply(action)
        self._settle()

    def delegate(self, span: Span) -> None:
        view = self.players_view()
        side = view.side or ""
        if span.startswith("hold") and view.decision != "react":
            raise HttpError(409, "there is no reaction fire to hold")
        if span.startswith("orders") and self._is_under_orders():
            self.orders[side].waive(view)
        else:
            self.orders[side].start_afresh()
        self._standing[side] = span, _moment(view, span)
        if self._chooser(side):
            self._keep_for_undo()
            self._step()
        self._settle()

    def change_orders(self, change: Callable[[PlatoonOrders, View], None]) -> None:
        view = self.players_view()
        change(self.orders[view.side or ""], view)
        self._standing.pop(view.side or "", None)
        self._touch()

    def undo(self) -> None:
        side = self.players_view().side or ""
        if not self._undo:
            raise HttpError(409, "nothing can be undone, since a die was rolled or something was revealed")
        self.game, self.recorder, bookmarks = self._undo.pop()
        for screen, bookmark in zip(self._screens.values(), bookmarks, strict=True):
            screen.rewind(self.game, bookmark)
        self.orders[side].start_afresh()
        if self._chooser(side) or not self._is_under_orders():
            self._standing.pop(side, None)
        self._touch()
        self._settle()

    def resign(self, side: str) -> None:
        if side != self.player:
            raise HttpError(409, "only the person at the screen may resign")
        if self.game.to_act:
            self.game.forfeit(side)
            for screen in self._screens.values():
                screen.follow(self.game, None)
            self._touch()
            self._settle()

    def close_curtain(self) -> None:
        if not self.curtain or self.awaited in (None, self.player):
            raise HttpError(409, "it is not time to pass the screen")
        self.screen.watched, self.curtain.seated = len(self.screen.shown.frames), None
        self._undo.clear()

    def open_curtain(self, side: str) -> None:
        if not self.curtain or not self.hidden or side != self.invited:
            raise HttpError(409, "it is not that side's turn at the screen")
        self.curtain.seated = side
        self.screen.end_frame(self.waits_for_player)

    def advance(self) -> None:
        """Let the agents play, up to a person's next decision if they are quick."""
        deadline, frames = math.inf if self._in_fog else time.monotonic() + _SECONDS, self.screen.shown.frames
        most = (
            _FRAMES
            if not self._in_fog
            else _FRAMES_UNDER_ORDERS
            if self._is_under_orders()
            else _FRAMES_IN_FOG
        )
        enough = len(frames) + most
        while self.game.to_act and not self.awaited:
            self._step()
            self._settle()
            if time.monotonic() > deadline or len(frames) >= enough:
                break

    def hold_back(self, started: float, since: int) -> None:
        """Under fog, delay the answer to a request that came at `started`, when there were `since` frames."""
        if self._in_fog and self.player:
            events = [
                event for frame in self.screen.shown.frames[since:] for event in frame.get("events", ())
            ]
            self.agents.hold_back(started, events, self.player)

    def _view(self, side: str | None) -> View:
        return self._screens[side].view

    def _span(self, side: str) -> Span | None:
        span, moment = self._standing.get(side, (None, None))
        return span if span and moment == _moment(self._view(side), span) else None

    def _is_under_orders(self) -> bool:
        return (self._span(self.player or "") or "").startswith("orders")

    def _chooser(self, side: str) -> Chooser | None:
        """What makes the side's open decision, or None if a person must."""
        span = self._span(side)
        if side not in self.orders or span in ("decision", "phase"):
            return self.agents.act
        view, orders = self._view(side), self.orders[side]
        if span in ("hold_unit", "hold_phase") and view.decision == "react":
            return lambda view: PASS
        if self.curtain and side != self.player and decisions.would_betray(self.game):
            hides = view.decision == "react" and orders.standing.reactions == "ask_and_hide"
            return (lambda view: PASS) if hides else orders.commander.act
        if (
            self.curtain
            and orders.standing.reactions == "auto"
            and view.decision in ("react", "react_target")
        ):
            return orders.commander.act
        ordered = span in ("orders_phase", "orders_turn") and not orders.leaves_to_person(view)
        return orders.commander.act if ordered else None

    def _step(self) -> None:
        side = self.game.to_act or ""
        choose = self._chooser(side)
        assert choose is not None
        try:
            action = choose(self._view(side) if side in self._screens else self.game.view(side))
        except HttpError:
            if self._standing.pop(side, None):
                self._settle()
            raise
        self._apply(action)

    def _apply(self, action: int) -> None:
        actor, dice, before = self.game.to_act, undo.dice_rolled(self.game), self.screen.view
        self.game.apply(action)
        news = {viewer: screen.follow(self.game, actor) for viewer, screen in self._screens.items()}
        self._touch()
        quiet = bool(self._undo) and actor == self.player and dice == undo.dice_rolled(self.game)
        if not (quiet and undo.reveals_nothing(before, self.screen.view, news[actor])):
            self._undo.clear()

    def _keep_for_undo(self) -> None:
        bookmarks = [screen.bookmark(viewer == self.player) for viewer, screen in self._screens.items()]
        self._undo.push(self.game, self.recorder, bookmarks)

    def _touch(self) -> None:
        self.unsaved, self.changed = True, datetime.datetime.now(datetime.UTC)

    def _settle(self) -> None:
        if self.game.to_act is None or self.awaited:
            self.screen.end_frame(self.waits_for_player)


def _findings(game: Game) -> list[Json]:
    return [found._asdict() | {"goal": unbracketed(found.goal)} for found in verdicts.findings(game)]


def _moment(view: View, span: Span) -> Any:
    """A standing order lasts while this stays the same."""
    if span == "decision":
        return view
    turn, phase, phasing, unit = decisions.progress(view)
    return turn if span == "orders_turn" else (turn, phase, phasing, unit if span == "hold_unit" else None)
