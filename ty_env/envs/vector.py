"""The Gymnasium vector environment: many games against compiled opponents, over one `Batch`."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ty_env.envs.learner_games import LearnerGames
from ty_env.envs.opponents import Opponents, checked_opponents, is_compiled
from ty_env.envs.runner import GameRunner, Scenarios
from ty_env.envs.single_side import wants_mask_in_info
from ty_env.game import View
from ty_env.terms import SIDES, side_index

_SYNC = 'pass vectorization_mode="sync" to gymnasium.make_vec'
Info = dict[str, Any]


def make_vector_env(num_envs: int = 1, **settings: Any) -> VectorEnv[Any, Any, Any]:
    """What `gymnasium.make_vec` calls. It gives a `BatchVectorEnv` wherever that can do what is asked.

    For an opponent that is not compiled, a `render_mode` or a keyword of `gymnasium.make`, it gives a
    `SyncVectorEnv`, which plays the same games with the same masks in `info`, more slowly.
    """
    wants_mask_in_info(settings.pop("mask_in", None))
    settings = {name: value for name, value in settings.items() if value is not None}
    known = inspect.signature(BatchVectorEnv).parameters
    if settings.keys() <= known.keys() and is_compiled(settings.get("opponent", "greedy")):
        return BatchVectorEnv(num_envs, **settings)
    settings.pop("threads", None)
    mode = {"autoreset_mode": settings.pop("autoreset_mode", AutoresetMode.NEXT_STEP)}
    return gymnasium.make_vec("ty_env/TeamYankee-v0", num_envs, "sync", mode, mask_in="info", **settings)


class BatchVectorEnv(VectorEnv[Any, Any, Any]):
    """Many games of "ty_env/TeamYankee-v0", stepped together in compiled code.

    With the same seeds and actions it plays the games that `SyncVectorEnv` does. `info["action_mask"]` has a
    row for each game. The row of a game that has just ended allows action 0 alone.

    Args:
        num_envs: How many games, from 1 to 65,536.
        scenario: As for `ty_env.env`. One is drawn for each game.
        side: The learner's side: "us", "soviet", "both" to draw one for each game, or a list with one of
            those for each env.
        opponent: A name such as "greedy" or "champion", a bot of the built-in kind from `ty_agents.load`, or
            a list from which one is drawn for each game.
        packs: The names of rule packs to add, such as `["firefight"]`.
        options: Rule options, such as `{"fog": "double_blind"}`.
        observation: "entities", "planes" or "flat", as for `ty_env.env`.
        action_features: Also observe a row of features for each legal action, in order of id and padded.
        layout: Another env's `layout`, to get the same shapes and meanings.
        delegate: The kinds of decision that the script `doctrine` answers for the learner.
        illegal: For an illegal action, "raise" raises `IllegalAction` and changes no game, and "forfeit" ends
            that game as a loss.
        shaping: The weight of a potential, from strength and progress, whose changes are added to the reward.
        autoreset_mode: When a finished game starts again. With "NextStep" it is at the next step, which
            ignores that game's action. With "SameStep" it is at once, and `info` has its `final_obs` and
            `final_info`. With "Disabled" it is when you call `reset(options={"reset_mask": terminated})`.
        threads: How many threads share the games. The results do not depend on it.

    Raises:
        ContentError: A scenario, pack or option is unknown or invalid.
        ValueError: Another argument is invalid, or a scenario does not fit `layout`.
    """

    def __init__(
        self,
        num_envs: int = 1,
        scenario: Scenarios = "to_the_rescue",
        side: str | Sequence[str] = "us",
        opponent: Opponents = "greedy",
        *,
        packs: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
        observation: str = "entities",
        action_features: bool = False,
        layout: Mapping[str, Any] | None = None,
        delegate: Iterable[str] = (),
        illegal: str = "raise",
        shaping: float = 0.0,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
    ) -> None:
        runner = GameRunner({**locals(), "render_mode": None, "render_side": None})
        sides = [side] * num_envs if isinstance(side, str) else side
        if len(sides) != max(num_envs, 0):
            raise ValueError(f"side must be one side or a list of {num_envs}, not of {len(sides)}")
        allowed = [(0, 1) if each == "both" else (side_index(each),) for each in sides]
        self._games = LearnerGames(runner, num_envs, allowed, threads)
        self.set_opponent(opponent)
        self.num_envs, self.autoreset_mode = num_envs, AutoresetMode(autoreset_mode)
        self.metadata = {"render_modes": [], "autoreset_mode": self.autoreset_mode}
        self.layout, self.delegate = runner.layout.to_dict(), runner.delegate
        self.single_observation_space = runner.observation_space()
        self.single_action_space = spaces.Discrete(runner.layout.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def set_opponent(self, opponent: Opponents) -> None:
        """Change the opponent, from each game's next start. Raises ValueError unless it is compiled."""
        if not is_compiled(opponent):
            raise ValueError(
                f"this vector env's opponent must be a script or the built-in network; for any other, {_SYNC}"
            )
        for sides in set(self._games.allowed_sides):
            opponents = checked_opponents(opponent, sides)
        self._games.opponents = opponents

    def action_masks(self) -> NDArray[np.bool_]:
        """For each game and action id, whether the action is legal now."""
        return self._games.masks().view(np.bool_)

    def view(self, game: int) -> View:
        """One game as the learner knows it. The view has no events."""
        return self._games.batch.view(game)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        """Start new games.

        Args:
            seed: A seed for each env, or one number, which gives env `i` the seed `seed + i`.
            options: "scenario" picks the scenario of these games, and "reset_mask", an array with a boolean
                for each env, picks the envs to reset.

        Returns:
            The observations, and an info dict with `action_mask`.

        Raises:
            ValueError: An argument is invalid, or the learner never has a decision.
        """
        if seed is None or isinstance(seed, int | np.integer):
            super().reset(seed=None if seed is None else int(seed))
            seed = [None if seed is None else int(seed) + game for game in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"seed must be one number or a list of {self.num_envs}, not of {len(seed)}")
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        generators = {
            game: None if seed[game] is None else seeding.np_random(seed[game])[0]
            for game in np.flatnonzero(chosen).tolist()
        }
        return self._games.reset(generators, options), self._with_masks({})

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        """Play one action in each game, and let the opponents play up to the learner's next decisions.

        Args:
            actions: An action id for each game.

        Returns:
            The observations, rewards, terminations, truncations (all False) and an info dict. It has
            `action_mask`, and `is_success` and `ending` for the games that ended.

        Raises:
            IllegalAction: An action is not legal and `illegal` is "raise". No game changes.
            RuntimeError: `reset` has not been called or, with autoreset disabled, a game needs it.
        """
        seen, rewards, endings = self._games.step(actions, self.autoreset_mode)
        terminated, info = np.zeros(self.num_envs, np.bool_), Info()
        for game, ending in endings.items():
            terminated[game] = True
            self._add_info(info, ending, game)
        return seen, rewards, terminated, np.zeros(self.num_envs, np.bool_), self._with_masks(info)

    def _with_masks(self, info: Info) -> Info:
        return info | {"action_mask": self._games.masks(), "_action_mask": np.ones(self.num_envs, np.bool_)}

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """As `SyncVectorEnv.call`, for `action_masks`, `set_opponent`, `side`, `layout` and `delegate`."""
        if name == "action_masks":
            return tuple(self.action_masks())
        if name == "side":
            return tuple(SIDES[side] for side in self._games.sides)
        if name in ("layout", "delegate"):
            return (getattr(self, name),) * self.num_envs
        if name != "set_opponent":
            raise AttributeError(f"this vector env has no single envs to ask for {name!r}; {_SYNC}")
        self.set_opponent(*args, **kwargs)
        return (None,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as `call(name)`."""
        return self.call(name)

    def __getattr__(self, name: str) -> Any:
        hint = f", since it has no single envs; {_SYNC}" if name in ("envs", "set_attr") else ""
        raise AttributeError(f"{type(self).__name__} has no attribute {name!r}{hint}")
