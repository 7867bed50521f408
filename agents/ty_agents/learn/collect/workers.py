"""Running the collectors. Threads are enough on one machine: the engine and torch release the GIL."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from typing import Protocol

from ty_agents.learn.collect.rollouts import Collector, Rollout, RolloutRequest
from ty_agents.learn.network import Architecture
from ty_agents.learn.recipe import Recipe


class Workers(Protocol):
    def begin(self, request: RolloutRequest) -> None:
        """Set every collector to work on the request."""

    def finish(self) -> list[Rollout]:
        """Wait for the request last begun. At least one rollout comes back."""

    def close(self) -> None: ...


WorkerFactory = Callable[[Recipe, Architecture, Sequence[int]], Workers]
"""Makes the workers for a run. Each collector adds its own number to the seed."""


class ThreadWorkers:
    def __init__(self, recipe: Recipe, architecture: Architecture, seed: Sequence[int]) -> None:
        count = recipe.rollouts.workers
        self._collectors = [Collector(recipe, architecture, [*seed, number]) for number in range(count)]
        self._pool = ThreadPoolExecutor(count)
        self._jobs: list[Future[Rollout]] = []

    def begin(self, request: RolloutRequest) -> None:
        self._jobs = [self._pool.submit(collector.collect, request) for collector in self._collectors]

    def finish(self) -> list[Rollout]:
        for job in wait(self._jobs, return_when=FIRST_EXCEPTION).done:
            job.result()
        return [job.result() for job in self._jobs]

    def close(self) -> None:
        while wait(self._jobs, timeout=0.1).not_done:
            for collector in self._collectors:
                collector.cancel()
        self._pool.shutdown()
        for collector in self._collectors:
            collector.close()
