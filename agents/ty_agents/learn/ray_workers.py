"""Collectors as Ray actors. A lost one costs its unfinished games, and another takes its place."""

import contextlib
import os
import pickle
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ALL_COMPLETED, FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch

from ty_agents.agent import short_hash
from ty_agents.arena.matchups import entrants
from ty_agents.baselines.scripted import Scripted
from ty_agents.cluster import check_same_versions, connected
from ty_agents.learn.collect.matches import NotFinite
from ty_agents.learn.collect.rollouts import Collector, Rollout, RolloutRequest
from ty_agents.learn.collect.scenario_mix import groups_of_run
from ty_agents.learn.collect.workers import WorkerFactory
from ty_agents.learn.model.factory import code_versions
from ty_agents.learn.network import Architecture
from ty_agents.learn.recipe import SELF, Recipe
from ty_agents.learn.training import keep_freed_memory
from ty_env import RULES_VERSION, Game
from ty_env.layout import FEATURES
from ty_env.scripts import DELEGATE

_ATTEMPTS = 3
"""Losses for each worker, with no rollout between them, at which the run gives up."""
_PATIENCE = 60
"""Seconds of waiting for workers to start before the user is told."""


@contextlib.contextmanager
def on_ray(address: str, recipe: Recipe) -> Iterator[WorkerFactory]:
    """Collect a run's games on a Ray cluster, for the length of a `with` block.

    Args:
        address: `HOST:PORT` or `auto` to join a running cluster, or `local` to start one on this machine.
        recipe: The run's recipe. Each of its `rollouts.workers` needs a core, and in a pair, two.

    Yields:
        The value to pass to `train` as `hire`.

    Raises:
        ConnectionError: No cluster answers at that address.
        ValueError: The cluster has too few cores.
    """
    count = recipe.rollouts.workers * len(recipe.learners())
    with connected(address, count) as ray:
        if (cores := int(ray.cluster_resources().get("CPU", 0))) < count:
            raise ValueError(
                f"{count} workers need a core each, and the Ray cluster has {cores}; "
                "lower --workers, or add a machine"
            )
        yield partial(RayWorkers, ray)


@dataclass
class _Slot:
    number: int
    generation: int
    """How many workers were lost here."""
    actor: Any
    ready: Future[None]
    job: Future[bytes] | None = None


class RayWorkers:
    """Requests and rollouts travel as bytes: Ray's own arrays are read-only, and pin its object store."""

    def __init__(self, ray: Any, recipe: Recipe, architecture: Architecture, seed: Sequence[int]) -> None:
        self._ray, self._kind, self._seed = ray, ray.remote(num_cpus=1)(_Actor), seed
        self._terms = recipe, architecture, Path.cwd(), _versions(recipe, architecture)
        self._agents: dict[str, str] = {}
        self._losses = 0
        self._slots = [self._start_worker(number, 0) for number in range(recipe.rollouts.workers)]
        try:
            self._await_starts(ALL_COMPLETED)
        except BaseException:
            self.close()
            raise

    def begin(self, request: RolloutRequest) -> None:
        """A replacement that is still starting, or has no machine to start on, holds nobody up."""
        self._request = request
        self._agents |= _agent_versions(request, self._agents)
        sent = self._ray.put(pickle.dumps(request, protocol=5))
        while not (slots := [slot for slot in self._slots if self._is_ready(slot)]):
            self._await_starts(FIRST_COMPLETED)
        for slot in slots:
            # A future fetches the rollout as soon as it is made, so that it outlives its machine.
            slot.job = slot.actor.collect.remote(sent, self._agents).future()

    def finish(self) -> list[Rollout]:
        while not (rollouts := list(self._delivered())):
            self.begin(self._request)
        self._losses = 0
        return rollouts

    def close(self) -> None:
        idle = [slot for slot in self._slots if slot.ready.done() and (slot.job is None or slot.job.done())]
        wait([slot.actor.close.remote().future() for slot in idle], timeout=5)
        for slot in self._slots:
            self._ray.kill(slot.actor)

    def _start_worker(self, number: int, generation: int) -> _Slot:
        """The first has the seed that a thread would have. A replacement must not repeat its games."""
        seed = [*self._seed, number, generation] if generation else [*self._seed, number]
        actor = self._kind.remote()
        return _Slot(number, generation, actor, actor.prepare.remote(seed, *self._terms).future())

    def _await_starts(self, until: str) -> None:
        starts = [slot.ready for slot in self._slots]
        done, waiting = wait(starts, _PATIENCE, until)
        if waiting and (until == ALL_COMPLETED or not done):
            _say(f"Waiting for {len(waiting)} Ray workers, which are compiling or have no free core.")
            wait(starts, None, until)

    def _is_ready(self, slot: _Slot) -> bool:
        return slot.ready.done() and self._survived(slot, slot.ready)

    def _delivered(self) -> Iterator[Rollout]:
        for slot in self._slots:
            if slot.job is not None and self._survived(slot, slot.job):
                job, slot.job = slot.job, None
                yield pickle.loads(job.result())

    def _survived(self, slot: _Slot, call: Future[Any]) -> bool:
        """An error in the worker's own code would only happen again, so it ends the run."""
        error = call.exception()
        if error is None:
            return True
        if isinstance(error, self._ray.exceptions.RayTaskError):
            cause = error.cause
            if isinstance(cause, NotFinite):
                raise cause from error
            words = cause if isinstance(cause, ValueError | OSError) else repr(cause)
            raise ChildProcessError(f"on a machine of the Ray cluster: {words}") from error
        self._losses += 1
        if self._losses >= _ATTEMPTS * len(self._slots):
            raise ChildProcessError(f"lost {self._losses} Ray workers in a row; the last: {error}") from error
        _say(f"Ray worker {slot.number} was lost with its unfinished games; starting another.")
        self._ray.kill(slot.actor)
        self._slots[slot.number] = self._start_worker(slot.number, slot.generation + 1)
        return False


class _Actor:
    """It prepares in a call of its own, because an error in a constructor looks like a lost worker."""

    def prepare(
        self,
        seed: Sequence[int],
        recipe: Recipe,
        architecture: Architecture,
        folder: Path,
        versions: Mapping[str, str],
    ) -> None:
        with contextlib.suppress(OSError):
            os.chdir(folder)
        torch.set_num_threads(1)
        keep_freed_memory()
        check_same_versions(_versions(recipe, architecture), versions)
        # This loads the engine, or compiles it, outside the run's budget.
        Game(1, 0)
        self._collector = Collector(recipe, architecture, seed)
        self._checked: set[str] = set()

    def collect(self, data: bytes, agents: Mapping[str, str]) -> bytes:
        request: RolloutRequest = pickle.loads(data)
        found = _agent_versions(request, self._checked)
        check_same_versions(found, agents)
        self._checked |= found.keys()
        return pickle.dumps(self._collector.collect(request), protocol=5)

    def close(self) -> None:
        self._collector.close()


def _versions(recipe: Recipe, architecture: Architecture) -> dict[str, str]:
    """What a worker reads from its own disk. One battle stands for a generated range."""
    program = f"{RULES_VERSION}-{short_hash(repr((FEATURES, Scripted(DELEGATE).version)).encode())}"
    names = [group.scenarios[0] for group in groups_of_run(recipe)]
    battles = {name: recipe.battle(name).data_hash for name in names}
    return {"ty-env": program} | battles | code_versions(architecture)


def _agent_versions(request: RolloutRequest, known: Collection[str]) -> dict[str, str]:
    """For the agents and classes that a worker loads by name. Weights travel in the request."""
    names = {opponent for _, opponent in request.pairings} - request.frozen.keys() - {SELF}
    names |= {request.teacher} if request.teacher else set()
    versions = {name: entrants([name], None)[0].version for name in sorted(names.difference(known))}
    for player in request.frozen.values():
        versions |= code_versions(player.architecture, known)
    return versions


def _say(message: str) -> None:
    print(message, file=sys.stderr)
