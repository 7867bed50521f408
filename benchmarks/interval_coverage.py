"""How often the 95% intervals hold the truth, in simulated tournaments between agents of known strength.

python benchmarks/interval_coverage.py [TRIALS]
"""

import sys
from collections import Counter

import numpy as np
from scipy.special import expit

from ty_agents.arena.matchups import GameResult, schedule
from ty_agents.arena.results.ratings import ELO, rate
from ty_agents.arena.results.scores import tally
from ty_agents.cli.output import print_table

SETTINGS = [(2, 1, 20, 150), (2, 1, 200, 150), (4, 8, 10, 150), (4, 8, 40, 150), (4, 8, 40, 500)]
"""Agents, scenarios, games for each meeting and scenario, and the spread of the ratings in Elo."""
BIAS_SPREAD = 150
SHARED_LUCK = 0.5
"""How often a seed brings a side the same luck in both games of its pair."""
DRAWS = 0.1
"""The most that a game's chance of a draw can be."""


def simulated(generator, ratings, biases, games):
    meetings = [[(a, b), (b, a)] for b in range(len(ratings)) for a in range(b)]
    outcomes, luck = [], 0.0
    for number, matchup in enumerate(schedule([games] * len(biases), meetings)):
        if number % 2 == 0 or generator.random() > SHARED_LUCK:
            luck = generator.random()
        expected = expit((ratings[matchup.us] - ratings[matchup.soviet] + biases[matchup.battle]) / ELO)
        margin = DRAWS * min(expected, 1 - expected)
        winner = "us" if luck < expected - margin else "soviet" if luck > expected + margin else None
        outcomes.append(GameResult(matchup, winner, "simulated", 1))
    return outcomes


def coverage(agents, scenarios, games, spread, trials, seed=0):
    """The share of intervals that hold the truth, for ratings, biases and one meeting's score."""
    generator, held = np.random.default_rng(seed), Counter()
    for _ in range(trials):
        ratings, biases = generator.normal(0, spread, agents), generator.normal(0, BIAS_SPREAD, scenarios)
        ratings -= ratings.mean()
        outcomes = simulated(generator, ratings, biases, games)
        fit = rate(outcomes, agents, scenarios, resamples=500)
        for name, truths, estimates in (("rating", ratings, fit.agents), ("bias", biases, fit.biases)):
            held[name] += np.mean([_holds(e.interval(), t) for t, e in zip(truths, estimates, strict=True)])
        lead = ratings[0] - ratings[1]
        score = np.mean([expit((lead + biases) / ELO), expit((lead - biases) / ELO)])
        meeting = [outcome for outcome in outcomes if max(outcome.matchup.seats) == 1]
        held["score"] += _holds(tally(meeting, 0)["interval"], score)
    return {name: count / trials for name, count in held.items()}


def _holds(interval, truth):
    return interval[0] <= truth <= interval[1]


if __name__ == "__main__":
    trials = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    rows = [[*each, *(f"{share:.1%}" for share in coverage(*each, trials).values())] for each in SETTINGS]
    print_table(["agents", "scenarios", "games", "spread", "ratings", "biases", "scores"], rows, left=0)
