"""One battle, played a decision at a time."""

import ctypes
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ty_env.content import Battle, load_battle
from ty_env.content.battle import Scenario
from ty_env.engine import entries
from ty_env.engine.compiler import items
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import NONE, UMPIRE
from ty_env.engine.records.fields import offset_of, unfilled
from ty_env.history import BEGIN, FORFEIT, RESEED, Link, chain, moments
from ty_env.notation import packing, refusals, words, writing
from ty_env.observing import legal_ids, room
from ty_env.scripts import script_named
from ty_env.terms import SIDES, IllegalAction, action_id, checked_seed, side_index
from ty_env.view import View

_EVENTS, _EVENT_SIZE = offset_of(records.Game, "events"), ctypes.sizeof(records.Event)  # type: ignore[arg-type]
_ACTORS = (*SIDES, None)


@dataclass(frozen=True)
class Result:
    winner: str | None
    """None for a draw."""
    reason: str
    """In plain words, which may change."""
    turn: int
    ending: str
    """The reason as a fixed code, such as "goals_met", "time" or "forfeit"."""


def result_of(battle: Battle, record: records.Game) -> Result | None:
    flow = record.flow
    if not flow.ending:
        return None
    reason = words.reason(battle, flow.winner, flow.ending)
    return Result(_ACTORS[flow.winner], reason, flow.turn, words.ENDINGS[flow.ending])


class Game:
    """It holds both sides' secrets. Give a player `view(side)` instead."""

    __slots__ = ("_battle", "_origin", "_past", "_record")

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
        entries.start_game(battle.board, battle.opening, self._record, self._origin[1], True)
        self._note(BEGIN, 0)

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
        return View(self._battle, record, index, self._past)

    def clone(self, seed: int | None = None) -> "Game":
        """A seed redraws the dice to come."""
        game = Game.__new__(Game)
        game._battle, game._origin, game._past = self._battle, self._origin, self._past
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
        us, soviet = map(script_named, (script, script) if isinstance(script, str) else script)
        board, record, charts = self._battle.board, self.clone()._record, items(room.charts.table)
        entries.play_out(board, record, us, soviet, charts, room.desk, records.Dice(), checked_seed(seed))
        result = result_of(self._battle, record)
        assert result is not None
        return result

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
        return self._battle, self._origin, packing.packed(self._battle, self._record), past

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._battle, self._origin, record, past = state
        self._record, self._past = packing.unpacked(record), chain(past)

    def __repr__(self) -> str:
        return f"<Game of {self.scenario}: {self.result or f'turn {self.turn}, {self.to_act} to act'}>"


def sampled(view: View, seed: int | None) -> Game:
    game = Game.__new__(Game)
    game._battle, game._record, game._origin = (
        view._battle,
        unfilled(records.Game),
        (view, checked_seed(seed)),
    )
    entries.sample_game(view._battle.board, view._record, view._side, game._origin[1], game._record)
    game._record.logging, game._past = True, (None, BEGIN, 0, b"")
    return game
