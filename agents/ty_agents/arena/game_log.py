"""A tournament's finished games, one JSON line each, so that a killed run goes on where it stopped."""

import base64
import contextlib
import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ty_agents.arena.fingerprints import Fingerprint
from ty_agents.arena.matchups import Fault, GameResult, Matchup, Plan
from ty_agents.folders import lock_folder
from ty_env import ContentError
from ty_env.files import Format, write_atomically
from ty_env.terms import SIDES

FILE = "games.jsonl"
FORMAT = Format("ty-env tournament games")
Fingerprints = Sequence[Fingerprint | None]


@contextlib.contextmanager
def open_game_log(
    folder: Path, plan: Plan, matchups: Sequence[Matchup], fingerprints: Fingerprints = (), probe: str = ""
) -> Iterator[tuple[dict[Matchup, GameResult], Callable[[GameResult], None]]]:
    """Yields the games finished so far, and a function that adds one.

    `probe` is the id of the battle in which the fingerprints were taken.
    """
    path = folder / FILE
    with lock_folder(folder, "a tournament is running in this folder; wait, or choose another"):
        finished, lines = _read(path, plan, set(matchups), fingerprints) if path.exists() else ({}, [])
        heading = _heading(plan) | {"probe": probe, "fingerprints": [f and f._asdict() for f in fingerprints]}
        write_atomically(path, b"\n".join([json.dumps(heading).encode(), *lines, b""]))

        def add(outcome: GameResult) -> None:
            try:
                with path.open("a", encoding="utf-8", newline="\n") as file:
                    file.write(_line(plan, outcome) + "\n")
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
            finished[outcome.matchup] = outcome._replace(actions=())

        yield finished, add


def stored_heading(folder: Path) -> dict[str, Any] | None:
    """The terms of the tournament that the folder holds, if it holds one."""
    path = folder / FILE
    if not path.is_file():
        return None
    with path.open("rb") as file, _reading(path, 1):
        return FORMAT.read(json.loads(file.readline()), path, named=True)


def changed_agent(heading: dict[str, Any], fingerprints: Fingerprints) -> str | None:
    """Why an agent is not the one that played the stored games, although its name and version are."""
    stored = heading.get("fingerprints") or [None] * len(heading["agents"])
    for agent, old, new in zip(heading["agents"], stored, fingerprints, strict=False):
        if new and (change := new.change_from(Fingerprint(**old)) if old else "it cannot be recognised"):
            return f"{agent['name']} is not the agent that played its games: {change}"
    return None


def _heading(plan: Plan) -> dict[str, Any]:
    versions = plan.versions()
    return {
        **FORMAT.heading(),
        "seed": plan.seed,
        "secret_seed": plan.secret_seed,
        "time_limit": plan.time_limit,
        "rules": versions["rules"],
        "agents": [entrant.identity() for entrant in plan.entrants],
        "data": versions["data"],
    }


def _line(plan: Plan, outcome: GameResult) -> str:
    battle, pair, us, soviet = outcome.matchup
    game = {"scenario": plan.battles[battle].id, "pair": pair, "us": us, "soviet": soviet}
    result = {"winner": outcome.winner, "ending": outcome.ending, "turn": outcome.turn}
    fault = outcome.fault and outcome.fault._asdict() | {"side": SIDES[outcome.fault.side]}
    play: dict[str, Any] = {"decisions": outcome.decisions, "delegated": outcome.delegated}
    if not plan.is_compiled(outcome.matchup):
        play["actions"] = base64.b64encode(zlib.compress(np.array(outcome.actions, "<u2").tobytes())).decode()
    return json.dumps(game | result | {"fault": fault} | play)


@contextlib.contextmanager
def _reading(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except ContentError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error):
        fix = "delete that line and its game is played again" if number > 1 else "choose another folder"
        raise ValueError(f"{path}, line {number}: this is not a line of a tournament; {fix}") from None


def _read(
    path: Path, plan: Plan, matchups: set[Matchup], fingerprints: Fingerprints
) -> tuple[dict[Matchup, GameResult], list[bytes]]:
    """The games, and their lines."""
    heading = stored_heading(path.parent) or {}
    with _reading(path, 1):
        change = _change(heading, _heading(plan)) or changed_agent(heading, fingerprints)
    # What follows the last newline is empty, or a line that a kill cut short.
    lines = [] if change else path.read_bytes().split(b"\n")[1:-1]
    places, finished = {battle.id: n for n, battle in enumerate(plan.battles)}, {}
    for number, line in enumerate(lines, 2):
        if line.strip():
            with _reading(path, number):
                outcome = _outcome(json.loads(line), places, plan.keep_actions)
            finished[outcome.matchup] = outcome
    if change or not matchups >= finished.keys():
        raise ValueError(
            f"{path}: this folder holds another tournament ({change or 'it has more games'}); choose another "
            "folder. A tournament can grow by agents at the end of its list, by scenarios and by games."
        )
    return finished, lines


def _outcome(game: dict[str, Any], places: dict[str, int], with_actions: bool) -> GameResult:
    matchup = Matchup(places[game["scenario"]], int(game["pair"]), int(game["us"]), int(game["soviet"]))
    fault = game["fault"] and Fault(**game["fault"] | {"side": SIDES.index(game["fault"]["side"])})
    winner = game["winner"] and SIDES[SIDES.index(game["winner"])]
    packed = zlib.decompress(base64.b64decode(game["actions"])) if with_actions and "actions" in game else b""
    actions = tuple(np.frombuffer(packed, "<u2").tolist())
    counts = (
        (int(us), int(soviet)) for us, soviet in (game.get(key, (0, 0)) for key in ("decisions", "delegated"))
    )
    return GameResult(matchup, winner, str(game["ending"]), int(game["turn"]), fault, actions, *counts)


def _change(old: dict[str, Any], new: dict[str, Any]) -> str | None:
    """Why the old games do not belong with the new, if they do not."""
    if new["secret_seed"] and old["seed"] != new["seed"]:
        return f"its seed is {old['seed']}, which is no secret to a program; give that seed to use it anyway"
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
