"""Gets a list of games played: in this process, on this machine's cores, or on Ray."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable, Generator, Iterator, Sequence

from ty_agents.arena.clock import Clock
from ty_agents.arena.fixtures import Fixture, Outcome, Plan, checked_count
from ty_agents.arena.referee import Referee
from ty_agents.arena.worker import Worker
from ty_agents.signals import recorded_interrupts

Progress = Callable[[int, int], None]
"""Told the games finished and the games in all."""
Outcomes = Generator[Outcome, None, None]
_GAMES_FOR_A_PROCESS = 250
"""Compiled scripts play about this many in the time that a process takes to start."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def played(
    plan: Plan, fixtures: Sequence[Fixture], workers: int | None, ray_address: str | None = None
) -> contextlib.closing[Outcomes]:
    """Outcomes as they come, in any order. Leaving the `with` block ends every process that was started."""
    count = cores() if workers is None else checked_count("workers", workers)
    if ray_address is not None and fixtures:
        from ty_agents.arena.remote import on_ray

        return contextlib.closing(on_ray(plan, _batches(plan, fixtures, count), ray_address, count))
    if plan.all_compiled and workers is None:
        count = min(count, 1 + len(fixtures) // _GAMES_FOR_A_PROCESS)
    if count == 1 and (plan.all_compiled or plan.time_limit is None):
        return contextlib.closing(_here(plan, fixtures))
    return contextlib.closing(_on_workers(plan, fixtures, count))


def _batches(plan: Plan, fixtures: Sequence[Fixture], workers: int) -> list[Sequence[Fixture]]:
    """Several games at a time only where one takes less time than sending it."""
    size = max(1, min(16 if plan.all_compiled else 1, len(fixtures) // (4 * workers)))
    return [fixtures[start : start + size] for start in range(0, len(fixtures), size)]


def _here(plan: Plan, fixtures: Sequence[Fixture]) -> Outcomes:
    with recorded_interrupts() as raised, contextlib.closing(Referee(plan, Clock(), raised)) as referee:
        for fixture in fixtures:
            yield referee.play(fixture)
            referee.close_spent()


def _on_workers(plan: Plan, fixtures: Sequence[Fixture], count: int) -> Outcomes:
    batches = _batches(plan, fixtures, count)
    work = iter(batches)
    done: queue.SimpleQueue[Outcome | BaseException] = queue.SimpleQueue()
    workers = [Worker(plan) for _ in range(min(count, len(batches)))]
    threads = [threading.Thread(target=_drive, args=(worker, work, done), daemon=True) for worker in workers]
    for thread in threads:
        thread.start()
    try:
        for _ in fixtures:
            if isinstance(outcome := done.get(), BaseException):
                raise outcome
            yield outcome
    except BaseException:
        batches.clear()
        for worker in workers:
            worker.cancel()
        raise
    finally:
        for thread in threads:
            thread.join()


def _drive(
    worker: Worker, work: Iterator[Sequence[Fixture]], done: "queue.SimpleQueue[Outcome | BaseException]"
) -> None:
    with contextlib.closing(worker):
        try:
            for batch in work:
                for outcome in worker.play(batch):
                    done.put(outcome)
        except BaseException as error:
            done.put(error)
