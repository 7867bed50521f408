"""Comparing methods, each trained with several seeds, against one opponent."""

import itertools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ty_agents.agent import derived_seed
from ty_agents.arena.entrants import Entrant, seat_limits, unique_names
from ty_agents.arena.evaluation import DEFAULT_GAMES, Interrupted, agent_side, evaluate, opponent_identity
from ty_agents.arena.matchups import checked_time_limit, entrants
from ty_agents.arena.results.seeds import FEWEST_SEEDS, SeedMean
from ty_agents.arena.running import Progress
from ty_agents.arena.suites import select_games
from ty_agents.loading import Player, is_path
from ty_agents.panel import with_members
from ty_agents.runs import finished_report, seed_folders
from ty_env.content import Battle
from ty_env.content.battle import Scenario
from ty_env.files import Format, refuse_to_replace

FORMAT = Format("ty-env comparison")
_RUN_KEYS = ("seed", "games", "score", "interval", "sides", "forfeits", "opponent_forfeits", "incidents")


class _Arm(NamedTuple):
    """One of the methods that are compared."""

    runs: tuple[Entrant, ...]
    reports: list[dict[str, Any]]
    trained: bool
    """False for a fixed agent, such as a script, which has no training seed."""


def compare(
    agents: Sequence[str | os.PathLike[str]],
    opponent: Player = "doctrine",
    scenario: Scenario | Sequence[Scenario] | None = None,
    games: int | None = None,
    *,
    suite: str | None = None,
    side: str = "both",
    seed: int | None = None,
    packs: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
    workers: int | None = 1,
    time_limit: float | None = None,
    plot: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Score methods against one opponent, with 95% intervals that cover training seeds as well as dice.

    Args:
        agents: For each method, the folder that `train --seeds` wrote. Any name that `load` takes may
            stand beside them, such as a script for a baseline.
        opponent: The agent that every run plays, or "panel".
        scenario: One scenario or a list. The default, "all", is the eight of the base game.
        games: The games for each run in each scenario (200, or the suite's).
        suite: A fixed list of battles, such as `standard-v1`, in place of `scenario`.
        side: The agents' side: "us", "soviet" or "both".
        seed: Each run's evaluation has a seed that is derived from this one. By default it is 0 or the
            suite's, or a secret one if a `cmd:` program plays.
        packs: The rule packs to play with.
        options: Rule options by name, such as `{"fog": "double_blind"}`.
        workers: The number of processes that play. None means one for each core.
        time_limit: The seconds allowed for each decision. By default there is no limit.
        plot: A `.png`, `.svg` or `.pdf` file for a figure of the scores and the learning curves.
        overwrite: Replace that file if it exists.
        progress: Called after each game with the number finished and the number in all.

    Returns:
        Plain JSON data. `agents` has, by name, `score`, `interval`, the number of `seeds` and each of its
        `runs`. `differences` lists `a`, `b`, `difference` (a's score less b's) and `interval`. With fewer
        than three seeds an interval is None, and `notes` says so. Each run has its `name`, `version`,
        `steps`, score and forfeits, and the `seed` with which `evaluate` repeats its games.

    Raises:
        ValueError: An argument is wrong, a run has not finished, an agent cannot be loaded, the agents
            cannot take the same seats, or the figure's file exists.
    """
    if isinstance(agents, str | os.PathLike) or not agents:
        raise ValueError("compare needs a list of agents, such as runs/a and runs/b")
    if plot is not None:
        from ty_agents.arena.results import figure

        figure.check_suffix(Path(plot))
        if not overwrite:
            refuse_to_replace(plot)
    selection = select_games(scenario, suite, games, seed, packs, options, DEFAULT_GAMES)
    others = entrants(with_members([opponent]), checked_time_limit(time_limit), selection.battles)
    names = unique_names([os.fspath(agent).strip() for agent in agents])
    arms = {
        name: _arm(agent, time_limit, selection.battles) for name, agent in zip(names, agents, strict=True)
    }
    players = [run for arm in arms.values() for run in arm.runs]
    side = _common_side(players, others[0], side)
    plan = selection.plan((*players, *others), seed, time_limit, keep_actions=False)
    finished = itertools.count(1)

    def evaluated(run: Entrant, place: int) -> dict[str, Any]:
        """The runs of one method must not share dice, or their spread would leave out the dice's luck."""
        return evaluate(
            run.source,
            opponent,
            scenario,
            games,
            suite=suite,
            side=side,
            seed=derived_seed("compare", plan.seed, place, bits=49),
            packs=packs,
            options=options,
            workers=workers,
            time_limit=time_limit,
            progress=progress and (lambda _, total: progress(next(finished), total * len(players))),
        )

    try:
        played = {name: [evaluated(run, n) for n, run in enumerate(arm.runs)] for name, arm in arms.items()}
    except Interrupted:
        raise KeyboardInterrupt from None
    means = {name: SeedMean.of(played[name], arm.trained) for name, arm in arms.items()}
    results = {
        **FORMAT.heading(),
        "opponent": opponent_identity(others)["name"],
        "agents": {name: _standing(arm, played[name], means[name]) for name, arm in arms.items()},
        "differences": [_difference(a, b, means[a] - means[b]) for a, b in itertools.combinations(names, 2)],
        "notes": [_too_few(name, arms[name]) for name, mean in means.items() if mean.interval() is None],
        "scenarios": [battle.id for battle in selection.battles],
        "suite": selection.suite and selection.suite["name"],
        "side": side,
        **plan.settings(),
        "versions": plan.versions() | {"agents": {"opponent": opponent_identity(others)}},
        "plot": None if plot is None else os.fspath(plot),
    }
    if plot is not None:
        curves = {name: [report.get("curve", []) for report in arm.reports] for name, arm in arms.items()}
        figure.draw_comparison(Path(plot), results, curves)
    return results


def _arm(agent: str | os.PathLike[str], time_limit: float | None, battles: Sequence[Battle]) -> _Arm:
    if not is_path(agent):
        return _Arm(entrants([agent], time_limit, battles), [{}], trained=False)
    path = Path(os.fspath(agent).strip()).expanduser()
    runs = list(seed_folders(path).values()) or [path]
    reports = [finished_report(run) for run in runs]
    return _Arm(entrants(runs, time_limit, battles), reports, trained=True)


def _common_side(players: Sequence[Entrant], opponent: Entrant, wanted: str) -> str:
    sides = {agent_side(player, opponent, wanted) for player in players}
    if len(sides) > 1:
        raise ValueError(
            f"{seat_limits(players)}, and scores from different sides cannot be compared; "
            "give a side that every agent plays, with --side"
        )
    return sides.pop()


def _standing(arm: _Arm, evaluations: Sequence[Mapping[str, Any]], mean: SeedMean) -> dict[str, Any]:
    runs = [
        run.identity()
        | {"steps": report.get("steps"), "delegation": results["delegation"]["agent"]}
        | {key: results[key] for key in _RUN_KEYS}
        for run, report, results in zip(arm.runs, arm.reports, evaluations, strict=True)
    ]
    return {
        "score": mean.score,
        "interval": mean.interval(),
        "seeds": len(runs) if arm.trained else 0,
        "games": sum(run["games"] for run in runs),
        "runs": runs,
    }


def _difference(a: str, b: str, mean: SeedMean) -> dict[str, Any]:
    return {"a": a, "b": b, "difference": mean.score, "interval": mean.interval(lowest=-1.0)}


def _too_few(name: str, arm: _Arm) -> str:
    return (
        f"{name} has too few seeds for an interval: {len(arm.runs)}, and {FEWEST_SEEDS} are needed. "
        f"Train with --seeds 0-{FEWEST_SEEDS - 1} or more."
    )
