"""The shapes and meanings of observations and actions, as JSON that later releases still honour."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ty_env.content import Battle
from ty_env.engine.actions import DIRECTIONS, HEXES, TARGETS, UNITS, Verb
from ty_env.engine.features.parts import unread_parts
from ty_env.engine.features.rows import DECISIONS, ActionRow, Cell, Globals, UnitRow
from ty_env.engine.records import packs
from ty_env.engine.records.codes import MAX_EDGE, MAX_HEXES, MAX_UNITS, Stage
from ty_env.engine.records.fields import hints_of
from ty_env.files import Format

FORMAT = Format("ty-env layout")
PASS, FIRST_HEX_ACTION = int(Verb.PASS), HEXES
DIRECTION_ACTIONS, UNIT_ACTIONS = range(DIRECTIONS, UNITS), range(UNITS, TARGETS)
"""The action ids that name a direction, and those that name one of the side's own units by its row."""
MOST_VERBS_AND_STEPS = 16
SERIES = {
    "decision": [Stage(stage).name.lower() for stage in range(DECISIONS)],
    "question": ["unknown", *(question.name.lower() for question in packs.QUESTIONS.values())],
    "option": list(hints_of(packs.Options)),
}
"""The fields that stand for several features."""


def _names(row: type) -> tuple[str, ...]:
    return tuple(
        name
        for field in hints_of(row)
        for name in ([f"{field}_{kind}" for kind in SERIES[field]] if field in SERIES else [field])
    )


ROWS: dict[str, type] = {"globals": Globals, "units": UnitRow, "actions": ActionRow, "planes": Cell}
FEATURES = {group: _names(row) for group, row in ROWS.items()}
_FIRST_FOR_PACKS = {"globals": "decision_special", "actions": "special", "planes": "token"}
BASE_FEATURES = FEATURES | {
    group: FEATURES[group][: FEATURES[group].index(first)] for group, first in _FIRST_FOR_PACKS.items()
}
"""The rest are always zero without a rule pack."""


@dataclass(frozen=True, eq=False)
class Layout:
    """The sizes and feature names of observations and actions. `to_dict` gives an env's `layout`."""

    units: int
    """Rows for each side."""
    hexes: int
    width: int
    height: int
    features: Mapping[str, tuple[str, ...]]
    columns: Mapping[str, NDArray[np.intp]]
    """For the groups whose features are not simply all that the engine gives, in its order."""
    unread: int = 0
    """The parts of the engine's work that none of the features needs."""

    @property
    def actions(self) -> int:
        """How many action ids there are."""
        return HEXES + self.hexes

    @property
    def max_legal(self) -> int:
        """The most actions that can be legal at once."""
        return max(self.hexes, 2 * self.units) + self.units + MOST_VERBS_AND_STEPS

    def select(self, group: str, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """This layout's columns, out of the engine's rows for a group of features."""
        return rows.take(self.columns[group], axis=-1) if group in self.columns else rows

    def to_dict(self) -> dict[str, Any]:
        """The layout as plain JSON."""
        starts = {"verbs": 0, "directions": DIRECTIONS, "units": UNITS, "targets": TARGETS, "hexes": HEXES}
        ends = [*list(starts.values())[1:], self.actions]
        sizes = "units", "hexes", "width", "height", "actions", "max_legal"
        return {
            **FORMAT.heading(),
            **{size: getattr(self, size) for size in sizes},
            "blocks": {name: [start, end] for (name, start), end in zip(starts.items(), ends, strict=True)},
            "features": {group: list(names) for group, names in self.features.items()},
        }


def columns_of(group: str, names: Sequence[str]) -> NDArray[np.intp]:
    """The columns of these features in the engine's rows. Raises ValueError for an unknown name."""
    unknown = [name for name in names if name not in FEATURES[group]]
    if unknown:
        raise ValueError(f"this version of ty-env has no {group} feature {unknown[0]!r}; upgrade it")
    return np.array([FEATURES[group].index(name) for name in names], np.intp)


def _needs(battle: Battle) -> dict[str, int]:
    board = battle.board
    units = max(board.armies[0].rows, board.armies[1].rows, 1)
    return {"units": units, "hexes": board.size, "width": board.width, "height": board.height}


@lru_cache(maxsize=256)
def _plain(units: int, hexes: int, width: int, height: int) -> Layout:
    return Layout(units, hexes, width, height, FEATURES, {})


def _parsed(layout: Mapping[str, Any]) -> Layout:
    if not isinstance(layout, Mapping) or layout.get("format") != FORMAT.name:
        raise ValueError("layout must be the `layout` of an env or a Batch")
    layout = FORMAT.read(layout, "the layout")
    limits = {"units": MAX_UNITS, "hexes": MAX_HEXES, "width": MAX_EDGE, "height": MAX_EDGE}
    for size, limit in limits.items():
        if not isinstance(layout.get(size), int) or not 1 <= layout[size] <= limit:
            raise ValueError(f"the layout's {size} must be a number from 1 to {limit}")
    given = layout.get("features")
    if not isinstance(given, Mapping) or not all(isinstance(given.get(group), list) for group in FEATURES):
        raise ValueError(f"the layout's features must list the names for {', '.join(FEATURES)}")
    features = {group: tuple(given[group]) for group in FEATURES}
    columns = {
        group: columns_of(group, names) for group, names in features.items() if names != FEATURES[group]
    }
    sizes = layout["units"], layout["hexes"], layout["width"], layout["height"]
    return Layout(*sizes, features, columns, unread_parts(features))


def layout_for(battles: Sequence[Battle], layout: Mapping[str, Any] | None = None) -> Layout:
    """Choose a layout for some battles.

    Args:
        battles: Those that it must fit.
        layout: An env's `layout`, or None.

    Returns:
        The one given, or else the smallest that fits.

    Raises:
        ValueError: The one given is invalid, or a battle does not fit it.
    """
    needs = [_needs(battle) for battle in battles]
    if layout is None:
        return _plain(*(max(need[size] for need in needs) for size in needs[0]))
    parsed = _parsed(layout)
    for battle, need in zip(battles, needs, strict=True):
        for size, needed in need.items():
            if needed > getattr(parsed, size):
                raise ValueError(
                    f"{battle.id} does not fit the layout, which has {size} = {getattr(parsed, size)} "
                    f"and would need {needed}"
                )
    return parsed
