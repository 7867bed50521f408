"""Playing one game between two agents. One that crashes, overruns or acts illegally forfeits."""

import contextlib
import os
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from ty_agents.agent import (
    CLOSE_LIMIT,
    START_LIMIT,
    TIME_LIMIT,
    Agent,
    close,
    decide,
    derived_seed,
    described,
    printable,
    reset,
    shared_generators_seeded,
)
from ty_agents.arena.decision_timer import NOBODY, DecisionTimer
from ty_agents.arena.matchups import Fault, GameResult, Matchup, Plan
from ty_agents.baselines.scripted import compiled_agent
from ty_agents.loading import load, runs_user_code
from ty_agents.processes import leave_if_forked
from ty_env import Game, IllegalAction
from ty_env.simulation import finish
from ty_env.terms import SIDES

T = TypeVar("T")
_LONGEST_MESSAGE = 300
_KINDS: dict[type, str] = {TimeoutError: "timeout", IllegalAction: "illegal"}


class _Forfeit(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Referee:
    """`interruptions` collects what signal handlers raise. Any other KeyboardInterrupt is the agent's."""

    def __init__(self, plan: Plan, timer: DecisionTimer, interruptions: Sequence[BaseException] = ()) -> None:
        self._plan, self._timer, self._interruptions = plan, timer, interruptions
        self._process = os.getpid()
        self._kept: dict[int, Agent] = {}
        self._to_close: list[Agent] = []

    def play(self, matchup: Matchup) -> GameResult:
        """Report the outcome before calling `close_finished`, which an agent can hang."""
        if self._plan.is_compiled(matchup):
            return self._play(matchup)
        with shared_generators_seeded(derived_seed("shared", self._plan.agent_seed(matchup, 0))):
            return self._play(matchup)

    def _play(self, matchup: Matchup) -> GameResult:
        plan, fault = self._plan, None
        decisions, delegated = [0, 0], [0, 0]
        self._timer.new_game()
        game = Game(plan.battles[matchup.battle], plan.dice_seed(matchup))
        try:
            us, soviet = (self._seated(matchup, side) for side in range(2))
            if not plan.keep_actions and (first := compiled_agent(us)) and (second := compiled_agent(soviet)):
                decisions, delegated = map(list, zip(*finish(game, first, second), strict=True))
            while game.to_act is not None:
                side = SIDES.index(game.to_act)
                delegated[side] += self._decide(game, side, (us, soviet)[side])
                decisions[side] += 1
        except _Forfeit as forfeit:
            fault = forfeit.fault
            game.forfeit(SIDES[fault.side])
        for side, entrant in enumerate(matchup.seats):
            # A user's class is built for each game, so that no game depends on those played before it.
            finished = (fault and fault.side == side) or runs_user_code(plan.entrants[entrant].source)
            if finished and entrant in self._kept:
                self._to_close.append(self._kept.pop(entrant))
        outcome = outcome_of(game, matchup, fault, self._timer.actions)
        return outcome._replace(
            decisions=(decisions[0], decisions[1]), delegated=(delegated[0], delegated[1])
        )

    def close_finished(self) -> None:
        """Their games are decided, so a failure to close changes nothing."""
        while self._to_close:
            with contextlib.suppress(_Forfeit):
                self._timed(NOBODY, close_limit(self._plan), close, self._to_close.pop())

    def close(self) -> None:
        self._to_close += self._kept.values()
        self._kept.clear()
        self.close_finished()

    def _seated(self, matchup: Matchup, side: int) -> Agent:
        entrant, seed = matchup.seats[side], self._plan.agent_seed(matchup, side)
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

    def _decide(self, game: Game, side: int, agent: Agent) -> bool:
        """Play the agent's choice, and say whether a script made it."""
        action, delegated = self._timed(side, self._plan.time_limit, decide, agent, game.view(SIDES[side]))
        try:
            game.apply(action)
        except IllegalAction as error:
            raise _Forfeit(Fault(side, "illegal", printable(str(error))[:_LONGEST_MESSAGE])) from None
        self._timer.note(action)
        return delegated > 0

    def _timed(self, side: int, seconds: float | None, call: Callable[..., T], *args: Any, **named: Any) -> T:
        fault = None
        self._timer.start(side, seconds)
        try:
            answer = call(*args, **named)
        except BaseException as error:
            fault = _fault_from(side, error)
        leave_if_forked(self._process)
        late = self._timer.overtime > 0
        self._timer.stop()
        if self._interruptions and side != NOBODY:
            raise self._interruptions[0]
        if late and side != NOBODY:
            fault = timeout(side, self._plan)
        if fault:
            raise _Forfeit(fault)
        return answer


def close_limit(plan: Plan) -> float:
    return min(max(plan.time_limit or CLOSE_LIMIT, 2), CLOSE_LIMIT)


def _fault_from(side: int, error: BaseException) -> Fault:
    kind = _KINDS.get(type(error), "crash")
    place = traceback.extract_tb(error.__traceback__)[-1]
    ours = {"ty_agents", "ty_env"} & set(Path(place.filename).parent.parts[-3:])
    where = "" if ours else printable(f" ({Path(place.filename).name}, line {place.lineno})")
    return Fault(side, kind, described(error)[:_LONGEST_MESSAGE] + where)


def timeout(side: int, plan: Plan) -> Fault:
    return Fault(side, "timeout", f"no answer within the time limit of {plan.time_limit:g} s")


def replayed(plan: Plan, matchup: Matchup, actions: tuple[int, ...], fault: Fault | None) -> Game:
    game = Game(plan.battles[matchup.battle], plan.dice_seed(matchup))
    for action in actions:
        game.apply(action)
    if fault:
        game.forfeit(SIDES[fault.side])
    return game


def outcome_of(game: Game, matchup: Matchup, fault: Fault | None, actions: tuple[int, ...]) -> GameResult:
    result = game.result
    assert result is not None
    return GameResult(matchup, result.winner, result.ending, result.turn, fault, actions)
