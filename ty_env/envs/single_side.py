"""The Gymnasium environment: one side is the learner, and its opponent is played inside."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ty_env.envs.opponents import OpponentClaim, Opponents, checked_opponents, draw_opponent, reset_opponent
from ty_env.envs.rendering import RENDER_MODES, Rendered
from ty_env.envs.runner import GameProperties, GameRunner, Scenarios
from ty_env.layout import PASS
from ty_env.observations import Observation
from ty_env.terms import SIDES, side_index


def wants_mask_in_info(mask_in: str | None) -> bool:
    """Checks a Gymnasium env's `mask_in`."""
    if mask_in not in (None, "info"):
        raise ValueError(f"in a Gymnasium env, mask_in must be 'info' or None, not {mask_in!r}")
    return mask_in == "info"


class SingleSideEnv(GameProperties, gymnasium.Env[Observation, Any]):
    """The Gymnasium environment "ty_env/TeamYankee-v0": a learner plays one side against an opponent.

    The opponent plays inside `step`. Choose actions with `action_masks()`. The final reward is 1, 0 or -1.

    Args:
        scenario: A scenario's id, its number from 1 to 8, the path of a scenario file, "all" for the eight
            printed ones, or a list of those. One is drawn for each game.
        side: The learner's side: "us", "soviet", or "both" to draw one for each game.
        opponent: A name such as "greedy", "doctrine" or "champion", any object with `act(view)`, or
            a list of those, from which one is drawn for each game. If an object with a `reset` method is in
            the middle of another env's game, this env plays a copy of it.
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
        render_side: Whose view is drawn: "us", "soviet" or "umpire". By default, the learner.
        mask_in: "info" also puts the mask in each info dict, as `action_mask`. After the last step it allows
            action 0 alone, so that a vector env's caller can still sample from it.

    Attributes:
        action_space: The space of the action ids, legal or not.

    Raises:
        ContentError: A scenario, pack or option is unknown or invalid.
        ValueError: Another argument is invalid, or a scenario does not fit `layout`.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": RENDER_MODES, "render_fps": 4}  # type: ignore[misc]

    def __init__(
        self,
        scenario: Scenarios = "to_the_rescue",
        side: str = "us",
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
        render_mode: str | None = None,
        render_side: str | None = None,
        mask_in: str | None = None,
    ) -> None:
        self._runner = runner = GameRunner(locals())
        self.learner_sides = (0, 1) if side == "both" else (side_index(side),)
        """The sides that the learner may be given: 0 for the US and 1 for the Soviets."""
        self._mask_in_info = wants_mask_in_info(mask_in)
        self.render_mode = runner.renderer.mode
        self.observation_space = runner.observation_space()
        self.action_space = spaces.Discrete(runner.layout.actions)
        self.set_opponent(opponent)
        self._claim = OpponentClaim()
        self._side, self._opponent, self._worth = self.learner_sides[0], self._opponents[0], 0.0

    @property
    def side(self) -> str:
        """The learner's side in this game: "us" or "soviet"."""
        return SIDES[self._side]

    @property
    def snapshot(self) -> dict[str, Any]:
        """What the env needs to go on with its game. Assigning a pickled copy back returns it to there."""
        return {name: getattr(self, name) for name in ("_runner", "_side", "_worth", "_np_random")}

    @snapshot.setter
    def snapshot(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def set_opponent(self, opponent: Opponents) -> None:
        """Change the opponent, from the next reset.

        Args:
            opponent: A name such as "greedy", "doctrine" or "champion", any object with `act(view)`,
                or a list of those, from which one is drawn for each game.

        Raises:
            ValueError: It is none of those, or it can play only the learner's side.
        """
        self._opponents = checked_opponents(opponent, self.learner_sides)

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action id, whether it is legal now. MaskablePPO calls this."""
        return self._runner.mask(self._side).view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a new game and play up to the learner's first decision, skipping games that have none.

        Args:
            seed: Fixes this game and those that follow it. None continues the sequence.
            options: `{"scenario": ...}` picks this game's scenario, which must fit the layout.

        Returns:
            The observation and an info dict.

        Raises:
            ValueError: That scenario is invalid or does not fit, or the learner never has a decision.
        """
        super().reset(seed=seed)
        for _ in range(100):
            self._runner.begin(self.np_random, options)
            self._meet_opponent(self.np_random)
            if self.game.to_act is not None:
                return self._runner.observe(self._side), self._info({})
        raise ValueError(f"{self.side} never has a decision to make in {self.game.scenario}")

    def _meet_opponent(self, random: np.random.Generator) -> None:
        opponent, self._side, seed = draw_opponent(random, self._opponents, self.learner_sides)
        self._opponent, self._worth = self._claim.take(opponent), 0.0
        reset_opponent(self._opponent, self._side, seed)
        self._await_turn()

    def _await_turn(self) -> None:
        runner, game, enemy = self._runner, self.game, SIDES[1 - self._side]
        runner.play_delegated(self._side)
        while game.to_act == enemy:
            runner.play_opponent(self._opponent)
            runner.play_delegated(self._side)
        if game.to_act is None:
            self._claim.release()
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the learner's action, and let the opponent play up to the learner's next decision.

        Args:
            action: The id of a legal action.

        Returns:
            The observation, the reward, whether the game is over, False (nothing truncates), and an info
            dict, which has `is_success` and `ending` after the last step.

        Raises:
            IllegalAction: The action is not legal and `illegal` is "raise", or the game is over.
        """
        self._runner.play(action)
        self._await_turn()
        before, self._worth = self._worth, self._runner.worth(self._side)
        result = self.game.result
        info = {} if result is None else {"is_success": result.winner == self.side, "ending": result.ending}
        return (
            self._runner.observe(self._side),
            self._worth - before,
            result is not None,
            False,
            self._info(info),
        )

    def _info(self, info: dict[str, Any]) -> dict[str, Any]:
        if self._mask_in_info:
            info["action_mask"] = mask = self.action_masks().view(np.int8)
            mask[PASS] |= not mask.any()
        return info

    def render(self) -> Rendered:
        """Draw the game: text for "ansi" and "svg", pixels for "rgb_array", and otherwise None."""
        return self._runner.renderer.game(self.game, self._side, self.metadata["render_fps"])

    def close(self) -> None:
        """Close the window, if one is open, and free the opponent for other envs."""
        self._runner.renderer.close()
        self._claim.release()
