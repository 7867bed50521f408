"""Many games stepped together in compiled code, each starting afresh when it ends."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ty_env.content import Battle
from ty_env.content.fresh_battles import FreshBattles
from ty_env.engine.entries import clone_game, forfeit_game, redact_game
from ty_env.engine.features.rows import ActionRow, Cell, Globals, UnitRow
from ty_env.engine.jit import items, rows_in
from ty_env.engine.loop import batch as engine
from ty_env.engine.records import game as records
from ty_env.engine.records.addresses import BattleAddresses
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import Table, unfilled
from ty_env.envs.array_pool import ArrayPool
from ty_env.envs.battle_draws import BattleDraws
from ty_env.envs.runner import Scenarios, load_battles
from ty_env.envs.seating import SeatedScripts
from ty_env.envs.step import Step
from ty_env.envs.threads import GameThreads, OneCaller
from ty_env.game import Game, View
from ty_env.layout import FEATURES, layout_for
from ty_env.observations import per_thread, planes_of
from ty_env.scripts import Delegate, compiled_player
from ty_env.terms import SIDES, IllegalAction, checked_seed, side_index

MAX_GAMES = 65536

P = ParamSpec("P")
R = TypeVar("R")


def _one_caller(method: Callable[Concatenate["Batch", P], R]) -> Callable[Concatenate["Batch", P], R]:
    """Compiled code works on a batch's games without the GIL, so a second caller would corrupt them."""

    @wraps(method)
    def guarded(self: "Batch", /, *args: P.args, **kwargs: P.kwargs) -> R:
        with self._caller:
            return method(self, *args, **kwargs)

    return guarded


class Batch:
    """Many games stepped together in compiled code. Each starts afresh when it ends.

    The caller acts for both sides, unless `seat` gives one to a script. Results depend only on the seed and
    the actions. A call made while another thread is using the batch raises RuntimeError.

    Args:
        scenario: A scenario's id, its number from 1 to 8, the path of a scenario file, "all" for the eight
            printed ones, or a list of those. One is drawn for each game. `generated.small`, `.medium` or
            `.large` makes a new battle for each game.
        games: How many games, from 1 to 65,536.
        seed: Fixes the dice. None draws a fresh seed.
        packs: The names of rule packs to add, such as `["firefight"]`.
        options: Rule options, such as `{"fog": "double_blind"}`. docs/options.md lists them.
        delegate: The kinds of decision that the script `doctrine` answers, as in `ty_env.env`.
        layout: Another env's or batch's `layout`. By default, the smallest that fits the scenarios.
        threads: How many threads share the games. The results do not depend on it.
        planes: Also give `Step.planes`.
        action_targets: Also give `Step.action_units` and `Step.action_hexes`.

    Raises:
        ContentError: A scenario, pack or option is unknown or invalid.
        ValueError: Another argument is invalid, or a scenario does not fit `layout`.
    """

    def __init__(
        self,
        scenario: Scenarios = "to_the_rescue",
        games: int = 256,
        seed: int | None = None,
        *,
        packs: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
        delegate: Iterable[str] = (),
        layout: Mapping[str, Any] | None = None,
        threads: int = 1,
        planes: bool = False,
        action_targets: bool = False,
    ) -> None:
        if not 1 <= games <= MAX_GAMES:
            raise ValueError(f"a batch must hold 1 to {MAX_GAMES} games, not {games}")
        if threads < 1:
            raise ValueError(f"threads must be 1 or more, not {threads}")
        battles = load_battles(scenario, packs, options)
        self._layout = layout_for(battles, layout)
        self._scenarios, seed = battles, checked_seed(seed)
        fresh = any(isinstance(battle, FreshBattles) for battle in battles)
        self._draws = BattleDraws(battles, games, seed) if fresh else None
        """With these, each game has its own entry in `_battles`."""
        self._use_battles([battles[0]] * games if fresh else battles)
        self._slots, self._scripts = Table(engine.Slot, games), SeatedScripts(Delegate(delegate))
        self._slots.array["next_scenario"] = NONE
        self._starts: list[Game] = []
        self._begun = False
        self._planes, self._action_targets, self._action_rows = planes, action_targets, True
        self._threads, self._caller = GameThreads(games, threads), OneCaller()
        self._unit_pool, self._row_pool = ArrayPool(), ArrayPool()
        engine.seed_slots(items(self._slots), seed)

    @classmethod
    def from_games(
        cls,
        games: Sequence[Game],
        seed: int | None = 0,
        *,
        delegate: Iterable[str] = (),
        layout: Mapping[str, Any] | None = None,
        threads: int = 1,
        planes: bool = False,
        action_targets: bool = False,
    ) -> "Batch":
        """Make a batch that starts from given games.

        Args:
            games: `reset` puts copies of these in play, dice included.
            seed: Fixes the fresh games that follow them. None draws a seed.
            delegate: The kinds of decision that the script `doctrine` answers, as in `ty_env.env`.
            layout: Another env's or batch's `layout`. By default, the smallest that fits the scenarios.
            threads: How many threads share the games. The results do not depend on it.
            planes: Also give `Step.planes`.
            action_targets: Also give `Step.action_units` and `Step.action_hexes`.

        Returns:
            The batch, ready for `reset`.

        Raises:
            ValueError: A game is over, or another argument is invalid.
        """
        if any(game.to_act is None for game in games):
            raise ValueError("a game that is over cannot join a batch")
        battles = list(dict.fromkeys(game.battle for game in games))
        batch = cls(
            battles,
            len(games),
            seed,
            delegate=delegate,
            layout=layout,
            threads=threads,
            planes=planes,
            action_targets=action_targets,
        )
        batch._starts = [game.clone() for game in games]
        return batch

    def __len__(self) -> int:
        return len(self._slots.array)

    @property
    def scenarios(self) -> list[str]:
        """The ids of the scenarios, which `Step.scenario` and `assign` refer to by index."""
        return [battle.id for battle in self._scenarios]

    @property
    def layout(self) -> dict[str, Any]:
        """The shapes and meanings of features and actions, as JSON. An env takes it as `layout`."""
        return self._layout.to_dict()

    @_one_caller
    def seat(self, side: str, script: object, games: ArrayLike | None = None) -> None:
        """Let a script or a bot play one side inside `step`, from each game's next start.

        Args:
            side: "us" or "soviet".
            script: A name such as "doctrine" or "champion", or a bot of the built-in kind from
                `ty_agents.load`. None gives the side back to the caller.
            games: The indices of the games to change. By default, all.

        Raises:
            ValueError: The side or name is unknown, the bot cannot play that side inside the engine, or the
                other side is already seated.
        """
        player = None if script is None else compiled_player(script, SIDES[side_index(side)])
        places = self._slots.array["next_scripts"]
        chosen = slice(None) if games is None else np.asarray(games)
        if script is not None and np.any(places[chosen, 1 - side_index(side)] != engine.DELEGATE):
            raise ValueError("a script already has the other seat, and the caller needs one of them")
        place = engine.DELEGATE if player is None else self._scripts.place_of(player, self._slots)
        places[chosen, side_index(side)] = place

    @_one_caller
    def assign(self, scenario: int | None, games: ArrayLike | None = None) -> None:
        """Choose the scenario that games play, from each game's next start.

        Args:
            scenario: An index into `scenarios`. None draws one for each game again.
            games: The indices of the games to change. By default, all.

        Raises:
            ValueError: The index is out of range.
        """
        if scenario is not None and not 0 <= scenario < len(self._scenarios):
            raise ValueError(
                f"scenario must be an index from 0 to {len(self._scenarios) - 1}, not {scenario}"
            )
        chosen = slice(None) if games is None else np.asarray(games)
        self._slots.array["next_scenario"][chosen] = NONE if scenario is None else scenario

    @_one_caller
    def view(self, game: int) -> View:
        """One game as its side to act knows it.

        Args:
            game: The game's index.

        Returns:
            The view. It has no events, since a batch keeps none.

        Raises:
            RuntimeError: `reset` has not been called.
        """
        self._check_begun()
        return self._view(game)

    def _view(self, game: int) -> View:
        slot, record = self._slots.items[game], unfilled(records.Game)
        battle, to_act = self._battles[slot.scenario], slot.game.flow.to_act
        side = slot.viewer if to_act == NONE else to_act
        redact_game(battle.board, slot.game, side, record)
        return View(battle, record, side, None)

    @_one_caller
    def reset(self, seed: int | None = None) -> Step:
        """Start every game afresh.

        Args:
            seed: Fixes the games from here on. None continues the sequence.

        Returns:
            The first decision of each game.

        Raises:
            ValueError: Scripts and delegates leave the caller no decision.
        """
        if seed is not None:
            engine.seed_slots(items(self._slots), seed := checked_seed(seed))
            if self._draws is not None:
                self._draws.seed(seed)
        self._slots.array["scenario"] = NONE
        for game, slot in zip(self._starts, self._slots.items, strict=False):
            clone_game(game._battle.board, game._record, slot.game, NONE)
            slot.scenario = self._battles.index(game._battle)
            for seat, place in zip(slot.seats, slot.next_scripts, strict=True):
                seat.script = self._scripts.table.items[place]
            slot.game.logging = False
        self._begun = True
        return self._advance(np.full(len(self), NONE, np.int64))

    @_one_caller
    def step(self, actions: ArrayLike) -> Step:
        """Play one action in each game.

        Args:
            actions: An action id for each game.

        Returns:
            The rewards, and the next decision of each game.

        Raises:
            IllegalAction: An action is not legal, or the array has the wrong shape or type. No game changes.
            RuntimeError: `reset` has not been called.
        """
        return self._advance(self._checked(actions))

    def random_actions(self) -> NDArray[np.int64]:
        """A random legal action for each game, the same as `scripted_actions("random")` gives."""
        return self.scripted_actions("random")

    @_one_caller
    def scripted_actions(self, script: object) -> NDArray[np.int64]:
        """Ask a script or a bot what it would play.

        Args:
            script: What `seat` takes, or a `Delegate`, which gives -1 for decisions that are not its own.

        Returns:
            An action id for each game.

        Raises:
            ValueError: There is no such name, or the bot cannot play inside the engine.
            RuntimeError: `reset` has not been called.
        """
        self._check_begun()
        actions = np.empty(len(self), np.int64)
        chooser = (script if isinstance(script, Delegate) else compiled_player(script)).seat.script
        arguments = items(self._addresses), items(self._slots), chooser, actions
        if script == "random":  # Too little work to wake a thread for.
            engine.choose_for_slots(*arguments, per_thread.scratch, 0, len(self))
        else:
            self._threads.run(engine.choose_for_slots, *arguments)
        return actions

    def _use_battles(self, battles: list[Battle]) -> None:
        self._battles = battles
        self._addresses = Table.of(BattleAddresses, [battle.addresses for battle in battles])

    def _check_begun(self) -> None:
        if not self._begun:
            raise RuntimeError("there are no games until reset() is called")

    def _checked(self, actions: ArrayLike, forfeits: bool = False) -> NDArray[np.int64]:
        """A copy of the actions. With `forfeits`, an illegal one ends its game instead of raising."""
        self._check_begun()
        ids = np.asarray(actions)
        if ids.shape != (len(self),) or ids.dtype.kind not in "iu":
            raise IllegalAction(f"step takes {len(self)} whole numbers, not {ids.dtype} of shape {ids.shape}")
        ids, game = np.array(ids, np.int64), 0
        while (game := engine.first_illegal(items(self._slots), ids, game)) != NONE:
            if not forfeits:
                raise IllegalAction(f"action {ids[game]} is not legal in game {game} of the batch")
            record = self._slots.items[game].game
            forfeit_game(record, record.flow.to_act)
        return ids

    def _advance(self, actions: NDArray[np.int64]) -> Step:
        draws = self._draws
        rewards, done, counts = (
            self._play_drawn(actions, draws) if draws else self._play(actions, restart=True)
        )
        if np.count_nonzero(counts) < len(self):
            self._begun = False
            raise ValueError(
                "scripts and delegates make every decision of these games, and leave none to the caller"
            )
        step = self._observe(rewards, done, counts)
        if draws:
            step.scenario[:] = draws.playing
        return step

    def _play_drawn(self, actions: NDArray[np.int64], draws: BattleDraws) -> tuple[Any, Any, Any]:
        """As `_play`, with a newly drawn battle for each game that starts."""
        slots = self._slots.array
        starting = slots["scenario"] == NONE
        rewards, done, counts = np.zeros((len(self), 2), np.float32), np.zeros(len(self), np.bool_), None
        if not starting.any():
            rewards, done, counts = self._play(actions, restart=False)
        if len(games := np.flatnonzero(starting | done)):
            assigned = slots["next_scenario"][games]
            for game, scenario in zip(games.tolist(), assigned.tolist(), strict=True):
                self._battles[game] = battle = draws.draw(game, scenario)
                self._addresses.items[game] = battle.addresses
            slots["scenario"][games], slots["next_scenario"][games] = NONE, games
            counts = self._play(np.full(len(self), NONE, np.int64), restart=False)[2]
            slots["next_scenario"][games] = assigned
        return rewards, done, counts

    def _play(self, actions: NDArray[np.int64], restart: bool) -> tuple[Any, Any, Any]:
        """The rewards, which games are done, and a zero followed by each game's count of legal actions."""
        games, tables = len(self), (items(self._addresses), items(self._scripts.table), items(self._slots))
        rewards, done = np.zeros((games, 2), np.float32), np.zeros(games, np.int8)
        counts = np.zeros(games + 1, np.int64)
        self._threads.run(engine.step_slots, *tables, actions, rewards, done, counts[1:], restart)
        return rewards, done.view(np.bool_), counts

    def _observe(self, rewards: Any, done: Any, counts: NDArray[np.int64]) -> Step:
        """The engine skips each part whose array is empty."""
        games, layout, offsets = len(self), self._layout, counts.cumsum()
        facts, ids = np.empty((3, games), np.int64), np.empty(offsets[-1], np.int64)
        globals_ = np.empty((games, len(FEATURES["globals"])), np.float32)
        units = self._unit_pool.empty(games, 2 * layout.units, len(FEATURES["units"]))
        rows = self._row_pool.empty(len(ids) if self._action_rows else 0, len(FEATURES["actions"]))
        grids = (games if self._planes else 0, layout.height, layout.width, len(FEATURES["planes"]))
        cells = np.zeros(grids, np.float32)
        targets = np.empty((2, len(ids) if self._action_targets else 0), np.int64)
        self._threads.run(
            engine.observe_slots,
            *(items(self._addresses), items(self._slots), offsets, facts),
            *(rows_in(globals_, Globals), rows_in(units, UnitRow), ids, rows_in(rows, ActionRow)),
            *(rows_in(cells, Cell), targets, layout.width, layout.unread),
        )
        return Step(
            rewards=rewards,
            done=done,
            to_act=facts[0],
            turn=facts[1],
            scenario=facts[2],
            globals=layout.select("globals", globals_),
            units=layout.select("units", units),
            action_ids=ids,
            action_rows=layout.select("actions", rows),
            offsets=offsets,
            planes=planes_of(cells, layout) if self._planes else None,
            action_units=targets[0] if self._action_targets else None,
            action_hexes=targets[1] if self._action_targets else None,
        )

    def __copy__(self) -> "Batch":
        return deepcopy(self)

    @_one_caller
    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_slots": deepcopy(self._slots), "_addresses": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._scripts.relocate(self._slots)
        self._use_battles(self._battles)
