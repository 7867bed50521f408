"""Many games stepped together in compiled code, each starting afresh when it ends."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ty_env.content import Battle
from ty_env.engine.entries import clone_game, redact_game
from ty_env.engine.features.rows import ActionRow, Globals, UnitRow
from ty_env.engine.jit import items, rows_in
from ty_env.engine.loop import batch as engine
from ty_env.engine.players.scripts import Script
from ty_env.engine.records import game as records
from ty_env.engine.records.addresses import BattleAddresses
from ty_env.engine.records.codes import NONE
from ty_env.engine.records.fields import Table, unfilled
from ty_env.envs.runner import Scenarios, load_battles
from ty_env.envs.threads import GameThreads, OneCaller
from ty_env.game import Game, View
from ty_env.layout import FEATURES, layout_for
from ty_env.observations import per_thread
from ty_env.scripts import Delegate, script_named
from ty_env.terms import IllegalAction, checked_seed, side_index

MAX_GAMES = 65536

P = ParamSpec("P")
R = TypeVar("R")


class Step(NamedTuple):
    """`rewards` and `done` tell of the decision just played; the rest tell of the next, after any reset."""

    rewards: NDArray[np.float32]
    """Games x 2: the US, then the Soviets."""
    done: NDArray[np.bool_]
    to_act: NDArray[np.int64]
    """0 for the US, 1 for the Soviets."""
    turn: NDArray[np.int64]
    scenario: NDArray[np.int64]
    """An index into `Batch.scenarios`."""
    globals: NDArray[np.float32]
    units: NDArray[np.float32]
    action_ids: NDArray[np.int64]
    """The legal actions of game `i` are those from `offsets[i]` to `offsets[i + 1]`."""
    action_rows: NDArray[np.float32]
    offsets: NDArray[np.int64]


def _addresses_of(battles: Sequence[Battle]) -> Table[BattleAddresses]:
    return Table.of(BattleAddresses, [battle.addresses for battle in battles])


def _alone(method: Callable[Concatenate["Batch", P], R]) -> Callable[Concatenate["Batch", P], R]:
    """Compiled code works on a batch's games without the GIL, so a second caller would corrupt them."""

    @wraps(method)
    def guarded(self: "Batch", /, *args: P.args, **kwargs: P.kwargs) -> R:
        with self._caller:
            return method(self, *args, **kwargs)

    return guarded


class Batch:
    """Results depend on the seed and the actions alone, whatever the number of `threads`."""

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
    ) -> None:
        self._prepare(load_battles(scenario, packs, options), games, seed, delegate, layout, threads)

    @classmethod
    def from_games(
        cls,
        games: Sequence[Game],
        seed: int | None = 0,
        *,
        delegate: Iterable[str] = (),
        layout: Mapping[str, Any] | None = None,
        threads: int = 1,
    ) -> "Batch":
        """`reset` puts copies of these games in play, dice included. Fresh games follow them."""
        if any(game.to_act is None for game in games):
            raise ValueError("a game that is over cannot join a batch")
        batch = cls.__new__(cls)
        batch._prepare(
            list(dict.fromkeys(game._battle for game in games)), len(games), seed, delegate, layout, threads
        )
        batch._starts = [game.clone() for game in games]
        return batch

    def _prepare(
        self,
        battles: list[Battle],
        games: int,
        seed: int | None,
        delegate: Iterable[str],
        layout: Mapping[str, Any] | None,
        threads: int,
    ) -> None:
        if not 1 <= games <= MAX_GAMES:
            raise ValueError(f"a batch holds 1 to {MAX_GAMES} games, not {games}")
        if threads < 1:
            raise ValueError(f"threads must be 1 or more, not {threads}")
        self._battles, self._layout = battles, layout_for(battles, layout)
        self._addresses = _addresses_of(battles)
        self._slots, self._scripts = Table(engine.Slot, games), Table(Script, engine.MAX_SCRIPTS)
        self._scripts.items[engine.DELEGATE] = Delegate(delegate).seat.script
        self._places: dict[str | None, int] = {None: engine.DELEGATE}
        """Of each script that has been seated, in `_scripts`."""
        self._slots.array["next_scenario"] = NONE
        self._starts: list[Game] = []
        self._begun = False
        self._threads, self._caller = GameThreads(games, threads), OneCaller()
        engine.seed_slots(items(self._slots), checked_seed(seed))

    def __len__(self) -> int:
        return len(self._slots.array)

    @property
    def scenarios(self) -> list[str]:
        return [battle.id for battle in self._battles]

    @property
    def layout(self) -> dict[str, Any]:
        return self._layout.to_dict()

    @_alone
    def seat(self, side: str, script: str | None, games: ArrayLike | None = None) -> None:
        """From their next reset, a script plays that side in these games, or all. None undoes it."""
        if script is not None and script not in self._places:
            if len(self._places) == engine.MAX_SCRIPTS:
                raise ValueError(f"a batch can seat at most {engine.MAX_SCRIPTS - 1} different scripts")
            self._scripts.items[len(self._places)] = script_named(script)
            self._places[script] = len(self._places)
        places, chosen = (
            self._slots.array["next_scripts"],
            slice(None) if games is None else np.asarray(games),
        )
        if script is not None and np.any(places[chosen, 1 - side_index(side)] != engine.DELEGATE):
            raise ValueError("a script already has the other seat, and the caller needs one of them")
        places[chosen, side_index(side)] = self._places[script]

    @_alone
    def assign(self, scenario: int | None, games: ArrayLike | None = None) -> None:
        """From their next reset, these games, or all, play `scenarios[scenario]`. None undoes it."""
        if scenario is not None and not 0 <= scenario < len(self._battles):
            raise ValueError(f"scenario is an index from 0 to {len(self._battles) - 1}, not {scenario}")
        chosen = slice(None) if games is None else np.asarray(games)
        self._slots.array["next_scenario"][chosen] = NONE if scenario is None else scenario

    @_alone
    def view(self, game: int) -> View:
        """That game as its side to act knows it. A batch keeps no events."""
        self._check_begun()
        slot, record = self._slots.items[game], unfilled(records.Game)
        battle, side = self._battles[slot.scenario], slot.game.flow.to_act
        redact_game(battle.board, slot.game, side, record)
        return View(battle, record, side, None)

    @_alone
    def reset(self, seed: int | None = None) -> Step:
        if seed is not None:
            engine.seed_slots(items(self._slots), checked_seed(seed))
        self._slots.array["scenario"] = NONE
        for game, slot in zip(self._starts, self._slots.items, strict=False):
            clone_game(game._battle.board, game._record, slot.game, NONE)
            slot.scenario = self._battles.index(game._battle)
            for seat, place in zip(slot.seats, slot.next_scripts, strict=True):
                seat.script = self._scripts.items[place]
            slot.game.logging = False
        self._begun = True
        return self._advance(np.full(len(self), NONE, np.int64))

    @_alone
    def step(self, actions: ArrayLike) -> Step:
        """One action id for each game. If any is illegal, no game changes."""
        self._check_begun()
        ids = np.asarray(actions)
        if ids.shape != (len(self),) or ids.dtype.kind not in "iu":
            raise IllegalAction(f"step takes {len(self)} whole numbers, not {ids.dtype} of shape {ids.shape}")
        ids = np.array(ids, np.int64)
        game = engine.first_illegal(items(self._slots), ids)
        if game != NONE:
            raise IllegalAction(f"action {ids[game]} is not legal in game {game} of the batch")
        return self._advance(ids)

    def random_actions(self) -> NDArray[np.int64]:
        return self.scripted_actions("random")

    @_alone
    def scripted_actions(self, script: str | Delegate) -> NDArray[np.int64]:
        """What that script would play in each game. A `Delegate` gives -1 where it would not decide."""
        self._check_begun()
        actions = np.empty(len(self), np.int64)
        chooser = script_named(script) if isinstance(script, str) else script.seat.script
        arguments = items(self._addresses), items(self._slots), chooser, actions
        if script == "random":  # Too little work to wake a thread for.
            engine.choose_for_slots(*arguments, per_thread.scratch, 0, len(self))
        else:
            self._threads.run(engine.choose_for_slots, *arguments)
        return actions

    def _check_begun(self) -> None:
        if not self._begun:
            raise RuntimeError("there are no games until reset() is called")

    def _advance(self, actions: NDArray[np.int64]) -> Step:
        games, battles, slots = len(self), items(self._addresses), items(self._slots)
        rewards, done = np.zeros((games, 2), np.float32), np.zeros(games, np.int8)
        offsets = np.zeros(games + 1, np.int64)
        self._threads.run(
            engine.step_slots, battles, items(self._scripts), slots, actions, rewards, done, offsets[1:]
        )
        if np.count_nonzero(offsets) < games:
            self._begun = False
            raise ValueError(
                "scripts and delegates make every decision of these games, and leave none to the caller"
            )
        return Step(rewards, done.view(np.bool_), *self._observe(offsets.cumsum(out=offsets)), offsets)

    def _observe(self, offsets: NDArray[np.int64]) -> tuple[Any, Any, Any, Any, Any, Any, Any]:
        games, layout = len(self), self._layout
        facts, ids = np.empty((3, games), np.int64), np.empty(offsets[-1], np.int64)
        globals_ = np.empty((games, len(FEATURES["globals"])), np.float32)
        units = np.empty((games, 2 * layout.units, len(FEATURES["units"])), np.float32)
        rows = np.empty((len(ids), len(FEATURES["actions"])), np.float32)
        outputs = rows_in(globals_, Globals), rows_in(units, UnitRow), ids, rows_in(rows, ActionRow)
        self._threads.run(
            engine.observe_slots, items(self._addresses), items(self._slots), offsets, facts, *outputs
        )
        globals_ = layout.select("globals", globals_)
        units = layout.select("units", units)
        rows = layout.select("actions", rows)
        return facts[0], facts[1], facts[2], globals_, units, ids, rows

    def __copy__(self) -> "Batch":
        return deepcopy(self)

    @_alone
    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_slots": deepcopy(self._slots), "_addresses": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _addresses=_addresses_of(state["_battles"]))
