"""A minibatch's observations, and a network's values, log-probabilities and entropies for them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ty_agents.learn.model.ragged import Runs
from ty_agents.learn.network import BaseNetwork, Scores
from ty_agents.learn.positions import Floats, Ints, Positions, offsets_of


class Observations(NamedTuple):
    positions: Positions
    log_odds: Floats | None = None
    """Where action rows were sampled, the log of the chance that each had of being kept."""
    steps: Ints | None = None
    """For a network with memory, the positions are sequences, longest first: every first decision, then
    every second, and so on. This counts the positions at each step."""
    learned: Ints | None = None
    """The positions that have an action and an advantage. The others only carry the memory."""


def evaluated(
    network: BaseNetwork, seen: Observations, choices: Tensor, anchor: BaseNetwork | None = None
) -> tuple[Tensor, Tensor, Tensor, Tensor | None]:
    """For each position: the value, the choice's log-probability, the entropy and the KL from the anchor."""
    logits, values, runs, _ = _scored(network, seen)
    log_odds = 0.0 if seen.log_odds is None else torch.as_tensor(seen.log_odds, device=logits.device)
    learned = slice(None) if seen.learned is None else torch.as_tensor(seen.learned)
    log_kept = runs.log_softmax(logits - log_odds)
    # A kept row stands for 1 / odds rows like it.
    shares = log_kept.exp()
    entropy, divergence = -runs.sum(shares * (log_kept + log_odds)), None
    if anchor is not None:
        with torch.no_grad():
            log_anchored = runs.log_softmax(_scored(anchor, seen).logits - log_odds)
        divergence = runs.sum(shares * (log_kept - log_anchored))[learned]
    return values[learned], log_kept[runs.starts[learned] + choices], entropy[learned], divergence


def _scored(network: BaseNetwork, seen: Observations) -> Scores:
    if seen.steps is None:
        return network.score(seen.positions)
    steps = list(_unrolled(network, seen.positions, seen.steps))
    logits, values = torch.cat([step.logits for step in steps]), torch.cat([step.values for step in steps])
    return Scores(logits, values, Runs(seen.positions.row_counts, network.device))


def _unrolled(network: BaseNetwork, positions: Positions, steps: Ints) -> Iterator[Scores]:
    """Each sequence starts from the memory that it was played with."""
    memory = None
    for start, count in zip(offsets_of(steps).tolist(), steps.tolist(), strict=False):
        scores = network.score(
            positions.take(start + np.arange(count)), None if memory is None else memory[:count]
        )
        memory = scores.memory
        yield scores
