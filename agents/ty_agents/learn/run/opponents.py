"""Checking the opponents and teachers that a recipe names, before any file is written."""

from collections.abc import Sequence
from typing import NamedTuple

from ty_agents.arena.entrants import Entrant, checked_entrant
from ty_agents.bots import Bot
from ty_agents.learn.collect.matches import FrozenNetwork
from ty_agents.learn.collect.scenario_mix import groups_of_run
from ty_agents.learn.onnx_export import frozen_network
from ty_agents.learn.recipe import SELF, Recipe
from ty_agents.loading import load, needs_process
from ty_env.terms import SIDES


class Players(NamedTuple):
    frozen: dict[str, FrozenNetwork]
    """Those that are networks, and so play in batches."""
    sides: dict[str, Sequence[str]]
    """The sides that each can play. A name that is not here plays both."""
    versions: dict[str, str]

    def seats_against(self, opponent: str, recipe: Recipe) -> list[int]:
        """The sides that the learner takes against this opponent."""
        theirs = self.sides.get(opponent, SIDES)
        return [side for side in range(2) if SIDES[side] in recipe.seats and SIDES[1 - side] in theirs]


def bot_named(name: str) -> Bot | None:
    """The agent, if it is an exported network. This runs none of the user's code."""
    agent = None if needs_process(name) else load(name)
    return agent if isinstance(agent, Bot) else None


def scoring_bot(name: str) -> Bot | None:
    """The agent, if it is one network of the built-in kind."""
    bot = bot_named(name)
    return bot if bot is not None and bot.metadata.kind == "scorer" and bot.metadata.network else None


def batched(name: str) -> dict[str, FrozenNetwork]:
    """The agent under its name, if a batch can play it exactly as its bot plays, and otherwise nothing."""
    bot = scoring_bot(name)
    return {name: frozen_network(bot)} if bot is not None and not bot.metadata.delegate else {}


def checked_players(recipe: Recipe) -> Players:
    """Raises ValueError for an agent that cannot be loaded, or cannot play the seats that it would get."""
    opponents = [name for stage in recipe.stages for name in recipe.opponents(stage) if name != SELF]
    opponents += [name for games in (recipe.trials, recipe.report) for name in recipe.opponents_in(games)]
    opponents += recipe.metrics.opponents or ()
    teachers = [stage.teacher for stage in recipe.stages if stage.kind == "clone"]
    players = Players({}, {}, {})
    for name in dict.fromkeys(opponents + teachers):
        entrant = _entrant(name, recipe)
        players.sides[name], players.versions[name] = entrant.sides, entrant.version
        players.frozen.update(batched(name))
    for name in opponents:
        if not players.seats_against(name, recipe):
            raise ValueError(f"{name} plays only the {recipe.side} side, as the learner does; change `side`")
    for number, stage in enumerate(recipe.stages, 1):
        met = {
            SIDES[side] for name in recipe.opponents(stage) for side in players.seats_against(name, recipe)
        }
        if len(met) < len(recipe.seats):
            raise ValueError(
                f"stage {number}: its opponents leave the learner only the {met.pop()} side; "
                "set `side` to that, or add an opponent for the other"
            )
        taught = SIDES if SELF in recipe.opponents(stage) else recipe.seats
        if stage.kind == "clone" and not set(taught) <= set(players.sides[stage.teacher]):
            raise ValueError(
                f"stage {number}: the teacher {stage.teacher} plays only the "
                f"{players.sides[stage.teacher][0]} side; change `side` or the teacher"
            )
    return players


def starting_versions(recipe: Recipe) -> dict[str, str]:
    """Of the bots of `start_from`. A run needs them only until it has a checkpoint."""
    names = [learner.start_from for learner in recipe.learners().values() if learner.start_from]
    return {name: bot.version for name in names if (bot := bot_named(name))}


def _entrant(name: str, recipe: Recipe) -> Entrant:
    """Only a network with a fixed number of inputs is checked against every battle."""
    bot = bot_named(name)
    groups = groups_of_run(recipe) if bot is not None and bot.metadata.kind != "scorer" else []
    battles = [recipe.battle(scenario) for group in groups for scenario in group.scenarios]
    return checked_entrant(name, recipe.time_limit, battles)
