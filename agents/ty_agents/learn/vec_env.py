"""A Stable-Baselines3 `VecEnv` over one `Batch`, with a scripted opponent played inside."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from ty_agents.learn.positions import Flags
from ty_env import Batch, Step
from ty_env.envs.runner import Scenarios, observation_space
from ty_env.layout import layout_for
from ty_env.observations import shapes
from ty_env.terms import SIDES, side_index

_FIXED = (
    *("scenario", "side", "opponent", "observation", "action_features"),
    *("delegate", "layout", "packs", "options", "render_mode"),
)
"""Settings that are read once, when the env is made."""


class BatchVecEnv(VecEnv):
    """Many games against a scripted opponent, as one fast Stable-Baselines3 `VecEnv` with action masks.

    A game that ends starts again at once. Its reward is 1 for a win, -1 for a loss and 0 for a draw.

    Args:
        scenario: One scenario or a list, as for `ty_env.Batch`.
        games: The number of games played at once, which is `num_envs`.
        seed: For the dice and the opponent. None draws a fresh one.
        side: The learner's: "us", "soviet", or "both" for the US in the even-numbered games.
        opponent: The name of a script, such as `random`, `greedy` or `doctrine`.
        observation: "entities" for a dict of arrays, or "flat" for one vector.
        action_features: Add a row of features for each legal action, which `ScoringPolicy` needs.
        delegate: The kinds of decision that `doctrine` makes for the learner.
        packs: The rule packs to play with.
        options: Rule options by name.
        layout: Another env's `layout`, to give this one the same spaces.
        threads: The number of threads that step the games.

    Raises:
        ValueError: An argument is wrong, or a scenario cannot be loaded.
    """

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
        packs: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
        layout: Mapping[str, Any] | None = None,
        threads: int = 1,
    ) -> None:
        if observation not in ("entities", "flat"):
            raise ValueError(f"a batch's observation is 'entities' or 'flat', not {observation!r}")
        self.delegate = (delegate,) if isinstance(delegate, str) else tuple(delegate)
        self.batch = Batch(
            scenario,
            games,
            seed,
            packs=packs,
            options=options,
            delegate=self.delegate,
            layout=layout,
            threads=threads,
        )
        self.learner_sides = np.arange(games) % 2 if side == "both" else np.full(games, side_index(side))
        self.set_opponent(opponent)
        sizes = layout_for((), self.layout)
        self._flat, self._shapes = observation == "flat", shapes(sizes, observation, action_features)
        self._lengths, self._started = np.zeros(games, np.int64), time.time()
        self._step: Step | None = None
        self._actions, space = sizes.actions, observation_space(sizes, observation, action_features)
        super().__init__(games, space, spaces.Discrete(self._actions))

    @property
    def layout(self) -> dict[str, Any]:
        return self.batch.layout

    def set_opponent(self, script: str) -> None:
        """Change the opponent, from the next start of each game.

        Args:
            script: The name of a script.

        Raises:
            ValueError: There is no such script.
        """
        for side, name in enumerate(SIDES):
            self.batch.seat(name, script, np.flatnonzero(self.learner_sides != side))

    def action_masks(self) -> Flags:
        """Which actions are legal now.

        Returns:
            Booleans, with a row for each game and a column for each action id.

        Raises:
            RuntimeError: `reset` has not been called yet.
        """
        if self._step is None:
            raise RuntimeError("there are no games until reset() is called")
        masks = np.zeros((self.num_envs, self._actions), np.bool_)
        masks[np.repeat(np.arange(self.num_envs), np.diff(self._step.offsets)), self._step.action_ids] = True
        return masks

    def reset(self) -> Any:
        step = self.batch.reset(self._seeds[0])
        self._reset_seeds()
        self._lengths[:] = 0
        return self._observe(step)

    def step_async(self, actions: Any) -> None:
        self._chosen = np.array(actions)

    def step_wait(self) -> VecEnvStepReturn:
        step = self.batch.step(self._chosen)
        rewards = step.rewards[np.arange(self.num_envs), self.learner_sides]
        self._lengths += 1
        infos: list[dict[str, Any]] = [{"TimeLimit.truncated": False} for _ in range(self.num_envs)]
        seconds = round(time.time() - self._started, 6)
        for game in np.flatnonzero(step.done):
            # Games end and are never cut off, so nothing bootstraps from the last observation.
            blanks = {part: np.zeros((1, *shape), np.float32) for part, shape in self._shapes.items()}
            last = self._joined(blanks)[0] if self._flat else {part: blanks[part][0] for part in blanks}
            infos[game] |= {
                "episode": {"r": float(rewards[game]), "l": int(self._lengths[game]), "t": seconds},
                "is_success": bool(rewards[game] > 0),
                "terminal_observation": last,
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

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        if any(options if isinstance(options, list) else [options]):
            raise NotImplementedError(
                "reset options are not supported by BatchVecEnv; choose scenarios with env.batch.assign"
            )

    def get_images(self) -> NoReturn:
        raise NotImplementedError(
            "rendering is not supported by BatchVecEnv; use gymnasium.make's render_mode"
        )

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """The games share their attributes."""
        return [getattr(self, attr_name)] * len(self._get_indices(indices))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if attr_name in _FIXED:
            fix = "call set_opponent" if attr_name == "opponent" else "make another BatchVecEnv"
            raise NotImplementedError(f"setting {attr_name} is not supported; {fix}")
        self._require_all(indices, f"setting {attr_name}")
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> Any:
        games = self._get_indices(indices)
        if method_name == "action_masks":
            return list(self.action_masks()[games])
        if hasattr(VecEnv, method_name):
            raise NotImplementedError(
                f"env_method({method_name!r}) is not supported, since a batch has no single envs; "
                f"call {method_name} on the BatchVecEnv"
            )
        self._require_all(indices, method_name)
        return [getattr(self, method_name)(*args, **kwargs)] * len(games)

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _get_indices(self, indices: VecEnvIndices) -> list[int]:
        games = range(self.num_envs)
        return [games[index] for index in super()._get_indices(indices)]

    def _require_all(self, indices: VecEnvIndices, what: str) -> None:
        if len(set(self._get_indices(indices))) < self.num_envs:
            raise ValueError(f"{what} is not supported for only some of a batch's games; leave out indices")
