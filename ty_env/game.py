"""A game, and a side's view of it. Each makes the other, by `Game.view` and `View.sample`."""

import copy
import ctypes
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ty_env.content import Battle
from ty_env.content.battle import Scenario
from ty_env.content.fresh_battles import load_for_games
from ty_env.engine import entries
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import NONE, UMPIRE
from ty_env.engine.records.fields import offset_of, unfilled
from ty_env.files import ContentError, content_error, write_atomically
from ty_env.history import BEGIN, FORFEIT, RESEED, Link, chain, moments
from ty_env.notation import log, pickling, refusals, words
from ty_env.notation.frames import FrameWriter
from ty_env.notation.positions import writing
from ty_env.notation.positions.defaults import is_foreign
from ty_env.notation.record import VIEWERS, GameRecord, stored_result, text_of
from ty_env.observations import legal_ids
from ty_env.scripts import compiled_player, play_to_end, seats_for
from ty_env.terms import SIDES, IllegalAction, Result, action_id, checked_seed, side_index
from ty_env.versions import RULES_VERSION
from ty_env.view import BaseView

_EVENTS, _EVENT_SIZE = offset_of(records.Game, "events"), ctypes.sizeof(records.Event)  # type: ignore[arg-type]
_ACTORS = (*SIDES, None)


def _result_of(battle: Battle, record: records.Game) -> Result | None:
    flow = record.flow
    if not flow.ending:
        return None
    reason = words.reason(battle, flow.winner, flow.ending)
    return Result(
        _ACTORS[flow.winner], reason, flow.turn, words.ENDINGS[flow.ending], **words.scores(battle, record)
    )


class View(BaseView):
    """A game as one side knows it at one moment, which is all that a player should be given.

    Get one from `Game.view` or `View.from_dict`. Later moves do not change it, and neither it nor its pickle
    holds any of the enemy's hidden information.
    """

    __slots__ = ()

    def sample(self, seed: int | None = None) -> "Game":
        """Make a game that fits this view, with the enemy's hidden information and the dice drawn afresh.

        Args:
            seed: Fixes what is drawn. None draws a fresh seed.

        Returns:
            A new game, which depends only on the view and the seed.
        """
        game = Game.__new__(Game)
        game._battle, game._logs, game._earlier = self._battle, {}, ()
        game._record, game._origin = unfilled(records.Game), (self, checked_seed(seed))
        entries.sample_game(self._battle.board, self._record, self._side, game.seed, game._record)
        game._record.logging, game._past = True, (None, BEGIN, 0, b"")
        return game


class Game:
    """One battle, played a decision at a time.

    It holds both sides' hidden information, so give a player `view(side)`. It can be copied and pickled.

    Args:
        scenario: A scenario's id, its number from 1 to 8, the path of a scenario file, or a `Battle`.
        seed: Fixes the dice. None draws a fresh seed.
        packs: The names of rule packs to add, such as `["firefight"]`.
        options: Rule options, such as `{"fog": "double_blind"}`. docs/options.md lists them.

    Raises:
        ContentError: The scenario, a pack or an option is unknown or invalid.
        ValueError: The seed is negative.

    Example:
        >>> game = Game("first_blood", seed=7)
        >>> while game.to_act:
        ...     game.apply(game.view(game.to_act).legal_actions()[0])
    """

    __slots__ = ("_battle", "_earlier", "_logs", "_origin", "_past", "_record")

    def __init__(
        self,
        scenario: Scenario | Battle = "to_the_rescue",
        seed: int | None = None,
        *,
        packs: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
    ) -> None:
        seed = checked_seed(seed)
        battle = load_for_games(scenario, packs, options).for_game(seed)
        self._battle, self._record = battle, unfilled(records.Game)
        self._origin: tuple[View | None, int] = None, seed
        """The view that it was sampled from, if any, and the seed."""
        self._past: Link | None = None
        self._logs: dict[int, tuple[Link | None, bytes]] = {}
        """By viewer: how far `_past` has been read, and that viewer's events until there."""
        self._earlier: tuple[writing.Json, ...] = ()
        """The parts of its record that were played under older rules."""
        entries.start_game(battle.board, battle.opening, self._record, self.seed, True)
        self._note(BEGIN, 0)

    @classmethod
    def from_dict(
        cls,
        position: Mapping[str, Any],
        seed: int | None = None,
        *,
        scenario: Scenario | Battle | None = None,
    ) -> "Game":
        """Make a game from the umpire's position.

        Args:
            position: What `game.view(None).to_dict()` gives, or JSON of the same form.
            seed: Fixes the dice. None draws a fresh seed.
            scenario: The scenario, if the position neither holds it nor names a shipped one. No other file is
                opened.

        Returns:
            A game at that position, or just after it if only one action is legal there.

        Raises:
            ContentError: The position is invalid, or is one side's and so lacks the enemy's secrets.
        """
        view = View.from_dict(position, scenario=scenario)
        if any(is_foreign(view._battle, view._side, side) for side in range(2)):
            fault = "a side's view lacks the enemy's secrets; use View.from_dict(position).sample(seed)"
            raise content_error("position", ("side",), fault)
        return view.sample(seed)._past_forced_choice()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Game":
        """Open a saved game by playing its actions again.

        If it was saved under older rules and its actions now play differently, it continues from its last
        position instead, and a finished game keeps its result.

        Args:
            path: A file that `save` wrote.

        Returns:
            The game, ready to continue.

        Raises:
            ContentError: The file is unreadable, damaged or too large.
        """
        record = GameRecord(path)
        try:
            game, parts = cls._played_again(record), record._stored_parts()[:-1]
        except ContentError:
            if record.rules_version == RULES_VERSION:
                raise
            game, parts = cls._from_last_position(record), record._stored_parts()
        game._earlier = parts
        return game

    @property
    def battle(self) -> Battle:
        """The map, forces and rule options, with both sides' secrets. A player gets `view.battle`."""
        return self._battle

    @property
    def seed(self) -> int:
        """The seed that it was started or sampled with. It foretells the dice, so hide it from players."""
        return self._origin[1]

    @property
    def actions(self) -> list[int]:
        """The ids of the actions played so far by both sides, oldest first."""
        return [moment.action for moment in moments(self._past) if moment.action >= 0]

    @property
    def scenario(self) -> str:
        """The scenario's id."""
        return self._battle.id

    @property
    def to_act(self) -> str | None:
        """The side that must decide, "us" or "soviet", or None when the game is over."""
        return _ACTORS[self._record.flow.to_act]

    @property
    def turn(self) -> int:
        """The game turn, which is 0 during the first set-up."""
        return self._record.flow.turn

    @property
    def result(self) -> Result | None:
        """How the game ended, or None while it goes on."""
        if self._earlier and (stored := self._earlier[-1].get("result")):
            return stored_result(stored)
        return _result_of(self._battle, self._record)

    def legal_actions(self) -> NDArray[np.int64]:
        """The ids of the legal actions, in ascending order. Empty when the game is over."""
        return legal_ids(self._record)

    def describe(self, action: SupportsIndex) -> str:
        """Put an action into words, as the side to act would.

        Args:
            action: The id of a legal action.

        Returns:
            A sentence such as "M1 Y22 fires its gun at vehicles in 1412 (3-2)".

        Raises:
            IllegalAction: The action is not legal.
        """
        return self.view(self.to_act).describe(action)

    def apply(self, action: SupportsIndex) -> None:
        """Play an action for the side to act, and whatever follows without a choice.

        Args:
            action: The id of a legal action.

        Raises:
            IllegalAction: The action is not legal. The message says why, and the game is unchanged.
        """
        number, side = action_id(action), self._record.flow.to_act
        if not entries.apply_action(self._battle.board, self._record, number):
            view = self.view(self.to_act)
            raise IllegalAction(refusals.why_not(self._battle, view._record, view._side, number))
        self._note(number, side)

    def forfeit(self, side: str) -> None:
        """End the game as a loss for one side.

        Args:
            side: "us" or "soviet".

        Raises:
            IllegalAction: The game is already over.
            ValueError: There is no such side.
        """
        if self.to_act is None:
            raise IllegalAction("the game is over")
        entries.forfeit_game(self._record, side_index(side))
        self._note(FORFEIT, side_index(side))

    def view(self, side: str | None) -> View:
        """The game as one side knows it now.

        Args:
            side: "us" or "soviet", or None for the umpire, who knows everything but the dice.

        Returns:
            A view that later moves do not change.

        Raises:
            ValueError: There is no such side.
        """
        index, record = UMPIRE if side is None else side_index(side), unfilled(records.Game)
        entries.redact_game(self._battle.board, self._record, index, record)
        return View(self._battle, record, index, self._log(index))

    def clone(self, seed: int | None = None) -> "Game":
        """Copy the game.

        Args:
            seed: Redraws the dice to come. With None, the copy rolls the same dice.

        Returns:
            An independent game with the same history.
        """
        game = Game.__new__(Game)
        game._battle, game._origin, game._past = self._battle, self._origin, self._past
        game._logs, game._earlier = self._logs.copy(), self._earlier
        game._record = unfilled(records.Game)
        number = NONE if seed is None else checked_seed(seed)
        entries.clone_game(self._battle.board, self._record, game._record, number)
        if seed is not None:
            game._past = (self._past, RESEED, number, b"")
        return game

    def digest(self) -> str:
        """A hash of the position and the dice. Two games of a battle play on alike if theirs are equal."""
        dice = self._record.dice
        state = (dice.key, dice.salt, dice.count, *dice.given[: dice.given_count])
        return writing.digest(self._battle, self.view(None)._record, state)

    def playout(self, script: object = "random", seed: int | None = None) -> Result:
        """Let compiled players finish a copy of the game in compiled code, with fresh dice.

        Args:
            script: The player of both sides, or a pair with the US's first. Each is the name of a script or a
                shipped network, or a bot of the built-in kind from `ty_agents.load`.
            seed: Fixes the dice and the players' choices. None draws a fresh seed.

        Returns:
            The copy's result. This game is unchanged.

        Raises:
            ValueError: There is no such name, or the bot cannot play that side inside the engine.
        """
        us, soviet = script if isinstance(script, tuple | list) else (script, script)
        seats = seats_for(*(player.seat.script for player in map(compiled_player, (us, soviet), SIDES)))
        record = self.clone()._record
        play_to_end(self._battle, record, seats, checked_seed(seed))
        result = _result_of(self._battle, record)
        assert result is not None
        return result

    def replay(self) -> Iterator[tuple[View, int]]:
        """Go through the game so far, from its start.

        Yields:
            For each action played, the view of the side that chose it, and the action's id.
        """
        game, moves = self._restarted(), [moment[:2] for moment in moments(self._past)]
        for action, detail in moves:
            if action >= 0:
                yield game.view(game.to_act), action
            game._redo(action, detail)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as JSON, with both sides' hidden information, for `Game.load` and `GameRecord`.

        Args:
            path: The file to write. An existing one is replaced atomically.

        Raises:
            OSError: The file cannot be written.
        """
        Recorder(self).save(path)

    @classmethod
    def _played_again(cls, record: GameRecord) -> "Game":
        file, battle, origin = record._file, record._battle, record._origin
        start = View.from_dict(file.start, scenario=battle, origin=f"{origin}: start") if file.start else None
        game = start.sample(int(file.seed)) if start else cls(battle, int(file.seed))
        try:
            for action, detail in record._moves():
                game._redo(action, detail)
            fault = "" if game.digest() == file.digest else "it ends differently"
        except IllegalAction as error:
            fault = str(error)
        if fault:
            hint = "`team-yankee replay` and ty_env.GameRecord still show it as it was played"
            raise content_error(origin, (), f"does not play again as it was saved ({fault}); {hint}")
        return game

    @staticmethod
    def _from_last_position(record: GameRecord) -> "Game":
        """The dice follow from the record, so loading it twice gives one game, and repeat no old roll."""
        origin = f"{record._origin}: its last position, from rules {record.rules_version}"
        seed = int(writing.fingerprint([record._file.seed, record._file.digest])[:15], 16)
        view = View.from_dict(record._last_position(), scenario=record._battle, origin=origin)
        return view.sample(seed)._past_forced_choice()

    def _past_forced_choice(self) -> "Game":
        if self._record.legal_count == 1:
            self.apply(self._record.legal[0])
        return self

    def _log(self, viewer: int) -> bytes:
        """The viewer's `Event` records so far."""
        past, (read, events) = self._past, self._logs.get(viewer, (None, b""))
        if news := b"".join([moment.events for moment in moments(past, since=read)]):
            events += log.only_for(news, viewer)
        self._logs[viewer] = past, events
        return events

    def _restarted(self) -> "Game":
        view, seed = self._origin
        return view.sample(seed) if view else Game(self._battle, seed)

    def _redo(self, action: int, detail: int) -> None:
        """Play one moment of a history again."""
        if action == RESEED:
            entries.seed_rng(self._record.dice, detail)
            self._past = (self._past, RESEED, detail, b"")
        elif action == FORFEIT:
            self.forfeit(SIDES[detail])
        elif action != BEGIN:
            self.apply(action)

    def _note(self, action: int, detail: int) -> None:
        record, events = self._record, b""
        if count := record.event_count:
            events = ctypes.string_at(ctypes.addressof(record) + _EVENTS, count * _EVENT_SIZE)  # type: ignore[arg-type]
            record.event_count = 0
        self._past = (self._past, action, detail, events)

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return self.clone()

    def __getstate__(self) -> tuple[Any, ...]:
        """With the history laid flat, since pickle would recurse along a chain."""
        past = [tuple(moment) for moment in moments(self._past)]
        return self._battle, self._origin, pickling.packed(self._battle, self._record), past, self._earlier

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._battle, self._origin, record, past, self._earlier = state
        self._record, self._past, self._logs = pickling.unpacked(record), chain(past), {}

    def __repr__(self) -> str:
        return f"<Game of {self.scenario}: {self.result or f'turn {self.turn}, {self.to_act} to act'}>"


class Recorder:
    """Saves one game as often as wanted. Each save adds only the frames played since the last."""

    def __init__(self, game: Game, players: Mapping[str, str] | None = None) -> None:
        self._game, self._rerun, self._players = game, game._restarted(), players
        self._start = self._rerun.view(None).to_dict() if game._origin[0] else {}
        self._start.pop("battle", None)
        self._writers = {name: FrameWriter(game._battle, viewer) for viewer, name in enumerate(VIEWERS)}
        self._recorded: Link | None = None

    def branch(self, clone: Game) -> "Recorder":
        """A recorder for a clone of the game, as it now stands or played on, that keeps the frames so far."""
        self._catch_up()
        twin = copy.copy(self)
        twin._game, twin._rerun = clone, self._rerun.clone()
        twin._writers = {name: writer.copy() for name, writer in self._writers.items()}
        return twin

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as it now stands, as `Game.save` does."""
        self._catch_up()
        game, writers, result = self._game, self._writers, self._game.result
        rest = {
            **({"players": dict(self._players)} if self._players else {}),
            "result": result and {k: v for k, v in asdict(result).items() if v is not None or k == "winner"},
            "digest": game.digest(),
            "start": self._start or None,
            "frames": {name: writer.packed() for name, writer in writers.items()},
            "steps": {side: writers[side].steps for side in SIDES},
        }
        text = text_of(game._battle, game.seed, moments(game._past), game._earlier, rest)
        write_atomically(path, text)

    def _catch_up(self) -> None:
        for action, detail, events in moments(self._game._past, since=self._recorded):
            self._rerun._redo(action, detail)
            for writer in self._writers.values():
                writer.follow(self._rerun._record, events, detail if action >= 0 else NONE)
        self._recorded = self._game._past
