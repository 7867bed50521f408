"""From logits to choices, and to the few action rows that are worth keeping for the update."""

import numpy as np

from ty_agents.learn.positions import Floats, Ints, offsets_of


def softmax(logits: Floats, counts: Ints) -> Floats:
    starts = offsets_of(counts)[:-1]
    weights = np.exp(np.maximum(logits - np.repeat(np.maximum.reduceat(logits, starts), counts), -40))
    chances: Floats = weights / np.repeat(np.add.reduceat(weights, starts), counts)
    return chances


def choose(logits: Floats, counts: Ints, temperature: float, random: np.random.Generator) -> Ints:
    """The place of one row in each run. A temperature of 0 takes the first of the best."""
    offsets = offsets_of(counts)
    if temperature == 0:
        best = np.flatnonzero(logits == np.repeat(np.maximum.reduceat(logits, offsets[:-1]), counts))
        return best[np.searchsorted(best, offsets[:-1])]
    return draw(softmax(logits / temperature, counts), counts, random)


def draw(chances: Floats, counts: Ints, random: np.random.Generator) -> Ints:
    offsets, totals = offsets_of(counts), np.cumsum(chances, dtype=np.float64)
    ends = totals[offsets[1:] - 1]
    marks = ends - random.random(len(counts)) * np.diff(ends, prepend=0.0)
    places: Ints = np.clip(np.searchsorted(totals, marks), offsets[:-1], offsets[1:] - 1)
    return places


def shortlist(
    chances: Floats, counts: Ints, chosen: Ints, rows: int, random: np.random.Generator
) -> tuple[Ints, Floats]:
    """The places of about `rows` rows in each run, the chosen one among them, and the odds of keeping each.

    This is a sampled softmax. Given the rows kept, a softmax over their logits less the log of their odds
    is exactly the chance that each was the one chosen, so an update needs no other row.
    """
    floor = np.repeat(np.where(counts <= rows, 1, 1 / counts).astype(np.float32), counts)
    odds = np.minimum(rows * chances + floor, 1)
    kept = random.random(len(odds), np.float32) < odds
    kept[chosen] = True
    places = np.flatnonzero(kept)
    return places, odds[places]
