"""Games on a Ray cluster. Each task supervises a `Worker`, so forfeits are judged as on one machine."""

import itertools
import pickle
from collections.abc import Generator, Iterable, Sequence

from ty_agents.arena.matchups import GameResult, Matchup, Plan, entrants
from ty_agents.arena.worker import Worker
from ty_agents.cluster import check_same_versions, connected
from ty_agents.processes import pickled
from ty_env import RULES_VERSION

_RETRIES = 8
"""For a task whose Ray worker or machine is lost."""
_workers: dict[bytes, Worker] = {}
"""In each Ray worker, the process for the plan that it played last."""


def on_ray(
    plan: Plan, batches: Iterable[Sequence[Matchup]], address: str, cpus: int
) -> Generator[GameResult, None, None]:
    with connected(address, cpus) as ray:
        task, shared = ray.remote(num_cpus=1, max_retries=_RETRIES)(_play), ray.put(pickled(plan))
        waiting, running = iter(batches), list[object]()
        try:
            while True:
                room = 2 * max(1, int(ray.cluster_resources().get("CPU", 1))) - len(running)
                for batch in itertools.islice(waiting, max(0, room)):
                    running.append(task.remote(shared, RULES_VERSION, batch))
                if not running:
                    return
                finished, running = ray.wait(running)
                yield from ray.get(finished[0])
        except ray.exceptions.RayTaskError as error:
            raise ChildProcessError(f"on a machine of the Ray cluster: {error.cause}") from error
        except ray.exceptions.RayError as error:
            raise ChildProcessError(f"Ray failed: {error}") from error
        finally:
            for unfinished in running:
                ray.cancel(unfinished, force=True)


def _play(data: bytes, rules: int, matchups: Sequence[Matchup]) -> list[GameResult]:
    if data not in _workers:
        while _workers:
            _workers.popitem()[1].close()
        plan: Plan = pickle.loads(data)
        _check_versions(plan, rules)
        _workers[data] = Worker(plan)
    return list(_workers[data].play(matchups))


def _check_versions(plan: Plan, rules: int) -> None:
    """An agent that this machine lacks would otherwise forfeit, and an older one would pass unnoticed."""
    check_same_versions({"the rule set": str(RULES_VERSION)}, {"the rule set": str(rules)})
    sent = {entrant.name: entrant.version for entrant in plan.entrants}
    found = zip(sent, entrants([entrant.source for entrant in plan.entrants], plan.time_limit), strict=True)
    check_same_versions({name: here.version for name, here in found if here.version != "unknown"}, sent)
