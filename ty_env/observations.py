"""A redacted game as arrays: features, masks and the three forms of observation."""

import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ty_env.engine.entries import observe, observe_actions, observe_cells
from ty_env.engine.features.action_targets import observe_targets
from ty_env.engine.features.rows import ActionRow, Cell, Globals, UnitRow
from ty_env.engine.features.situation import Scratch
from ty_env.engine.features.threat_map import ThreatMap
from ty_env.engine.jit import rows_in
from ty_env.engine.records.board import Board
from ty_env.engine.records.fields import Table, offset_of
from ty_env.engine.records.game import Game
from ty_env.layout import FEATURES, Layout

FORMS = ("entities", "planes", "flat")
Observation = dict[str, NDArray[np.float32]] | NDArray[np.float32]

_LEGAL = offset_of(Game, "legal")
_WIDTHS = {group: len(names) for group, names in FEATURES.items()}


class Features(NamedTuple):
    """A view as arrays, from `View.features`. docs/observations.md lists the columns.

    Attributes:
        globals: The features of the position as a whole.
        units: A row for each of the side's own units, then as many rows for the enemy's.
        action_ids: The ids of the legal actions, in ascending order.
        action_rows: A row of features for each of `action_ids`.
    """

    globals: NDArray[np.float32]
    units: NDArray[np.float32]
    action_ids: NDArray[np.int64]
    action_rows: NDArray[np.float32]


class ThreatMaps:
    """A threat map for each side. They are caches that work best following one game; copies start blank."""

    def __init__(self) -> None:
        self.table = Table(ThreatMap, 2)
        self.of = tuple(self.table.items)

    def __reduce__(self) -> tuple[Any, ...]:
        return ThreatMaps, ()


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.scratch = Table(Scratch, 1).items[0]
        self.threat_maps = ThreatMaps()


per_thread = _PerThread()
"""Each thread's scratch memory."""


def legal_ids(record: Game) -> NDArray[np.int64]:
    """The ids of an engine record's legal actions, in ascending order."""
    return np.frombuffer(record, np.int16, record.legal_count, _LEGAL).astype(np.int64)  # type: ignore[call-overload, no-any-return]


def mask_of(record: Game, size: int) -> NDArray[np.int8]:
    """An engine record's legal actions, as a mask of that size."""
    mask = np.zeros(size, np.int8)
    mask[legal_ids(record)] = 1
    return mask


def _state(
    board: Board, view: Game, side: int, layout: Layout, threat_map: ThreatMap
) -> dict[str, NDArray[np.float32]]:
    globals_ = np.empty(_WIDTHS["globals"], np.float32)
    units = np.empty((2 * layout.units, _WIDTHS["units"]), np.float32)
    outputs = rows_in(globals_, Globals), rows_in(units, UnitRow)
    observe(board, view, side, threat_map, per_thread.scratch, *outputs, layout.unread)
    return {"globals": layout.select("globals", globals_), "units": layout.select("units", units)}


def _action_rows(
    board: Board, view: Game, layout: Layout, threat_map: ThreatMap, length: int
) -> NDArray[np.float32]:
    rows = (np.empty if length == view.legal_count else np.zeros)((length, _WIDTHS["actions"]), np.float32)
    if view.legal_count:
        observe_actions(board, view, threat_map, per_thread.scratch, rows_in(rows, ActionRow))
    return layout.select("actions", rows)


def features(board: Board, view: Game, side: int, layout: Layout, threat_maps: ThreatMaps) -> Features:
    """`View.features`, for an engine record that is redacted for that side."""
    state = _state(board, view, side, layout, threat_maps.of[side])
    rows = _action_rows(board, view, layout, threat_maps.of[side], view.legal_count)
    return Features(state["globals"], state["units"], legal_ids(view), rows)


def action_targets(board: Board, view: Game, layout: Layout) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """`View.action_targets`, for a redacted engine record."""
    targets = np.empty((2, view.legal_count), np.int64)
    observe_targets(board, view, layout.units, layout.width, targets)
    return targets[0], targets[1]


def planes_of(cells: NDArray[np.float32], layout: Layout) -> NDArray[np.float32]:
    """The engine's grid of cells, or a stack of grids, with the layout's channels first."""
    return np.ascontiguousarray(np.moveaxis(layout.select("planes", cells), -1, -3))


def observation(
    board: Board, view: Game, side: int, layout: Layout, maps: ThreatMaps, form: str, action_features: bool
) -> Observation:
    """`View.observation`, for an engine record that is redacted for that side."""
    threat_map = maps.of[side]
    parts = _state(board, view, side, layout, threat_map)
    if form == "planes":
        cells = np.zeros((layout.height, layout.width, _WIDTHS["planes"]), np.float32)
        observe_cells(board, view, threat_map, per_thread.scratch, rows_in(cells, Cell), layout.width)
        parts["planes"] = planes_of(cells, layout)
    if action_features:
        parts["actions"] = _action_rows(board, view, layout, threat_map, layout.max_legal)
    return np.concatenate([part.ravel() for part in parts.values()]) if form == "flat" else parts


def shapes(layout: Layout, form: str, action_features: bool) -> dict[str, tuple[int, ...]]:
    """The shapes of an observation's parts, in the order in which the flat form joins them."""
    widths = {group: len(names) for group, names in layout.features.items()}
    parts: dict[str, tuple[int, ...]] = {
        "globals": (widths["globals"],),
        "units": (2 * layout.units, widths["units"]),
    }
    if form == "planes":
        parts["planes"] = (widths["planes"], layout.height, layout.width)
    if action_features:
        parts["actions"] = (layout.max_legal, widths["actions"])
    return parts
