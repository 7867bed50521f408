"""OpenSpiel's game, state and observer. Player 0 is the US, and player 1 the Soviets."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pyspiel

from ty_env import observations
from ty_env.content import Battle, load_battle
from ty_env.engine.records.codes import NONE
from ty_env.layout import Layout, layout_for
from ty_env.openspiel.node import OUTCOMES, Node, position_text
from ty_env.rewards import final_reward

PARAMETERS = {"scenario": "to_the_rescue", "packs": "", "fog": ""}
GAME_TYPE = pyspiel.GameType(
    short_name="python_team_yankee",
    long_name="Team Yankee",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=PARAMETERS,
)
DECISIONS_PER_UNIT_AND_TURN = 200
"""Far more than play takes, since OpenSpiel asks for a bound on a game's length."""
_CHANCE_OUTCOMES = [(outcome, 1 / OUTCOMES) for outcome in range(OUTCOMES)]
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class TeamYankeeGame(pyspiel.Game):  # type: ignore[misc]
    """One scenario as an OpenSpiel game. Get it from `pyspiel.load_game("python_team_yankee", params)`.

    Args:
        params: "scenario" is an id or a file, "packs" the names of rule packs with spaces between them, and
            "fog" the value of that rule option.
        battle: A battle that is already loaded, in place of those.

    Raises:
        ContentError: The scenario, a pack or the fog is unknown or invalid.
    """

    def __init__(self, params: Mapping[str, Any] | None = None, battle: Battle | None = None) -> None:
        params = PARAMETERS | dict(params or {})
        options = {"fog": params["fog"]} if params["fog"] else None
        self.battle = battle or load_battle(params["scenario"], params["packs"].split(), options)
        self._layout = layout_for([self.battle])
        info = pyspiel.GameInfo(
            num_distinct_actions=self._layout.actions,
            max_chance_outcomes=OUTCOMES,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=DECISIONS_PER_UNIT_AND_TURN
            * 2
            * self._layout.units
            * (self.battle.board.turns + 1),
        )
        super().__init__(GAME_TYPE, info, params)

    def new_initial_state(self) -> "TeamYankeeState":
        return TeamYankeeState(self, Node())

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("an observation is all that one player knows, and takes no parameters")
        return Observer(self._layout, kind.perfect_recall)


class TeamYankeeState(pyspiel.State):  # type: ignore[misc]
    """A position with both sides' secrets. Its action ids are those of the envs."""

    def __init__(self, game: TeamYankeeGame, node: Node) -> None:
        super().__init__(game)
        self._node = node

    def current_player(self) -> int:
        node = self._node
        if node.game is None or node.chance_nodes:
            return _CHANCE
        side = node.game._record.flow.to_act
        return _TERMINAL if side == NONE else side

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def returns(self) -> list[float]:
        game = self._node.game
        return [(game and final_reward(game._record, side)) or 0.0 for side in range(2)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_CHANCE_OUTCOMES)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "TeamYankeeState":
        """A state that this player cannot tell from this one, made from its view alone.

        Args:
            player: 0 or 1.
            sampler: Gives a number from 0 to 1, which fixes the enemy's secrets.

        Returns:
            The state. Its `history()` is empty, and the other player remembers nothing before it.

        Raises:
            ValueError: This is a chance node, or there is no such player.
        """
        node = self._node
        if node.chance_nodes or player not in (0, 1):
            raise ValueError("resample for player 0 or 1, in a state that is not a chance node")
        past = node.actions[player], node.earlier_events[player]
        return TeamYankeeState(
            self.get_game(), Node.sampled(node.view(player), int(sampler() * 2**53), *past)
        )

    def _legal_actions(self, player: int) -> list[int]:
        assert self._node.game is not None
        legal: list[int] = self._node.game.legal_actions().tolist()
        return legal

    def _apply_action(self, action: int) -> None:
        node = self._node
        if node.chance_nodes:
            self._node = node.after_chance(action, self.get_game().battle)
        else:
            self._node = node.after_action(action)

    def _action_to_string(self, player: int, action: int) -> str:
        """It starts with the id, since the words for two counters in one hex may be the same."""
        if player == _CHANCE:
            return f"Dice {action}"
        if player == self.current_player() and action in self._legal_actions(player):
            return f"{action}: {self._node.view(player).describe(action)}"
        return str(action)

    def __str__(self) -> str:
        node = self._node
        if node.game is None:
            return f"drawing the forces: {node.seed}"
        waiting = f"\nrolling for action {node.pending}" if node.chance_nodes else ""
        return position_text(node.game.view(None)) + waiting


class Observer:
    """One player's knowledge. The tensor is the flat observation; only the string can recall the past."""

    def __init__(self, layout: Layout, perfect_recall: bool) -> None:
        shapes = observations.shapes(layout, "flat", action_features=False)
        self.tensor = np.zeros(sum(int(np.prod(shape)) for shape in shapes.values()), np.float32)
        globals_, units = np.split(self.tensor, shapes["globals"])
        self.dict = {"globals": globals_, "units": units.reshape(shapes["units"])}
        self._perfect_recall = perfect_recall

    def set_from(self, state: TeamYankeeState, player: int) -> None:
        node = state._node
        self.tensor[:] = 0 if node.game is None else np.asarray(node.view(player).observation("flat"))

    def string_from(self, state: TeamYankeeState, player: int) -> str:
        return state._node.text(player, self._perfect_recall)
