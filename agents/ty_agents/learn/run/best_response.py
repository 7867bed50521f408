"""A best response to one agent, and what its score shows."""

from collections.abc import Mapping
from typing import Any

from ty_agents.learn.recipe import Recipe, plain_name
from ty_agents.learn.run.opponents import bot_named, scoring_bot
from ty_agents.learn.run.resuming import changed_keys
from ty_env.files import Format
from ty_env.scripts import script_names
from ty_env.terms import SIDES

FORMAT = Format("ty-env exploit report")
STEPS, GAMES, START = 5_000_000, 200, "champion:1"
"""The standard procedure. Changing it would make old and new figures incomparable."""


def response_recipe(agent: str, start_from: str | None = None, games: int = GAMES) -> Recipe:
    """By default the response starts from the agent's own weights, if it has a network for both sides."""
    agent = plain_name(agent)
    own = (bot := scoring_bot(agent)) is not None and len(bot.sides) == len(SIDES)
    start_from = plain_name(start_from or (agent if own else START))
    matches = {"opponents": [agent], "games": games}
    recipe: dict[str, Any] = {**Recipe.FORMAT.heading(), "scenarios": "all", "steps": STEPS}
    stages = [{"kind": "ppo", "share": 5, "opponents": [agent], "learning_rate": [1e-3, 1e-4], "pull": 0}]
    if scoring_bot(start_from) is None:
        stages.insert(0, {"kind": "clone", "teacher": start_from})
    else:
        recipe["start_from"] = start_from
    if (bot := bot_named(agent)) and len(bot.sides) == 1:
        recipe["side"] = SIDES[1 - SIDES.index(bot.sides[0])]
    if agent not in script_names() and scoring_bot(agent) is None:
        # Each game needs an instance of its own, which may be a whole program.
        recipe["rollouts"] = {"games": 16, "length": 1024}
    # A trial could keep the agent as its own response, which scores 0.5 whatever the training found.
    trials = {"games": 0} if recipe.get("start_from") == agent else matches
    return Recipe.read(recipe | {"stages": stages, "trials": trials, "report": matches}, "the options")


def exploit_report(report: Mapping[str, Any], agent: str, recipe: Recipe) -> dict[str, Any]:
    """From both seats a perfect player concedes 0.5. From one seat, what it concedes is not known."""
    results = report["results"][agent]
    return {
        **FORMAT.heading(),
        "agent": results["versions"]["agents"]["opponent"],
        **{key: results[key] for key in ("games", "score", "interval", "sides", "scenarios", "seed")},
        "exploitability": max(results["interval"][0] - 0.5, 0.0) if results["side"] == "both" else None,
        "standard": set(changed_keys(recipe, response_recipe(agent))) <= {"seed"},
        "training": {key: report[key] for key in ("steps", "games", "minutes", "seed", "stages")},
    }
