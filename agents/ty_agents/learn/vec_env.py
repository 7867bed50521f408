"""A Stable-Baselines3 `VecEnv` over one `Batch`, with a scripted opponent played inside."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from ty_agents.learn.positions import Flags
from ty_env import Batch, Step
from ty_env.envs.table import BOUNDS, Scenarios
from ty_env.observing import shapes
from ty_env.terms import SIDES, side_index


class BatchVecEnv(VecEnv):
    """With `side="both"` the learner has the US in the even games. Other keywords are those of `Batch`."""

    render_mode = None

    def __init__(
        self,
        scenario: Scenarios = "to_the_rescue",
        games: int = 64,
        seed: int | None = None,
        *,
        side: str = "both",
        opponent: str = "greedy",
        observation: str = "entities",
        action_features: bool = False,
        delegate: Sequence[str] = (),
        **settings: Any,
    ) -> None:
        if observation not in ("entities", "flat"):
            raise ValueError(f"a batch's observation is 'entities' or 'flat', not {observation!r}")
        self.delegate = (delegate,) if isinstance(delegate, str) else tuple(delegate)
        self.batch = Batch(scenario, games, seed, delegate=self.delegate, **settings)
        self._sides = np.arange(games) % 2 if side == "both" else np.full(games, side_index(side))
        self.set_opponent(opponent)
        self._flat, self._shapes = (
            observation == "flat",
            shapes(self.batch._layout, observation, action_features),
        )
        self._lengths = np.zeros(games, np.int64)
        boxes = {part: spaces.Box(*BOUNDS, shape, np.float32) for part, shape in self._shapes.items()}
        flat = spaces.Box(*BOUNDS, (sum(int(np.prod(shape)) for shape in self._shapes.values()),), np.float32)
        space = flat if self._flat else spaces.Dict(dict(boxes))
        self._actions = self.batch._layout.actions
        super().__init__(games, space, spaces.Discrete(self._actions))

    @property
    def layout(self) -> dict[str, Any]:
        return self.batch.layout

    def set_opponent(self, script: str) -> None:
        """It holds from each game's next start."""
        for side, name in enumerate(SIDES):
            self.batch.seat(name, script, np.flatnonzero(self._sides != side))

    def action_masks(self) -> Flags:
        masks = np.zeros((self.num_envs, self._actions), np.bool_)
        masks[np.repeat(np.arange(self.num_envs), np.diff(self._step.offsets)), self._step.action_ids] = True
        return masks

    def reset(self) -> Any:
        step = self.batch.reset(self._seeds[0])
        self._reset_seeds()
        self._lengths[:] = 0
        return self._observe(step)

    def step_async(self, actions: Any) -> None:
        self._chosen = actions

    def step_wait(self) -> VecEnvStepReturn:
        step = self.batch.step(self._chosen)
        rewards = step.rewards[np.arange(self.num_envs), self._sides]
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for game in np.flatnonzero(step.done):
            # Games end and are never cut off, so nothing bootstraps from the last observation.
            blanks = {part: np.zeros((1, *shape), np.float32) for part, shape in self._shapes.items()}
            last = self._joined(blanks)[0] if self._flat else {part: blanks[part][0] for part in blanks}
            infos[game] = {
                "episode": {"r": float(rewards[game]), "l": int(self._lengths[game])},
                "is_success": bool(rewards[game] > 0),
                "terminal_observation": last,
                "TimeLimit.truncated": False,
            }
        self._lengths[step.done] = 0
        return self._observe(step), rewards, step.done, infos

    def _observe(self, step: Step) -> Any:
        self._step, parts = step, {"globals": step.globals, "units": step.units}
        if "actions" in self._shapes:
            parts["actions"] = rows = np.zeros((self.num_envs, *self._shapes["actions"]), np.float32)
            rows[np.arange(rows.shape[1]) < np.diff(step.offsets)[:, None]] = step.action_rows
        return self._joined(parts) if self._flat else parts

    @staticmethod
    def _joined(parts: Mapping[str, Any]) -> Any:
        return np.concatenate([part.reshape(len(part), -1) for part in parts.values()], axis=1)

    def close(self) -> None:
        """A batch holds nothing but memory."""

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(list(self._get_indices(indices)))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if indices is not None:
            raise ValueError("the games of a batch share their attributes; leave out indices")
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> Any:
        games: Sequence[int] = list(self._get_indices(indices))
        if method_name == "action_masks":
            return self.action_masks()[games]
        if indices is not None:
            raise ValueError(f"{method_name} applies to all the games of a batch; leave out indices")
        return [getattr(self, method_name)(*args, **kwargs)] * len(games)

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
