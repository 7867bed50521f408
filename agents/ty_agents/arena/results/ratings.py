"""Elo ratings from paired games, with a term for each scenario's bias toward one side.

The US's expected score is 1 / (1 + 10 ** -((US's rating - Soviet's rating + bias) / 400)).
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, ndtri, stdtrit

from ty_agents.arena.matchups import GameResult

Floats = NDArray[np.float64]
ELO = 400 / math.log(10)
RESAMPLES = 2000
_RIDGE = 1e-3
"""Fixes the ratings' mean at 0, and keeps a resampled sweep finite."""
_AT_ONCE = 250


@dataclass(frozen=True)
class Estimate:
    value: float
    resampled: Floats

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.resampled - other.resampled)

    def interval(self) -> list[float]:
        low, high = np.quantile(self.resampled, [0.025, 0.975])
        return [min(float(low), self.value), max(float(high), self.value)]


@dataclass(frozen=True)
class Ratings:
    agents: list[Estimate]
    """Their mean is 0."""
    biases: list[Estimate]
    """For each battle, what playing the US is worth."""


def rate(outcomes: Iterable[GameResult], agents: int, battles: int, resamples: int = RESAMPLES) -> Ratings:
    """A maximum-likelihood fit, and a Bayesian bootstrap that weighs each pair of games as a whole."""
    evidence = _Samples(agents, battles)
    evidence.add_pairs(outcomes)
    stretch = _small_sample_factor(sum(evidence.counts), agents)
    evidence.add_prior()
    fit, counts = _Fit(evidence), np.array(evidence.counts)
    best = fit.solve(counts[None], np.zeros(agents + battles))[0]
    generator = np.random.default_rng(0)
    sizes = [min(_AT_ONCE, resamples - start) for start in range(0, resamples, _AT_ONCE)]
    drawn = np.vstack([fit.solve(generator.gamma(counts, size=(n, len(counts))), best) for n in sizes])
    # Fits err outward, and refits further still, so they are centred on the fit again.
    drawn = best + stretch * (drawn - np.median(drawn, axis=0))
    estimates = [Estimate(float(ELO * value), ELO * row) for value, row in zip(best, drawn.T, strict=True)]
    return Ratings(estimates[:agents], estimates[agents:])


def _small_sample_factor(pairs: float, agents: int) -> float:
    """A bootstrap of few samples is too narrow, as a normal interval is beside Student's."""
    freedom = max(pairs - (agents - 1), 2)
    return float(stdtrit(freedom, 0.975) / ndtri(0.975) * math.sqrt(max(pairs / freedom, 1)))


_Terms = tuple[tuple[int, int], ...]
"""The parameters that make up a game's log-odds, each with its sign."""


class _Samples:
    """Samples in groups of identical ones. A sample is one or two games, each with its terms and score."""

    def __init__(self, agents: int, battles: int) -> None:
        self.agents, self.parameters = agents, agents + battles
        self.samples: list[tuple[tuple[_Terms, float], ...]] = []
        self.counts: list[float] = []

    def add_pairs(self, outcomes: Iterable[GameResult]) -> None:
        pairs = defaultdict(list)
        for outcome in outcomes:
            battle, pair, us, soviet = outcome.matchup
            terms = ((us, 1), (soviet, -1), (self.agents + battle, 1))
            pairs[battle, pair, min(us, soviet), max(us, soviet)].append((terms, outcome.us_score))
        for sample, count in sorted(Counter(tuple(sorted(games)) for games in pairs.values()).items()):
            self.samples.append(sample)
            self.counts.append(count)

    def add_prior(self) -> None:
        """Half a win and half a loss for each agent and battle, as in Jeffreys' interval for a proportion."""
        meetings = [((a, 1), (b, -1)) for a in range(self.agents) for b in range(a)]
        weighted: list[tuple[_Terms, float]] = [(terms, 0.5 / (self.agents - 1)) for terms in meetings]
        weighted += [(((bias, 1),), 0.5) for bias in range(self.agents, self.parameters)]
        for terms, weight in weighted:
            self.samples += [((terms, 0.0),), ((terms, 1.0),)]
            self.counts += [weight, weight]


class _Fit:
    """Newton's method, for many weightings of the samples at once."""

    def __init__(self, evidence: _Samples) -> None:
        cells: dict[_Terms, int] = {}
        games = [
            (place, cells.setdefault(terms, len(cells)), score)
            for place, sample in enumerate(evidence.samples)
            for terms, score in sample
        ]
        places, columns, scores = zip(*games, strict=True)
        self._games = sparse.csr_array((np.ones(len(games)), (places, columns)))
        self._points = sparse.csr_array((scores, (places, columns)))
        self._size = size = evidence.parameters
        linear = [(sign, cell, i) for terms, cell in cells.items() for i, sign in terms]
        square = [
            (s * t, cell, i * size + j) for terms, cell in cells.items() for i, s in terms for j, t in terms
        ]
        self._design, self._squares = _matrix(linear, len(cells), size), _matrix(square, len(cells), size**2)

    def solve(self, weights: Floats, start: Floats) -> Floats:
        games, points = weights @ self._games, weights @ self._points
        values, moving = np.tile(start, (len(weights), 1)), np.arange(len(weights))
        for _ in range(200):
            expected = expit(values[moving] @ self._design.T)
            slope = (points[moving] - games[moving] * expected) @ self._design - _RIDGE * values[moving]
            curvature = (games[moving] * expected * (1 - expected)) @ self._squares
            curvature = curvature.reshape(-1, self._size, self._size) + _RIDGE * np.eye(self._size)
            step = np.linalg.solve(curvature, slope[..., None])[..., 0]
            length = np.abs(step).max(axis=1)
            # A full step overshoots where the likelihood is nearly flat.
            values[moving] += step / np.maximum(1, length)[:, None]
            if not len(moving := moving[length > 1e-4]):
                break
        return values


def _matrix(entries: list[tuple[int, int, int]], rows: int, columns: int) -> sparse.csr_array:
    values, *places = zip(*entries, strict=True)
    return sparse.csr_array((np.array(values, float), tuple(places)), shape=(rows, columns))
