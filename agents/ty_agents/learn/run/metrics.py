"""A run's learning curve on fresh games, and metrics.csv, which holds that and every update's figures."""

import csv
import io
import math
from collections.abc import Mapping, Sequence
from typing import Any

from ty_agents.agent import printable
from ty_agents.learn.collect.matches import FrozenNetwork
from ty_agents.learn.collect.scenario_mix import scenario_groups
from ty_agents.learn.recipe import SELF, Recipe
from ty_agents.learn.run.opponents import Players
from ty_agents.learn.run.trials import play_matches
from ty_agents.loading import needs_process

Rows = Sequence[Mapping[str, Any]]
LEARNER = "the learner"
FEWEST_GAMES, _SHARE_OF_TRAINING = 16, 0.05


def curve_opponents(recipe: Recipe) -> list[str]:
    """By default those of the stages, but for any that need a process of their own, since they are slow."""
    if recipe.metrics.opponents is not None:
        return list(recipe.metrics.opponents)
    named = [name for stage in recipe.stages for name in recipe.opponents(stage) if name != SELF]
    return [name for name in dict.fromkeys(named) if not needs_process(name)] or ["greedy"]


def fresh_scores(
    network: FrozenNetwork, recipe: Recipe, players: Players, trained: int, seed: Sequence[int]
) -> dict[str, Any]:
    """The network's score against each opponent, after `trained` more games of training."""
    opponents, games = curve_opponents(recipe), recipe.metrics.games
    if games is None:
        wanted = max(FEWEST_GAMES, _SHARE_OF_TRAINING * trained / max(len(opponents), 1))
        games = 2 * math.ceil(wanted / len(scenario_groups(recipe)) / 2)
    players = players._replace(frozen=players.frozen | {LEARNER: network})
    played = play_matches(LEARNER, opponents, games, recipe, players, seed, rounds=1)
    return {name: scores.tally() for name, scores in played.items() if scores.games}


def curve(evaluations: Rows) -> list[dict[str, Any]]:
    """The `curve` of a report."""
    return [
        {"steps": row["steps"], "minutes": round(row["minutes"], 3), "scores": row["scores"]}
        for row in evaluations
        if row["scores"]
    ]


def _columns(evaluation: Mapping[str, Any]) -> dict[str, float]:
    return {
        f"eval_{part}/{name}": round(figure, 6)
        for name, tally in evaluation["scores"].items()
        for part, figure in zip(
            ("score", "low", "high", "games"),
            (tally["score"], *tally["interval"], tally["games"]),
            strict=True,
        )
    }


def as_csv(history: Rows, evaluations: Rows) -> str:
    """A row for each update. An evaluation's columns join the row of the update that it follows."""
    rows = {row["steps"]: {**row, "stage": row["stage"] + 1} for row in history}
    headings = dict.fromkeys(["steps", "minutes"])
    for each in evaluations:
        row = rows.setdefault(each["steps"], {"steps": each["steps"], "minutes": round(each["minutes"], 6)})
        row |= _columns(each)
        headings |= dict.fromkeys(_columns(each))
    headings |= dict.fromkeys(name for row in rows.values() for name in row)
    writer = csv.DictWriter(text := io.StringIO(), list(headings))
    writer.writeheader()
    writer.writerows(rows[steps] for steps in sorted(rows))
    return printable(text.getvalue())
