"""Playing a list of games: in this process, on this machine's cores, or on Ray."""

import contextlib
import os
import queue
import threading
from collections.abc import Callable, Generator, Iterator, Sequence

from ty_agents.arena.decision_timer import DecisionTimer
from ty_agents.arena.matchups import GameResult, Matchup, Plan, checked_count
from ty_agents.arena.referee import Referee
from ty_agents.arena.worker import Worker
from ty_agents.signals import recorded_interrupts

Progress = Callable[[int, int], None]
"""Told the games finished and the games in all."""
GameResults = Generator[GameResult, None, None]
_GAMES_FOR_A_PROCESS = 250
"""Compiled scripts play about this many in the time that a process takes to start."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_games(
    plan: Plan, matchups: Sequence[Matchup], workers: int | None, ray_address: str | None = None
) -> contextlib.closing[GameResults]:
    """Results as they come, in any order. Leaving the `with` block ends every process it started."""
    count = cores() if workers is None else checked_count("workers", workers)
    if ray_address is not None and matchups:
        from ty_agents.arena.remote import on_ray

        return contextlib.closing(on_ray(plan, _batches(plan, matchups, count), ray_address, count))
    if plan.all_compiled and workers is None:
        count = min(count, 1 + len(matchups) // _GAMES_FOR_A_PROCESS)
    if count == 1 and (plan.all_compiled or plan.time_limit is None):
        return contextlib.closing(_in_this_process(plan, matchups))
    return contextlib.closing(_on_workers(plan, matchups, count))


def _batches(plan: Plan, matchups: Sequence[Matchup], workers: int) -> list[Sequence[Matchup]]:
    """Several games at a time only where one takes less time than sending it."""
    size = max(1, min(16 if plan.all_compiled else 1, len(matchups) // (4 * workers)))
    return [matchups[start : start + size] for start in range(0, len(matchups), size)]


def _in_this_process(plan: Plan, matchups: Sequence[Matchup]) -> GameResults:
    with (
        recorded_interrupts() as raised,
        contextlib.closing(Referee(plan, DecisionTimer(), raised)) as referee,
    ):
        for matchup in matchups:
            yield referee.play(matchup)
            referee.close_finished()


def _on_workers(plan: Plan, matchups: Sequence[Matchup], count: int) -> GameResults:
    batches = _batches(plan, matchups, count)
    work = iter(batches)
    done: queue.SimpleQueue[GameResult | BaseException] = queue.SimpleQueue()
    workers = [Worker(plan) for _ in range(min(count, len(batches)))]
    threads = [threading.Thread(target=_drive, args=(worker, work, done), daemon=True) for worker in workers]
    for thread in threads:
        thread.start()
    try:
        for _ in matchups:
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
    worker: Worker, work: Iterator[Sequence[Matchup]], done: "queue.SimpleQueue[GameResult | BaseException]"
) -> None:
    with contextlib.closing(worker):
        try:
            for batch in work:
                for outcome in worker.play(batch):
                    done.put(outcome)
        except BaseException as error:
            done.put(error)
