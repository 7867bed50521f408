"""The PettingZoo environment: both sides are agents."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ty_env.engine.records.codes import NONE
from ty_env.envs.rendering import RENDER_MODES, Rendered
from ty_env.envs.runner import GameRunner, Scenarios
from ty_env.game import Game

AGENTS = ("us_0", "soviet_0")
_SEATS = {agent: side for side, agent in enumerate(AGENTS)}
_SET_BY_RESET = ("agents", "num_agents", "agent_selection", "rewards", "terminations", "truncations", "infos")


class TeamYankeeEnv(AECEnv[str, dict[str, Any], Any]):
    """An agent may act many times in a row, and during the other's move. See docs/environments.md."""

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "team_yankee_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(self, scenario: Scenarios = "to_the_rescue", **settings: Any) -> None:
        self._runner = runner = GameRunner(scenario, **settings)
        self.render_mode = runner.renderer.mode
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(runner.layout.actions) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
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

    @property
    def game(self) -> Game:
        return self._runner.game

    @property
    def layout(self) -> dict[str, Any]:
        return self._runner.layout.to_dict()

    @property
    def delegate(self) -> tuple[str, ...]:
        return self._runner.delegate

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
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

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in _SEATS:
            raise ValueError(f"the agents are {' and '.join(AGENTS)}, not {agent!r}")
        side = _SEATS[agent]
        return {"observation": self._runner.observe(side), "action_mask": self._runner.mask(side)}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise RuntimeError("the game is over; call reset()")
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
        if pay or side == NONE:
            before, self._worth = self._worth, [runner.worth(0), runner.worth(1)]
            self.rewards = {agent: self._worth[seat] - before[seat] for agent, seat in _SEATS.items()}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Rendered:
        """The view of the agent to act."""
        return self._runner.renderer.game(
            self.game, _SEATS[self.agent_selection], self.metadata["render_fps"]
        )

    def close(self) -> None:
        self._runner.renderer.close()


def env(scenario: Scenarios = "to_the_rescue", **settings: Any) -> TeamYankeeEnv:
    """It checks its own input, so PettingZoo's usual wrappers, which are slow, are left off."""
    return TeamYankeeEnv(scenario, **settings)
