"""Reading one side's knowledge of a game: its legal actions, events, position and features."""

import operator
from collections.abc import Mapping
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ty_env import observations
from ty_env.content import Battle
from ty_env.content.battle import Scenario
from ty_env.engine.actions import HEXES, is_legal
from ty_env.engine.records import game as records
from ty_env.engine.records.codes import UMPIRE, Phase, Stage
from ty_env.layout import layout_for
from ty_env.notation import log, matching, orders, pickling, refusals
from ty_env.notation.positions import writing
from ty_env.notation.positions.reading import read_position
from ty_env.observations import Features, Observation
from ty_env.terms import SIDES, IllegalAction, action_id

PHASES = tuple(phase.name.lower() for phase in Phase)
DECISIONS = tuple(stage.name.lower() for stage in Stage)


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
        return cls(*read_position(position, scenario, origin), None)

    @property
    def battle(self) -> Battle:
        """The map, forces and rule options, as far as this side knows them."""
        return self._battle

    @property
    def side(self) -> str | None:
        """None for the umpire."""
        return None if self._side == UMPIRE else SIDES[self._side]

    @property
    def scenario(self) -> str:
        """The battle's id. Under fog a generated battle's is opaque, since its number tells the purchases."""
        return self._battle.id

    @property
    def turn(self) -> int:
        """0 during the first set-up."""
        return self._record.flow.turn

    @property
    def phase(self) -> str:
        return PHASES[self._record.flow.phase]

    @property
    def decision(self) -> str | None:
        """The kind of decision that this side faces, or None if it is not to act."""
        return DECISIONS[self._record.flow.stage] if self._record.legal_count else None

    def legal_actions(self) -> NDArray[np.int64]:
        """Sorted, and empty if this side is not to act."""
        return observations.legal_ids(self._record)

    def action_mask(self, layout: Mapping[str, Any] | None = None) -> NDArray[np.int8]:
        size = (
            HEXES + self._battle.board.size if layout is None else layout_for([self._battle], layout).actions
        )
        return observations.mask_of(self._record, size)

    def describe(self, action: SupportsIndex) -> str:
        """A legal action in words."""
        return orders.in_words(self._battle, self._record, self.checked_action(action))

    def order(self, action: SupportsIndex) -> dict[str, Any]:
        """A legal action as JSON, in game terms."""
        return orders.order(self._battle, self._record, self.checked_action(action))

    def action(self, order: Mapping[str, Any]) -> int:
        """The legal action that an order means. Keys may be left out while only one fits."""
        return matching.action_for(self._battle, self._record, self._side, order)

    def events(self, since: int = 0) -> list[dict[str, Any]]:
        """What this side has seen happen, less the first `since` events. Each has its words under "text"."""
        return log.entries(self._battle, log.heard(self._events, self._side)[operator.index(since) :])

    def to_dict(self) -> dict[str, Any]:
        """The position, as plain JSON."""
        return writing.position(self._battle, self._record, self._side)

    def key(self) -> str:
        """A hash of the position as this side knows it, however it was reached."""
        return writing.fingerprint(self.to_dict())

    def features(self, layout: Mapping[str, Any] | None = None) -> Features:
        shape = layout_for([self._battle], layout)
        return observations.features(
            self._battle.board, self._record, self._side_index(), shape, observations.per_thread.threat_maps
        )

    def observation(
        self, form: str = "entities", layout: Mapping[str, Any] | None = None, action_features: bool = False
    ) -> Observation:
        """What an env with these arguments gives, without the mask."""
        shape, form = layout_for([self._battle], layout), observations.checked_form(form)
        board, threat_maps = self._battle.board, observations.per_thread.threat_maps
        return observations.observation(
            board, self._record, self._side_index(), shape, threat_maps, form, action_features
        )

    def checked_action(self, action: SupportsIndex) -> int:
        number = action_id(action)
        if not is_legal(self._record, number):
            raise IllegalAction(refusals.why_not(self._battle, self._record, self._side, number))
        return number

    def _side_index(self) -> int:
        if self._side == UMPIRE:
            raise ValueError("features belong to a side, and this is the umpire's view")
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
