"""One battle, played a decision at a time."""

import ctypes
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ty_env.content import Battle, load_battle
from ty_env.content.battle import Scenario
from ty_env.engine import entries
from ty_env.engine.jit import items
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import NONE, UMPIRE
from ty_env.engine.records.fields import offset_of, unfilled
from ty_env.files import content_error
from ty_env.history import BEGIN, FORFEIT, RESEED, Link, chain, moments
from ty_env.notation import log, pickling, refusals, words
from ty_env.notation.positions import writing
from ty_env.notation.positions.defaults import is_foreign
from ty_env.notation.record import GameRecord, stored_result
from ty_env.observations import legal_ids, per_thread
from ty_env.saving import Recorder, loaded
from ty_env.scripts import script_named, seats_for
from ty_env.terms import SIDES, IllegalAction, Result, action_id, checked_seed, side_index
from ty_env.view import View

__all__ = ["Game", "Result"]

_EVENTS, _EVENT_SIZE = offset_of(records.Game, "events"), ctypes.sizeof(records.Event)  # type: ignore[arg-type]
_ACTORS = (*SIDES, None)


def result_of(battle: Battle, record: records.Game) -> Result | None:
    flow = record.flow
    if not flow.ending:
        return None
    reason = words.reason(battle, flow.winner, flow.ending)
    return Result(
        _ACTORS[flow.winner], reason, flow.turn, words.ENDINGS[flow.ending], **words.scores(battle, record)
    )


class Game:
    """One battle, played a decision at a time.

    It holds both sides' hidden information, so give a player `view(side)`.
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
        battle = scenario if isinstance(scenario, Battle) else load_battle(scenario, packs, options)
        self._battle, self._record = battle, unfilled(records.Game)
        self._origin: tuple[View | None, int] = None, checked_seed(seed)
        """The view that it was sampled from, if any, and the seed."""
        self._past: Link | None = None
        self._logs: dict[int, tuple[Link | None, bytes]] = {}
        """By viewer: how far `_past` has been read, and that viewer's events until there."""
        self._earlier: tuple[writing.Json, ...] = ()
        """The parts of its record that were played under older rules."""
        entries.start_game(battle.board, battle.opening, self._record, self._origin[1], True)
        self._note(BEGIN, 0)

    @classmethod
    def from_dict(
        cls,
        position: Mapping[str, Any],
        seed: int | None = None,
        *,
        scenario: Scenario | Battle | None = None,
    ) -> "Game":
        """From the umpire's position, with fresh dice. It opens no file but the `scenario` passed here."""
        view = View.from_dict(position, scenario=scenario)
        if any(is_foreign(view._battle, view._side, side) for side in range(2)):
            fault = "a side's view lacks the enemy's secrets; use View.from_dict(position).sample(seed)"
            raise content_error("position", ("side",), fault)
        game = view.sample(seed)
        if game._record.legal_count == 1:
            game.apply(game._record.legal[0])
        return game

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Game":
        """A saved game, ready to go on.

        Its actions are played again. If it was saved under older rules and they now play otherwise, it goes
        on from its last position instead, and a finished game keeps its result.

        Raises:
            ContentError: The file is damaged or past a limit.
        """
        return loaded(cls, GameRecord(path))

    @property
    def scenario(self) -> str:
        return self._battle.id

    @property
    def to_act(self) -> str | None:
        """None at the end."""
        return _ACTORS[self._record.flow.to_act]

    @property
    def turn(self) -> int:
        return self._record.flow.turn

    @property
    def result(self) -> Result | None:
        if self._earlier and (stored := self._earlier[-1].get("result")):
            return stored_result(stored)
        return result_of(self._battle, self._record)

    def legal_actions(self) -> NDArray[np.int64]:
        """Sorted."""
        return legal_ids(self._record)

    def describe(self, action: SupportsIndex) -> str:
        """A legal action in words, as the side to act would put it."""
        return self.view(self.to_act).describe(action)

    def apply(self, action: SupportsIndex) -> None:
        """Play an action of the side to act, and whatever follows without a choice."""
        number, side = action_id(action), self._record.flow.to_act
        if not entries.apply_action(self._battle.board, self._record, number):
            view = self.view(self.to_act)
            raise IllegalAction(refusals.why_not(self._battle, view._record, view._side, number))
        self._note(number, side)

    def forfeit(self, side: str) -> None:
        """End the game as a loss for that side."""
        if self.to_act is None:
            raise IllegalAction("the game is over")
        entries.forfeit_game(self._record, side_index(side))
        self._note(FORFEIT, side_index(side))

    def view(self, side: str | None) -> View:
        """None gives the umpire's, which holds every secret but the dice."""
        index, record = UMPIRE if side is None else side_index(side), unfilled(records.Game)
        entries.redact_game(self._battle.board, self._record, index, record)
        return View(self._battle, record, index, self._log(index))

    def clone(self, seed: int | None = None) -> "Game":
        """A seed redraws the dice to come."""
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
        """A hash of the facts and the dice. Games of one battle with equal digests play on alike."""
        dice = self._record.dice
        state = (dice.key, dice.salt, dice.count, *dice.given[: dice.given_count])
        return writing.digest(self._battle, self.view(None)._record, state)

    def playout(self, script: str | tuple[str, str] = "random", seed: int | None = None) -> Result:
        """How a copy ends when compiled scripts finish it with fresh dice. A pair names the US's first."""
        seats = seats_for(*map(script_named, (script, script) if isinstance(script, str) else script))
        battle, record, threat_maps = (
            self._battle.addresses,
            self.clone()._record,
            items(per_thread.threat_maps.table),
        )
        entries.play_out(battle, record, items(seats), threat_maps, per_thread.scratch, checked_seed(seed))
        result = result_of(self._battle, record)
        assert result is not None
        return result

    def replay(self) -> Iterator[tuple[View, int]]:
        """Each action played so far, with the view of the side that chose it."""
        game, moves = self._restarted(), [moment[:2] for moment in moments(self._past)]
        for action, detail in moves:
            if action >= 0:
                yield game.view(game.to_act), action
            game._redo(action, detail)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As JSON, with every secret. The file is replaced in one step."""
        Recorder(self).save(path)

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


def sampled(view: View, seed: int | None) -> Game:
    game = Game.__new__(Game)
    game._battle, game._logs, game._earlier = view._battle, {}, ()
    game._record = unfilled(records.Game)
    game._origin = (view, checked_seed(seed))
    entries.sample_game(view._battle.board, view._record, view._side, game._origin[1], game._record)
    game._record.logging, game._past = True, (None, BEGIN, 0, b"")
    return game
