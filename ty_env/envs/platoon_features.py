"""What a platoon observes in the parallel environment. All of it comes from its side's view and orders."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ty_env.engine.records.codes import MAX_UNITS, NONE, Status
from ty_env.envs.platoon_orders import ORDERS, PLACES, order_mask, places_of
from ty_env.game import View
from ty_env.layout import FEATURES
from ty_env.platoons import Platoon

FRIENDS, ENEMIES = 4, 8
"""How many of the nearest other platoons, and of the nearest enemy counters, it observes."""
SCALE = 20
"""Distances are in units of this many hexes, from -2 to 2."""
NEAR = 3
"""The hexes within which a unit counts as being at a place."""

_GLOBALS = (
    *("soviet", "attacker", "clock", "turns_left", "initiative", "night", "darkness", "chemical"),
    *("own_strength", "enemy_strength", "own_share", "own_morale_lost", "enemy_morale_lost"),
    *("aim_clear", "aim_occupy", "aim_exit", "aim_kill", "aim_morale", "goal_progress"),
    *("attacker_distance", "own_in_goal", "enemy_in_goal", "salvoes"),
)
_MEANS = (
    *("on_map", "x", "y", "vehicle", "troop", "air", "gun", "missile", "defense", "leader", "loaded"),
    *("weakened", "in_position", "spotted", "cover", "in_goal", "goal_distance", "threat"),
)
_OF_AN_ENEMY = ("value", "vehicle", "troop", "anonymous", "spotted", "cover", "weakened", "lost_from_sight")
_OFFSET = ("present", "east", "south", "distance")
NAMES = (
    *_GLOBALS,
    *(f"platoon_{name}" for name in ("number", "units", "value", "dummies", *_MEANS)),
    *(f"order_{name}" for name in (*ORDERS, *_OFFSET)),
    *(f"friend_{n}_{name}" for n in range(FRIENDS) for name in (*_OFFSET, "value", *ORDERS)),
    *(f"enemy_{n}_{name}" for n in range(ENEMIES) for name in (*_OFFSET, *_OF_AN_ENEMY)),
    *(f"place_{n}_{name}" for n in range(PLACES) for name in (*_OFFSET, "own_value", "enemy_value")),
)
"""Of the numbers in an observation, in order."""

Floats = NDArray[np.floating]
Standing = Mapping[int, tuple[str, int]]
"""By a platoon's number: its order, and the hex that the order names or NONE."""


def _columns(group: str, names: Sequence[str]) -> list[int]:
    return [FEATURES[group].index(name) for name in names]


_GLOBAL_COLUMNS, _MEAN_COLUMNS = _columns("globals", _GLOBALS), _columns("units", _MEANS)
_ENEMY_COLUMNS, (_VALUE, _ON_MAP) = _columns("units", _OF_AN_ENEMY), _columns("units", ("value", "on_map"))


def _offsets(origin: Floats, points: Floats) -> Floats:
    """For each point: 1, then how far east and south it lies, and its distance, in hexes."""
    east, south = (points - origin).T
    distance = np.maximum(abs(south), abs(east) + abs(south) / 2)
    return np.column_stack([np.ones(len(points)), east, south, distance])


def _table(offsets: Floats, details: Floats, length: int) -> Floats:
    """Offsets to scale beside their details, padded with zeros to so many rows, as one vector."""
    table = np.zeros((length, offsets.shape[1] + details.shape[1]))
    table[: len(offsets)] = np.hstack([np.clip(offsets / (1, SCALE, SCALE, SCALE), -2, 2), details])
    return table.ravel()


class PlatoonObserver:
    """One side's observations and masks at one moment."""

    def __init__(self, view: View, platoons: Sequence[Platoon], standing: Standing) -> None:
        self._view, self._platoons, self._standing = view, platoons, standing
        features, side = view.features(), view._side
        self._globals, (self._own, enemy) = features.globals[_GLOBAL_COLUMNS], np.split(features.units, 2)
        own_rows, enemy_rows = (np.flatnonzero(rows[:, _ON_MAP]) for rows in (self._own, enemy))
        own_hexes = dict(zip(own_rows.tolist(), self._hexes(side, own_rows), strict=True))
        self._enemy_hexes = self._hexes(1 - side, enemy_rows)
        self._enemies, self._enemy_points = enemy[enemy_rows], self._points(self._enemy_hexes)
        # A platoon with nothing on the map is taken to be where its side comes from.
        origin = [view.battle.board.armies[side].origin]
        spots = ([own_hexes[row] for row in each.in_play if row in own_hexes] or origin for each in platoons)
        self._centres = np.array([self._points(hexes).mean(axis=0) for hexes in spots])
        self._values = np.array([self._own[list(each.in_play), _VALUE].sum() / 4 for each in platoons])
        given = (standing.get(each.number, ("auto",))[0] for each in platoons)
        self._orders = np.array([[order == name for name in ORDERS] for order in given], float)
        self._places = self._points(list(places_of(view.battle).values()))
        armies = (
            (self._points(list(own_hexes.values())), self._own[own_rows]),
            (self._enemy_points, self._enemies),
        )
        self._at_places = np.array(
            [
                [rows[_offsets(place, points)[:, -1] <= NEAR, _VALUE].sum() / 4 for points, rows in armies]
                for place in self._places
            ]
        )

    def _hexes(self, side: int, rows: NDArray[np.intp]) -> list[int]:
        units = (self._view._record.units[side * MAX_UNITS + row] for row in rows.tolist())
        return [unit.last_seen if unit.status == Status.UNKNOWN else unit.hex for unit in units]

    def _points(self, hexes: Sequence[int]) -> Floats:
        """In hexes east and rows south."""
        points = map(self._view.battle.map.point, hexes)
        return np.array([(halves / 2, row) for halves, row in points], float).reshape(-1, 2)

    def nearest_enemy(self, number: int) -> int:
        """The hex of the known enemy counter that is nearest to a platoon. There must be one."""
        return self._enemy_hexes[_offsets(self._centres[number], self._enemy_points)[:, -1].argmin()]

    def mask(self, number: int) -> NDArray[np.int8]:
        """Dummies cannot move, so they take orders only for the set-up."""
        platoon = self._platoons[number]
        takes_orders = bool(platoon.in_play) and (self._view.turn == 0 or platoon.role != "dummies")
        return order_mask(len(self._places), bool(self._enemy_hexes), takes_orders)

    def observation(self, number: int) -> NDArray[np.float32]:
        platoon, centre = self._platoons[number], self._centres[number]
        rows = self._own[list(platoon.in_play)]
        means = rows[:, _MEAN_COLUMNS].sum(axis=0) / max(len(rows), 1)
        hex = self._standing.get(number, ("auto", NONE))[1]
        aim = _offsets(centre, self._points([hex] * (hex != NONE)))
        friends, enemies = _offsets(centre, self._centres), _offsets(centre, self._enemy_points)
        by_distance = np.argsort(friends[:, -1], kind="stable").tolist()
        others = [other for other in by_distance if other != number and self._platoons[other].in_play][
            :FRIENDS
        ]
        nearest = np.argsort(enemies[:, -1], kind="stable")[:ENEMIES]
        parts = (
            self._globals,
            [number / 16, len(rows) / 4, self._values[number], platoon.role == "dummies"],
            means,
            self._orders[number],
            _table(aim, np.empty((len(aim), 0)), 1),
            _table(friends[others], np.column_stack([self._values, self._orders])[others], FRIENDS),
            _table(enemies[nearest], self._enemies[nearest][:, _ENEMY_COLUMNS], ENEMIES),
            _table(_offsets(centre, self._places), self._at_places, PLACES),
        )
        return np.concatenate(parts, dtype=np.float32)
