"""What the PettingZoo and Gymnasium environments share: a game, its delegates and its observations."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ty_env import observations
from ty_env.content import Battle
from ty_env.content.battle import Scenario
from ty_env.content.fresh_battles import load_for_games
from ty_env.engine.entries import refresh_view
from ty_env.engine.features.rows import HIGHEST, LOWEST
from ty_env.engine.players.scripts import has_stage
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import NONE
from ty_env.envs.opponents import Player
from ty_env.envs.rendering import Renderer
from ty_env.game import Game
from ty_env.layout import Layout, layout_for
from ty_env.observations import Observation, ThreatMaps, per_thread
from ty_env.rewards import final_reward, share_potential
from ty_env.scripts import Delegate, ScriptPlayer
from ty_env.terms import SEEDS, SIDES, IllegalAction, checked_choice, expand_all

BOUNDS = (LOWEST, HIGHEST)

Scenarios = Scenario | Sequence[Scenario | Battle]


def load_battles(
    scenario: Scenarios, packs: Sequence[str], options: Mapping[str, Any] | None
) -> list[Battle]:
    """The battles of one scenario, of a list of them, or of "all" for the eight printed ones."""
    names: Sequence[Any] = scenario if isinstance(scenario, list | tuple) else [scenario]
    if not names:
        raise ValueError("the list of scenarios is empty")
    return [load_for_games(name, packs, options) for name in expand_all(names)]


def observation_space(layout: Layout, form: str, action_features: bool) -> spaces.Space[Any]:
    """The space of an env's observations, without the action mask."""
    shapes = observations.shapes(layout, form, action_features)
    if form == "flat":
        return spaces.Box(*BOUNDS, (sum(int(np.prod(shape)) for shape in shapes.values()),), np.float32)
    return spaces.Dict({part: spaces.Box(*BOUNDS, shape, np.float32) for part, shape in shapes.items()})


class GameRunner:
    """One game after another, with the decisions that are delegated played for the caller."""

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        """`arguments` holds all those of `ty_env.env` by name."""
        self._forfeits = checked_choice("illegal", arguments["illegal"], ("raise", "forfeit")) == "forfeit"
        self._packs, self._options, kinds = arguments["packs"], arguments["options"], arguments["delegate"]
        self.battles = load_battles(arguments["scenario"], self._packs, self._options)
        self.layout = layout_for(self.battles, arguments["layout"])
        self.renderer = Renderer(self.battles, arguments["render_mode"], arguments["render_side"])
        self.shaping, self._action_features = float(arguments["shaping"]), arguments["action_features"]
        self._form = checked_choice("observation", arguments["observation"], observations.FORMS)
        self.delegate = (kinds,) if isinstance(kinds, str) else tuple(kinds)
        self._delegates = [Delegate(self.delegate) for _ in SIDES]
        self._threat_maps = ThreatMaps()
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise RuntimeError("there is no game until reset() is called")
        return self._game

    def observation_space(self) -> spaces.Space[Any]:
        return observation_space(self.layout, self._form, self._action_features)

    def draw(
        self, random: np.random.Generator, options: Mapping[str, Any] | None
    ) -> tuple[Battle, list[int]]:
        """The next battle, and separate seeds for its dice and two delegates, so none can foresee another."""
        *seeds, drawn = random.integers(SEEDS, size=4).tolist()
        if not options or options.get("scenario") is None:
            return self.battles[drawn % len(self.battles)].for_game(seeds[0]), seeds
        battle = load_for_games(options["scenario"], self._packs, self._options).for_game(seeds[0])
        layout_for([battle], self.layout.to_dict())
        return battle, seeds

    def begin(self, random: np.random.Generator, options: Mapping[str, Any] | None) -> None:
        """Start a game."""
        battle, (dice, us, soviet) = self.draw(random, options)
        self.seat(Game(battle, dice), us, soviet)

    def seat(self, game: Game, us: int, soviet: int) -> None:
        """Put a game in play, with a seed for each side's delegate."""
        self._game = game
        self._delegates[0].reseed(us)
        self._delegates[1].reseed(soviet)

    def _redacted(self, side: int) -> records.Game:
        """The game as a side knows it. The next call overwrites it."""
        view = per_thread.scratch.redacted
        refresh_view(self.game._battle.board, self.game._record, side, view)
        return view

    def _play_scripted(self, player: ScriptPlayer) -> None:
        """Let a script make the next decision."""
        game, side = self.game, self.game._record.flow.to_act
        game.apply(player.choose(game._battle.known_boards[side], self._redacted(side)))

    def play_opponent(self, opponent: Player) -> None:
        """Let the opponent make the next decision. A script needs no `View`, which saves a copy."""
        if isinstance(opponent, ScriptPlayer):
            self._play_scripted(opponent)
        else:
            self.game.apply(opponent.act(self.game.view(self.game.to_act)))

    def play_delegated(self, side: int | None = None) -> None:
        """Play on while the decisions are delegated ones of that side or, with None, of either."""
        record = self.game._record
        while self.delegate and side in (None, record.flow.to_act) and record.flow.to_act != NONE:
            delegate = self._delegates[record.flow.to_act]
            if not has_stage(delegate.seat.script, record):
                return
            self._play_scripted(delegate)

    def play(self, action: Any) -> None:
        """Apply an action. An illegal one raises or forfeits, as `illegal` says."""
        try:
            self.game.apply(action)
        except IllegalAction:
            if not self._forfeits or self.game.to_act is None:
                raise
            self.game.forfeit(self.game.to_act)

    def observe(self, side: int) -> Observation:
        board, view = self.game._battle.known_boards[side], self._redacted(side)
        return observations.observation(
            board, view, side, self.layout, self._threat_maps, self._form, self._action_features
        )

    def mask(self, side: int) -> NDArray[np.int8]:
        if self.game._record.flow.to_act != side:
            return np.zeros(self.layout.actions, np.int8)
        return observations.mask_of(self.game._record, self.layout.actions)

    def worth(self, side: int) -> float:
        """Rewards are its changes: the result at the end, and before that the shaping potential.

        The potential comes from the side's own view. Over a game its changes cancel, but for its first value.
        """
        if (reward := final_reward(self.game._record, side)) is not None:
            return reward
        if not self.shaping:
            return 0.0
        battle = self.game._battle
        seen = observations.features(
            battle.known_boards[side], self._redacted(side), side, layout_for([battle]), self._threat_maps
        )
        return self.shaping * float(share_potential(seen.globals))


class GameProperties:
    """The properties that every environment has."""

    _runner: GameRunner

    @property
    def game(self) -> Game:
        """The game in play, with both sides' hidden information. Raises RuntimeError before `reset`."""
        return self._runner.game

    @property
    def layout(self) -> dict[str, Any]:
        """The shapes and meanings of observations and actions, as JSON. Another env takes it as `layout`."""
        return self._runner.layout.to_dict()

    @property
    def delegate(self) -> tuple[str, ...]:
        """The kinds of decision that `doctrine` answers."""
        return self._runner.delegate
