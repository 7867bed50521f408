"""A rollout buffer for MaskablePPO that stores only legal action rows, and no masks."""

from collections.abc import Generator
from typing import Any, NoReturn

import numpy as np
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples
from stable_baselines3.common.buffers import BaseBuffer
from torch import Tensor

from ty_agents.learn.positions import Floats, Ints, Positions
from ty_agents.learn.update.observations import Observations

_SCALARS = ("rewards", "returns", "episode_starts", "values", "log_probs", "advantages")


def positions_in(observations: Any, masks: Any) -> Positions:
    """From an env's `entities` observations with `action_features`."""
    if not isinstance(observations, dict) or "actions" not in observations:
        raise ValueError("LegalRowsBuffer goes with ScoringPolicy, in an env with action_features=True")
    if masks is None:
        raise ValueError("the scoring policy needs action_masks")
    globals_, units, rows = (np.asarray(observations[part]) for part in ("globals", "units", "actions"))
    counts = np.count_nonzero(np.reshape(masks, (len(rows), -1)), axis=1)
    if not _one_row_each(rows, counts):
        raise ValueError(
            "the action masks do not match the observation's action rows; ScoringPolicy pairs them in order, "
            "so give it the env's own masks for that observation"
        )
    legal = rows[np.arange(rows.shape[1]) < counts[:, None]]
    return Positions.unpadded(globals_.copy(), units, legal, counts)


def _one_row_each(rows: Floats, counts: Ints) -> bool:
    """Rows of zeros follow the legal actions' rows, unless a wrapper has rescaled them."""
    if counts.min() < 1 or counts.max() > rows.shape[1]:
        return False
    games = np.arange(len(rows))
    last, after = (rows[games, np.minimum(at, rows.shape[1] - 1)].any(axis=1) for at in (counts - 1, counts))
    return bool((rows[:, -1].any(axis=1) | (last & ~after)).all())


class LegalRowsBuffer(MaskableRolloutBuffer):
    """A rollout buffer for `ScoringPolicy` that saves memory by storing only the legal actions' rows.

    Pass it to MaskablePPO as `rollout_buffer_class`, which gives it the arguments of SB3's own buffers.
    A callback may read and change its rewards, values, advantages and returns, as in those. In a
    minibatch, `observations` holds the unpadded rows, and `actions` are indices into each position's rows.

    Args:
        buffer_size: The steps to store for each env.
        observation_space: That of an env with `action_features=True`.
        action_space: The env's.
        device: Where the minibatches' tensors go.
        gae_lambda: The lambda of generalised advantage estimation.
        gamma: The discount for each step.
        n_envs: The number of envs.

    Raises:
        ValueError: `add` is given observations without action rows, or masks that do not match them.
        NotImplementedError: `observations` or `action_masks` is read.
    """

    @property
    def observations(self) -> NoReturn:  # type: ignore[override]
        raise NotImplementedError(
            "reading `observations` or `action_masks` is not supported by LegalRowsBuffer, which stores only "
            "the legal actions' rows; leave out rollout_buffer_class to use SB3's own buffer"
        )

    action_masks = observations

    def reset(self) -> None:
        BaseBuffer.reset(self)
        for name in _SCALARS:
            setattr(self, name, np.zeros((self.buffer_size, self.n_envs), np.float32))
        self.actions = np.zeros((self.buffer_size, self.n_envs, 1), np.int64)
        self.generator_ready = False
        self._parts: list[Positions] = []
        self._choices = np.zeros((self.buffer_size, self.n_envs), np.int64)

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
        positions, step = positions_in(obs, action_masks), self.pos
        self.actions[step] = ids = np.reshape(action, (self.n_envs, 1))
        self.rewards[step], self.episode_starts[step] = reward, episode_start
        self.values[step], self.log_probs[step] = value.cpu().numpy().ravel(), log_prob.cpu().numpy()
        masks = np.reshape(action_masks, (self.n_envs, -1))
        self._choices[step] = np.count_nonzero(masks * (np.arange(masks.shape[1]) < ids), axis=1)
        self._parts.append(positions)
        self.pos += 1
        self.full = self.pos == self.buffer_size
        # Minibatches use the places worked out above, so a change to `actions` would have no effect.
        self.actions.flags.writeable = not self.full

    def get(self, batch_size: int | None = None) -> Generator[MaskableRolloutBufferSamples, None, None]:  # type: ignore[override]
        if not self.full:
            raise ValueError("the rollout buffer is not full yet")
        order = np.random.permutation(self.buffer_size * self.n_envs)  # noqa: NPY002
        size = batch_size or len(order)
        yield from (self._get_samples(order[at : at + size]) for at in range(0, len(order), size))

    def _get_samples(self, batch_inds: Any, env: Any = None) -> MaskableRolloutBufferSamples:  # type: ignore[override]
        """As in SB3, the first minibatch flattens the arrays, with each env's steps together."""
        if not self.full:
            raise NotImplementedError("`sample` is supported only once `add` has filled the buffer")
        if not self.generator_ready:
            for name in ("actions", "values", "log_probs", "advantages", "returns"):
                setattr(self, name, self.swap_and_flatten(getattr(self, name)))
            self._parts, self.generator_ready = [Positions.joined(self._parts)], True
        envs, steps = np.divmod(batch_inds, self.buffer_size)
        stored = self.values, self.log_probs, self.advantages, self.returns
        arrays = self._choices[steps, envs], *(array[batch_inds].ravel() for array in stored)
        tensors = [self.to_torch(array, copy=False) for array in arrays]
        seen = Observations(self._parts[0].take(steps * self.n_envs + envs))
        return MaskableRolloutBufferSamples(seen, *tensors, None)  # type: ignore[arg-type, call-arg]
