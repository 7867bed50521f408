"""A process that plays games, and its supervisor, which survives whatever an agent does to that process."""

import contextlib
import os
import pickle
import queue
import random
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import IO, Any

import cloudpickle
import numpy as np

from ty_agents.agent import derived_seed
from ty_agents.arena.clock import NOBODY, Clock
from ty_agents.arena.fixtures import Fault, Fixture, Outcome, Plan
from ty_agents.arena.referee import Referee, outcome_of, replayed, timeout
from ty_agents.processes import Child, how_it_ended

_GRACE = 0.25
"""Seconds past the deadline before the process is killed. A `cmd:` agent ends its own program by then."""
_ATTEMPTS = 3
_FROM_OUTSIDE = (-9, -signal.SIGTERM)
"""Exit codes that tell of the system or the user, rather than of an agent."""

# The real output is put aside first, so that nothing an import or an agent prints can reach it.
_BOOT = """
import os, pickle, sys
orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.path[:] = pickle.load(orders)
from ty_agents.arena.worker import serve
serve(orders, reports)
"""


def packed(plan: Plan) -> bytes:
    try:
        return bytes(cloudpickle.dumps(plan))
    except Exception as error:
        mend = "give its name instead, or use workers=1 and no time limit"
        raise ValueError(f"an agent cannot be sent to another process ({error}); {mend}") from error


class Worker:
    """Its process starts when it is first needed, and again after each loss."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._packed = plan, packed(plan)
        self._child: Child | None = None
        self._reports: queue.SimpleQueue[Outcome | None] = queue.SimpleQueue()
        self._cancelled = False
        self._clock = Clock()

    def play(self, fixtures: Sequence[Fixture]) -> Iterator[Outcome]:
        waiting, losses = list(fixtures), 0
        while waiting and not self._cancelled:
            self._send(waiting)
            while waiting and isinstance(report := self._report(), Outcome):
                del waiting[0]
                losses = 0
                yield report
            if waiting and not self._cancelled:
                losses += 1
                if outcome := self._inquest(waiting[0], report == "stalled", losses):
                    del waiting[0]
                    losses = 0
                    yield outcome

    def cancel(self) -> None:
        """Any thread may call this. It makes `play` return."""
        self._cancelled = True

    def close(self) -> None:
        if self._child:
            self._child.close(patience=0 if self._cancelled else 2)
        self._child = None
        self._clock.drop_name()

    def _send(self, fixtures: list[Fixture]) -> None:
        messages: list[Any] = [fixtures]
        if self._child is None:
            self._clock.drop_name()
            self._clock = Clock.shared()
            # The workers already fill the cores.
            environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", **os.environ}
            self._child = Child([sys.executable, "-P", "-u", "-c", _BOOT], environment)
            self._reports = queue.SimpleQueue()
            threading.Thread(target=_listen, args=(self._child.output, self._reports), daemon=True).start()
            messages = [sys.path, (self._packed, self._clock.path), fixtures]
        with contextlib.suppress(OSError):
            self._child.input.write(b"".join(map(pickle.dumps, messages)))
            self._child.input.flush()

    def _report(self) -> Outcome | str:
        while not self._cancelled:
            try:
                return self._reports.get(timeout=0.05) or "gone"
            except queue.Empty:
                if self._clock.overtime > _GRACE:
                    return "stalled"
        return "cancelled"

    def _inquest(self, fixture: Fixture, stalled: bool, losses: int) -> Outcome | None:
        """The forfeit of whoever was thinking, or None if the game is to be played again."""
        assert self._child is not None
        code, self._child = self._child.close(patience=0 if stalled else 1), None
        side, actions = self._clock.side, self._clock.actions
        if side == NOBODY and losses >= _ATTEMPTS:
            raise ChildProcessError(f"a worker process {how_it_ended(code)}, {losses} times in a row")
        if side == NOBODY or (not stalled and code in _FROM_OUTSIDE and losses == 1):
            return None
        crash = Fault(side, "crash", f"its process {how_it_ended(code)}")
        fault = timeout(side, self._plan) if stalled else crash
        game = replayed(self._plan, fixture, actions, fault)
        return outcome_of(game, fixture, fault, actions if self._plan.keep_actions else ())


def _messages(pipe: IO[bytes]) -> Iterator[Any]:
    """Both ends of the pipe are this module."""
    with contextlib.suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def _listen(pipe: IO[bytes], reports: "queue.SimpleQueue[Outcome | None]") -> None:
    for outcome in _messages(pipe):
        reports.put(outcome)
    reports.put(None)


def serve(orders: IO[bytes], reports: IO[bytes]) -> None:
    data, path = pickle.load(orders)
    clock = Clock(path)
    clock.drop_name()
    plan: Plan = pickle.loads(data)
    referee = Referee(plan, clock)
    for fixtures in _messages(orders):
        for fixture in fixtures:
            _seed_shared_generators(derived_seed("shared", plan.agent_seed(fixture, 0)))
            pickle.dump(referee.play(fixture), reports)
            reports.flush()
    referee.close()


def _seed_shared_generators(seed: int) -> None:
    """So that an agent that draws from them plays alike in whichever process it is."""
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
