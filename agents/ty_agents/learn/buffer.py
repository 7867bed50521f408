"""A rollout buffer for MaskablePPO that stores only legal action rows, and no masks."""

from collections.abc import Generator
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples
from stable_baselines3.common.buffers import BaseBuffer
from torch import Tensor

from ty_agents.learn.positions import Floats, Ints, Positions
from ty_agents.learn.rollouts import Samples

_SCALARS = ("rewards", "returns", "episode_starts", "values", "log_probs", "advantages")


def positions_in(observations: dict[str, Any], masks: Any) -> Positions:
    """From an env's `entities` observations with `action_features`."""
    if masks is None:
        raise ValueError("the scoring policy needs action_masks")
    globals_, units, rows = (np.asarray(observations[part]) for part in ("globals", "units", "actions"))
    counts = np.count_nonzero(np.reshape(masks, (len(rows), -1)), axis=1)
    return Positions.unpadded(globals_, units, rows[np.arange(rows.shape[1]) < counts[:, None]], counts)


class LegalRowsBuffer(MaskableRolloutBuffer):
    """MaskablePPO fills it step by step from an env; a training run fills it with `hold`."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        self.random = np.random.default_rng(0)
        super().__init__(*arguments, **settings)

    def reset(self) -> None:
        BaseBuffer.reset(self)
        for name in _SCALARS:
            setattr(self, name, np.zeros((self.buffer_size, self.n_envs), np.float32))
        self._parts: list[Samples] = []
        self._usable = np.zeros(0, np.int64)

    def add(  # type: ignore[override]
        self,
        obs: dict[str, Any],
        action: Ints,
        reward: Floats,
        episode_start: Floats,
        value: Tensor,
        log_prob: Tensor,
        action_masks: Any = None,
    ) -> None:
        positions = positions_in(obs, action_masks)
        choices = np.count_nonzero(action_masks * (np.arange(action_masks.shape[1]) < action), axis=1)
        values, log_chances = value.cpu().numpy().ravel(), log_prob.cpu().numpy()
        log_odds = np.zeros(len(positions.rows), np.float32)
        self._parts.append(Samples(positions, log_odds, choices, log_chances, values, values))
        self.rewards[self.pos], self.episode_starts[self.pos] = reward, episode_start
        self.values[self.pos] = values
        self.pos += 1

    def compute_returns_and_advantage(self, last_values: Tensor, dones: Any) -> None:
        super().compute_returns_and_advantage(last_values, dones)
        samples = Samples.joined(self._parts)._replace(advantages=self.advantages.ravel())
        self.hold(samples, np.arange(samples.positions.size))

    def hold(self, samples: Samples, usable: Ints) -> None:
        self._parts, self._usable, self.full = [samples], usable, True
        self.values = samples.values[usable]
        self.returns = self.values + samples.advantages[usable]

    def minibatches(self, size: int | None) -> Generator[Samples, None, None]:
        """Of even sizes, so that no step is taken on a few leftovers."""
        order = self.random.permutation(self._usable)
        for chosen in np.array_split(order, max(round(len(order) / size), 1) if size else 1):
            yield self._parts[0].take(chosen)

    def get(self, batch_size: int | None = None) -> Generator[MaskableRolloutBufferSamples, None, None]:  # type: ignore[override]
        for samples in self.minibatches(batch_size):
            arrays = samples.choices, samples.values, samples.log_chances, samples.advantages
            tensors = [torch.as_tensor(array, device=self.device) for array in arrays]
            yield MaskableRolloutBufferSamples(samples, *tensors, tensors[1] + tensors[3], None)  # type: ignore[arg-type, call-arg]
