"""The PettingZoo parallel environment: each platoon is an agent, and a step is a game turn."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from ty_env.engine.records.codes import NONE
from ty_env.envs import platoon_features, platoon_orders
from ty_env.envs.opponents import OpponentClaim, Opponents, checked_opponents, draw_opponent, reset_opponent
from ty_env.envs.platoon_team import Team, agent_name, most_platoons
from ty_env.envs.rendering import RENDER_MODES, Rendered
from ty_env.envs.runner import BOUNDS, GameRunner, Scenarios
from ty_env.envs.state import global_state, state_space
from ty_env.game import Game
from ty_env.terms import SEEDS, SIDES, IllegalAction, action_id, checked_choice

ByAgent = dict[str, Any]
_FIXED = {
    "observation": "entities",
    "action_features": False,
    "layout": None,
    "delegate": (),
    "illegal": "raise",
}
"""The arguments of a `GameRunner` that concern single decisions, which no agent makes here."""


class PlatoonEnv(ParallelEnv[str, Any, Any]):
    """Make the PettingZoo parallel environment, in which each platoon is an agent: "us_0", "us_1" and so on.

    Each step, every agent gives its platoon an order, and a `Commander` carries the orders out for one game
    turn. A side's agents share its reward, which is 1, 0 or -1 when the game ends. An agent is terminated
    when its platoon has no unit left in play. docs/multi-agent.md describes the actions and observations.

    Args:
        scenario: A scenario's id, its number from 1 to 8, the path of a scenario file, "all" for the eight
            printed ones, or a list of those. One is drawn for each game.
        side: The side whose platoons are agents: "us", "soviet" or "both".
        opponent: Who plays the other side, unless `side` is "both": a script's name, an object with
            `act(view)`, or a list of those to draw from for each game.
        packs: The names of rule packs to add, such as `["firefight"]`.
        options: Rule options, such as `{"fog": "double_blind"}`.
        setup: With "doctrine", that script sets up the agents' forces during `reset`. With "orders", the
            set-up is one more step, before turn 1.
        shaping: The weight of a potential, from strength and progress, whose changes are added to the reward.
        mask_in: With "observation", an agent observes a dict of `observation` and `action_mask`. With "info",
            it observes the plain vector, and the mask is in its info dict.
        render_mode: "ansi", "svg", "rgb_array", "human" or None.
        render_side: Whose view is drawn: "us", "soviet" or "umpire". By default the agents' side, or the US.

    Attributes:
        agents: The agents whose platoons are still in play.
        possible_agents: Every agent that its scenarios could have. For a bought force, a public upper limit.
        feature_names: The name of each number in an observation.
        state_space: The space of `state()`.

    Raises:
        ContentError: A scenario, pack or option is unknown or invalid.
        ValueError: Another argument is invalid.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "team_yankee_platoons_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 1,
    }
    feature_names = platoon_features.NAMES

    def __init__(
        self,
        scenario: Scenarios = "to_the_rescue",
        side: str = "us",
        opponent: Opponents = "doctrine",
        *,
        packs: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
        setup: str = "doctrine",
        shaping: float = 0.0,
        mask_in: str = "observation",
        render_mode: str | None = None,
        render_side: str | None = None,
    ) -> None:
        self._runner = runner = GameRunner(locals() | _FIXED)
        side = checked_choice("side", side, (*SIDES, "both"))
        self._sides = (0, 1) if side == "both" else (SIDES.index(side),)
        self._opponents = [] if side == "both" else checked_opponents(opponent, self._sides)
        self._sets_up = checked_choice("setup", setup, ("doctrine", "orders")) == "orders"
        self._mask_in_info = checked_choice("mask_in", mask_in, ("observation", "info")) == "info"
        self.render_mode, self.state_space = runner.renderer.mode, state_space(runner.layout)
        self.possible_agents = [
            agent_name(each, number)
            for each in self._sides
            for number in range(max(most_platoons(battle, each) for battle in runner.battles))
        ]
        self.action_spaces = {
            agent: spaces.Discrete(platoon_orders.ACTIONS) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.agents = []
        self._teams: dict[int, Team] = {}
        self._opponent: Any = None
        self._claim, self._random = OpponentClaim(), np.random.default_rng()

    def _new_observation_space(self) -> spaces.Space[Any]:
        vector = spaces.Box(*BOUNDS, (len(self.feature_names),), np.float32)
        mask = spaces.Box(0, 1, (platoon_orders.ACTIONS,), np.int8)
        return vector if self._mask_in_info else spaces.Dict(observation=vector, action_mask=mask)

    @property
    def game(self) -> Game:
        """The game in play, with both sides' hidden information. Raises RuntimeError before `reset`."""
        return self._runner.game

    @property
    def platoons(self) -> dict[str, str]:
        """The name of each live agent's platoon, as in `View.platoons`."""
        teams = self._teams.values()
        return {agent: team.platoons[number].name for team in teams for agent, number in team.agents.items()}

    @property
    def action_names(self) -> list[str]:
        """Each action in this game's terms, such as "advance at Eschbach". One that names no place is ""."""
        places = [f" at {name}" for name in platoon_orders.places_of(self.game.battle.public)]
        targets = ["", " at the nearest enemy", *places]
        actions = map(platoon_orders.decoded, range(platoon_orders.ACTIONS))
        return [order + targets[target] if target < len(targets) else "" for order, target in actions]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """An agent's observation space, which is the same in every battle.

        Args:
            agent: One of `possible_agents`.
        """
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """An agent's action space, which is the same in every battle.

        Args:
            agent: One of `possible_agents`.
        """
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """Start a new game.

        Args:
            seed: Fixes this game and those that follow it. None continues the sequence.
            options: `{"scenario": ...}` picks this game's scenario.

        Returns:
            Each agent's observation and info.

        Raises:
            ValueError: That scenario is invalid, or is larger than those that the env was made for.
        """
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.agents, self._teams = [], {}
        self._runner.begin(self._random, options)
        seeds = self._random.integers(SEEDS, size=2).tolist()
        teams = {side: Team(self.game.view(SIDES[side]), seeds[side]) for side in self._sides}
        agents = [agent for team in teams.values() for agent in team.agents]
        if not set(agents) <= set(self.possible_agents):
            raise ValueError(
                f"{self.game.scenario} has more platoons than this env has agents; list it in `scenario`"
            )
        if self._opponents:
            opponent, side, opponents_seed = draw_opponent(self._random, self._opponents, self._sides)
            self._opponent = self._claim.take(opponent)
            reset_opponent(self._opponent, side, opponents_seed)
        self.agents, self._teams = agents, teams
        if not self._sets_up:
            self._play_turn()
        return self._observed(refused=())

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Give the orders, and play one game turn.

        Args:
            actions: By agent. An agent that is left out keeps its order. So does one that chooses a masked
                action, and its info then has `refused` set. Actions of agents that have left are ignored.

        Returns:
            Observations, rewards, terminations, truncations and infos, for the agents that were live.

        Raises:
            IllegalAction: An action is outside the action space, or its agent is unknown. Nothing changes.
            RuntimeError: No game is under way.
        """
        if not self.agents:
            raise RuntimeError("no game is under way; call reset()")
        chosen, teams = self._checked(actions), self._teams.values()
        refused = [agent for team in teams for agent in team.give(chosen)]
        self._play_turn()
        while self.game.to_act and all(len(team.out_of_play()) == len(team.agents) for team in teams):
            self._play_turn()
        observations, infos = self._observed(refused)
        rewards: ByAgent = {}
        terminations = dict.fromkeys(self.agents, False)
        for team in teams:
            before, team.worth = team.worth, self._runner.worth(team.side)
            rewards |= dict.fromkeys(team.agents, team.worth - before)
            leaving = team.out_of_play() if self.game.to_act else list(team.agents)
            # A side's last agents wait for the end of the game, so that its result is paid to someone.
            for agent in leaving if len(leaving) < len(team.agents) or not self.game.to_act else ():
                del team.agents[agent]
                terminations[agent] = True
        self.agents = [agent for agent in self.agents if not terminations[agent]]
        return observations, rewards, terminations, dict.fromkeys(terminations, False), infos

    def state(self) -> NDArray[np.float32]:
        """Both sides' features and true units as one vector, for a central critic. It holds secrets."""
        return global_state(self._runner)

    def render(self) -> Rendered:
        """Draw the game: text for "ansi" and "svg", pixels for "rgb_array", and otherwise None."""
        return self._runner.renderer.game(self.game, self._sides[0], self.metadata["render_fps"])

    def close(self) -> None:
        """Close the window of `render_mode="human"`, if one is open."""
        self._runner.renderer.close()
        self._claim.release()

    def _checked(self, actions: Mapping[str, Any]) -> dict[str, int]:
        if not isinstance(actions, Mapping):
            raise IllegalAction(f"give a dict of actions by agent, not {actions!r}")
        if unknown := [agent for agent in actions if agent not in self.action_spaces]:
            raise IllegalAction(
                f"there is no agent {unknown[0]!r}; the live ones are {', '.join(self.agents)}"
            )
        chosen = {agent: action_id(actions[agent]) for agent in self.agents if agent in actions}
        for agent, action in chosen.items():
            if action >= platoon_orders.ACTIONS:
                raise IllegalAction(
                    f"{agent} chose {action}, but actions run from 0 to {platoon_orders.ACTIONS - 1}"
                )
        return chosen

    def _play_turn(self) -> None:
        """Play up to the first decision of the next turn, which comes before any unit has moved or fired."""
        runner, game = self._runner, self.game
        flow, turn = game._record.flow, game.turn
        while flow.to_act != NONE and flow.turn == turn:
            if team := self._teams.get(flow.to_act):
                board = game._battle.known_boards[team.side]
                game.apply(team.commander.choose(board, runner._redacted(team.side)))
            else:
                runner.play_opponent(self._opponent)
        for side, team in self._teams.items():
            team.look(game.view(SIDES[side]))
        if flow.to_act == NONE:
            self._claim.release()
        if self.render_mode == "human":
            self.render()

    def _observed(self, refused: Sequence[str]) -> tuple[ByAgent, ByAgent]:
        observations: ByAgent = {}
        infos: ByAgent = {}
        for team in self._teams.values():
            for agent in team.agents:
                vector, mask = team.observe(agent)
                observations[agent] = (
                    vector if self._mask_in_info else {"observation": vector, "action_mask": mask}
                )
                infos[agent] = {"refused": agent in refused} | (
                    {"action_mask": mask} if self._mask_in_info else {}
                )
        return observations, infos


parallel_env = PlatoonEnv
