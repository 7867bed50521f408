"""Reading one side's knowledge of a game: its legal actions, events, position and features."""

import operator
from collections.abc import Mapping
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ty_env import observations
from ty_env.content import Battle
from ty_env.content.battle import Scenario
from ty_env.engine.actions import is_legal
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import UMPIRE
from ty_env.layout import layout_for
from ty_env.notation import log, matching, orders, pickling, refusals
from ty_env.notation.positions import facts, writing
from ty_env.notation.positions.reading import read_position
from ty_env.observations import Features, Observation
from ty_env.platoons import platoons_of
from ty_env.terms import SIDES, IllegalAction, action_id, checked_choice
from ty_env.text.battle_info import battle_info
from ty_env.text.choices import choice_list
from ty_env.text.situation import situation


class BaseView:
    """All of `View` except `sample`, which makes a `Game` and so is defined beside it."""

    __slots__ = ("_battle", "_events", "_record", "_side")

    def __init__(self, battle: Battle, record: records.Game, side: int, events: bytes | None) -> None:
        """Views come from `Game.view` and `View.from_dict`. `events` are this side's own `Event` records."""
        self._battle, self._record, self._side = battle.known_to(side), record, side
        self._events = events or b""

    @classmethod
    def from_dict(
        cls,
        position: Mapping[str, Any],
        *,
        scenario: Scenario | Battle | None = None,
        origin: str = "position",
    ) -> Self:
        """Make a view from a position, which is checked in full.

        Args:
            position: What `to_dict` gives, or JSON of the same form.
            scenario: The scenario, if the position neither holds it nor names a shipped one. No other file is
                opened.
            origin: What error messages call the position, such as the name of its file.

        Returns:
            The view, with no events.

        Raises:
            ContentError: The position is invalid.
        """
        return cls(*read_position(position, scenario, origin), None)

    @property
    def battle(self) -> Battle:
        """The map, forces and rule options, as far as this side knows them."""
        return self._battle

    @property
    def side(self) -> str | None:
        """Whose view this is: "us", "soviet", or None for the umpire."""
        return None if self._side == UMPIRE else SIDES[self._side]

    @property
    def scenario(self) -> str:
        """The scenario's id. Under fog, a generated battle's number is hidden, since it reveals the enemy."""
        return self._battle.id

    @property
    def turn(self) -> int:
        """The game turn, which is 0 during the first set-up."""
        return self._record.flow.turn

    @property
    def phase(self) -> str:
        """The name of the phase, such as "setup"."""
        return facts.PHASES[self._record.flow.phase]

    @property
    def decision(self) -> str | None:
        """The kind of decision that this side faces, or None if it is not to act."""
        return facts.DECISIONS[self._record.flow.stage] if self._record.legal_count else None

    def legal_actions(self) -> NDArray[np.int64]:
        """The ids of the legal actions, in ascending order. Empty if this side is not to act."""
        return observations.legal_ids(self._record)

    def action_mask(self, layout: Mapping[str, Any] | None = None) -> NDArray[np.int8]:
        """The legal actions as a mask.

        Args:
            layout: An env's `layout`, to get its shapes. By default, the smallest that fits the battle.

        Returns:
            For each action id, 1 if it is legal and otherwise 0.

        Raises:
            ValueError: The battle does not fit the layout.
        """
        return observations.mask_of(self._record, layout_for([self._battle], layout).actions)

    def describe(self, action: SupportsIndex) -> str:
        """Put an action into words.

        Args:
            action: The id of a legal action.

        Returns:
            A sentence such as "M1 Y22 fires its gun at vehicles in 1412 (3-2)".

        Raises:
            IllegalAction: The action is not legal.
        """
        return orders.in_words(self._battle, self._record, self.checked_action(action))

    def order(self, action: SupportsIndex) -> dict[str, Any]:
        """Put an action into game terms.

        Args:
            action: The id of a legal action.

        Returns:
            An order as JSON, with `do` and keys such as `unit` and `hex`. docs/games.md lists them.

        Raises:
            IllegalAction: The action is not legal.
        """
        return orders.order(self._battle, self._record, self.checked_action(action))

    def action(self, order: Mapping[str, Any]) -> int:
        """Find the action that an order means.

        Args:
            order: Its `do`, and enough other keys to single it out: `{"do": "activate", "unit": "Y22"}`.

        Returns:
            The action's id.

        Raises:
            IllegalAction: No legal action fits the order, or several do.
        """
        return matching.action_for(self._battle, self._record, self._side, order)

    def events(self, since: int = 0) -> list[dict[str, Any]]:
        """What this side has seen happen.

        Args:
            since: How many of the first events to leave out.

        Returns:
            The events as JSON, oldest first. Each has `turn`, `event`, and its words under `text`.
        """
        return log.entries(self._battle, log.heard(self._events, self._side)[operator.index(since) :])

    def platoons(self) -> list[dict[str, Any]]:
        """This side's own platoons that still have a unit in play, for a `Commander`'s orders.

        Units of one formation whose IDs differ only in the last digit form a platoon, such as
        "1st tank company/1", and commanders form a headquarters. A formation without IDs is one platoon.
        Aircraft, and units whose IDs number no platoon, are grouped by type. So are units that a scenario
        lists by count, in fours for the US and threes for the Soviets. All dummies form one platoon. A bought
        force keeps the platoons that were bought.

        Returns:
            Each one's `name`, and under `units` the `row` in `to_dict` of each of its units that is on the
            map or still due.

        Raises:
            ValueError: This is the umpire's view.
        """
        found = platoons_of(self._battle, self._record, self._side)
        return [
            {"name": platoon.name, "units": list(platoon.in_play)} for platoon in found if platoon.in_play
        ]

    def text(self, choices: bool = False) -> str:
        """The situation in words, for a language model or a person. `ty_env.briefing` gives the rest.

        Args:
            choices: Also list each legal action by its id, with its cover, threat and odds.

        Returns:
            The clock, this side's platoons and contacts by named place, and both sides' losses.

        Raises:
            ValueError: This is the umpire's view.
        """
        platoons = platoons_of(self._battle, self._record, self._side)
        told = situation(self.to_dict(), battle_info(self._battle), platoons)
        return told + choice_list(self) if choices and self.decision else told

    def to_dict(self) -> dict[str, Any]:
        """The position as this side knows it, as plain JSON for `from_dict`. It holds no events."""
        return writing.position(self._battle, self._record, self._side)

    def key(self) -> str:
        """A hash of the position as this side knows it, however it was reached."""
        return writing.fingerprint(self.to_dict())

    def features(self, layout: Mapping[str, Any] | None = None) -> Features:
        """The view as arrays, with an unpadded row for each legal action.

        Args:
            layout: An env's `layout`, to get its shapes. By default, the smallest that fits the battle.

        Returns:
            The global, unit and action features, which docs/observations.md lists.

        Raises:
            ValueError: This is the umpire's view, or an argument is invalid.
        """
        shape = layout_for([self._battle], layout)
        board, threat_maps = self._battle.board, observations.per_thread.threat_maps
        return observations.features(board, self._record, self._side_index(), shape, threat_maps)

    def action_targets(
        self, layout: Mapping[str, Any] | None = None
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The unit and the hex that each legal action names, as places in an observation.

        Choosing a unit names its row, and a move, step or placing names its hex. A shot names both.

        Args:
            layout: An env's `layout`, to get its shapes. By default, the smallest that fits the battle.

        Returns:
            For each legal action, the row of `units`; and the cell of `planes`, as `row * width + column`.
            Either is -1 where the action names none.

        Raises:
            ValueError: This is the umpire's view, or the battle does not fit the layout.
        """
        self._side_index()
        shape = layout_for([self._battle], layout)
        return observations.action_targets(self._battle.board, self._record, shape)

    def observation(
        self, form: str = "entities", layout: Mapping[str, Any] | None = None, action_features: bool = False
    ) -> Observation:
        """The observation that an env with the same arguments would give, without the mask.

        Args:
            form: "entities", "planes" or "flat".
            layout: An env's `layout`, to get its shapes. By default, the smallest that fits the battle.
            action_features: Also give a row of features for each legal action, padded.

        Returns:
            A dict of arrays, or one vector for "flat".

        Raises:
            ValueError: This is the umpire's view, or an argument is invalid.
        """
        shape, form = (
            layout_for([self._battle], layout),
            checked_choice("observation", form, observations.FORMS),
        )
        board, threat_maps = self._battle.board, observations.per_thread.threat_maps
        return observations.observation(
            board, self._record, self._side_index(), shape, threat_maps, form, action_features
        )

    def checked_action(self, action: SupportsIndex) -> int:
        """Check an action, such as an agent's answer.

        Args:
            action: Any value.

        Returns:
            The action's id as an int.

        Raises:
            IllegalAction: It is not a legal action. The message says why.
        """
        number = action_id(action)
        if not is_legal(self._record, number):
            raise IllegalAction(refusals.why_not(self._battle, self._record, self._side, number))
        return number

    def _side_index(self) -> int:
        if self._side == UMPIRE:
            raise ValueError("the umpire's view has no features; use the view of 'us' or 'soviet'")
        return self._side

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __getstate__(self) -> tuple[Any, ...]:
        return self._battle, pickling.packed(self._battle, self._record), self._side, self._events

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._battle, record, self._side, self._events = state
        self._record = pickling.unpacked(record)

    def __repr__(self) -> str:
        return f"<View of {self.scenario} for {self.side or 'the umpire'}: turn {self.turn}, {self.phase}>"
