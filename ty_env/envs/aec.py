"""The PettingZoo environment: both sides are agents."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ty_env.engine.records.codes import NONE
from ty_env.envs.rendering import RENDER_MODES, Rendered
from ty_env.envs.runner import GameProperties, GameRunner, Scenarios
from ty_env.envs.state import global_state, state_space
from ty_env.terms import checked_choice

AGENTS = ("us_0", "soviet_0")
_SEATS = {agent: side for side, agent in enumerate(AGENTS)}
_SET_BY_RESET = ("agents", "num_agents", "agent_selection", "rewards", "terminations", "truncations", "infos")


class TeamYankeeEnv(GameProperties, AECEnv[str, Any, Any]):
    """The PettingZoo AEC environment, with the agents "us_0" and "soviet_0".

    It takes the same arguments and raises the same errors as `ty_env.env`, which describes them.

    Attributes:
        rewards: Each agent's reward from the last step.
        render_mode: The one that it was made with.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "team_yankee_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: Scenarios = "to_the_rescue",
        *,
        packs: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
        observation: str = "entities",
        action_features: bool = False,
        layout: Mapping[str, Any] | None = None,
        delegate: Iterable[str] = (),
        illegal: str = "raise",
        shaping: float = 0.0,
        render_mode: str | None = None,
        render_side: str | None = None,
        mask_in: str = "observation",
    ) -> None:
        self._runner = runner = GameRunner(locals())
        self._mask_in_info = checked_choice("mask_in", mask_in, ("observation", "info")) == "info"
        self.render_mode, self.state_space = runner.renderer.mode, state_space(runner.layout)
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(runner.layout.actions) for agent in AGENTS}
        self.observation_spaces = {
            agent: runner.observation_space()
            if self._mask_in_info
            else spaces.Dict(
                observation=runner.observation_space(),
                action_mask=spaces.Box(0, 1, (runner.layout.actions,), np.int8),
            )
            for agent in AGENTS
        }
        self._random = np.random.default_rng()
        self._worth = [0.0, 0.0]

    def __getattr__(self, name: str) -> Any:
        if name in _SET_BY_RESET:
            raise AttributeError(f"the env has no {name} until reset() is called")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """An agent's observation space.

        Args:
            agent: "us_0" or "soviet_0".

        Returns:
            The space of a dict of `observation` and `action_mask`, or with `mask_in="info"` of the first.
        """
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """An agent's action space.

        Args:
            agent: "us_0" or "soviet_0".

        Returns:
            The space of the action ids, legal or not.
        """
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a new game.

        Args:
            seed: Fixes this game and those that follow it. None continues the sequence.
            options: `{"scenario": ...}` picks this game's scenario, which must fit the layout.

        Raises:
            ValueError: That scenario is invalid or does not fit the layout.
        """
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._runner.begin(self._random, options)
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {} for agent in AGENTS}
        self.agent_selection, self._worth = AGENTS[0], [0.0, 0.0]
        vars(self).pop("_skip_agent_selection", None)
        self._carry_on(pay=False)

    def observe(self, agent: str) -> Any:
        """What an agent knows now.

        Args:
            agent: "us_0" or "soviet_0".

        Returns:
            Its `observation`, and an `action_mask` that is all zero unless it is to act. With
            `mask_in="info"`, the observation alone.

        Raises:
            ValueError: There is no such agent.
        """
        if agent not in _SEATS:
            raise ValueError(f"the agents are {' and '.join(AGENTS)}, not {agent!r}")
        side = _SEATS[agent]
        seen = self._runner.observe(side)
        return seen if self._mask_in_info else {"observation": seen, "action_mask": self._runner.mask(side)}

    def step(self, action: int | None) -> None:
        """Play an action for `agent_selection`, and then any forced or delegated decisions.

        Args:
            action: The id of a legal action, or None for an agent that is terminated.

        Raises:
            IllegalAction: The action is not legal, and `illegal` is "raise".
            RuntimeError: Both agents have left the finished game.
        """
        if not getattr(self, "agents", None):
            raise RuntimeError("the game is over or has not begun; call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            # A game cannot go on with one side, so an agent that is left is truncated too.
            self.truncations |= {agent: True for agent in self.agents if not self.terminations[agent]}
            self._was_dead_step(action)
            return
        self._runner.play(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._carry_on(pay=bool(self._runner.shaping))

    def _carry_on(self, pay: bool) -> None:
        runner = self._runner
        runner.play_delegated()
        side = runner.game._record.flow.to_act
        if side != NONE:
            self.agent_selection = AGENTS[side]
        else:
            self.terminations = dict.fromkeys(AGENTS, True)
        if self._mask_in_info:
            self.infos = {agent: {"action_mask": runner.mask(seat)} for agent, seat in _SEATS.items()}
        if pay or side == NONE:
            before, self._worth = self._worth, [runner.worth(0), runner.worth(1)]
            self.rewards = {agent: self._worth[seat] - before[seat] for agent, seat in _SEATS.items()}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def state(self) -> NDArray[np.float32]:
        """Both sides' features and true units as one vector, for a central critic. It holds secrets."""
        return global_state(self._runner)

    def render(self) -> Rendered:
        """Draw the game: text for "ansi" and "svg", pixels for "rgb_array", and otherwise None."""
        return self._runner.renderer.game(
            self.game, _SEATS[self.agent_selection], self.metadata["render_fps"]
        )

    def close(self) -> None:
        """Close the window of `render_mode="human"`, if one is open."""
        self._runner.renderer.close()


def env(
    scenario: Scenarios = "to_the_rescue",
    *,
    packs: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
    observation: str = "entities",
    action_features: bool = False,
    layout: Mapping[str, Any] | None = None,
    delegate: Iterable[str] = (),
    illegal: str = "raise",
    shaping: float = 0.0,
    render_mode: str | None = None,
    render_side: str | None = None,
    mask_in: str = "observation",
) -> TeamYankeeEnv:
    """Make the PettingZoo AEC environment, in which "us_0" and "soviet_0" take turns to make decisions.

    An agent may act many times in a row, and during the other's move. It observes a dict of `observation` and
    `action_mask`, and acts with the id of a legal action. The reward is 1, 0 or -1 when the game ends.
    `pettingzoo.make("aec", "ty_env/team_yankee-v0", ...)` calls this function.

    Args:
        scenario: A scenario's id, its number from 1 to 8, the path of a scenario file, "all" for the eight
            printed ones, or a list of those. One is drawn for each game.
        packs: The names of rule packs to add, such as `["firefight"]`.
        options: Rule options, such as `{"fog": "double_blind"}`. docs/options.md lists them.
        observation: "entities" for a dict of `globals` and `units` arrays, "planes" to add map `planes`, or
            "flat" for the entities as one vector.
        action_features: Also observe a row of features for each legal action, in order of id and padded.
        layout: Another env's `layout`, to get the same shapes and meanings. By default, the smallest that
            fits the scenarios.
        delegate: The kinds of decision that the script `doctrine` answers: any of "setup", "unit_order",
            "facing", "reaction", "artillery" and "special".
        illegal: For an illegal action, "raise" raises `IllegalAction` and leaves the game unchanged, and
            "forfeit" ends the game as a loss.
        shaping: The weight of a potential, from strength and progress, whose changes are added to the reward.
        render_mode: "ansi", "svg", "rgb_array", "human" or None.
        render_side: Whose view is drawn: "us", "soviet" or "umpire". By default, the agent to act.
        mask_in: Where `action_mask` goes. With "info" it is in each agent's info dict, and the observation is
            not wrapped in a dict, so that `observation="flat"` gives the plain `Box` that SuperSuit needs.

    Returns:
        The environment, ready for `reset`. It checks its own input, and needs none of PettingZoo's
        wrappers.

    Raises:
        ContentError: A scenario, pack or option is unknown or invalid.
        ValueError: Another argument is invalid, or a scenario does not fit `layout`.

    Example:
        >>> game = env("first_blood")
        >>> game.reset(seed=1)
        >>> for agent in game.agent_iter():
        ...     seen, reward, terminated, truncated, info = game.last()
        ...     game.step(None if terminated else game.action_space(agent).sample(seen["action_mask"]))
    """
    return TeamYankeeEnv(**locals())
