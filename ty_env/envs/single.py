"""The Gymnasium environment: one side is the learner, and its opponent is played inside."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ty_env.envs.table import RENDER_MODES, Frame, GameTable, Scenarios
from ty_env.game import Game
from ty_env.observing import Observation
from ty_env.scripts import ScriptPlayer
from ty_env.terms import SEEDS, SIDES, side_index
from ty_env.view import View


class Player(Protocol):
    def act(self, view: View) -> int: ...


Opponents = str | Player | Sequence[str | Player]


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
        self._table = table = GameTable(scenario, **settings)
        self._sides = (0, 1) if side == "both" else (side_index(side),)
        self.render_mode = table.render_mode
        self.observation_space = table.observation_space()
        self.action_space = spaces.Discrete(table.layout.actions)
        self.set_opponent(opponent)
        self._side, self._opponent, self._worth = self._sides[0], self._opponents[0], 0.0

    @property
    def game(self) -> Game:
        return self._table.game

    @property
    def layout(self) -> dict[str, Any]:
        return self._table.layout.to_dict()

    @property
    def delegate(self) -> tuple[str, ...]:
        return self._table.delegate

    @property
    def side(self) -> str:
        """The learner's, in this game."""
        return SIDES[self._side]

    def set_opponent(self, opponent: Opponents) -> None:
        """It holds from the next reset. From a list, one is drawn for each game."""
        pool: Sequence[Any] = opponent if isinstance(opponent, list | tuple) else [opponent]
        if not pool or not all(
            isinstance(player, str) or callable(getattr(player, "act", None)) for player in pool
        ):
            raise ValueError("opponent is a script's name, an object with act(view), or a list of those")
        self._opponents = [ScriptPlayer(player) if isinstance(player, str) else player for player in pool]

    def action_masks(self) -> NDArray[np.bool_]:
        return self._table.mask(self._side).view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A game that ends before the learner has a decision is passed over."""
        super().reset(seed=seed)
        for _ in range(100):
            self._begin(options)
            if self.game.to_act is not None:
                return self._table.observe(self._side), {}
        raise ValueError(f"{self.side} never has a decision to make in {self.game.scenario}")

    def _begin(self, options: dict[str, Any] | None) -> None:
        self._table.begin(self.np_random, options)
        self._meet_opponent(self.np_random)

    def _meet_opponent(self, random: np.random.Generator) -> None:
        side, drawn, seed = (int(number) for number in random.integers(SEEDS, size=3))
        self._side, self._worth = self._sides[side % len(self._sides)], 0.0
        self._opponent = self._opponents[drawn % len(self._opponents)]
        if isinstance(self._opponent, ScriptPlayer):
            self._opponent.reseed(seed)
        elif hasattr(self._opponent, "reset"):
            self._opponent.reset(SIDES[1 - self._side], seed >> 32)
        self._await_turn()

    def _await_turn(self) -> None:
        table, game, enemy = self._table, self.game, SIDES[1 - self._side]
        table.play_delegated(self._side)
        while game.to_act == enemy:
            if isinstance(self._opponent, ScriptPlayer):
                table.scripted(self._opponent)
            else:
                game.apply(self._opponent.act(game.view(enemy)))
            table.play_delegated(self._side)
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._table.play(action)
        self._await_turn()
        before, self._worth = self._worth, self._table.worth(self._side)
        result = self.game.result
        info = {} if result is None else {"is_success": result.winner == self.side, "ending": result.ending}
        return self._table.observe(self._side), self._worth - before, result is not None, False, info

    def render(self) -> Frame:
        return self._table.frame(self._side)

    def close(self) -> None:
        self._table.close()
