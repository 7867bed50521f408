"""Choosing among logits: the first of the best, or a draw from their softmax."""

import math

from ty_env.engine.dice import LOW
from ty_env.engine.features.situation import Scratch
from ty_env.engine.jit import inline, rule

GUMBEL_STEP = 0x9E3779B9
LOG_TWO, ROOT_HALF = math.log(2), math.sqrt(0.5)


@rule
def _log(number: float) -> float:
    """Of a number above 0, by a series, since hosts' own logarithms differ or are missing."""
    halvings = 0
    while number < ROOT_HALF:
        number, halvings = 2 * number, halvings - 1
    while number > 2 * ROOT_HALF:
        number, halvings = 0.5 * number, halvings + 1
    ratio, series = (number - 1) / (number + 1), 0.0
    for term in range(8):
        series = series * ratio * ratio + 2 / (15 - 2 * term)
    return series * ratio + halvings * LOG_TWO


@inline
def _uniform(counter: int) -> float:
    """MurmurHash3's finaliser. Its multipliers are less 2^32, so that the products fit in 63 bits."""
    bits = counter & LOW
    bits = (bits ^ bits >> 16) * -0x7A143595 & LOW
    bits = (bits ^ bits >> 13) * -0x3D4D51CB & LOW
    return ((bits ^ bits >> 16) + 0.5) / (LOW + 1)


@rule
def drawn_place(count: int, temperature: float, counter: int, scratch: Scratch) -> int:
    """By `scratch.scores` plus Gumbel noise, which is that of `ty_agents.bots.noise` from this counter."""
    best, best_score = 0, -1e300
    for place in range(count):
        score = scratch.scores[place]
        if temperature > 0:
            score /= temperature
            uniform, gap = _uniform(counter + (place + 1) * GUMBEL_STEP), best_score - score
            # The noise is below -log(1 - uniform), so most actions need no logarithm to be ruled out.
            if gap > 0 and (1 - uniform) * (1 + gap * (1 + gap * (0.5 + gap / 6))) > 1:
                continue
            score -= _log(-_log(uniform))
        if score > best_score:
            best, best_score = place, score
    return best
