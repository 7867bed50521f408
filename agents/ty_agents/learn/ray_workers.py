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
from ty_agents.arena.fixtures import entrants
from ty_agents.baselines.scripted import Scripted
from ty_agents.cluster import check_same_versions, connected
from ty_agents.learn.collect.matches import NotFinite
from ty_agents.learn.collect.rollouts import Collector, Order, Rollout
from ty_agents.learn.collect.scenario_mix import fronts_of
from ty_agents.learn.collect.workers import Hire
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
def on_ray(address: str, recipe: Recipe) -> Iterator[Hire]:
    """The `hire` for `train`. A cluster that will not do is refused here, before the run writes anything."""
    count = recipe.rollouts.workers
    with connected(address, count) as ray:
        if (cores := int(ray.cluster_resources().get("CPU", 0))) < count:
            raise ValueError(
                f"{count} workers need a core each, and the Ray cluster has {cores}; "
                "lower --workers, or add a machine"
            )
        yield partial(RayWorkers, ray)


@dataclass
class _Post:
    number: int
    generation: int
    """How many workers were lost here."""
    actor: Any
    ready: Future[None]
    job: Future[bytes] | None = None


class RayWorkers:
    """Orders and rollouts travel as bytes: Ray's own arrays are read-only, and pin its object store."""

    def __init__(self, ray: Any, recipe: Recipe, architecture: Architecture, seed: Sequence[int]) -> None:
        self._ray, self._kind, self._seed = ray, ray.remote(num_cpus=1)(_Actor), seed
        self._terms = recipe, architecture, Path.cwd(), _versions(recipe)
        self._agents: dict[str, str] = {}
        self._losses = 0
        self._posts = [self._hire(number, 0) for number in range(recipe.rollouts.workers)]
        try:
            self._await_starts(ALL_COMPLETED)
        except BaseException:
            self.close()
            raise

    def begin(self, order: Order) -> None:
        """A replacement that is still starting, or has no machine to start on, holds nobody up."""
        self._order = order
        self._agents |= _agent_versions(order, self._agents)
        sent = self._ray.put(pickle.dumps(order, protocol=5))
        while not (posts := [post for post in self._posts if self._is_ready(post)]):
            self._await_starts(FIRST_COMPLETED)
        for post in posts:
            # A future fetches the rollout as soon as it is made, so that it outlives its machine.
            post.job = post.actor.collect.remote(sent, self._agents).future()

    def finish(self) -> list[Rollout]:
        while not (rollouts := list(self._delivered())):
            self.begin(self._order)
        self._losses = 0
        return rollouts

    def close(self) -> None:
        idle = [post for post in self._posts if post.ready.done() and (post.job is None or post.job.done())]
        wait([post.actor.close.remote().future() for post in idle], timeout=5)
        for post in self._posts:
            self._ray.kill(post.actor)

    def _hire(self, number: int, generation: int) -> _Post:
        """The first has the seed that a thread would have. A replacement must not repeat its games."""
        seed = [*self._seed, number, generation] if generation else [*self._seed, number]
        actor = self._kind.remote()
        return _Post(number, generation, actor, actor.prepare.remote(seed, *self._terms).future())

    def _await_starts(self, until: str) -> None:
        starts = [post.ready for post in self._posts]
        done, waiting = wait(starts, _PATIENCE, until)
        if waiting and (until == ALL_COMPLETED or not done):
            _say(f"Waiting for {len(waiting)} Ray workers, which are compiling or have no free core.")
            wait(starts, None, until)

    def _is_ready(self, post: _Post) -> bool:
        return post.ready.done() and self._survived(post, post.ready)

    def _delivered(self) -> Iterator[Rollout]:
        for post in self._posts:
            if post.job is not None and self._survived(post, post.job):
                job, post.job = post.job, None
                yield pickle.loads(job.result())

    def _survived(self, post: _Post, call: Future[Any]) -> bool:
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
        if self._losses >= _ATTEMPTS * len(self._posts):
            raise ChildProcessError(f"lost {self._losses} Ray workers in a row; the last: {error}") from error
        _say(f"Ray worker {post.number} was lost with its unfinished games; starting another.")
        self._ray.kill(post.actor)
        self._posts[post.number] = self._hire(post.number, post.generation + 1)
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
        check_same_versions(_versions(recipe), versions)
        # This loads the engine, or compiles it, outside the run's budget.
        Game(1, 0)
        self._collector = Collector(recipe, architecture, seed)
        self._checked: set[str] = set()

    def collect(self, data: bytes, agents: Mapping[str, str]) -> bytes:
        order: Order = pickle.loads(data)
        found = _agent_versions(order, self._checked)
        check_same_versions(found, agents)
        self._checked |= found.keys()
        return pickle.dumps(self._collector.collect(order), protocol=5)

    def close(self) -> None:
        self._collector.close()


def _versions(recipe: Recipe) -> dict[str, str]:
    """What a worker reads from its own disk. One battle stands for a generated range."""
    program = f"{RULES_VERSION}-{short_hash(repr((FEATURES, Scripted(DELEGATE).version)).encode())}"
    names = [front.scenarios[0] for front in fronts_of(recipe)]
    return {"ty-env": program} | {name: recipe.battle(name).data_hash for name in names}


def _agent_versions(order: Order, known: Collection[str]) -> dict[str, str]:
    """For the agents that a worker loads by name. Networks travel in the order."""
    names = {opponent for _, opponent in order.pairings} - order.frozen.keys() - {SELF}
    names |= {order.teacher} if order.teacher else set()
    return {name: entrants([name], None)[0].version for name in sorted(names.difference(known))}


def _say(message: str) -> None:
    print(message, file=sys.stderr)
