"""How often the 95% intervals of `compare` hold the truth, for simulated methods of known strength.

python benchmarks/seed_coverage.py [TRIALS]
"""

import sys

import numpy as np

from ty_agents.arena.results.scores import interval
from ty_agents.arena.results.seeds import SeedMean
from ty_agents.cli.output import print_table

SETTINGS = [
    ((3, 3), 200, (0.03, 0.03)),
    ((3, 3), 200, (0.08, 0.08)),
    ((3, 3), 1000, (0.03, 0.08)),
    ((3, 10), 200, (0.05, 0.05)),
    ((5, 5), 40, (0.05, 0.05)),
    ((5, 5), 200, (0.03, 0.08)),
    ((10, 10), 200, (0.05, 0.05)),
    ((3, 3), 200, (0.0, 0.0)),
]
"""Each method's seeds, the games of each run, and the standard deviation of each method's true scores."""
TRUE_SCORES = (0.7, 0.6)
SIDE_BIAS = 0.5
"""The share of the way to a certain win that the better seat adds to the score."""


def simulated(generator, truth, seeds, games, spread):
    """A method's runs have true scores from a beta distribution, and each plays pairs of games."""
    size = truth * (1 - truth) / max(spread, 1e-6) ** 2 - 1
    tallies = []
    for score in generator.beta(truth * size, (1 - truth) * size, seeds):
        bias = SIDE_BIAS * min(score, 1 - score)
        pairs = (generator.random((games // 2, 2)) < [score + bias, score - bias]).mean(axis=1)
        tallies.append({"score": float(pairs.mean()), "interval": interval(pairs.tolist())})
    return SeedMean.of(tallies)


def coverage(seeds, games, spreads, trials, seed=0):
    """The share of intervals that hold the truth: for the first method's score, and for the difference."""
    generator, held = np.random.default_rng(seed), []
    for _ in range(trials):
        a, b = (
            simulated(generator, truth, count, games, spread)
            for truth, count, spread in zip(TRUE_SCORES, seeds, spreads, strict=True)
        )
        (low, high), (least, most) = a.interval(), (a - b).interval(lowest=-1)
        held.append([low <= TRUE_SCORES[0] <= high, least <= TRUE_SCORES[0] - TRUE_SCORES[1] <= most])
    return np.mean(held, axis=0).tolist()


if __name__ == "__main__":
    trials = int(sys.argv[1]) if len(sys.argv) > 1 else 4000
    rows = [[*each, *(f"{share:.1%}" for share in coverage(*each, trials))] for each in SETTINGS]
    print_table(["seeds", "games", "spread", "scores", "differences"], rows, left=0)
