"""A process that plays games, and its supervisor, which survives whatever an agent does to that process."""

import pickle
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ty_agents.agent import START_LIMIT
from ty_agents.arena.decision_timer import NOBODY, DecisionTimer
from ty_agents.arena.matchups import Fault, GameResult, Matchup, Plan
from ty_agents.arena.referee import Referee, close_limit, outcome_of, replayed, timeout
from ty_agents.processes import PythonChild, how_it_ended, pickled

_GRACE = 0.25
"""Seconds past the deadline before the process is killed. A `cmd:` agent ends its own program by then."""
_ATTEMPTS = 3
_FROM_OUTSIDE = (-9, -signal.SIGTERM)
"""Exit codes that tell of the system or the user, rather than of an agent."""


class Worker:
    """Its process starts when it is first needed, and again after each loss."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._pickled = plan, pickled(plan)
        self._child: PythonChild | None = None
        self._cancelled = False
        self._timer = DecisionTimer()

    def play(self, matchups: Sequence[Matchup]) -> Iterator[GameResult]:
        waiting, losses = list(matchups), 0
        while waiting and not self._cancelled:
            child, message = self._request(waiting)
            try:
                while waiting:
                    outcome = child.ask(message, lambda: self._cancelled or self._timer.overtime > _GRACE)
                    del waiting[0]
                    message, losses = b"", 0
                    yield outcome
            except (TimeoutError, EOFError) as error:
                losses += 1
                stalled = isinstance(error, TimeoutError)
                if not self._cancelled and (outcome := self._assign_blame(waiting[0], stalled, losses)):
                    del waiting[0]
                    losses = 0
                    yield outcome

    def cancel(self) -> None:
        """Any thread may call this. It makes `play` return."""
        self._cancelled = True

    def close(self) -> None:
        if self._child:
            self._child.close(patience=0 if self._cancelled else close_limit(self._plan))
        self._child = None
        self._timer.drop_name()

    def _request(self, matchups: list[Matchup]) -> tuple[PythonChild, bytes]:
        opening = b""
        if self._child is None:
            self._timer.drop_name()
            self._timer = DecisionTimer.shared()
            self._child = PythonChild(_serve)
            opening = pickle.dumps((self._pickled, self._timer.path))
        return self._child, opening + pickle.dumps(matchups)

    def _assign_blame(self, matchup: Matchup, stalled: bool, losses: int) -> GameResult | None:
        """The forfeit of whoever was thinking, or None if the game is to be played again."""
        assert self._child is not None
        code, self._child = self._child.close(patience=0 if stalled else 1), None
        side, actions = self._timer.side, self._timer.actions
        if side == NOBODY and losses >= _ATTEMPTS:
            ending = "did not start in time" if stalled else how_it_ended(code)
            raise ChildProcessError(f"a worker process {ending}, {losses} times in a row")
        if side == NOBODY or (not stalled and code in _FROM_OUTSIDE and losses == 1):
            return None
        crash = Fault(side, "crash", f"its process {how_it_ended(code)}")
        fault = timeout(side, self._plan) if stalled else crash
        return outcome_of(replayed(self._plan, matchup, actions, fault), matchup, fault, actions)


def _serve(requests: Iterator[Any], report: Callable[[object], None]) -> None:
    data, path = next(requests)
    timer = DecisionTimer(path)
    timer.drop_name()
    # Unpickling an agent runs its code.
    timer.start(NOBODY, 5 * START_LIMIT)
    plan: Plan = pickle.loads(data)
    timer.stop()
    referee = Referee(plan, timer)
    for matchups in requests:
        for matchup in matchups:
            report(referee.play(matchup))
            referee.close_finished()
    referee.close()
