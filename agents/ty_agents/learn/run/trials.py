"""Matches in a batch, such as the trials that decide whether a stage's network is promoted."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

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

    def tally(self) -> dict[str, Any]:
        return {"games": self.games, "score": self.mean(), "interval": list(self.interval())}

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
    """Play the bot of this name: `trials.games` games for each entry of `scenarios` and each opponent."""
    opponents = recipe.opponents_in(recipe.trials)
    players = players._replace(frozen=players.frozen | (batched(player) if opponents else {}))
    # A bot delegates for itself, so the batch makes no decision for either player.
    played = play_matches(
        player, list(opponents), recipe.trials.games, recipe.changed(delegate=()), players, seed
    )
    points = [scores.points for scores in played.values()]
    weights = [scores.weights * opponents[name] for name, scores in played.items()]
    return Scores(np.concatenate([[], *points]), np.concatenate([[], *weights]))


def play_matches(
    player: str,
    opponents: Sequence[str],
    games: int,
    recipe: Recipe,
    players: Players,
    seed: Sequence[int],
    rounds: int = 8,
) -> dict[str, Scores]:
    """The player's scores against each opponent that it can meet, in `games` for each entry of `scenarios`.

    Each place in the batch has its own list of games, `rounds` or more, and its own dice. So with one seed a
    game has the same battle, seats and dice whoever plays.
    """
    groups, random = scenario_groups(recipe), np.random.default_rng(list(seed))
    planned: list[Pairing] = []
    for place, group in enumerate(groups):
        for opponent in dict.fromkeys(opponents):
            seats = players.seats_against(opponent, recipe)
            for game, battle in enumerate(sampled(group, games, len(seats), random) if seats else ()):
                planned.append(Pairing(place, seats[game % len(seats)], opponent, battle, len(planned)))
    if not planned:
        return {}
    size = min(recipe.rollouts.games, -(-len(planned) // rounds))
    queues = [iter(planned[place::size]) for place in range(size)]
    filler = planned[0]._replace(opponent="random", number=None)
    # A range may hold hundreds of battles, and the batch would load them all.
    used = {pairing.scenario for pairing in planned}
    groups = [each._replace(scenarios=tuple(filter(used.__contains__, each.scenarios))) for each in groups]
    frozen = {name: players.frozen[name] for name in (player, *opponents) if name in players.frozen}
    batch = TrainingGames(recipe, groups, size, random, lambda game: next(queues[game], filler), (), frozen)
    points = _points(batch, player, len(planned))
    weights = np.array([groups[pairing.group].weight for pairing in planned])
    names = np.array([pairing.opponent for pairing in planned], object)
    return {name: Scores(points[names == name], weights[names == name]) for name in dict.fromkeys(names)}


def _points(games: TrainingGames, player: str, count: int) -> Floats:
    points = np.full(count, np.nan)
    try:
        while any(pairing.number is not None for pairing in games.pairings):
            positions, own = games.positions(), np.flatnonzero(games.learners())
            actions = games.replies(positions)
            if len(own):
                actions[own] = games.answers(player, own, positions)
            for outcome in games.play(actions):
                if outcome.number is not None:
                    points[outcome.number] = outcome.score
    finally:
        games.agents.close()
    return points
