"""95% intervals that cover the luck of training as well as that of the dice."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from ty_agents.arena.results.scores import Z_95

FEWEST_SEEDS = 3
_OVERLAP = 0.5
"""Student's margin or the dice's, whichever is wider, would hold the truth up to 99% of the time. Taking this
much of the dice's variance, per degree of freedom, out of Student's margin brings that back toward 95%.
benchmarks/seed_coverage.py measures the result."""


class SeedMean(NamedTuple):
    """The mean score of a method's training seeds."""

    score: float
    variance: float | None
    """Of the mean, from both the seeds and the dice. None if there are too few seeds to tell."""
    dice_variance: float
    """The part of it that the dice alone would give."""
    freedom: float
    """The degrees of freedom of `variance`."""

    @classmethod
    def of(cls, tallies: Sequence[Mapping[str, Any]], trained: bool = True) -> "SeedMean":
        """From each seed's `score` and `interval`, on dice of its own. A script has only dice to cover."""
        scores, count = [tally["score"] for tally in tallies], len(tallies)
        widths = (high - low for low, high in (tally["interval"] for tally in tallies))
        dice = fmean((width / 2 / Z_95) ** 2 for width in widths) / count
        if not trained:
            return cls(fmean(scores), dice, dice, math.inf)
        return cls(
            fmean(scores),
            float(np.var(scores, ddof=1)) / count if count >= FEWEST_SEEDS else None,
            dice,
            count - 1,
        )

    def __sub__(self, other: "SeedMean") -> "SeedMean":
        """The degrees of freedom are Welch's."""
        score, dice = self.score - other.score, self.dice_variance + other.dice_variance
        if self.variance is None or other.variance is None:
            return SeedMean(score, None, dice, 0)
        total = self.variance + other.variance
        spread = self.variance**2 / self.freedom + other.variance**2 / other.freedom
        return SeedMean(score, total, dice, total**2 / spread if spread else math.inf)

    def interval(self, lowest: float = 0.0) -> list[float] | None:
        """Student's interval. Seeds may agree by chance, so it is never narrower than that of the dice."""
        if self.variance is None:
            return None
        adjusted = max(self.variance - _OVERLAP * self.dice_variance / self.freedom, 0.0)
        student = float(stdtrit(min(self.freedom, 1e6), 0.975)) * math.sqrt(adjusted)
        margin = max(student, Z_95 * math.sqrt(self.dice_variance))
        return [max(self.score - margin, lowest), min(self.score + margin, 1.0)]
