"""A tournament's finished games, one JSON line each, so that a killed run goes on where it stopped."""

import contextlib
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ty_agents.arena.fixtures import Fault, Fixture, Outcome, Plan
from ty_env import ContentError
from ty_env.content.formats import Format
from ty_env.files import write_atomically
from ty_env.terms import SIDES

FILE = "games.jsonl"
FORMAT = Format("ty-env tournament games")


@contextlib.contextmanager
def journal(
    folder: Path, plan: Plan, fixtures: Sequence[Fixture]
) -> Iterator[tuple[dict[Fixture, Outcome], Callable[[Outcome], None]]]:
    """Yields the games finished so far, and a function that adds one."""
    folder.mkdir(parents=True, exist_ok=True)
    path, lock = folder / FILE, FileLock(folder / ".lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise ValueError(
            f"{folder}: a tournament is running in this folder; wait, or choose another"
        ) from None
    try:
        finished = _read(path, plan, set(fixtures)) if path.exists() else {}
        lines = [json.dumps(_heading(plan)), *(_line(plan, outcome) for outcome in finished.values())]
        write_atomically(path, "\n".join(lines) + "\n")
        with path.open("a", encoding="utf-8", newline="\n") as file:

            def add(outcome: Outcome) -> None:
                print(_line(plan, outcome), file=file, flush=True)
                finished[outcome.fixture] = outcome._replace(actions=())

            yield finished, add
    finally:
        lock.release()


def _heading(plan: Plan) -> dict[str, Any]:
    versions = plan.versions()
    return {
        **FORMAT.heading(),
        "seed": plan.seed,
        "time_limit": plan.time_limit,
        "rules": versions["rules"],
        "agents": [entrant.identity() for entrant in plan.entrants],
        "data": versions["data"],
    }


def _line(plan: Plan, outcome: Outcome) -> str:
    battle, pair, us, soviet = outcome.fixture
    game = {"scenario": plan.battles[battle].id, "pair": pair, "us": us, "soviet": soviet}
    result = {"winner": outcome.winner, "ending": outcome.ending, "turn": outcome.turn}
    fault = outcome.fault and outcome.fault._asdict() | {"side": SIDES[outcome.fault.side]}
    return json.dumps(game | result | {"fault": fault})


def _read(path: Path, plan: Plan, fixtures: set[Fixture]) -> dict[Fixture, Outcome]:
    # What follows the last newline is empty, or a line that a kill cut short.
    lines = path.read_bytes().split(b"\n")[:-1]
    places, finished, number = {battle.id: n for n, battle in enumerate(plan.battles)}, {}, 1
    try:
        change = _change(FORMAT.read(json.loads(lines[0]), path, named=True), _heading(plan))
        for number, line in enumerate(() if change else lines[1:], 2):  # noqa: B007
            if line.strip():
                outcome = _outcome(json.loads(line), places)
                finished[outcome.fixture] = outcome
    except ContentError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        mend = "delete that line and its game is played again" if number > 1 else "choose another folder"
        raise ValueError(f"{path}, line {number}: this is not a line of a tournament; {mend}") from None
    if change or not fixtures >= finished.keys():
        raise ValueError(
            f"{path}: this folder holds another tournament ({change or 'it has more games'}); choose another "
            "folder. A tournament can grow by agents at the end of its list, by scenarios and by games."
        )
    return finished


def _outcome(game: dict[str, Any], places: dict[str, int]) -> Outcome:
    fixture = Fixture(places[game["scenario"]], int(game["pair"]), int(game["us"]), int(game["soviet"]))
    fault = game["fault"] and Fault(**game["fault"] | {"side": SIDES.index(game["fault"]["side"])})
    winner = game["winner"] and SIDES[SIDES.index(game["winner"])]
    return Outcome(fixture, winner, str(game["ending"]), int(game["turn"]), fault)


def _change(old: dict[str, Any], new: dict[str, Any]) -> str | None:
    """Why the old games do not belong with the new, if they do not."""
    for key in ("seed", "time_limit", "rules"):
        if old[key] != new[key]:
            return f"its {key.replace('_', ' ')} is {old[key]}, not {new[key]}"
    for place, agent in enumerate(old["agents"]):
        if new["agents"][place : place + 1] != [agent]:
            return f"its agent {place + 1} is {agent['name']}, version {agent['version']}"
    for scenario, data in old["data"].items():
        if new["data"].get(scenario) != data:
            return f"it has {scenario}" + " with other data or options" * (scenario in new["data"])
    return None
