"""A run's report, with an evaluation of its agent on seeds that neither training nor the trials used."""

import json
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ty_agents.agent import derived_seed
from ty_agents.arena.evaluation import evaluate
from ty_agents.learn.collect.scenario_mix import scenario_groups
from ty_agents.learn.recipe import Recipe
from ty_agents.learn.run.folder import CROSS_TABLE
from ty_agents.learn.run.metrics import curve
from ty_agents.learn.run.opponents import Players
from ty_agents.learn.run.pair import cross_table, draw_cross_table, pair_evaluations, pair_summary
from ty_agents.learn.run.trainer import Trainer
from ty_agents.learn.run.trials import sampled
from ty_agents.loading import needs_process, runs_user_code
from ty_agents.runs import REPORT, REPORT_FORMAT
from ty_env.files import write_atomically
from ty_env.terms import SIDES


def write_report(
    folder: Path,
    recipe: Recipe,
    trainers: Sequence[Trainer],
    players: Players,
    opponents: list[dict[str, Any]],
    say: Callable[[str], None],
) -> dict[str, Any]:
    """Each side of a pair also gets a report, with its own trials and curve."""
    results = _final_evaluation(folder, recipe, players, say)
    own = [each.summary() | {"curve": curve(each.counters.evaluations)} for each in trainers]
    if recipe.sides is None:
        return _written(folder, own[0] | {"opponents": opponents, "results": results})
    say("Games for the cross-table")
    if table := cross_table(recipe, trainers):
        draw_cross_table(folder / CROSS_TABLE, table)
    for trainer, facts in zip(trainers, own, strict=True):
        _written(trainer.folder, facts | {"opponents": opponents, "results": {}})
    facts = pair_summary(trainers) | {"curve": curve(pair_evaluations(trainers)), "cross_table": table}
    return _written(folder, facts | {"opponents": opponents, "results": results})


def _written(folder: Path, facts: dict[str, Any]) -> dict[str, Any]:
    report = REPORT_FORMAT.heading() | facts
    write_atomically(folder / REPORT, json.dumps(report, indent=2) + "\n")
    return report


def _final_evaluation(
    folder: Path, recipe: Recipe, players: Players, say: Callable[[str], None]
) -> dict[str, Any]:
    """An evaluation for each opponent, all with one seed."""
    opponents, results = recipe.opponents_in(recipe.report), {}
    seed = derived_seed("closing report", recipe.seed)
    if "seed" not in recipe.model_fields_set and any(
        "cmd:" in name.lower() or runs_user_code(name) for name in opponents
    ):
        # A user's program could work out the dice from the default seed.
        seed = secrets.randbits(31)
    for opponent in opponents:
        say(f"Closing games against {opponent}")
        seats = players.seats_against(opponent, recipe)
        games = _games_by_battle(recipe, len(seats))
        results[opponent] = evaluate(
            folder,
            opponent,
            list(games),
            list(games.values()),
            side="both" if len(seats) == len(SIDES) else SIDES[seats[0]],
            seed=seed,
            packs=recipe.packs,
            options=recipe.options,
            time_limit=recipe.time_limit if needs_process(opponent) else None,
        )
    return results


def _games_by_battle(recipe: Recipe, seats: int) -> dict[str, int]:
    """A range's games are spread over its battles. A battle that two entries name is played once."""
    random = np.random.default_rng(derived_seed("closing battles", recipe.seed))
    games, names = Counter[str](), dict[str, str]()
    for group in scenario_groups(recipe):
        for name, count in Counter(sampled(group, recipe.report.games, seats, random)).items():
            first = names.setdefault(recipe.battle(name).id, name)
            games[first] = max(games[first], count)
    return games
