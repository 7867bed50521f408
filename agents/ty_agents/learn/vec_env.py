"""A Stable-Baselines3 `VecEnv` over the Gymnasium vector env."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from ty_agents.learn.positions import Flags
from ty_env.envs.runner import Scenarios
from ty_env.envs.vector import BatchVectorEnv
from ty_env.terms import SIDES, checked_seed, side_index

_FIXED = (
    *("scenario", "side", "opponent", "observation", "action_features"),
    *("delegate", "layout", "packs", "options", "shaping", "render_mode"),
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
        observation: "entities" for a dict of arrays, "planes" to add the map, or "flat" for one vector.
        action_features: Add a row of features for each legal action, which `ScoringPolicy` needs.
        delegate: The kinds of decision that `doctrine` makes for the learner.
        packs: The rule packs to play with.
        options: Rule options by name.
        layout: Another env's `layout`, to give this one the same spaces.
        shaping: The weight of a potential whose changes are added to the reward, as in `ty_env.env`.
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
        shaping: float = 0.0,
        threads: int = 1,
    ) -> None:
        self.learner_sides = np.arange(games) % 2 if side == "both" else np.full(games, side_index(side))
        self.batch = BatchVectorEnv(
            games,
            scenario,
            [SIDES[each] for each in self.learner_sides],
            opponent,
            packs=packs,
            options=options,
            observation=observation,
            action_features=action_features,
            layout=layout,
            delegate=delegate,
            shaping=shaping,
            autoreset_mode=AutoresetMode.SAME_STEP,
            threads=threads,
        )
        self.delegate, self._started = self.batch.delegate, time.time()
        self._lengths, self._returns = np.zeros(games, np.int64), np.zeros(games)
        super().__init__(games, self.batch.single_observation_space, self.batch.single_action_space)
        self._seeds = [None if seed is None else checked_seed(seed)] * games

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
        self.batch.set_opponent(script)

    def action_masks(self) -> Flags:
        """Which actions are legal now.

        Returns:
            Booleans, with a row for each game and a column for each action id.

        Raises:
            RuntimeError: `reset` has not been called yet.
        """
        return self.batch.action_masks()

    def reset(self) -> Any:
        # With `seed + i` for game i, two envs whose seeds are close would play the same games.
        seed = self._seeds[0]
        seeds = (
            None if seed is None else np.random.SeedSequence(seed).generate_state(self.num_envs, np.uint64)
        )
        seen, _ = self.batch.reset(seed=None if seeds is None else seeds.tolist(), options=self._options[0])
        self._reset_seeds()
        self._reset_options()
        self._lengths[:] = self._returns[:] = 0
        return seen

    def step_async(self, actions: Any) -> None:
        self._chosen = np.array(actions)

    def step_wait(self) -> VecEnvStepReturn:
        seen, rewards, done, _, info = self.batch.step(self._chosen)
        self._lengths += 1
        self._returns += rewards
        infos: list[dict[str, Any]] = [{"TimeLimit.truncated": False} for _ in range(self.num_envs)]
        seconds = round(time.time() - self._started, 6)
        for game in np.flatnonzero(done):
            infos[game] |= {
                "episode": {
                    "r": round(float(self._returns[game]), 6),
                    "l": int(self._lengths[game]),
                    "t": seconds,
                },
                "is_success": bool(info["final_info"]["is_success"][game]),
                "terminal_observation": info["final_obs"][game],
            }
        self._lengths[done] = self._returns[done] = 0
        return seen, rewards.astype(np.float32), done, infos

    def close(self) -> None:
        """A batch holds nothing but memory."""

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        """For the next `reset`. `{"scenario": ...}` picks the scenario of the games that it starts."""
        if isinstance(options, list) and any(each != options[0] for each in options):
            raise NotImplementedError(
                "different reset options for each game are not supported by BatchVecEnv"
            )
        super().set_options(options)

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
