"""The battles that a recipe names, in groups that each get a fixed share of the decisions."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ty_agents.learn.recipe import Recipe
from ty_env.content import ContentError, is_test_battle
from ty_env.terms import expand_all

MOST_BATTLES = 1024
_RANGE = re.compile(r"(generated\.[a-z]+\.)([0-9]{1,15})-([0-9]{1,15})")


class ScenarioGroup(NamedTuple):
    name: str
    scenarios: tuple[str, ...]
    """One is drawn for each game."""
    weight: float


def _scenarios(name: str) -> tuple[str, ...]:
    found = _RANGE.fullmatch(name.casefold())
    if found is None:
        return (name,)
    numbers = range(int(found[2]), int(found[3]) + 1)
    if not 1 <= len(numbers) <= MOST_BATTLES:
        raise ContentError(f"scenarios: {name} must count upward, over at most {MOST_BATTLES} battles")
    return tuple(f"{found[1]}{number}" for number in numbers)


def scenario_groups(recipe: Recipe, mix: Mapping[str, float] | None = None) -> list[ScenarioGroup]:
    """Those of a stage's `mix`, or else of the recipe's `scenarios`."""
    groups = [
        ScenarioGroup(name, _scenarios(name), weight)
        for entry, weight in (mix or recipe.scenarios).items()
        for name in expand_all([entry])
    ]
    scenarios = [scenario for group in groups for scenario in group.scenarios]
    if len(scenarios) > MOST_BATTLES:
        raise ContentError(f"scenarios: a mix takes at most {MOST_BATTLES} battles, not {len(scenarios)}")
    for scenario in scenarios:
        if is_test_battle(scenario) and not recipe.allow_test_battles:
            raise ContentError(
                f"scenarios: {scenario} is in the test set; train on numbers below 1000000, "
                "or set `allow_test_battles: true`"
            )
    for group in groups:
        recipe.battle(group.scenarios[0])
    return groups


def groups_of_run(recipe: Recipe) -> list[ScenarioGroup]:
    """Those of the recipe and of all its stages."""
    return [group for mix in recipe.scenario_mixes() for group in scenario_groups(recipe, mix)]
