"""One game in the browser: who sits where, and what the viewer has been shown."""

import math
import secrets
import time
from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel

from ty_agents.agent import Agent, close, reset
from ty_agents.serve.frames import BrowserFrames
from ty_agents.serve.http.guards import HttpError
from ty_agents.serve.map_layers import Json
from ty_agents.serve.play import choices
from ty_agents.serve.replay.opinions import hiding_errors, hint
from ty_env import Game, View, decisions
from ty_env.game import Recorder
from ty_env.layout import PASS
from ty_env.notation.frames import starts_a_frame
from ty_env.terms import SIDES

SideName = Literal["us", "soviet"]
Span = Literal["decision", "phase", "hold_unit", "hold_phase"]
"""How long the bot plays for the player, or the player's reaction fire is held."""

_SECONDS, _FRAMES = 0.4, 40
"""The most that agents play on for one request, if the viewer sees everything."""
_FRAMES_IN_FOG = 4
"""Under fog a request ends after so many frames and never by the clock, which would tell of unseen work."""
_TICK, _LONGEST_ALLOWANCE = 0.1, 0.25
"""Seconds: the unit of an answer's time, and the most that is allowed for each chance to ask the enemy."""
_CHANCES = ("moves", "mounts", "dismounts", "flies", "fires")
"""After these acts of the player's, and in each new phase, the enemy may be asked something unseen."""


class Seats(BaseModel):
    """An agent's name for each side, or None for the player."""

    us: str | None
    soviet: str | None
    viewer: SideName | None
    """None is the umpire."""

    @property
    def player(self) -> str | None:
        return next((side for side in SIDES if getattr(self, side) is None), None)


class Match:
    def __init__(
        self, game: Game, seats: Seats, adviser: str, load: Callable[[str], Agent], seed: int
    ) -> None:
        self.game, self.seats, self.adviser = game, seats, adviser
        self._view = game.view(seats.viewer)
        self.battle = self._view.battle
        """As the viewer knows it."""
        self.shown, self.shown_id = BrowserFrames(self.battle), secrets.token_hex(4)
        self.recorder, self.unsaved = Recorder(game), True
        self._in_fog = seats.viewer is not None and self.battle.options["fog"] != "none"
        self._slowest = 0.0
        self._load, self._seed = load, seed
        self._agents: dict[str, Agent] = {}
        self._standing: tuple[Span, Any] | None = None
        self._unshown = self._view.events()
        self._events_read = len(self._unshown)
        self._end_frame()

    @property
    def waits_for_player(self) -> bool:
        to_act = self.game.to_act
        return to_act is not None and to_act == self.seats.player and not self._stands()

    def state(self, since: int) -> Json:
        return {
            "reel": self.shown_id,
            "since": since,
            "frames": self.shown.frames[since:],
            "decision": choices.decision(self._view) if self.waits_for_player else None,
            "over": self.game.to_act is None,
        }

    def players_view(self) -> View:
        if not self.waits_for_player:
            raise HttpError(409, "it is not your decision")
        return self._view

    def hint(self, pick: int | None) -> Json:
        view = self.players_view()
        return hint(self._agent(view.side or ""), view, pick)

    def play(self, action: int, pick: int | None) -> None:
        """`pick` is the action that names the unit, for an action taken from its preview."""
        view = self.players_view()
        asked = view if pick is None else choices.after_pick(view, pick)
        asked.checked_action(action)
        self._standing = None
        if pick is not None:
            self._apply(pick)
        if len(asked.legal_actions()) > 1:
            self._apply(action)
        self._settle()

    def delegate(self, span: Span) -> None:
        view = self.players_view()
        if span.startswith("hold") and view.decision != "react":
            raise HttpError(409, "there is no reaction fire to hold")
        self._standing = span, self._moment(span)
        self._step()
        self._settle()

    def resign(self) -> None:
        self.game.forfeit(self.players_view().side or "")
        self._look()
        self._end_frame()

    def advance(self) -> None:
        """Let the agents play, up to the player's next decision if they are quick."""
        deadline = math.inf if self._in_fog else time.monotonic() + _SECONDS
        enough = len(self.shown.frames) + (_FRAMES_IN_FOG if self._in_fog else _FRAMES)
        while self.game.to_act and not self.waits_for_player:
            self._step()
            self._settle()
            if time.monotonic() > deadline or len(self.shown.frames) >= enough:
                break

    def hold_back(self, started: float, since: int) -> None:
        """Wait as long as if the enemy had been asked at every chance, so that the pace tells nothing.

        Args:
            started: When the request came, by `time.monotonic`.
            since: How many frames there were then.
        """
        events = [event for frame in self.shown.frames[since:] for event in frame.get("events", ())]
        own = [event["event"] for event in events if event.get("side") == self.seats.player]
        chances = sum(kind in _CHANCES for kind in own) + sum(event["event"] == "phase" for event in events)
        if self._in_fog and self.seats.player and chances:
            taken = time.monotonic() - started
            due = max(taken, _TICK / 2 + chances * min(self._slowest, _LONGEST_ALLOWANCE))
            time.sleep(math.ceil(due / _TICK) * _TICK - taken)

    def close(self) -> None:
        for agent in self._agents.values():
            close(agent)
        self._agents.clear()

    def _agent(self, side: str) -> Agent:
        """The player's own seat holds the bot that gives hints."""
        if side not in self._agents:
            with hiding_errors(self._name(side)):
                agent = self._load(self._name(side))
                reset(agent, side, self._seed + SIDES.index(side))
            self._agents[side] = agent
        return self._agents[side]

    def _name(self, side: str) -> str:
        return getattr(self.seats, side) or self.adviser

    def _moment(self, span: Span) -> Any:
        """A standing order lasts while this stays the same."""
        if span == "decision":
            return self._view
        turn, phase, phasing, unit = decisions.progress(self._view)
        return turn, phase, phasing, unit if span == "hold_unit" else None

    def _stands(self) -> bool:
        if self._standing is None or self._standing[1] != self._moment(self._standing[0]):
            return False
        return not self._standing[0].startswith("hold") or self._view.decision == "react"

    def _step(self) -> None:
        side = self.game.to_act or ""
        if side == self.seats.player and self._standing and self._standing[0].startswith("hold"):
            self._apply(PASS)
            return
        try:
            agent, view = self._agent(side), self.game.view(side)
            started = time.monotonic()
            with hiding_errors(self._name(side)):
                action = view.checked_action(agent.act(view))
            if side != self.seats.player:
                self._slowest = max(self._slowest, time.monotonic() - started)
        except HttpError:
            self._standing = None
            raise
        self._apply(action)

    def _apply(self, action: int) -> None:
        """A frame ends where the next unit is seen to act. So it never shows that the enemy was asked."""
        before, earlier, actor = self._view, self._unshown, self.game.to_act
        self.game.apply(action)
        news = self._look()
        if starts_a_frame(actor, earlier, news):
            self._show(before, earlier, waiting=True)
            self._unshown = news

    def _look(self) -> list[Json]:
        self._view, self.unsaved = self.game.view(self.seats.viewer), True
        news = self._view.events(self._events_read)
        self._events_read += len(news)
        self._unshown = self._unshown + news
        return news

    def _settle(self) -> None:
        if self.game.to_act is None or self.waits_for_player:
            self._end_frame()

    def _end_frame(self) -> None:
        self._show(self._view, self._unshown, waiting=not self.waits_for_player)
        self._unshown = []

    def _show(self, view: View, events: list[Json], waiting: bool) -> None:
        position = view.to_dict()
        if waiting:
            shots = {"shots": position["pending"].get("shots", ())}
            position |= {"to_act": None, "decision": None, "pending": shots}
        self.shown.add(position, events)
