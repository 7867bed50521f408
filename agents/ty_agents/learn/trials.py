"""Fresh games that decide whether a stage's network is promoted."""

from collections.abc import Mapping, Sequence

import numpy as np

from ty_agents.learn.choosing import choose
from ty_agents.learn.fronts import fronts_of
from ty_agents.learn.matches import Frozen, Games, Outcome, Pairing, assess
from ty_agents.learn.network import Network
from ty_agents.learn.positions import Positions
from ty_agents.learn.recipe import Recipe
from ty_env.terms import side_index


def trial(
    network: Network, recipe: Recipe, frozen: Mapping[str, Frozen], seed: Sequence[int]
) -> list[Outcome]:
    """`trials.games` games on each front against each opponent. Every game begun is played out."""
    fronts, random = fronts_of(recipe), np.random.default_rng(list(seed))
    queue = [
        Pairing(front, game % 2 if recipe.side == "both" else side_index(recipe.side), opponent)
        for front in range(len(fronts))
        for opponent in recipe.trials.opponents
        for game in range(recipe.trials.games)
    ]
    if not queue:
        return []
    wanted, filler = len(queue), queue[0]._replace(opponent="random", counts=False)
    queue = [queue[place] for place in random.permutation(wanted)]
    size = min(recipe.rollouts.games, -(-wanted // 8))
    games = Games(recipe, fronts, size, random, lambda _: queue.pop() if queue else filler)
    games.cast(frozen)
    outcomes: list[Outcome] = []
    try:
        while len(outcomes) < wanted:
            positions, own = Positions.of(games.step), np.flatnonzero(games.learners())
            actions = games.replies(positions)
            if len(own):
                ours = positions if len(own) == positions.size else positions.take(own)
                places = choose(assess(network, ours)[0], ours.row_counts, recipe.temperature, random)
                actions[own] = games.ids(own, ours, places)
            outcomes += games.play(actions)
    finally:
        games.agents.close()
    return outcomes
