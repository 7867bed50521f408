"""The games that decide whether a stage's network is promoted. Every trial of a run has the same seeds."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ty_agents.arena.results.scores import interval
from ty_agents.learn.collect.matches import Pairing, TrainingGames
from ty_agents.learn.collect.scenario_mix import ScenarioGroup, scenario_groups
from ty_agents.learn.positions import Floats
from ty_agents.learn.recipe import Recipe
from ty_agents.learn.run.opponents import Players, batched

_ONE_SIDED = NormalDist().inv_cdf(0.95) / NormalDist().inv_cdf(0.975)


class Scores(NamedTuple):
    """One entry for each game of a trial."""

    points: Floats
    """NaN where a player failed."""
    weights: Floats
    """The game's share of the mix of scenarios and opponents."""

    @property
    def games(self) -> int:
        return int(np.isfinite(self.points).sum())

    def mean(self) -> float | None:
        played = np.isfinite(self.points)
        return float(np.average(self.points[played], weights=self.weights[played])) if played.any() else None

    def interval(self) -> tuple[float, float]:
        """The 95% interval of the mean. Games of equal weight form a group; the margins add in squares."""
        if (mean := self.mean()) is None:
            return 0.0, 1.0
        played, margins = np.isfinite(self.points), []
        for weight in np.unique(self.weights[played]):
            points = self.points[played & (self.weights == weight)]
            share = weight * len(points) / self.weights[played].sum()
            margins.append(share * (np.array(interval(points.tolist())) - points.mean()))
        below, above = np.linalg.norm(margins, axis=0).tolist()
        return max(mean - below, 0.0), min(mean + above, 1.0)

    def gain_over(self, other: "Scores") -> tuple[float, float]:
        """The mean gain over the pairs of games, and its one-sided 95% margin of error."""
        # Differences are put between 0 and 1, where `interval` works.
        pairs = Scores((self.points - other.points + 1) / 2, self.weights)
        if (mean := pairs.mean()) is None:
            return 0.0, 1.0
        return round(2 * mean - 1, 9), 2 * _ONE_SIDED * (mean - pairs.interval()[0])


def sampled(group: ScenarioGroup, games: int, seats: int, random: np.random.Generator) -> list[str]:
    """The battle of each game. Each is played from every seat, and none again before the others."""
    order = random.permutation(len(group.scenarios))
    return [group.scenarios[order[game // seats % len(order)]] for game in range(games)]


def trial(player: str, recipe: Recipe, players: Players, seed: Sequence[int]) -> Scores:
    """Play the bot of this name: `trials.games` games for each entry of `scenarios` and each opponent.

    Each place in the batch has its own list of games and its own dice, so with one seed a game has the
    same battle, seats and dice whichever bot plays.
    """
    groups, random = scenario_groups(recipe), np.random.default_rng(list(seed))
    planned: list[Pairing] = []
    weights = []
    for place, group in enumerate(groups):
        for opponent, weight in recipe.opponents_in(recipe.trials).items():
            seats = players.seats_against(opponent, recipe)
            for game, battle in enumerate(sampled(group, recipe.trials.games, len(seats), random)):
                planned.append(Pairing(place, seats[game % len(seats)], opponent, battle, len(planned)))
                weights.append(group.weight * weight)
    scores = Scores(np.full(len(planned), np.nan), np.array(weights))
    if not planned:
        return scores
    size = min(recipe.rollouts.games, -(-len(planned) // 8))
    queues = [iter(planned[place::size]) for place in range(size)]
    filler = planned[0]._replace(opponent="random", number=None)
    # A bot delegates for itself, so the batch makes no decision for either player.
    games = TrainingGames(
        recipe.changed(delegate=()), groups, size, random, lambda game: next(queues[game], filler)
    )
    games.set_frozen(players.frozen | batched(player))
    try:
        while any(pairing.number is not None for pairing in games.pairings):
            positions, own = games.positions(), np.flatnonzero(games.learners())
            actions = games.replies(positions)
            if len(own):
                actions[own] = games.answers(player, own, positions)
            for outcome in games.play(actions):
                if outcome.number is not None:
                    scores.points[outcome.number] = outcome.score
    finally:
        games.agents.close()
    return scores
