"""Plays one game between two entrants, and blames the one that breaks it."""

import contextlib
import os
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from ty_agents.agent import START_LIMIT, TIME_LIMIT, Agent, close, reset
from ty_agents.arena.clock import Clock
from ty_agents.arena.fixtures import Fault, Fixture, Outcome, Plan
from ty_agents.baselines.scripted import Scripted, finish
from ty_agents.loading import load, names_by_side, names_class
from ty_env import Game, IllegalAction
from ty_env.terms import SIDES, action_id

T = TypeVar("T")
_LONGEST_MESSAGE = 300
_KINDS: dict[type, str] = {TimeoutError: "timeout", IllegalAction: "illegal"}


class _Forfeit(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Referee:
    def __init__(self, plan: Plan, clock: Clock) -> None:
        self._plan, self._clock = plan, clock
        self._kept: dict[int, Agent] = {}

    def play(self, fixture: Fixture) -> Outcome:
        plan, fault = self._plan, None
        self._clock.new_game()
        game = Game(plan.battles[fixture.battle], plan.dice_seed(fixture))
        try:
            us, soviet = (self._seated(fixture, side) for side in range(2))
            if type(us) is Scripted and type(soviet) is Scripted and not plan.keep_actions:
                finish(game, us, soviet)
            while game.to_act is not None:
                self._decide(game, soviet if game.to_act == "soviet" else us)
        except _Forfeit as forfeit:
            fault = forfeit.fault
            game.forfeit(SIDES[fault.side])
        for side, entrant in enumerate(fixture.seats):
            if (fault and fault.side == side) or not _lasts(plan.entrants[entrant].source):
                self._dismiss(entrant)
        return outcome_of(game, fixture, fault, self._clock.actions if plan.keep_actions else ())

    def close(self) -> None:
        for entrant in list(self._kept):
            self._dismiss(entrant)

    def _seated(self, fixture: Fixture, side: int) -> Agent:
        entrant, seed = fixture.seats[side], self._plan.agent_seed(fixture, side)
        source, limit = self._plan.entrants[entrant].source, self._plan.time_limit
        if not isinstance(source, str | os.PathLike):
            agent = source
        elif entrant in self._kept:
            agent = self._kept[entrant]
        else:
            allowed = limit and max(limit, START_LIMIT)
            agent = self._timed(side, allowed, load, source, seed, time_limit=limit or TIME_LIMIT)
            self._kept[entrant] = agent
        self._timed(side, limit, reset, agent, SIDES[side], seed)
        return agent

    def _decide(self, game: Game, agent: Agent) -> None:
        side = SIDES.index(game.to_act)
        action = self._timed(side, self._plan.time_limit, agent.act, game.view(game.to_act))
        try:
            game.apply(action)
        except IllegalAction as error:
            raise _Forfeit(Fault(side, "illegal", str(error)[:_LONGEST_MESSAGE])) from None
        self._clock.note(action_id(action))

    def _timed(self, side: int, seconds: float | None, call: Callable[..., T], *args: Any, **named: Any) -> T:
        self._clock.start(side, seconds)
        try:
            answer = call(*args, **named)
        except (Exception, SystemExit) as error:
            late = self._clock.overtime > 0
            raise _Forfeit(timeout(side, self._plan) if late else _blamed(side, error)) from None
        else:
            if self._clock.overtime > 0:
                raise _Forfeit(timeout(side, self._plan))
            return answer
        finally:
            self._clock.stop()

    def _dismiss(self, entrant: int) -> None:
        """The game is decided by now, so a failure to close changes nothing."""
        if entrant in self._kept:
            with contextlib.suppress(Exception):
                close(self._kept.pop(entrant))


def _lasts(source: object) -> bool:
    """A user's class is built for each game, so that no game depends on which were played before it."""
    if not isinstance(source, str):
        return True
    return not any(map(names_class, names_by_side(source.strip()) or [source.strip()]))


def _blamed(side: int, error: BaseException) -> Fault:
    kind = _KINDS.get(type(error), "crash")
    place = traceback.extract_tb(error.__traceback__)[-1]
    ours = {"ty_agents", "ty_env"} & set(Path(place.filename).parent.parts[-3:])
    where = "" if ours else f" ({Path(place.filename).name}, line {place.lineno})"
    return Fault(side, kind, f"{type(error).__name__}: {error}"[:_LONGEST_MESSAGE] + where)


def timeout(side: int, plan: Plan) -> Fault:
    return Fault(side, "timeout", f"no answer within the time limit of {plan.time_limit:g} s")


def replayed(plan: Plan, fixture: Fixture, actions: tuple[int, ...], fault: Fault | None) -> Game:
    game = Game(plan.battles[fixture.battle], plan.dice_seed(fixture))
    for action in actions:
        game.apply(action)
    if fault:
        game.forfeit(SIDES[fault.side])
    return game


def outcome_of(game: Game, fixture: Fixture, fault: Fault | None, actions: tuple[int, ...]) -> Outcome:
    result = game.result
    assert result is not None
    return Outcome(fixture, result.winner, result.ending, result.turn, fault, actions)
