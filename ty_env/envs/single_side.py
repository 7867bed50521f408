"""The Gymnasium environment: one side is the learner, and its opponent is played inside."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ty_env.envs.opponents import Opponents, OpponentUser, checked_opponents, sides_against
from ty_env.envs.rendering import RENDER_MODES, Rendered
from ty_env.envs.runner import GameRunner, Scenarios
from ty_env.game import Game
from ty_env.observations import Observation
from ty_env.scripts import ScriptPlayer
from ty_env.terms import SEEDS, SIDES, side_index


class SingleSideEnv(gymnasium.Env[Observation, Any]):
    """`side="both"` draws the learner's side for each game. docs/environments.md has the other arguments."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": RENDER_MODES, "render_fps": 4}  # type: ignore[misc]

    def __init__(
        self,
        scenario: Scenarios = "to_the_rescue",
        side: str = "us",
        opponent: Opponents = "greedy",
        **settings: Any,
    ) -> None:
        self._runner = runner = GameRunner(scenario, **settings)
        self.learner_sides = (0, 1) if side == "both" else (side_index(side),)
        """The sides that the learner may be given: 0 for the US and 1 for the Soviets."""
        self.render_mode = runner.renderer.mode
        self.observation_space = runner.observation_space()
        self.action_space = spaces.Discrete(runner.layout.actions)
        self.set_opponent(opponent)
        self._opponent_user = OpponentUser()
        self._side, self._opponent, self._worth = self.learner_sides[0], self._opponents[0], 0.0

    @property
    def game(self) -> Game:
        return self._runner.game

    @property
    def layout(self) -> dict[str, Any]:
        return self._runner.layout.to_dict()

    @property
    def delegate(self) -> tuple[str, ...]:
        return self._runner.delegate

    @property
    def side(self) -> str:
        """The learner's, in this game."""
        return SIDES[self._side]

    @property
    def snapshot(self) -> dict[str, Any]:
        """What the env needs to go on with its game. Assigning a pickled copy back returns it to there."""
        return {name: getattr(self, name) for name in ("_runner", "_side", "_worth", "_np_random")}

    @snapshot.setter
    def snapshot(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def set_opponent(self, opponent: Opponents) -> None:
        """It holds from the next reset. From a list, one is drawn for each game."""
        self._opponents = checked_opponents(opponent, self.learner_sides)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._runner.mask(self._side).view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A game that ends before the learner has a decision is passed over."""
        super().reset(seed=seed)
        for _ in range(100):
            self._begin(options)
            if self.game.to_act is not None:
                return self._runner.observe(self._side), {}
        raise ValueError(f"{self.side} never has a decision to make in {self.game.scenario}")

    def _begin(self, options: dict[str, Any] | None) -> None:
        self._runner.begin(self.np_random, options)
        self._meet_opponent(self.np_random)

    def _meet_opponent(self, random: np.random.Generator) -> None:
        side, drawn, seed = (int(number) for number in random.integers(SEEDS, size=3))
        self._opponent = self._opponent_user.take(self._opponents[drawn % len(self._opponents)])
        sides = sides_against(self._opponent, self.learner_sides)
        self._side, self._worth = sides[side % len(sides)], 0.0
        if isinstance(self._opponent, ScriptPlayer):
            self._opponent.reseed(seed)
        elif hasattr(self._opponent, "reset"):
            self._opponent.reset(SIDES[1 - self._side], seed >> 32)
        self._await_turn()

    def _await_turn(self) -> None:
        runner, game, enemy = self._runner, self.game, SIDES[1 - self._side]
        runner.play_delegated(self._side)
        while game.to_act == enemy:
            if isinstance(self._opponent, ScriptPlayer):
                runner.scripted(self._opponent)
            else:
                game.apply(self._opponent.act(game.view(enemy)))
            runner.play_delegated(self._side)
        if game.to_act is None:
            self._opponent_user.release()
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._runner.play(action)
        self._await_turn()
        before, self._worth = self._worth, self._runner.worth(self._side)
        result = self.game.result
        info = {} if result is None else {"is_success": result.winner == self.side, "ending": result.ending}
        return self._runner.observe(self._side), self._worth - before, result is not None, False, info

    def render(self) -> Rendered:
        return self._runner.renderer.game(self.game, self._side, self.metadata["render_fps"])

    def close(self) -> None:
        self._runner.renderer.close()
        self._opponent_user.release()
