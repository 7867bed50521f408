"""The collectors' rollouts as the rollout buffer that MaskablePPO's `train` reads."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples

from ty_agents.learn.collect.rollouts import Rollout, Samples
from ty_agents.learn.positions import Ints, offsets_of
from ty_agents.learn.update.observations import Observations


class CollectedBuffer:
    """With memory, a minibatch is made of sequences of up to `backprop` decisions of one side in one game."""

    def __init__(
        self, rollouts: Sequence[Rollout], backprop: int, device: torch.device, random: np.random.Generator
    ) -> None:
        self._device, self._random = device, random
        self.samples = Samples.joined([rollout.samples for rollout in rollouts])
        starts = offsets_of(np.array([rollout.samples.positions.size for rollout in rollouts]))
        self.usable = np.concatenate(
            [each.usable + start for each, start in zip(rollouts, starts, strict=False)]
        )
        self.values = self.samples.values[self.usable]
        self.returns = self.values + self.samples.advantages[self.usable]
        self._is_usable = np.zeros(self.samples.positions.size, np.bool_)
        self._is_usable[self.usable] = True
        self._sequences = None
        if streams := [
            each.streams * len(rollouts) + at for at, each in enumerate(rollouts) if each.streams is not None
        ]:
            sequences = sequences_of(np.concatenate(streams), backprop)
            self._sequences = sequences[(self._is_usable[sequences] & (sequences >= 0)).any(axis=1)]

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        """Minibatches of even sizes, so that no step is taken on a few leftovers."""
        count = max(round(len(self.usable) / batch_size), 1)
        if self._sequences is None:
            for chosen in np.array_split(self._random.permutation(self.usable), count):
                yield self._minibatch(chosen)
            return
        # Advantages are normalised, which takes two samples, and so at worst two sequences.
        count = max(min(count, len(self._sequences) // 2), 1)
        for sequences in np.array_split(self._random.permutation(self._sequences), count):
            by_step = sequences[np.argsort((sequences < 0).sum(axis=1), kind="stable")].T
            chosen, steps = by_step[by_step >= 0], (by_step >= 0).sum(axis=1)
            yield self._minibatch(chosen, steps[steps > 0], np.flatnonzero(self._is_usable[chosen]))

    def _minibatch(
        self, chosen: Ints, steps: Ints | None = None, learned: Ints | None = None
    ) -> MaskableRolloutBufferSamples:
        taken = self.samples.take(chosen)
        arrays = (
            taken.choices,
            taken.values,
            taken.log_chances,
            taken.advantages,
            taken.values + taken.advantages,
        )
        tensors = [
            torch.as_tensor(each if learned is None else each[learned], device=self._device)
            for each in arrays
        ]
        seen = Observations(taken.positions, taken.log_odds, steps, learned)
        return MaskableRolloutBufferSamples(seen, *tensors, None)  # type: ignore[arg-type, call-arg]


def sequences_of(streams: Ints, length: int) -> Ints:
    """Sequences x `length`: the places of each stream's samples, in order, and then -1."""
    order = np.argsort(streams, kind="stable")
    steps = (np.arange(len(order)) - np.searchsorted(streams[order], streams[order])) % length
    numbers = np.cumsum(steps == 0) - 1
    sequences = np.full((numbers[-1] + 1, length), -1)
    sequences[numbers, steps] = order
    return sequences
